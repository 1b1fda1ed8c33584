/* Choosing a grid's columns, and what the pointer and the keys do on their headings. */

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/preview/grid-private.h"
#include "ui/widgets/controls.h"

static guint
get_n_columns (PlaitGrid *self)
{
  return self->page != NULL && self->page->listing->lines == NULL
             ? plait_grid_layout_get_n_columns (&self->layout)
             : 0;
}

static int
find_chosen (PlaitGrid *self, guint column)
{
  for (guint i = 0; i < self->chosen->len; i++)
    if (g_array_index (self->chosen, guint, i) == column)
      return (int) i;
  return -1;
}

gboolean
plait_grid_is_chosen (PlaitGrid *self, guint column)
{
  return find_chosen (self, column) >= 0;
}

const GArray *
plait_grid_get_chosen (PlaitGrid *self)
{
  return self->chosen;
}

/* From the column that was chosen first, so that the range can grow and shrink. */
static void
choose_range (PlaitGrid *self, guint last)
{
  guint first = self->chosen->len > 0 ? g_array_index (self->chosen, guint, 0) : last;

  g_array_set_size (self->chosen, 0);
  for (guint column = MIN (first, last); column <= MAX (first, last); column++)
    {
      guint next = first <= last ? column : first + last - column;

      g_array_append_val (self->chosen, next);
    }
}

void
plait_grid_choose_column (PlaitGrid *self, guint column, PlaitChoosing how)
{
  int place = find_chosen (self, column);

  if (column >= get_n_columns (self))
    return;

  if (how == PLAIT_CHOOSE_ALONE)
    g_array_set_size (self->chosen, 0);
  if (how == PLAIT_CHOOSE_ALONE || how == PLAIT_CHOOSE_RANGE)
    choose_range (self, column);
  else if (how == PLAIT_CHOOSE_TOGGLE && place >= 0)
    g_array_remove_index (self->chosen, (guint) place);
  else if (how == PLAIT_CHOOSE_TOGGLE)
    g_array_append_val (self->chosen, column);

  self->selection.column = column;
  self->selection.anchor = self->selection.line;
  self->selection.in_heading = TRUE;
  plait_grid_follow_cursor (self);
}

void
plait_grid_carry_chosen (PlaitGrid *self, const PlaitListing *before)
{
  const PlaitListing *listing = self->page->listing;

  for (guint i = self->chosen->len; i-- > 0;)
    {
      guint *column = &g_array_index (self->chosen, guint, i);
      int found = before != NULL
                      ? plait_column_list_find (listing->columns,
                                                plait_column_list_get (before->columns, *column))
                      : -1;

      if (found >= 0)
        *column = (guint) found;
      else
        g_array_remove_index (self->chosen, i);
    }

  self->selection.in_heading &= before != NULL && get_n_columns (self) > 0;
}

GdkRectangle
plait_grid_get_heading_bounds (PlaitGrid *self, guint column)
{
  GdkRectangle box = plait_grid_get_cell_bounds (self, 0, column);

  return (GdkRectangle){ box.x, 0, box.width, self->layout.header_height };
}

gboolean
plait_grid_can_edit (PlaitGrid *self, guint column)
{
  return self->is_editable && column < get_n_columns (self) &&
         plait_column_list_get (self->page->listing->columns, column)->path != NULL;
}

gboolean
plait_grid_is_on_filter_button (PlaitGrid *self, guint column, double x)
{
  GdkRectangle box = plait_grid_get_heading_bounds (self, column);

  return plait_grid_can_edit (self, column) && x >= box.x + box.width - PLAIT_FILTER_BUTTON_WIDTH;
}

char *
plait_grid_describe_heading (PlaitGrid *self, guint number, const char *separator)
{
  const PlaitListing *listing = self->page->listing;
  const PlaitColumn *column = plait_column_list_get (listing->columns, number);
  const PlaitColumnSummary *summary = plait_grid_get_summary (self, number);
  g_autofree char *name = plait_message_shorten (plait_span_of_text (column->name),
                                                 PLAIT_EXCERPT_CHARACTERS);
  const char *kind = plait_column_get_kind_word (column);
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("Column “%s”"), name);
  if (kind != NULL)
    g_string_append_printf (text, ", %s", kind);
  if (column->input != PLAIT_NO_INPUT)
    g_string_append_printf (
        g_string_append (text, separator), _ ("From input %s"),
        ((const PlaitPort *) listing->records->node->ports.inputs->pdata[column->input])->label);
  if (summary != NULL)
    {
      g_autofree char *filling = plait_column_summary_describe (summary, column);

      g_string_append (g_string_append (text, separator), filling);
    }

  return g_string_free (text, FALSE);
}

void
plait_grid_show_heading_menu (PlaitGrid *self, int x)
{
  GtkPopover *menu = GTK_POPOVER (self->heading_menu);

  /* Beside the heading it can slide up, where a low window has no room above or below. */
  gtk_popover_set_pointing_to (menu, &(GdkRectangle){ x, self->layout.header_height / 2, 1, 1 });
  gtk_popover_popup (menu);
}

