/* What a grid does for the pointer, the keyboard and a screen reader. */

#include <glib/gi18n.h>
#include <math.h>

#include "engine/base/message.h"
#include "ui/preview/grid-private.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/looks.h"

#define EDGE_REACH 5

typedef struct
{
  gboolean in_header;
  gint64 line;  /* It may be outside the listing. */
  guint column; /* Past the last one, their number. */
  int edge_of;  /* The column whose heading ends here, or -1. */
} Hit;

static Hit
find_hit (PlaitGrid *self, double x, double y)
{
  const PlaitGridLayout *layout = &self->layout;
  double across = MAX (x - layout->gutter_width, 0) +
                  plait_grid_get_scroll (self, GTK_ORIENTATION_HORIZONTAL);
  double down = y - layout->header_height + plait_grid_get_scroll (self, GTK_ORIENTATION_VERTICAL);
  guint to_the_left = plait_grid_layout_find_column (layout, across - EDGE_REACH);
  Hit hit = {
    .in_header = y < layout->header_height,
    .line = (gint64) floor (down / layout->line_height),
    .column = plait_grid_layout_find_column (layout, across),
    .edge_of = -1,
  };

  if (hit.in_header && to_the_left != plait_grid_layout_find_column (layout, across + EDGE_REACH))
    hit.edge_of = (int) to_the_left;

  return hit;
}

static gboolean
is_on_heading (PlaitGrid *self, Hit hit, double x)
{
  return hit.in_header && hit.edge_of < 0 && x >= self->layout.gutter_width &&
         hit.column < plait_grid_layout_get_n_columns (&self->layout);
}

static void
describe_cell_at_cursor (PlaitGrid *self)
{
  const PlaitSelection *at = &self->selection;
  const PlaitCell *cell = plait_page_get_cell (self->page, at->line, at->column);
  g_autofree char *number = plait_count_to_text (plait_page_get_number (self->page, at->line));
  g_autofree char *name = NULL;
  const char *word;

  if (cell == NULL)
    return;

  if (self->page->listing->lines != NULL)
    {
      plait_name_control (self->cursor, cell->text + strspn (cell->text, " "));
      return;
    }

  word = plait_blank_get_word (cell->kind, cell->text);
  /* Translators: a cell of a table, for a screen reader: its row, its column and its value. */
  name = g_strdup_printf (_ ("Row %s, %s: %s"), number,
                          plait_column_list_get (self->page->listing->columns, at->column)->name,
                          word != NULL ? word : cell->text);
  plait_name_control (self->cursor, name);
}

void
plait_grid_describe_cursor (PlaitGrid *self)
{
  g_autofree char *heading = NULL;

  if (self->page == NULL)
    return;

  gtk_accessible_update_state (
      GTK_ACCESSIBLE (self->cursor), GTK_ACCESSIBLE_STATE_SELECTED,
      !self->selection.in_heading || plait_grid_is_chosen (self, self->selection.column), -1);
  if (!self->selection.in_heading)
    {
      describe_cell_at_cursor (self);
      return;
    }

  heading = plait_grid_describe_heading (self, self->selection.column, ". ");
  plait_name_control (self->cursor, heading);
}

static void
show_menu (PlaitGrid *self, double x, double y)
{
  gtk_popover_set_pointing_to (GTK_POPOVER (self->menu), &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->menu));
}

static void
on_menu_click (PlaitGrid *self, int n_presses, double x, double y)
{
  Hit hit = find_hit (self, x, y);
  gint64 first = (gint64) MIN (self->selection.line, self->selection.anchor);
  gint64 last = (gint64) MAX (self->selection.line, self->selection.anchor);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (hit.in_header)
    {
      plait_grid_choose_column (self, hit.column,
                                plait_grid_is_chosen (self, hit.column) ? PLAIT_CHOOSE_NOTHING
                                                                        : PLAIT_CHOOSE_ALONE);
      if (self->selection.in_heading)
        plait_grid_show_heading_menu (self, (int) x);
      return;
    }

  if (first == last || hit.line < first || hit.line > last)
    plait_grid_move_cursor (self, hit.line, (int) hit.column, FALSE);
  show_menu (self, x, y);
}

