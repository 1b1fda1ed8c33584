/* A text with a menu of what it may well be: the declaration's choices, or what its suggest
 * function finds in the node's file. Anything else can still be typed. */
#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/inspect/page.h"
#include "engine/inspect/source-reading.h"
#include "engine/record/build.h"
#include "ui/dialogs/editors.h"
#include "ui/document/background-task.h"
#include "ui/widgets/controls.h"

#define MENU_WIDTH 300

typedef struct
{
  GtkWidget *entry;
  GtkMenuButton *button;
  GStrv values; /* One for each line of the menu. */

  char *searched; /* The node's other settings at the last search. */
  GCancellable *searching;
} Suggestions;

typedef struct
{
  PlaitPipeline *pipeline; /* Keeps the node alive. */
  const PlaitNode *node;
  PlaitSuggestFunc suggest;
} Search;

static void
search_free (gpointer data)
{
  Search *search = data;

  plait_pipeline_unref (search->pipeline);
  g_free (search);
}

static gpointer
find_values (gpointer data, GCancellable *cancellable, GError **error)
{
  const Search *search = data;
  g_autofree char *file = plait_node_dup_first_file (search->node, search->pipeline);

  return search->suggest (&search->node->config, file);
}

static void
on_line_activated (PlaitSettingRow *row, GtkListBoxRow *line)
{
  Suggestions *self = plait_setting_row_get_state (row);

  gtk_menu_button_popdown (self->button);
  plait_entry_take_pick (self->entry, self->values[gtk_list_box_row_get_index (line)]);
}

static GtkWidget *
line_new (const char *value, const PlaitChoice *choice)
{
  const char *name = choice != NULL ? _ (choice->label) : value;
  GtkWidget *label = plait_line_new (name, NULL);
  GtkWidget *box = plait_hbox_new (12, label, NULL);
  GtkWidget *line = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

  gtk_widget_set_hexpand (label, TRUE);
  if (choice != NULL)
    {
      g_autofree char *json = plait_build_quote (value);
      g_autofree char *spelled = plait_cell_spell (plait_span_of_text (json));

      gtk_box_append (GTK_BOX (box), plait_line_new (spelled, "dim-label"));
    }

  plait_name_control (line, name);
  return line;
}

/* Takes over @values, which may be NULL. */
static void
offer (PlaitSettingRow *row, Suggestions *self, GStrv values)
{
  const PlaitChoice *choices = plait_setting_row_get_setting (row)->choices;
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  g_strfreev (self->values);
  self->values = values;
  for (guint i = 0; values != NULL && values[i] != NULL; i++)
    gtk_list_box_append (GTK_LIST_BOX (list),
                         line_new (values[i], choices != NULL ? &choices[i] : NULL));

  plait_setting_row_connect (row, list, "row-activated", G_CALLBACK (on_line_activated));
  gtk_popover_set_child (gtk_menu_button_get_popover (self->button),
                         plait_popover_scroller_new (list, MENU_WIDTH));
  gtk_widget_set_sensitive (GTK_WIDGET (self->button), values != NULL && values[0] != NULL);
}

static void
on_searched (gpointer row, gpointer result, const GError *error)
{
  Suggestions *self = plait_setting_row_get_state (row);
  g_auto (GStrv) values = result;

  /* Its dialog was closed meanwhile. */
  if (gtk_widget_get_root (GTK_WIDGET (row)) == NULL)
    return;

  if (values == NULL || self->values == NULL ||
      !g_strv_equal ((const char *const *) values, (const char *const *) self->values))
    offer (row, self, g_steal_pointer (&values));
  plait_setting_row_refresh (row);
}

static void
search_if_stale (PlaitSettingRow *row, Suggestions *self)
{
  static const PlaitBackgroundTaskType task = { find_values, on_searched, search_free,
                                                (GDestroyNotify) g_strfreev };
  const PlaitSetting *setting = plait_setting_row_get_setting (row);
  PlaitNodeDraft *draft = plait_setting_row_get_draft (row);
  const PlaitNode *node = plait_node_draft_get_node (draft);
  g_autoptr (PlaitNode) rest = plait_node_with_setting (node, setting->name, PLAIT_ABSENT);
  Search *search;

  if (self->searching != NULL ||
      plait_span_equal (rest->config.json, plait_span_of_text (self->searched)))
    return;

  g_free (self->searched);
  self->searched = plait_span_dup (rest->config.json);

  search = g_new (Search, 1);
  *search = (Search){ plait_pipeline_ref (plait_node_draft_get_pipeline (draft)), node,
                      setting->suggest };
  plait_background_task_start (&self->searching, &task, search, row);
}

static GtkWidget *
build (PlaitSettingRow *row)
{
  const PlaitSetting *setting = plait_setting_row_get_setting (row);
  g_autofree char *name = g_strdup_printf (_ ("Pick %s"), plait_setting_row_get_name (row));
  GtkWidget *popover = gtk_popover_new ();
  Suggestions *self = plait_setting_row_get_state (row);
  GtkWidget *box;

  self->entry = plait_text_editor_build (row);
  box = plait_linked_box_new (self->entry);

  self->button = GTK_MENU_BUTTON (plait_entry_add_menu_button (self->entry, name));
  gtk_widget_add_css_class (popover, "suggestions");
  gtk_menu_button_set_popover (self->button, popover);
  offer (row, self, setting->choices != NULL ? plait_setting_dup_choice_names (setting) : NULL);
  return box;
}

static void
update (PlaitSettingRow *row)
{
  Suggestions *self = plait_setting_row_get_state (row);

  plait_text_editor_update (row);
  if (plait_setting_row_get_setting (row)->suggest == NULL)
    return;

  search_if_stale (row, self);
  if (self->values != NULL && self->values[0] != NULL &&
      plait_span_is_absent (plait_setting_row_get_given (row)))
    {
      g_autofree char *found = plait_message_list ((const char *const *) self->values);
      g_autofree char *excerpt = plait_message_excerpt (plait_span_of_text (found));
      g_autofree char *note = g_strdup_printf (_ ("Found in the data: %s"), excerpt);

      plait_setting_row_set_note (row, PLAIT_NOTE_PLAIN, note);
    }
}

static void
clear (gpointer state)
{
  Suggestions *self = state;

  plait_background_task_stop (&self->searching);
  g_strfreev (self->values);
  g_free (self->searched);
}

const PlaitEditor plait_suggestion_editor = {
  .state_size = sizeof (Suggestions),
  .build = build,
  .show = plait_text_editor_show,
  .update = update,
  .clear = clear,
};
