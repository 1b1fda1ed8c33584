/* A list whose items each say something of one field, on a line of their own. An item's first
 * setting is the field's name, and the others are texts or choices. */
#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/members.h"
#include "ui/dialogs/editors.h"
#include "ui/dialogs/frame.h"
#include "ui/widgets/controls.h"

#define CHOICE_WIDTH 124
#define TEXT_WIDTH 104
#define LINES_AT_FIRST 12 /* So that the settings under it stay within reach. */
#define MAX_OFFERED_FIELDS 200

typedef struct
{
  GtkWidget *card;
  GtkGrid *grid; /* Its first line has the headings, and its last column the remove buttons. */
  GtkWidget *add;
  GtkWidget *show_all;
  guint n_settings;
  guint n_lines;
  gboolean shows_all;
  gboolean is_updating;
} Table;

static GtkWidget *
get_control (Table *self, guint index, guint column)
{
  return gtk_grid_get_child_at (self->grid, (int) column, (int) index + 1);
}

static PlaitScope
locate (PlaitSettingRow *row, GtkWidget *control, int *column)
{
  Table *self = plait_setting_row_get_state (row);
  int line;

  gtk_grid_query_child (self->grid, control, column, &line, NULL, NULL);
  return (PlaitScope){ plait_setting_row_get_setting (row), (guint) line - 1 };
}

static void
store_text (PlaitSettingRow *row, GtkWidget *control, const char *text)
{
  Table *self = plait_setting_row_get_state (row);
  g_autofree char *json = text != NULL && *text != '\0' ? plait_build_quote (text) : NULL;
  int column;
  PlaitScope scope = locate (row, control, &column);

  if (!self->is_updating)
    plait_node_draft_set (plait_setting_row_get_draft (row), scope, scope.list->items[column].name,
                          plait_span_of_text (json));
}

static void
on_typed (PlaitSettingRow *row, GtkWidget *entry)
{
  store_text (row, entry, gtk_editable_get_text (GTK_EDITABLE (entry)));
}

static void
on_chosen (PlaitSettingRow *row, GParamSpec *property, GtkWidget *drop_down)
{
  guint chosen = gtk_drop_down_get_selected (GTK_DROP_DOWN (drop_down));
  int column;
  PlaitScope scope = locate (row, drop_down, &column);

  if (chosen != GTK_INVALID_LIST_POSITION)
    store_text (row, drop_down, scope.list->items[column].choices[chosen].name);
}

/* Stores the items without the one at @removed, and with @added if that is not NULL. */
static void
store_items (PlaitSettingRow *row, guint removed, const char *added)
{
  PlaitJsonIter iter = plait_json_iter (plait_setting_row_get_given (row));
  g_autoptr (GString) list = g_string_new ("[");

  for (guint i = 0; !iter.has_names && plait_json_iter_next (&iter); i++)
    if (i != removed)
      plait_build_element (list, iter.value);
  if (added != NULL)
    plait_build_element (list, plait_span_of_text (added));

  g_string_append_c (list, ']');
  plait_setting_row_set (row, list->len > 2 ? plait_span_of_string (list) : PLAIT_ABSENT);
}

static void
on_remove (PlaitSettingRow *row, GtkWidget *button)
{
  Table *self = plait_setting_row_get_state (row);
  guint index = locate (row, button, NULL).index;

  if (index == self->n_lines - 1)
    plait_focus_first (gtk_widget_get_parent (self->add));
  store_items (row, index, NULL);
}

static void
on_add (PlaitSettingRow *row, GVariant *field)
{
  const PlaitSetting *list = plait_setting_row_get_setting (row);
  const char *name = g_variant_get_string (field, NULL);
  g_autoptr (GString) item = plait_list_item_new (list);
  Table *self = plait_setting_row_get_state (row);

  plait_member_set_text (item, list->items[0].name, *name != '\0' ? name : NULL);
  self->shows_all = TRUE;
  store_items (row, G_MAXUINT, item->str);
  gtk_widget_grab_focus (get_control (self, self->n_lines - 1, *name != '\0' ? 1 : 0));
}

static void
on_show_all (PlaitSettingRow *row)
{
  Table *self = plait_setting_row_get_state (row);

  self->shows_all = TRUE;
  plait_setting_row_refresh (row);
  gtk_widget_grab_focus (get_control (self, LINES_AT_FIRST, 0));
}

