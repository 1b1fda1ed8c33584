#include "ui/dialogs/unknown-settings.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/members.h"
#include "ui/widgets/controls.h"

/* A damaged file may have any number. The rest come into view when the dialog is next opened. */
#define MAX_SHOWN 50

static void
on_remove (GtkWidget *button, PlaitNodeDraft *draft)
{
  const char *name = g_object_get_data (G_OBJECT (button), "setting");
  GtkWidget *row = gtk_widget_get_parent (button);
  GtkWidget *card = gtk_widget_get_parent (row);

  plait_node_draft_set (draft, PLAIT_NODE_SCOPE, name, PLAIT_ABSENT);
  gtk_widget_set_visible (gtk_widget_get_parent (card),
                          gtk_widget_get_first_child (card) != gtk_widget_get_last_child (card));
  gtk_box_remove (GTK_BOX (card), row);
}

static GtkWidget *
row_new (PlaitNodeDraft *draft, const char *name)
{
  PlaitSetting setting = { .name = name };
  g_autofree char *shown_name = plait_message_shorten (plait_span_of_text (name),
                                                       PLAIT_EXCERPT_CHARACTERS);
  g_autofree char *value = plait_message_shorten (
      plait_node_draft_get (draft, PLAIT_NODE_SCOPE, name), PLAIT_EXCERPT_CHARACTERS);
  g_autofree char *text = g_strdup_printf ("%s: %s", shown_name, value);
  g_autofree char *remove_name = g_strdup_printf (_ ("Remove %s"), shown_name);
  g_autoptr (GString) problems = g_string_new (NULL);
  GtkWidget *remove = plait_icon_button_new ("user-trash-symbolic", remove_name);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  g_object_set_data_full (G_OBJECT (remove), "setting", g_strdup (name), g_free);
  g_signal_connect_object (remove, "clicked", G_CALLBACK (on_remove), draft, 0);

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
        gtk_box_append (GTK_BOX (card), row_new (draft, names[i]));
        count++;
      }

  gtk_widget_add_css_class (heading, "error");
  gtk_widget_set_visible (section, count > 0);
  return section;
}
