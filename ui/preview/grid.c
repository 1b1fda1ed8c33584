#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

#include "ui/preview/grid-private.h"
#include "ui/widgets/controls.h"

/* The position of a cell that is far out of view is clamped to this, so that it fits an int. */
#define FAR_AWAY 30000

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

static void scrollable_init (GtkScrollableInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (PlaitGrid,
                               plait_grid,
                               GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, scrollable_init))

double
plait_grid_get_scroll (PlaitGrid *self, GtkOrientation orientation)
{
  return round (gtk_adjustment_get_value (self->adjustments[orientation]));
}

guint64
plait_grid_get_n_lines (PlaitGrid *self)
{
  return self->page != NULL ? plait_listing_get_n_lines (self->page->listing) : 0;
}

PlaitPageArea
plait_grid_get_area_in_view (PlaitGrid *self)
{
  const PlaitGridLayout *layout = &self->layout;
  double x = plait_grid_get_scroll (self, GTK_ORIENTATION_HORIZONTAL);
  double y = plait_grid_get_scroll (self, GTK_ORIENTATION_VERTICAL);
  double right = x + gtk_widget_get_width (GTK_WIDGET (self));
  double bottom = y + gtk_widget_get_height (GTK_WIDGET (self));
  guint64 end_line = MIN ((guint64) (bottom / layout->line_height) + 1,
                          plait_grid_get_n_lines (self));
  guint end_column = MIN (plait_grid_layout_find_column (layout, right) + 1,
                          plait_grid_layout_get_n_columns (layout));
  PlaitPageArea area = {
    .first_line = MIN ((guint64) (y / layout->line_height), end_line),
    .first_column = plait_grid_layout_find_column (layout, x),
  };

  area.n_lines = (guint) (end_line - area.first_line);
  area.n_columns = end_column - area.first_column;

  return area;
}

GdkRectangle
plait_grid_get_cell_bounds (PlaitGrid *self, guint64 line, guint column)
{
  const PlaitGridLayout *layout = &self->layout;
  double x = plait_grid_layout_get_edge (layout, column) -
             plait_grid_get_scroll (self, GTK_ORIENTATION_HORIZONTAL);
  double y = (double) line * layout->line_height -
             plait_grid_get_scroll (self, GTK_ORIENTATION_VERTICAL);

  return (GdkRectangle){
    .x = layout->gutter_width + (int) CLAMP (x, -FAR_AWAY, FAR_AWAY),
    .y = layout->header_height + (int) CLAMP (y, -FAR_AWAY, FAR_AWAY),
    .width = plait_grid_layout_get_width (layout, column),
    .height = layout->line_height,
  };
}

PlaitSelection
plait_grid_get_selection (PlaitGrid *self)
{
  return self->selection;
}

static void
on_scrolled (GtkWidget *widget)
{
  gtk_widget_queue_allocate (widget);
  gtk_widget_queue_draw (widget);
}

static void
configure_adjustment (PlaitGrid *self,
                      GtkOrientation orientation,
                      double content,
                      int view,
                      int step)
{
  GtkAdjustment *adjustment = self->adjustments[orientation];
  double page = MAX (view, 0);

  g_signal_handlers_block_by_func (adjustment, on_scrolled, self);
  gtk_adjustment_configure (adjustment, gtk_adjustment_get_value (adjustment), 0,
                            MAX (content, page), step, page * 0.9, page);
  g_signal_handlers_unblock_by_func (adjustment, on_scrolled, self);
}

static void
fit_adjustments (PlaitGrid *self, int width, int height)
{
  const PlaitGridLayout *layout = &self->layout;

  configure_adjustment (self, GTK_ORIENTATION_HORIZONTAL,
                        plait_grid_layout_get_edge (layout, G_MAXUINT),
                        width - layout->gutter_width, PLAIT_MIN_COLUMN_WIDTH);
  configure_adjustment (self, GTK_ORIENTATION_VERTICAL,
                        (double) plait_grid_get_n_lines (self) * layout->line_height,
                        height - layout->header_height, layout->line_height);
}