static PlaitChoosing
get_choosing (GdkModifierType held, PlaitChoosing with_control)
{
  if ((held & GDK_SHIFT_MASK) != 0)
    return PLAIT_CHOOSE_RANGE;
  return (held & GDK_CONTROL_MASK) != 0 ? with_control : PLAIT_CHOOSE_ALONE;
}

void
plait_grid_press_heading (PlaitGrid *self, guint column, GdkModifierType held)
{
  PlaitChoosing how = get_choosing (held, PLAIT_CHOOSE_TOGGLE);

  /* Several columns stay chosen until it is clear that they are not being dragged. */
  self->pressed_column = how == PLAIT_CHOOSE_ALONE ? (int) column : -1;
  if (how == PLAIT_CHOOSE_ALONE && plait_grid_is_chosen (self, column))
    how = PLAIT_CHOOSE_NOTHING;
  plait_grid_choose_column (self, column, how);
}

void
plait_grid_drag_heading (PlaitGrid *self, double x)
{
  const PlaitGridLayout *layout = &self->layout;
  GtkAdjustment *sideways = self->adjustments[GTK_ORIENTATION_HORIZONTAL];
  double inside = CLAMP (x, layout->gutter_width,
                         gtk_widget_get_width (GTK_WIDGET (self)) - PLAIT_CELL_PADDING);
  double across;
  guint column;

  if (self->pressed_column < 0 || !plait_grid_can_edit (self, (guint) self->pressed_column))
    return;

  gtk_adjustment_set_value (sideways, gtk_adjustment_get_value (sideways) + x - inside);
  across = inside - layout->gutter_width + gtk_adjustment_get_value (sideways);
  column = plait_grid_layout_find_column (layout, across);
  if (column < get_n_columns (self) &&
      across > plait_grid_layout_get_edge (layout, column) +
                   plait_grid_layout_get_width (layout, column) / 2.0)
    column++;

  self->drop_column = (int) column;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
plait_grid_release_heading (PlaitGrid *self, double x)
{
  int pressed = self->pressed_column;
  int drop = self->drop_column;

  self->pressed_column = self->drop_column = -1;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (pressed < 0)
    return;

  if (drop >= 0)
    {
      gtk_widget_activate_action (GTK_WIDGET (self), "table.move-before", "u", (guint) drop);
      return;
    }

  plait_grid_choose_column (self, (guint) pressed, PLAIT_CHOOSE_ALONE);
  if (plait_grid_is_on_filter_button (self, (guint) pressed, x))
    gtk_widget_activate_action (GTK_WIDGET (self), "table.filter-rows", NULL);
}

static gboolean
edit_by_key (PlaitGrid *self, guint key, GdkModifierType held)
{
  static const struct
  {
    guint key;
    GdkModifierType held;
    const char *action;
    const char *target;
  } bindings[] = {
    { GDK_KEY_F2, 0, "table.rename", NULL },
    { GDK_KEY_Delete, 0, "table.remove", NULL },
    { GDK_KEY_Down, GDK_ALT_MASK, "table.filter-rows", NULL },
    { GDK_KEY_Left, GDK_CONTROL_MASK | GDK_SHIFT_MASK, "table.move", "left" },
    { GDK_KEY_Right, GDK_CONTROL_MASK | GDK_SHIFT_MASK, "table.move", "right" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (bindings); i++)
    if (bindings[i].key == key &&
        bindings[i].held == (held & gtk_accelerator_get_default_mod_mask ()))
      {
        gtk_widget_activate_action (GTK_WIDGET (self), bindings[i].action,
                                    bindings[i].target != NULL ? "s" : NULL, bindings[i].target);
        return TRUE;
      }

  return FALSE;
}

gboolean
plait_grid_take_heading_key (PlaitGrid *self, guint key, GdkModifierType held)
{
  PlaitChoosing how = get_choosing (held, PLAIT_CHOOSE_NOTHING);
  guint column = self->selection.column;
  guint last = get_n_columns (self) - 1;

  if (edit_by_key (self, key, held))
    return TRUE;

  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    plait_grid_choose_column (
        self, key == GDK_KEY_Left ? MAX (column, 1) - 1 : MIN (column + 1, last), how);
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    plait_grid_choose_column (self, key == GDK_KEY_Home ? 0 : last, how);
  else if (key == GDK_KEY_space)
    plait_grid_choose_column (self, column, PLAIT_CHOOSE_TOGGLE);
  else if (gdk_keyval_to_lower (key) == GDK_KEY_a && (held & GDK_CONTROL_MASK) != 0)
    {
      plait_grid_choose_column (self, 0, PLAIT_CHOOSE_ALONE);
      choose_range (self, last);
      plait_grid_choose_column (self, column, PLAIT_CHOOSE_NOTHING);
    }
  else if (key == GDK_KEY_Down || key == GDK_KEY_Escape)
    plait_grid_move_cursor (self, (gint64) plait_grid_get_area_in_view (self).first_line,
                            (int) column, FALSE);
  else if (key == GDK_KEY_Menu || key == GDK_KEY_Return ||
           (key == GDK_KEY_F10 && how == PLAIT_CHOOSE_RANGE))
    plait_grid_show_heading_menu (self, plait_grid_get_heading_bounds (self, column).x +
                                            PLAIT_CELL_PADDING);
  else
    return key == GDK_KEY_Up;

  return TRUE;
}
