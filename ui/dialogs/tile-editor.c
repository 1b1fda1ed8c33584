/* A choice whose choices have diagrams: the first few as tiles, and the rest behind a last tile,
 * which shows the one of them that is chosen. */
#include <glib/gi18n.h>

#include "ui/dialogs/diagram.h"
#include "ui/dialogs/editors.h"
#include "ui/widgets/controls.h"

#define N_COLUMNS 4
#define N_TILES 7
#define MORE_WIDTH 400

typedef struct
{
  GPtrArray *buttons; /* One for each choice. */
  GtkMenuButton *more;
  const PlaitChoice *on_more; /* What the last tile shows; NULL for "More". */
} Tiles;

static const PlaitDiagramShape *const ellipsis =
    PLAIT_DIAGRAM (PLAIT_SHAPE (BLOCK, PLAIN, 21, 17, 5, 5),
                   PLAIT_SHAPE (BLOCK, PLAIN, 32, 17, 5, 5),
                   PLAIT_SHAPE (BLOCK, PLAIN, 43, 17, 5, 5));

static GtkWidget *
face_new (const PlaitDiagramShape *diagram, const char *text)
{
  GtkWidget *label = plait_paragraph_new (text, "caption");

  g_object_set (label, "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, "max-width-chars", 1,
                "vexpand", TRUE, NULL);
  return plait_vbox_new (4, plait_diagram_new (diagram), label, NULL);
}

static GtkWidget *
explained_face_new (const PlaitChoice *choice)
{
  return plait_hbox_new (12, plait_diagram_new (choice->diagram),
                         plait_explained_label_new (_ (choice->label), _ (choice->help)), NULL);
}

static void
update (PlaitSettingRow *row)
{
  const PlaitSetting *setting = plait_setting_row_get_setting (row);
  PlaitConfig config = plait_setting_row_get_config (row);
  int chosen = plait_config_get_choice (&config, setting->name);
  const PlaitChoice *on_more = chosen >= N_TILES ? &setting->choices[chosen] : NULL;
  Tiles *self = plait_setting_row_get_state (row);

  for (guint i = 0; i < self->buttons->len; i++)
    gtk_toggle_button_set_active (g_ptr_array_index (self->buttons, i), (int) i == chosen);

  if (chosen >= 0)
    plait_setting_row_set_note (row, PLAIT_NOTE_PLAIN, _ (setting->choices[chosen].help));

  if (on_more == self->on_more)
    return;

  self->on_more = on_more;
  plait_set_style (GTK_WIDGET (self->more), "chosen", on_more != NULL);
  gtk_menu_button_set_child (self->more, on_more != NULL
                                             ? face_new (on_more->diagram, _ (on_more->label))
                                             : face_new (ellipsis, _ ("More")));
}

static void
on_clicked (PlaitSettingRow *row, GtkWidget *button)
{
  Tiles *self = plait_setting_row_get_state (row);
  guint index = 0;

  g_ptr_array_find (self->buttons, button, &index);
  gtk_menu_button_popdown (self->more);
  plait_setting_row_set_text (row, plait_setting_row_get_setting (row)->choices[index].name);
}

static GtkWidget *
add_button (PlaitSettingRow *row, Tiles *self, const PlaitChoice *choice, GtkWidget *face)
{
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", face, NULL);

  if (self->buttons->len > 0)
    gtk_toggle_button_set_group (GTK_TOGGLE_BUTTON (button), g_ptr_array_index (self->buttons, 0));
  g_ptr_array_add (self->buttons, button);

  plait_name_control (button, _ (choice->label));
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  _ (choice->help), -1);
  plait_setting_row_connect (row, button, "clicked", G_CALLBACK (on_clicked));
  return button;
}

static GtkWidget *
build_more (PlaitSettingRow *row, Tiles *self, const PlaitChoice *choice)
{
  GtkWidget *list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *popover = gtk_popover_new ();

  gtk_widget_add_css_class (list, "more-tiles");
  for (; choice->name != NULL; choice++)
    {
      GtkWidget *button = add_button (row, self, choice, explained_face_new (choice));

      gtk_widget_add_css_class (button, "flat");
      gtk_box_append (GTK_BOX (list), button);
    }

  gtk_popover_set_child (GTK_POPOVER (popover), plait_popover_scroller_new (list, MORE_WIDTH));
  self->more = g_object_new (GTK_TYPE_MENU_BUTTON, "popover", popover, "child",
                             face_new (ellipsis, _ ("More")), "visible",
                             self->buttons->len > N_TILES, "hexpand", TRUE, NULL);
  plait_name_control (GTK_WIDGET (self->more), _ ("More"));
  return GTK_WIDGET (self->more);
}

static GtkWidget *
build (PlaitSettingRow *row)
{
  const PlaitChoice *choice = plait_setting_row_get_setting (row)->choices;
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 8,
                                  "row-spacing", 8, "vexpand", FALSE, NULL);
  Tiles *self = plait_setting_row_get_state (row);
  int place = 0;

  self->buttons = g_ptr_array_new ();
  gtk_widget_add_css_class (grid, "tiles");
  plait_name_control (grid, plait_setting_row_get_name (row));

  for (; place < N_TILES && choice->name != NULL; place++, choice++)
    {
      GtkWidget *tile = add_button (row, self, choice,
                                    face_new (choice->diagram, _ (choice->label)));

      gtk_widget_set_hexpand (tile, TRUE);
      gtk_widget_set_tooltip_text (tile, _ (choice->help));
      gtk_grid_attach (GTK_GRID (grid), tile, place % N_COLUMNS, place / N_COLUMNS, 1, 1);
    }

  gtk_grid_attach (GTK_GRID (grid), build_more (row, self, choice), place % N_COLUMNS,
                   place / N_COLUMNS, 1, 1);
  return grid;
}

static void
clear (gpointer state)
{
  Tiles *self = state;

  g_clear_pointer (&self->buttons, g_ptr_array_unref);
}

const PlaitEditor plait_tile_editor = {
  .layout = PLAIT_LAYOUT_SECTION,
  .state_size = sizeof (Tiles),
  .build = build,
  .update = update,
  .clear = clear,
};

const PlaitEditor plait_card_tile_editor = {
  .layout = PLAIT_LAYOUT_BARE,
  .state_size = sizeof (Tiles),
  .build = build,
  .update = update,
  .clear = clear,
};