void
plait_grid_fit_adjustments (PlaitGrid *self)
{
  fit_adjustments (self, gtk_widget_get_width (GTK_WIDGET (self)),
                   gtk_widget_get_height (GTK_WIDGET (self)));
}

void
plait_grid_follow_cursor (PlaitGrid *self)
{
  const PlaitGridLayout *layout = &self->layout;
  const PlaitSelection *selection = &self->selection;
  double top = (double) selection->line * layout->line_height;

  /* A new listing may not have been laid out yet. */
  plait_grid_fit_adjustments (self);
  if (!selection->in_heading)
    gtk_adjustment_clamp_page (self->adjustments[GTK_ORIENTATION_VERTICAL], top,
                               top + layout->line_height);
  if (self->page->listing->lines == NULL)
    gtk_adjustment_clamp_page (self->adjustments[GTK_ORIENTATION_HORIZONTAL],
                               plait_grid_layout_get_edge (layout, selection->column),
                               plait_grid_layout_get_edge (layout, selection->column + 1));

  plait_grid_describe_cursor (self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "cursor-moved");
}

void
plait_grid_move_cursor (PlaitGrid *self, gint64 line, int column, gboolean extend)
{
  PlaitSelection *selection = &self->selection;
  int last_column = MAX ((int) plait_grid_layout_get_n_columns (&self->layout) - 1, 0);

  if (plait_grid_get_n_lines (self) == 0)
    return;

  selection->line = (guint64) CLAMP (line, 0, (gint64) plait_grid_get_n_lines (self) - 1);
  selection->column = (guint) CLAMP (column, 0, last_column);
  if (!extend)
    selection->anchor = selection->line;
  selection->in_heading = FALSE;
  g_array_set_size (self->chosen, 0);
  plait_grid_follow_cursor (self);
}

void
plait_grid_set_menus (PlaitGrid *self, GMenuModel *cell_menu, GMenuModel *heading_menu)
{
  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (self->menu), cell_menu);
  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (self->heading_menu), heading_menu);
}

