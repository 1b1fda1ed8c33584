/* A list of items, such as steps or routes: a card for each. The cards stay in their places, and
 * moving an item moves its values from one card to another. */
#include <glib/gi18n.h>

#include "engine/inspect/item-lines.h"
#include "engine/record/build.h"
#include "ui/dialogs/editors.h"
#include "ui/dialogs/item-card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/reorder.h"

typedef struct
{
  GtkWidget *add;
  GPtrArray *cards;
} List;

typedef struct
{
  PlaitSpan value;
  gboolean is_expanded;
} Item;

static PlaitItemCard *
get_card (PlaitSettingRow *row, guint index)
{
  List *self = plait_setting_row_get_state (row);

  return index < self->cards->len ? self->cards->pdata[index] : NULL;
}

/* A value that is no list has none. */
static GArray *
list_items (PlaitSettingRow *row)
{
  PlaitJsonIter iter = plait_json_iter (plait_setting_row_get_given (row));
  GArray *items = g_array_new (FALSE, FALSE, sizeof (Item));

  while (!iter.has_names && plait_json_iter_next (&iter))
    {
      PlaitItemCard *card = get_card (row, items->len);
      Item item = { iter.value, card != NULL && plait_item_card_get_expanded (card) };

      g_array_append_val (items, item);
    }

  return items;
}

/* The rows are made anew, so that nothing that was half typed in one item stays for another. */
static void
store_items (PlaitSettingRow *row, const GArray *items)
{
  g_autoptr (GString) json = g_string_new ("[");

  for (guint i = 0; i < items->len; i++)
    plait_build_element (json, g_array_index (items, Item, i).value);
  g_string_append_c (json, ']');

  for (guint i = 0; get_card (row, i) != NULL; i++)
    plait_item_card_set_expanded (get_card (row, i), FALSE);
  plait_setting_row_set (row, items->len > 0 ? plait_span_of_string (json) : PLAIT_ABSENT);
  for (guint i = 0; i < items->len; i++)
    plait_item_card_set_expanded (get_card (row, i), g_array_index (items, Item, i).is_expanded);
}

static void
move_item (gpointer row, guint from, guint to)
{
  g_autoptr (GArray) items = list_items (row);
  Item item = g_array_index (items, Item, from);

  if (to >= items->len)
    return;

  g_array_remove_index (items, from);
  g_array_insert_val (items, to, item);
  store_items (row, items);
  plait_item_card_focus_line (get_card (row, to));
}

static void
on_moved (PlaitSettingRow *row, guint to, PlaitItemCard *card)
{
  move_item (row, plait_item_card_get_scope (card).index, to);
}

static void
on_removed (PlaitSettingRow *row, PlaitItemCard *card)
{
  List *self = plait_setting_row_get_state (row);
  g_autoptr (GArray) items = list_items (row);
  guint index = plait_item_card_get_scope (card).index;

  if (index == items->len - 1)
    gtk_widget_grab_focus (self->add);

  g_array_remove_index (items, index);
  store_items (row, items);
}

/* The new item is the one to work on, so the others make room. */
static void
insert_item (PlaitSettingRow *row, guint index, const char *json)
{
  g_autoptr (GArray) items = list_items (row);
  Item item = { plait_span_of_text (json), TRUE };

  for (guint i = 0; i < items->len; i++)
    g_array_index (items, Item, i).is_expanded = FALSE;

  g_array_insert_val (items, index, item);
  store_items (row, items);
  plait_item_card_focus_settings (get_card (row, index));
}

static void
on_duplicated (PlaitSettingRow *row, PlaitItemCard *card)
{
  PlaitSpan items = plait_setting_row_get_given (row);
  guint index = plait_item_card_get_scope (card).index;
  g_autofree char *copy = plait_item_duplicate (plait_setting_row_get_setting (row), items,
                                                plait_json_element (items, index));

  insert_item (row, index + 1, copy);
}

GString *
plait_list_item_new (const PlaitSetting *list)
{
  GString *item = g_string_new ("{");
  PlaitConfig empty = { .settings = list->items, .json = PLAIT_SPAN ("{}") };

  for (const PlaitSetting *setting = list->items; setting->name != NULL; setting++)
    if (setting->kind == PLAIT_SETTING_CHOICE && (setting->flags & PLAIT_SETTING_REQUIRED) != 0 &&
        plait_config_uses (&empty, setting))
      plait_build_text_member (item, setting->name, setting->choices[0].name);
    else if ((setting->flags & PLAIT_SETTING_STARTS_ON) != 0)
      {
        plait_build_name (item, setting->name);
        g_string_append (item, "true");
      }

  return g_string_append_c (item, '}');
}