static GHashTable *
list_named (PlaitSettingRow *row)
{
  const char *setting = plait_setting_row_get_setting (row)->items[0].name;
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  PlaitJsonIter iter = plait_json_iter (plait_setting_row_get_given (row));

  while (plait_json_iter_next (&iter))
    if (plait_member_exists (iter.value, setting))
      g_hash_table_add (names, plait_json_dup_text (plait_member_get (iter.value, setting)));
  return names;
}

/* Offers the fields that have no line yet. */
static void
fill_menu (GtkMenuButton *button, gpointer row)
{
  const PlaitFields *fields = plait_setting_row_get_fields (row);
  const GPtrArray *children = fields != NULL ? fields->root->children : NULL;
  g_autoptr (GHashTable) named = list_named (row);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) rest = g_menu_new ();

  for (guint i = 0; children != NULL && i < MIN (children->len, MAX_OFFERED_FIELDS); i++)
    {
      const char *name = ((const PlaitField *) children->pdata[i])->name;
      g_autofree char *shown = plait_message_shorten (plait_span_of_text (name), 40);

      if (!g_hash_table_contains (named, name))
        plait_menu_append_plain (menu, shown, "table.add", name);
    }

  plait_menu_append_plain (rest, _ ("Type a Name"), "table.add", "");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (rest));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static GtkWidget *
control_new (PlaitSettingRow *row, const PlaitSetting *setting, guint number)
{
  g_autofree char *name = g_strdup_printf (_ ("%s %u"), _ (setting->label), number);
  GtkWidget *control;

  if (setting->kind == PLAIT_SETTING_CHOICE)
    {
      control = plait_choice_drop_down_new (setting->choices);
      gtk_widget_set_size_request (control, CHOICE_WIDTH, -1);
      gtk_widget_set_hexpand (control, FALSE);
      plait_name_control (control, name);
      plait_setting_row_connect (row, control, "notify::selected", G_CALLBACK (on_chosen));
      return control;
    }

  control = plait_entry_new (name);
  if (setting != plait_setting_row_get_setting (row)->items)
    {
      /* The field's name gets whatever width is left. */
      gtk_widget_set_size_request (control, TEXT_WIDTH, -1);
      gtk_widget_set_hexpand (control, FALSE);
    }
  gtk_widget_set_tooltip_text (control, _ (setting->help));
  plait_setting_row_connect (row, control, "changed", G_CALLBACK (on_typed));
  return control;
}

static void
add_line (PlaitSettingRow *row, Table *self)
{
  const PlaitSetting *items = plait_setting_row_get_setting (row)->items;
  guint number = ++self->n_lines;
  g_autofree char *name = g_strdup_printf (_ ("Remove Item %u"), number);
  GtkWidget *remove = plait_icon_button_new ("user-trash-symbolic", name);

  for (guint i = 0; i < self->n_settings; i++)
    gtk_grid_attach (self->grid, control_new (row, &items[i], number), (int) i, (int) number, 1, 1);
  gtk_grid_attach (self->grid, remove, (int) self->n_settings, (int) number, 1, 1);
  plait_setting_row_connect (row, remove, "clicked", G_CALLBACK (on_remove));
}

static GtkWidget *
build_buttons (PlaitSettingRow *row, Table *self)
{
  g_autofree char *name = g_strdup_printf (_ ("Add to %s"), plait_setting_row_get_name (row));
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  self->add = g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("Add"), NULL);
  plait_name_control (self->add, name);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->add), fill_menu, row, NULL);
  plait_add_action (actions, "add", "s", G_CALLBACK (on_add), row);
  gtk_widget_insert_action_group (self->add, "table", G_ACTION_GROUP (actions));

  self->show_all = gtk_button_new ();
  plait_setting_row_connect (row, self->show_all, "clicked", G_CALLBACK (on_show_all));
  return plait_hbox_new (6, self->add, self->show_all, NULL);
}

static GtkWidget *
build (PlaitSettingRow *row)
{
  const PlaitSetting *items = plait_setting_row_get_setting (row)->items;
  Table *self = plait_setting_row_get_state (row);

  self->grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 4, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->grid), "item-table");
  for (; items[self->n_settings].name != NULL; self->n_settings++)
    {
      GtkWidget *heading = plait_line_new (_ (items[self->n_settings].label), "caption");

      gtk_widget_add_css_class (heading, "dim-label");
      gtk_grid_attach (self->grid, heading, (int) self->n_settings, 0, 1, 1);
    }

  self->card = plait_card_new ();
  gtk_box_append (GTK_BOX (self->card), GTK_WIDGET (self->grid));
  return plait_vbox_new (8, self->card, build_buttons (row, self), NULL);
}

