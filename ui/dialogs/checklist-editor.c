/* A list of paths: typed on one line with commas between them, or ticked in a checklist. */
#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/dialogs/editors.h"
#include "ui/dialogs/field-checklist.h"
#include "ui/widgets/controls.h"

/* An entry lays out all of its text at once, so a longer list is edited only in the checklist. */
#define MAX_TYPED_PATHS 200

static GtkEditable *
get_entry (PlaitSettingRow *row)
{
  return GTK_EDITABLE (gtk_widget_get_first_child (plait_setting_row_get_control (row)));
}

static void
on_changed (PlaitSettingRow *row, GtkEditable *entry)
{
  g_auto (GStrv) paths = plait_path_split_list (gtk_editable_get_text (entry));

  plait_setting_row_set_texts (row, (const char *const *) paths);
}

static GtkWidget *
build (PlaitSettingRow *row)
{
  g_autofree char *name = g_strdup_printf (_ ("Pick %s"), plait_setting_row_get_name (row));
  GtkWidget *entry = plait_entry_new (plait_setting_row_get_name (row));
  GtkWidget *box = plait_linked_box_new (entry);

  plait_setting_row_connect (row, entry, "changed", G_CALLBACK (on_changed));
  plait_field_checklist_attach (GTK_MENU_BUTTON (plait_entry_add_menu_button (entry, name)), row);
  return box;
}

/* On the line, a name that has a comma, or a space at either end, needs backticks. */
static void
append_path (GString *line, PlaitSpan json)
{
  g_autofree char *text = plait_json_dup_text (json);
  g_auto (GStrv) read = plait_path_split_list (text);
  g_autoptr (PlaitPath) path = g_strcmp0 (read[0], text) != 0 ? plait_path_parse (text, NULL)
                                                              : NULL;
  g_autofree char *quoted = path != NULL ? plait_path_dup_quoted (path) : NULL;

  g_string_append_printf (line, "%s%s", line->len > 0 ? ", " : "", quoted != NULL ? quoted : text);
}

static char *
count_fields (gsize count)
{
  return plait_count_format (ngettext ("%s field", "%s fields", count), count);
}

static void
show (PlaitSettingRow *row, PlaitSpan value)
{
  gsize count = plait_json_count (value);
  g_autoptr (GString) line = g_string_new (NULL);
  g_autofree char *summary = count > MAX_TYPED_PATHS ? count_fields (count) : NULL;

  for (PlaitJsonIter iter = plait_json_iter (value);
       summary == NULL && plait_json_iter_next (&iter);)
    append_path (line, iter.value);

  gtk_editable_set_editable (get_entry (row), summary == NULL);
  if (plait_json_kind (value) == PLAIT_KIND_ARRAY)
    gtk_editable_set_text (get_entry (row), summary != NULL ? summary : line->str);
  else
    plait_entry_show_value (get_entry (row), value);
}

static void
update (PlaitSettingRow *row)
{
  gsize count = plait_json_count (plait_setting_row_get_given (row));
  g_autofree char *note = count > 2 && gtk_editable_get_editable (get_entry (row))
                              ? count_fields (count)
                              : NULL;

  plait_text_editor_update (row);
  if (note != NULL)
    plait_setting_row_set_note (row, PLAIT_NOTE_PLAIN, note);
  else
    plait_path_editor_describe_field (row);
}

const PlaitEditor plait_checklist_editor = {
  .build = build,
  .show = show,
  .update = update,
};
