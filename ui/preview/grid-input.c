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

void
plait_grid_describe_cursor (PlaitGrid *self)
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

static void
show_menu (PlaitGrid *self, double x, double y)
{
  gtk_popover_set_pointing_to (GTK_POPOVER (self->menu), &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->menu));
}

/* Moves to a heading's column without scrolling up or down. */
static void
move_to_column (PlaitGrid *self, guint column)
{
  PlaitPageArea view = plait_grid_get_area_in_view (self);
  guint64 line = self->selection.line;

  if (line < view.first_line || line >= view.first_line + view.n_lines)
    line = view.first_line;
  plait_grid_move_cursor (self, (gint64) line, (int) column, FALSE);
}

static void
on_menu_click (PlaitGrid *self, int n_presses, double x, double y)
{
  Hit hit = find_hit (self, x, y);
  gint64 first = (gint64) MIN (self->selection.line, self->selection.anchor);
  gint64 last = (gint64) MAX (self->selection.line, self->selection.anchor);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (hit.in_header)
    move_to_column (self, hit.column);
  else if (first == last || hit.line < first || hit.line > last)
    plait_grid_move_cursor (self, hit.line, (int) hit.column, FALSE);

  show_menu (self, x, y);
}

static void
on_click (PlaitGrid *self, int n_presses, double x, double y)
{
  Hit hit = find_hit (self, x, y);

  if (is_on_heading (self, hit, x))
    {
      move_to_column (self, hit.column);
      g_signal_emit_by_name (self, "header-clicked", hit.column);
    }
  else if (!hit.in_header && n_presses == 2)
    {
      gtk_widget_activate_action (GTK_WIDGET (self), "records.inspect", "s", "record");
    }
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
  else if (y >= self->layout.header_height &&
           gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) right, (int) down))
    {
      plait_grid_move_cursor (self, find_hit (self, x, y + down).line, (int) self->selection.column,
                              TRUE);
    }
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
on_key (PlaitGrid *self, guint key, guint code, GdkModifierType held)
{
  gboolean control = (held & GDK_CONTROL_MASK) != 0;
  GdkRectangle cell;

  if (self->page == NULL || !gtk_widget_has_focus (self->cursor))
    return FALSE;

  cell = plait_grid_get_cell_bounds (self, self->selection.line, self->selection.column);
  if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (held & GDK_SHIFT_MASK) != 0))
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

static char *
describe_heading (const PlaitListing *listing, guint number)
{
  const PlaitColumn *column = plait_column_list_get (listing->columns, number);
  g_autofree char *name = plait_message_shorten (plait_span_of_text (column->name),
                                                 PLAIT_EXCERPT_CHARACTERS);
  const PlaitPort *input;

  if (column->input == PLAIT_NO_INPUT)
    return g_strdup_printf (_ ("Sort by “%s”"), name);

  input = listing->records->node->ports.inputs->pdata[column->input];
  return g_strdup_printf (_ ("Sort by “%s”, which came from input %s"), name, input->label);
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
      text = describe_heading (self->page->listing, hit.column);
      box.y = 0;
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
