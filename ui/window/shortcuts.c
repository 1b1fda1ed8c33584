#include "ui/window/shortcuts.h"

#include <glib/gi18n.h>

#include "ui/widgets/controls.h"

typedef struct
{
  const char *title;
  const char *keys; /* NULL for the heading of a group. */
} Line;

static const Line lines[] = {
  { NC_ ("group of shortcuts", "Pipelines"), NULL },
  { N_ ("New window"), "<Control>n" },
  { N_ ("Open a pipeline"), "<Control>o" },
  { N_ ("Merge two files"), "<Control>m" },
  { N_ ("Add data files"), "<Control>i" },
  { N_ ("Save"), "<Control>s" },
  { N_ ("Save as"), "<Control><Shift>s" },
  { N_ ("Export pipeline JSON"), "<Control>e" },
  { N_ ("Replace a source’s file"), "<Control><Shift>o" },
  { N_ ("Pipeline settings"), "<Control>comma" },

  { NC_ ("group of shortcuts", "Running"), NULL },
  { N_ ("Run"), "<Control>r" },
  { N_ ("Run to the selected node"), "<Control><Shift>r" },
  { N_ ("Run with other values"), "<Control><Alt>r" },
  { N_ ("Stop"), "<Control>period" },

  { NC_ ("group of shortcuts", "Nodes"), NULL },
  { N_ ("Add a node, or insert one in a wire"), "slash" },
  { N_ ("Settings"), "Return" },
  { N_ ("Rename"), "F2" },
  { N_ ("Connect to"), "c" },
  { N_ ("Select one of its wires"), "w" },
  { N_ ("Swap A and B"), "x" },
  { N_ ("Bypass"), "b" },
  { N_ ("Add a note"), "n" },
  { N_ ("Delete"), "Delete" },
  { N_ ("Delete and reconnect"), "<Shift>Delete" },
  { N_ ("Context menu"), "<Shift>F10" },

  { NC_ ("group of shortcuts", "Editing"), NULL },
  { N_ ("Undo"), "<Control>z" },
  { N_ ("Redo"), "<Control><Shift>z" },
  { N_ ("Cut"), "<Control>x" },
  { N_ ("Copy"), "<Control>c" },
  { N_ ("Paste"), "<Control>v" },
  { N_ ("Duplicate"), "<Control>d" },
  { N_ ("Gather in a frame"), "g" },
  { N_ ("Take out of its frame"), "<Shift>g" },
  { N_ ("Make a sub-pipeline"), "<Control>g" },
  { N_ ("Open a sub-pipeline"), "o" },

  { NC_ ("group of shortcuts", "Selecting"), NULL },
  { N_ ("Select the card that way"), "Left Right Up Down" },
  { N_ ("Add it to the selection"), "<Shift>Right" },
  { N_ ("Select the next card"), "Page_Down" },
  { N_ ("Move the selection"), "<Control>Right" },
  { N_ ("Select all"), "<Control>a" },

  { NC_ ("group of shortcuts", "View"), NULL },
  { N_ ("Pan"), "<Alt>Right" },
  { N_ ("Pan while dragging"), "space" },
  { N_ ("Zoom in"), "<Control>plus" },
  { N_ ("Zoom out"), "<Control>minus" },
  { N_ ("Actual size"), "<Control>0" },
  { N_ ("Zoom to fit"), "f" },
  { N_ ("Tidy the layout"), "<Control>l" },

  { NC_ ("group of shortcuts", "Window"), NULL },
  { N_ ("Show or hide the palette"), "F9" },
  { N_ ("Go to canvas, preview or palette"), "F6" },
  { N_ ("Go round them the other way"), "<Shift>F6" },
  { N_ ("Search the records"), "<Control>f" },
  { N_ ("Where did this row come from?"), "<Control>t" },
  { N_ ("Where did this row go?"), "<Control><Shift>t" },
  { N_ ("Help for the selected node"), "F1" },
  { N_ ("Keyboard shortcuts"), "<Control>question" },
  { N_ ("Close"), "<Control>w" },
  { N_ ("Quit"), "<Control>q" },

  { NC_ ("group of shortcuts", "Preview"), NULL },
  { N_ ("Copy the value or the rows"), "<Control>c" },
  { N_ ("Show the record in full"), "Return" },
  { N_ ("First row"), "<Control>Home" },
  { N_ ("Last row"), "<Control>End" },

  { NC_ ("group of shortcuts", "Headings"), NULL },
  { N_ ("Select the column"), "<Control>space" },
  { N_ ("Select more columns"), "<Shift>Right" },
  { N_ ("Go to a column to add it with Space"), "<Control>Right" },
  { N_ ("Actions for the columns"), "Return" },
  { N_ ("Filter rows"), "<Alt>Down" },
  { N_ ("Rename the column"), "F2" },
  { N_ ("Remove the columns"), "Delete" },
  { N_ ("Move the columns"), "<Control><Shift>Right" },

  { NC_ ("group of shortcuts", "Dialogs"), NULL },
  { N_ ("Apply"), "<Control>Return" },
  { N_ ("Advanced settings"), "<Control>comma" },
  { N_ ("Pick a field"), "<Alt>Down" },
  { N_ ("List fields and functions"), "<Control>space" },

  { NC_ ("group of shortcuts", "Reviewing Pairs"), NULL },
  { N_ ("Accept the pair"), "a" },
  { N_ ("Reject the pair"), "r" },
  { N_ ("Accept a next best candidate"), "2 3" },
  { N_ ("Undo the last decision"), "u" },
};