/* What is being typed is left alone, so that the cursor stays. */
static void
show_value (GtkWidget *control, const PlaitConfig *item, const PlaitSetting *setting)
{
  g_autofree char *text = plait_json_dup_text (plait_member_get (item->json, setting->name));

  if (setting->kind == PLAIT_SETTING_CHOICE)
    gtk_drop_down_set_selected (GTK_DROP_DOWN (control),
                                (guint) plait_config_get_choice (item, setting->name));
  else if (!g_str_equal (text != NULL ? text : "", gtk_editable_get_text (GTK_EDITABLE (control))))
    gtk_editable_set_text (GTK_EDITABLE (control), text != NULL ? text : "");
}

static void
update_column (PlaitSettingRow *row, const GArray *items, guint column, GString *problems)
{
  const PlaitSetting *list = plait_setting_row_get_setting (row);
  const PlaitSetting *setting = &list->items[column];
  Table *self = plait_setting_row_get_state (row);
  gboolean is_used = FALSE;

  for (guint i = 0; i < self->n_lines; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
      GtkWidget *control = get_control (self, i, column);
      gboolean applies = plait_config_uses (item, setting);
      gsize length = problems->len;

      plait_node_draft_describe_problems (plait_setting_row_get_draft (row),
                                          (PlaitScope){ list, i }, setting, problems);
      plait_set_style (control, "error", problems->len > length);
      show_value (control, item, setting);
      gtk_widget_set_visible (control, applies);
      is_used |= applies;
    }

  gtk_widget_set_visible (gtk_grid_get_child_at (self->grid, (int) column, 0), is_used);
}

/* Any item that is no object is shown as an empty one. */
static GArray *
list_items (PlaitSettingRow *row)
{
  PlaitJsonIter iter = plait_json_iter (plait_setting_row_get_given (row));
  GArray *items = g_array_new (FALSE, FALSE, sizeof (PlaitConfig));

  while (!iter.has_names && plait_json_iter_next (&iter))
    {
      PlaitConfig item = {
        .settings = plait_setting_row_get_setting (row)->items,
        .json = plait_json_kind (iter.value) == PLAIT_KIND_OBJECT ? iter.value : PLAIT_SPAN ("{}"),
      };

      g_array_append_val (items, item);
    }

  return items;
}

static gboolean
has_hidden_problem (PlaitSettingRow *row, guint n_items)
{
  const PlaitSetting *list = plait_setting_row_get_setting (row);
  g_autoptr (GString) problems = g_string_new (NULL);

  for (guint i = LINES_AT_FIRST; i < n_items; i++)
    for (const PlaitSetting *setting = list->items; setting->name != NULL; setting++)
      plait_node_draft_describe_problems (plait_setting_row_get_draft (row),
                                          (PlaitScope){ list, i }, setting, problems);
  return problems->len > 0;
}

static void
update (PlaitSettingRow *row)
{
  g_autoptr (GArray) items = list_items (row);
  g_autoptr (GString) problems = g_string_new (NULL);
  Table *self = plait_setting_row_get_state (row);
  g_autofree char *show_all = plait_count_format (_ ("Show All %s"), items->len);
  guint n_wanted;

  self->shows_all |= has_hidden_problem (row, items->len);
  n_wanted = self->shows_all ? items->len : MIN (items->len, LINES_AT_FIRST);

  self->is_updating = TRUE;
  while (self->n_lines < n_wanted)
    add_line (row, self);
  while (self->n_lines > n_wanted)
    gtk_grid_remove_row (self->grid, (int) self->n_lines--);
  for (guint i = 0; i < self->n_settings; i++)
    update_column (row, items, i, problems);
  self->is_updating = FALSE;

  gtk_widget_set_visible (self->card, items->len > 0);
  gtk_button_set_label (GTK_BUTTON (self->show_all), show_all);
  gtk_widget_set_visible (self->show_all, n_wanted < items->len);

  /* Asking starts the search for them, so that they are there when the menu opens. */
  plait_setting_row_get_fields (row);
  if (problems->len > 0)
    plait_setting_row_set_note (row, PLAIT_NOTE_PROBLEM, problems->str);
  else if (plait_node_draft_is_proposed (plait_setting_row_get_draft (row),
                                         plait_setting_row_get_setting (row)->name))
    plait_setting_row_set_note (row, PLAIT_NOTE_PLAIN,
                                _ ("Proposed from the file, in which every cell fits."));
}

const PlaitEditor plait_table_editor = {
  .layout = PLAIT_LAYOUT_SECTION,
  .state_size = sizeof (Table),
  .build = build,
  .update = update,
};