static void
on_add (PlaitSettingRow *row)
{
  List *self = plait_setting_row_get_state (row);
  g_autoptr (GString) item = plait_list_item_new (plait_setting_row_get_setting (row));

  insert_item (row, self->cards->len, item->str);
}

static void
on_add_step (PlaitSettingRow *row, GVariant *choice)
{
  List *self = plait_setting_row_get_state (row);
  g_autoptr (GString) item = g_string_new ("{");

  plait_build_text_member (item, plait_setting_row_get_setting (row)->items[0].name,
                           g_variant_get_string (choice, NULL));
  insert_item (row, self->cards->len, g_string_append_c (item, '}')->str);
}

/* What a step does decides all its other settings, so that is asked before it is added. */
static GtkWidget *
build_step_menu (PlaitSettingRow *row, const PlaitChoice *choices, const char *name)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GMenu) menu = g_menu_new ();
  GtkWidget *button = plait_add_menu_button_new (_ ("Add"), name, G_MENU_MODEL (menu));

  for (const PlaitChoice *choice = choices; choice->name != NULL; choice++)
    plait_menu_append_plain (menu, _ (choice->label), "steps.add", choice->name);

  plait_add_action (actions, "add", "s", G_CALLBACK (on_add_step), row);
  gtk_widget_insert_action_group (button, "steps", G_ACTION_GROUP (actions));
  return button;
}

static void
add_card (PlaitSettingRow *row, List *self)
{
  PlaitScope scope = { plait_setting_row_get_setting (row), self->cards->len };
  PlaitItemCard *card = plait_item_card_new (plait_setting_row_get_draft (row), scope);

  plait_setting_row_connect (row, card, "moved", G_CALLBACK (on_moved));
  plait_setting_row_connect (row, card, "duplicated", G_CALLBACK (on_duplicated));
  plait_setting_row_connect (row, card, "removed", G_CALLBACK (on_removed));
  gtk_widget_insert_before (GTK_WIDGET (card), plait_setting_row_get_control (row), self->add);
  g_ptr_array_add (self->cards, card);
}

static GtkWidget *
build (PlaitSettingRow *row)
{
  g_autofree char *name = g_strdup_printf (_ ("Add to %s"), plait_setting_row_get_name (row));
  const PlaitSetting *list = plait_setting_row_get_setting (row);
  List *self = plait_setting_row_get_state (row);

  self->cards = g_ptr_array_new ();
  if ((list->flags & PLAIT_SETTING_IN_TURN) != 0 && list->items[0].kind == PLAIT_SETTING_CHOICE)
    self->add = build_step_menu (row, list->items[0].choices, name);
  else
    {
      self->add = plait_add_button_new (_ ("Add"), name);
      plait_setting_row_connect (row, self->add, "clicked", G_CALLBACK (on_add));
    }

  GtkWidget *column = plait_vbox_new (6, self->add, NULL);

  plait_reorder_attach (column, move_item, row);
  return column;
}

/* A list starts as a line for each item, but for its only one or the first that has a problem. */
static void
update (PlaitSettingRow *row)
{
  g_autoptr (GArray) items = list_items (row);
  List *self = plait_setting_row_get_state (row);
  gboolean may_expand = self->cards->len == 0;

  while (self->cards->len < items->len)
    add_card (row, self);
  while (self->cards->len > items->len)
    gtk_box_remove (plait_setting_row_get_control (row),
                    g_ptr_array_steal_index (self->cards, self->cards->len - 1));

  for (guint i = 0; i < items->len; i++)
    {
      gboolean has_problem = plait_item_card_update (
          get_card (row, i), g_array_index (items, Item, i).value, i + 1 == items->len);

      if (may_expand && (has_problem || items->len == 1))
        {
          plait_item_card_set_expanded (get_card (row, i), TRUE);
          may_expand = FALSE;
        }
    }
}

static void
clear (gpointer state)
{
  List *self = state;

  g_clear_pointer (&self->cards, g_ptr_array_unref);
}

const PlaitEditor plait_list_editor = {
  .layout = PLAIT_LAYOUT_SECTION,
  .state_size = sizeof (List),
  .build = build,
  .update = update,
  .clear = clear,
};