/* GTK 4.8 can fill a shortcuts window only from XML. */
static char *
write_interface (void)
{
  GString *xml = g_string_new ("<interface><object class='GtkShortcutsWindow' id='shortcuts'>"
                               "<property name='accessible-role'>window</property>"
                               "<child><object class='GtkShortcutsSection'>"
                               "<property name='max-height'>13</property>");

  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      gboolean is_heading = lines[i].keys == NULL;
      g_autofree char *title = g_markup_escape_text (
          is_heading ? g_dpgettext2 (NULL, "group of shortcuts", lines[i].title)
                     : _ (lines[i].title),
          -1);
      g_autofree char *keys = is_heading ? NULL : g_markup_escape_text (lines[i].keys, -1);

      g_string_append_printf (xml, "<child><object class='%s'><property name='title'>%s</property>",
                              is_heading ? "GtkShortcutsGroup" : "GtkShortcutsShortcut", title);
      if (!is_heading)
        g_string_append_printf (xml, "<property name='accelerator'>%s</property></object></child>",
                                keys);

      /* A group ends before the next heading. */
      if (i + 1 == G_N_ELEMENTS (lines) || lines[i + 1].keys == NULL)
        g_string_append (xml, "</object></child>");
    }

  g_string_append (xml, "</object></child></object></interface>");

  return g_string_free (xml, FALSE);
}

/* In English, GTK labels a key with its name in the code, such as "Page_Down". */
static void
respell_keys (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget) && gtk_widget_has_css_class (widget, "keycap") &&
      g_str_has_prefix (gtk_label_get_text (GTK_LABEL (widget)), "Page_"))
    {
      g_autofree char *name = g_strdup (gtk_label_get_text (GTK_LABEL (widget)));

      gtk_label_set_text (GTK_LABEL (widget), g_strdelimit (name, "_", ' '));
    }

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    respell_keys (child);
}

void
plait_show_shortcuts (GtkWindow *parent)
{
  g_autofree char *xml = write_interface ();
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_string (xml, -1);
  GObject *window = gtk_builder_get_object (builder, "shortcuts");

  g_object_set (window, "title", _ ("Keyboard Shortcuts"), "transient-for", parent, "modal", TRUE,
                "destroy-with-parent", TRUE, NULL);
  plait_name_control (GTK_WIDGET (window), _ ("Keyboard Shortcuts"));
  respell_keys (GTK_WIDGET (window));
  gtk_window_present (GTK_WINDOW (window));
}