static void
on_click (PlaitGrid *self, int n_presses, double x, double y, GtkEventController *gesture)
{
  Hit hit = find_hit (self, x, y);

  if (n_presses != 2 || (gtk_event_controller_get_current_event_state (gesture) &
                         gtk_accelerator_get_default_mod_mask ()) != 0)
    return;

  if (!hit.in_header)
    gtk_widget_activate_action (GTK_WIDGET (self), "records.inspect", "s", "record");
  else if (is_on_heading (self, hit, x) && !plait_grid_is_on_filter_button (self, hit.column, x))
    gtk_widget_activate_action (GTK_WIDGET (self), "table.rename", NULL);
}

static void
on_drag_begin (PlaitGrid *self, double x, double y, GtkEventController *gesture)
{
  GdkModifierType held = gtk_event_controller_get_current_event_state (gesture);
  Hit hit = find_hit (self, x, y);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->resized_column = hit.edge_of;
  if (hit.edge_of >= 0)
    self->width_before_drag = plait_grid_layout_get_width (&self->layout, (guint) hit.edge_of);
  else if (is_on_heading (self, hit, x))
    plait_grid_press_heading (self, hit.column, held);
  else if (!hit.in_header)
    plait_grid_move_cursor (self, hit.line, (int) hit.column, (held & GDK_SHIFT_MASK) != 0);
}

static void
on_drag_update (PlaitGrid *self, double right, double down, GtkGestureDrag *gesture)
{
  double x;
  double y;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  if (self->resized_column >= 0 && self->page != NULL)
    {
      plait_grid_layout_resize_column (&self->layout, self->page->listing,
                                       (guint) self->resized_column,
                                       self->width_before_drag + (int) right);
      gtk_widget_queue_resize (GTK_WIDGET (self));
      gtk_widget_queue_draw (GTK_WIDGET (self));
    }
  else if (self->drop_column < 0 &&
           !gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) right, (int) down))
    {
      return;
    }
  else if (y < self->layout.header_height)
    {
      plait_grid_drag_heading (self, x + right);
    }
  else
    {
      plait_grid_move_cursor (self, find_hit (self, x, y + down).line, (int) self->selection.column,
                              TRUE);
    }
}

static void
on_drag_end (PlaitGrid *self, double right, double down, GtkGestureDrag *gesture)
{
  double x = 0;

  gtk_gesture_drag_get_start_point (gesture, &x, NULL);
  plait_grid_release_heading (self, x);
}

static void
on_motion (PlaitGrid *self, double x, double y)
{
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                   find_hit (self, x, y).edge_of >= 0 ? "col-resize" : NULL);
}

static gboolean
move_by_key (PlaitGrid *self, guint key, GdkModifierType held)
{
  gboolean far = (held & GDK_CONTROL_MASK) != 0;
  gint64 page = MAX ((gint64) plait_grid_get_area_in_view (self).n_lines - 3, 1);
  gint64 line = (gint64) self->selection.line;
  int column = (int) self->selection.column;

  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    line += key == GDK_KEY_Up ? -1 : 1;
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    line += key == GDK_KEY_Page_Up ? -page : page;
  else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    column += key == GDK_KEY_Left ? -1 : 1;
  else if ((key == GDK_KEY_Home || key == GDK_KEY_End) && far)
    line = key == GDK_KEY_Home ? 0 : G_MAXINT64;
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    column = key == GDK_KEY_Home ? 0 : G_MAXINT;
  else
    return FALSE;

  /* JSON has one wide column, so those keys scroll. */
  if (self->page->listing->lines != NULL)
    gtk_adjustment_set_value (self->adjustments[GTK_ORIENTATION_HORIZONTAL],
                              plait_grid_get_scroll (self, GTK_ORIENTATION_HORIZONTAL) +
                                  (double) column * PLAIT_MIN_COLUMN_WIDTH);

  plait_grid_move_cursor (self, line, column, (held & GDK_SHIFT_MASK) != 0);
  return TRUE;
}

static void
select_all (PlaitGrid *self)
{
  self->selection.anchor = MAX (plait_listing_get_n_lines (self->page->listing), 1) - 1;
  plait_grid_move_cursor (self, 0, (int) self->selection.column, TRUE);
}

static gboolean
leads_to_heading (PlaitGrid *self, guint key, GdkModifierType held)
{
  GdkModifierType modifiers = held & gtk_accelerator_get_default_mod_mask ();

  return self->layout.header_height > 0 &&
         ((key == GDK_KEY_space && modifiers == GDK_CONTROL_MASK) ||
          (key == GDK_KEY_Up && modifiers == 0 && self->selection.line == 0));
}

