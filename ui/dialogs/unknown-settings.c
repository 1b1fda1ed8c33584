#include "ui/dialogs/unknown-settings.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/members.h"
#include "ui/widgets/controls.h"

/* A damaged file may have any number. The rest come into view when the dialog is next opened. */
#define MAX_SHOWN 50

typedef struct
{
  PlaitNodeDraft *draft;
  char *name;
  GtkWidget *section;
  GtkWidget *row;
} Unknown;

static void
unknown_free (gpointer data, GClosure *closure)
{
  Unknown *unknown = data;

  g_object_unref (unknown->draft);
  g_free (unknown->name);
  g_free (unknown);
}

static void
on_remove (GtkButton *button, gpointer data)
{
  Unknown *unknown = data;
  GtkWidget *card = gtk_widget_get_parent (unknown->row);

  plait_node_draft_set (unknown->draft, PLAIT_NODE_SCOPE, unknown->name, PLAIT_ABSENT);
  gtk_widget_set_visible (unknown->section,
                          gtk_widget_get_first_child (card) != gtk_widget_get_last_child (card));
  gtk_box_remove (GTK_BOX (card), unknown->row);
}

static GtkWidget *
row_new (PlaitNodeDraft *draft, const char *name, GtkWidget *section)
{
  PlaitSetting setting = { .name = name };
  g_autofree char *shown_name = plait_message_excerpt (plait_span_of_text (name));
  g_autofree char *value =
      plait_message_excerpt (plait_node_draft_get (draft, PLAIT_NODE_SCOPE, name));
  g_autofree char *text = g_strdup_printf ("%s: %s", shown_name, value);
  g_autofree char *remove_name = g_strdup_printf (_ ("Remove %s"), shown_name);
  g_autoptr (GString) problems = g_string_new (NULL);
  GtkWidget *remove = plait_icon_button_new ("user-trash-symbolic", remove_name);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  Unknown *unknown = g_new (Unknown, 1);

  *unknown = (Unknown){ g_object_ref (draft), g_strdup (name), section, row };
  g_signal_connect_data (remove, "clicked", G_CALLBACK (on_remove), unknown, unknown_free, 0);

  plait_node_draft_describe_problems (draft, PLAIT_NODE_SCOPE, &setting, problems);
  gtk_widget_add_css_class (row, "setting-row");
  gtk_box_append (GTK_BOX (row),
                  plait_explained_label_new (text, problems->len > 0 ? problems->str : NULL));
  gtk_box_append (GTK_BOX (row), remove);
  return row;
}

GtkWidget *
plait_unknown_settings_new (PlaitNodeDraft *draft)
{
  PlaitConfig config = plait_node_draft_get_config (draft, PLAIT_NODE_SCOPE);
  g_auto (GStrv) names = plait_members_dup_names (config.json);
  GtkWidget *heading = plait_paragraph_new (_ ("Unknown Settings"), "heading");
  GtkWidget *card = plait_card_new ();
  GtkWidget *section = plait_vbox_new (6, heading, card, NULL);
  guint count = 0;

  for (guint i = 0; names[i] != NULL && count < MAX_SHOWN; i++)
    if (plait_config_find_declared (&config, names[i]) == NULL)
      {
        gtk_box_append (GTK_BOX (card), row_new (draft, names[i], section));
        count++;
      }

  gtk_widget_add_css_class (heading, "error");
  gtk_widget_set_visible (section, count > 0);
  return section;
}
