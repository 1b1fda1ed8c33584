/* A list of items, such as steps or routes: a card of settings for each. The cards stay in their
 * places, and moving an item moves its values from one card to the next. */
#include <glib/gi18n.h>

#include "engine/record/build.h"
#include "ui/dialogs/editors.h"
#include "ui/dialogs/frame.h"
#include "ui/widgets/controls.h"

typedef struct
{
  GtkWidget *card;
  GtkWidget *rows;
  GtkWidget *up;
  GtkWidget *down;
} Item;

typedef struct
{
  GtkWidget *add;
  GArray *items;
} List;

/* The PlaitSpans of the items. A value that is no list has none. */
static GArray *
list_values (PlaitSettingRow *row)
{
  PlaitJsonIter iter = plait_json_iter (plait_setting_row_get_given (row));
  GArray *values = g_array_new (FALSE, FALSE, sizeof (PlaitSpan));

  while (!iter.has_names && plait_json_iter_next (&iter))
    g_array_append_val (values, iter.value);
  return values;
}

static void
store_values (PlaitSettingRow *row, const GArray *values)
{
  g_autoptr (GString) json = g_string_new ("[");

  for (guint i = 0; i < values->len; i++)
    plait_build_element (json, g_array_index (values, PlaitSpan, i));

  g_string_append_c (json, ']');
  plait_setting_row_set (row, values->len > 0 ? plait_span_of_string (json) : PLAIT_ABSENT);
}

static guint
find_item (List *self, GtkWidget *button)
{
  guint index = 0;

  while (!gtk_widget_is_ancestor (button, g_array_index (self->items, Item, index).card))
    index++;
  return index;
}

static void
on_move (PlaitSettingRow *row, GtkWidget *button)
{
  List *self = plait_setting_row_get_state (row);
  g_autoptr (GArray) values = list_values (row);
  guint from = find_item (self, button);
  gboolean goes_up = button == g_array_index (self->items, Item, from).up;
  guint to = goes_up ? from - 1 : from + 1;
  PlaitSpan value = g_array_index (values, PlaitSpan, from);
  Item target = g_array_index (self->items, Item, to);

  g_array_remove_index (values, from);
  g_array_insert_val (values, to, value);
  store_values (row, values);

  /* The focus goes with the item, so that pressing again moves it on. */
  if (!gtk_widget_grab_focus (goes_up ? target.up : target.down))
    gtk_widget_grab_focus (goes_up ? target.down : target.up);
}

static void
on_remove (PlaitSettingRow *row, GtkWidget *button)
{
  List *self = plait_setting_row_get_state (row);
  g_autoptr (GArray) values = list_values (row);
  guint index = find_item (self, button);

  if (index == values->len - 1)
    gtk_widget_grab_focus (self->add);

  g_array_remove_index (values, index);
  store_values (row, values);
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
  g_autoptr (GArray) values = list_values (row);
  g_autoptr (GString) item = plait_list_item_new (plait_setting_row_get_setting (row));
  PlaitSpan value = plait_span_of_string (item);

  g_array_append_val (values, value);
  store_values (row, values);
  plait_focus_first (g_array_index (self->items, Item, self->items->len - 1).rows);
}

/* @name has a %u for the item's number. */
static GtkWidget *
add_button (GtkWidget *header, const char *icon, const char *name, guint number)
{
  g_autofree char *numbered = g_strdup_printf (name, number);
  GtkWidget *button = plait_icon_button_new (icon, numbered);

  gtk_box_append (GTK_BOX (header), button);
  return button;
}

static GtkWidget *
build_header (PlaitSettingRow *row, Item *item, guint number)
{
  g_autofree char *digits = g_strdup_printf ("%u", number);
  GtkWidget *label = plait_line_new (digits, "heading");
  GtkWidget *header = plait_hbox_new (2, label, NULL);
  GtkWidget *remove;

  gtk_widget_add_css_class (header, "item-header");
  gtk_widget_add_css_class (label, "dim-label");
  gtk_widget_set_hexpand (label, TRUE);

  item->up = add_button (header, "go-up-symbolic", _ ("Move Item %u Up"), number);
  item->down = add_button (header, "go-down-symbolic", _ ("Move Item %u Down"), number);
  remove = add_button (header, "user-trash-symbolic", _ ("Remove Item %u"), number);
  plait_setting_row_connect (row, item->up, "clicked", G_CALLBACK (on_move));
  plait_setting_row_connect (row, item->down, "clicked", G_CALLBACK (on_move));
  plait_setting_row_connect (row, remove, "clicked", G_CALLBACK (on_remove));
  return header;
}

static void
add_card (PlaitSettingRow *row, List *self)
{
  PlaitScope scope = { plait_setting_row_get_setting (row), self->items->len };
  Item item = { .card = plait_card_new (), .rows = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0) };

  gtk_widget_add_css_class (item.rows, "item-rows");
  for (const PlaitSetting *setting = scope.list->items; setting->name != NULL; setting++)
    gtk_box_append (GTK_BOX (item.rows),
                    plait_setting_row_new (plait_setting_row_get_draft (row), scope, setting,
                                           plait_editor_for (setting)));

  gtk_box_append (GTK_BOX (item.card), build_header (row, &item, scope.index + 1));
  gtk_box_append (GTK_BOX (item.card), item.rows);
  gtk_widget_insert_before (item.card, plait_setting_row_get_control (row), self->add);
  g_array_append_val (self->items, item);
}

static GtkWidget *
build (PlaitSettingRow *row)
{
  g_autofree char *name = g_strdup_printf (_ ("Add to %s"), plait_setting_row_get_name (row));
  List *self = plait_setting_row_get_state (row);

  self->items = g_array_new (FALSE, FALSE, sizeof (Item));
  self->add = plait_add_button_new (_ ("Add"), name);
  plait_setting_row_connect (row, self->add, "clicked", G_CALLBACK (on_add));
  return plait_vbox_new (10, self->add, NULL);
}

static void
update (PlaitSettingRow *row)
{
  g_autoptr (GArray) values = list_values (row);
  List *self = plait_setting_row_get_state (row);

  while (self->items->len < values->len)
    add_card (row, self);

  while (self->items->len > values->len)
    {
      gtk_box_remove (plait_setting_row_get_control (row),
                      g_array_index (self->items, Item, self->items->len - 1).card);
      g_array_set_size (self->items, self->items->len - 1);
    }

  for (guint i = 0; i < self->items->len; i++)
    {
      gtk_widget_set_sensitive (g_array_index (self->items, Item, i).up, i > 0);
      gtk_widget_set_sensitive (g_array_index (self->items, Item, i).down, i + 1 < values->len);
    }
}

static void
clear (gpointer state)
{
  List *self = state;

  g_clear_pointer (&self->items, g_array_unref);
}

const PlaitEditor plait_list_editor = {
  .layout = PLAIT_LAYOUT_SECTION,
  .state_size = sizeof (List),
  .build = build,
  .update = update,
  .clear = clear,
};