static gboolean
on_key (PlaitGrid *self, guint key, guint code, GdkModifierType held)
{
  gboolean control = (held & GDK_CONTROL_MASK) != 0;
  GdkRectangle cell;

  if (self->page == NULL || !gtk_widget_has_focus (self->cursor))
    return FALSE;
  if (self->selection.in_heading)
    return plait_grid_take_heading_key (self, key, held);

  cell = plait_grid_get_cell_bounds (self, self->selection.line, self->selection.column);
  if (leads_to_heading (self, key, held))
    plait_grid_choose_column (self, self->selection.column, PLAIT_CHOOSE_ALONE);
  else if (key == GDK_KEY_Down && (held & GDK_ALT_MASK) != 0)
    gtk_widget_activate_action (GTK_WIDGET (self), "table.filter-rows", NULL);
  else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (held & GDK_SHIFT_MASK) != 0))
    show_menu (self, cell.x + PLAIT_CELL_PADDING, cell.y + cell.height);
  else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && !control)
    gtk_widget_activate_action (GTK_WIDGET (self), "records.inspect", "s", "record");
  else if (gdk_keyval_to_lower (key) == GDK_KEY_a && control)
    select_all (self);
  else if (gdk_keyval_to_lower (key) == GDK_KEY_c && control)
    gtk_widget_activate_action (GTK_WIDGET (self), "records.copy", NULL);
  else
    return move_by_key (self, key, held);

  return TRUE;
}

/* Only a cell that is blank or cut short gets a tooltip. */
static char *
describe_cell (PlaitGrid *self, const PlaitCell *cell, guint column)
{
  g_autoptr (PangoLayout) text = plait_grid_create_text_layout (self);
  int width;

  if (cell->kind == PLAIT_KIND_ABSENT)
    return g_strdup (_ ("Absent: this record has no such field"));
  if (cell->kind == PLAIT_KIND_NULL)
    return g_strdup (_ ("Null: the field is there, with no value"));
  if (*cell->text == '\0')
    return g_strdup (_ ("Empty: text without any characters"));

  pango_layout_set_text (text, cell->text, -1);
  pango_layout_get_pixel_size (text, &width, NULL);
  if (width + 2 * PLAIT_CELL_PADDING > plait_grid_layout_get_width (&self->layout, column))
    return g_strdup (cell->text);

  return NULL;
}

static gboolean
on_query_tooltip (PlaitGrid *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  Hit hit = find_hit (self, x, y);
  GdkRectangle box = plait_grid_get_cell_bounds (self, (guint64) MAX (hit.line, 0), hit.column);
  g_autofree char *text = NULL;
  const PlaitCell *cell;

  if (by_keyboard || self->page == NULL || self->page->listing->lines != NULL)
    return FALSE;

  cell = plait_page_get_cell (self->page, (guint64) hit.line, hit.column);
  if (is_on_heading (self, hit, x))
    {
      gboolean is_on_button = plait_grid_is_on_filter_button (self, hit.column, x);

      text = is_on_button ? g_strdup (_ ("Filter Rows"))
                          : plait_grid_describe_heading (self, hit.column, "\n");
      box = plait_grid_get_heading_bounds (self, hit.column);
      box.x += is_on_button ? box.width - PLAIT_FILTER_BUTTON_WIDTH : 0;
      box.width = is_on_button ? PLAIT_FILTER_BUTTON_WIDTH : box.width - PLAIT_FILTER_BUTTON_WIDTH;
    }
  else if (!hit.in_header && cell != NULL)
    {
      text = describe_cell (self, cell, hit.column);
    }

  gtk_tooltip_set_text (tooltip, text);
  gtk_tooltip_set_tip_area (tooltip, &box);
  return text != NULL;
}

static gpointer
add_controller (PlaitGrid *self, gpointer controller, const char *signal, GCallback callback)
{
  g_signal_connect_swapped (controller, signal, callback, self);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

void
plait_grid_add_controllers (PlaitGrid *self)
{
  GtkGestureSingle *menu_click;
  GtkGestureDrag *drag;

  drag = add_controller (self, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_drag_begin));
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);

  menu_click = add_controller (self, gtk_gesture_click_new (), "pressed",
                               G_CALLBACK (on_menu_click));
  gtk_gesture_single_set_button (menu_click, GDK_BUTTON_SECONDARY);

  add_controller (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_click));
  add_controller (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  add_controller (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));

  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  g_signal_connect_swapped (self->cursor, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw),
                            self);
}