void
plait_grid_set_editable (PlaitGrid *self, gboolean is_editable)
{
  self->is_editable = is_editable;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* It may scroll, which must not ask for an allocation in the middle of this one. */
static void
plait_grid_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PlaitGrid *self = PLAIT_GRID (widget);
  GdkRectangle cell;

  fit_adjustments (self, width, height);

  cell = self->selection.in_heading
             ? plait_grid_get_heading_bounds (self, self->selection.column)
             : plait_grid_get_cell_bounds (self, self->selection.line, self->selection.column);
  gtk_widget_measure (self->cursor, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
  gtk_widget_size_allocate (self->cursor, &cell, -1);
  gtk_popover_present (GTK_POPOVER (self->menu));
  gtk_popover_present (GTK_POPOVER (self->heading_menu));

  plait_grid_fetch_if_needed (self);
}

static void
set_adjustment (PlaitGrid *self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
  GtkAdjustment **slot = &self->adjustments[orientation];

  if (*slot != NULL)
    g_signal_handlers_disconnect_by_data (*slot, self);
  g_clear_object (slot);

  *slot = g_object_ref_sink (adjustment != NULL ? adjustment
                                                : gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  g_signal_connect_object (*slot, "value-changed", G_CALLBACK (on_scrolled), self,
                           G_CONNECT_SWAPPED);
}

/* The grid asks for no size of its own, so the scroll policies make no difference to it. */
static void
plait_grid_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    set_adjustment (PLAIT_GRID (object), id - PROP_HADJUSTMENT, g_value_get_object (value));
}

static void
plait_grid_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    g_value_set_object (value, PLAIT_GRID (object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static gboolean
get_border (GtkScrollable *scrollable, GtkBorder *border)
{
  const PlaitGridLayout *layout = &PLAIT_GRID (scrollable)->layout;

  *border = (GtkBorder){ .left = (gint16) layout->gutter_width,
                         .top = (gint16) layout->header_height };
  return TRUE;
}

static void
scrollable_init (GtkScrollableInterface *iface)
{
  iface->get_border = get_border;
}

static gboolean
plait_grid_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (PLAIT_GRID (widget)->cursor);
}

/* The grid is one stop for the Tab key. */
static gboolean
plait_grid_focus (GtkWidget *widget, GtkDirectionType direction)
{
  GtkWidget *child = gtk_widget_get_focus_child (widget);

  if (GTK_IS_POPOVER (child) && gtk_widget_get_visible (child))
    return gtk_widget_child_focus (child, direction);
  return !gtk_widget_is_focus (PLAIT_GRID (widget)->cursor) && plait_grid_grab_focus (widget);
}

static void
plait_grid_dispose (GObject *object)
{
  PlaitGrid *self = PLAIT_GRID (object);

  plait_grid_set_listing (self, NULL);
  g_clear_pointer (&self->cursor, gtk_widget_unparent);
  g_clear_pointer (&self->menu, gtk_widget_unparent);
  g_clear_pointer (&self->heading_menu, gtk_widget_unparent);

  G_OBJECT_CLASS (plait_grid_parent_class)->dispose (object);
}

static void
plait_grid_finalize (GObject *object)
{
  PlaitGrid *self = PLAIT_GRID (object);

  g_clear_object (&self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
  g_clear_object (&self->adjustments[GTK_ORIENTATION_VERTICAL]);
  plait_grid_layout_clear (&self->layout);
  plait_grid_forget_place (self);
  g_array_unref (self->chosen);

  G_OBJECT_CLASS (plait_grid_parent_class)->finalize (object);
}

static void
plait_grid_class_init (PlaitGridClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = plait_grid_set_property;
  object_class->get_property = plait_grid_get_property;
  object_class->dispose = plait_grid_dispose;
  object_class->finalize = plait_grid_finalize;
  widget_class->size_allocate = plait_grid_size_allocate;
  widget_class->snapshot = plait_grid_snapshot;
  widget_class->focus = plait_grid_focus;
  widget_class->grab_focus = plait_grid_grab_focus;

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");

  g_signal_new ("cursor-moved", PLAIT_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);

  gtk_widget_class_set_css_name (widget_class, "recordgrid");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GRID);
}

static GtkWidget *
add_menu (PlaitGrid *self, const char *name)
{
  GtkWidget *menu = gtk_popover_menu_new_from_model (NULL);

  plait_name_control (menu, name);
  gtk_popover_set_has_arrow (GTK_POPOVER (menu), FALSE);
  gtk_widget_set_parent (menu, GTK_WIDGET (self));
  return menu;
}

static void
plait_grid_init (PlaitGrid *self)
{
  plait_grid_layout_init (&self->layout);
  self->resized_column = self->pressed_column = self->drop_column = -1;
  self->chosen = g_array_new (FALSE, FALSE, sizeof (guint));

  self->cursor = g_object_new (ADW_TYPE_BIN, "css-name", "cursor", "accessible-role",
                               GTK_ACCESSIBLE_ROLE_GRID_CELL, "focusable", TRUE, "can-target",
                               FALSE, NULL);
  gtk_widget_set_parent (self->cursor, GTK_WIDGET (self));

  self->menu = add_menu (self, _ ("Cell Actions"));
  gtk_widget_set_halign (self->menu, GTK_ALIGN_START);
  self->heading_menu = add_menu (self, _ ("Column Actions"));
  gtk_popover_set_position (GTK_POPOVER (self->heading_menu), GTK_POS_RIGHT);

  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  plait_grid_add_controllers (self);
}
