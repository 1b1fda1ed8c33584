#include <adwaita.h>
#include <math.h>

#include "ui/document/background-task.h"
#include "ui/document/discard.h"
#include "ui/preview/grid-private.h"

/* A page reaches this far beyond the view, so that scrolling finds its cells ready. */
#define SPARE_LINES 60
#define SPARE_COLUMNS 8

/* The position of a cell that is far out of view is clamped to this, so that it fits an int. */
#define FAR_AWAY 30000

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

typedef struct
{
  PlaitListing *listing;
  PlaitPageArea area;
} Fetch;

static void scrollable_init (GtkScrollableInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (PlaitGrid,
                               plait_grid,
                               GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, scrollable_init))

static void fetch_if_needed (PlaitGrid *self);

double
plait_grid_get_scroll (PlaitGrid *self, GtkOrientation orientation)
{
  return round (gtk_adjustment_get_value (self->adjustments[orientation]));
}

static guint64
get_n_lines (PlaitGrid *self)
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
  guint64 end_line = MIN ((guint64) (bottom / layout->line_height) + 1, get_n_lines (self));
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

static gboolean
is_same_port (const PlaitListing *a, const PlaitListing *b)
{
  return plait_port_records_is_same_port (a->records, b->records) &&
         a->query.as_json == b->query.as_json && a->unwrapped == b->unwrapped;
}

static gboolean
is_same_order (const PlaitListing *a, const PlaitListing *b)
{
  return g_strcmp0 (a->query.search, b->query.search) == 0 &&
         g_strcmp0 (a->query.sort.name, b->query.sort.name) == 0 &&
         a->query.descending == b->query.descending;
}

static void
update_layout (PlaitGrid *self)
{
  g_autoptr (PangoLayout) text = plait_grid_create_text_layout (self);
  int width;
  int height;

  pango_layout_set_text (text, "0123456789", -1);
  pango_layout_get_pixel_size (text, &width, &height);
  plait_grid_layout_update (&self->layout, self->page->listing, width / 10.0, height);
}

/* The view stays where it is while the same port is edited or grows. */
static void
adopt_listing (PlaitGrid *self, const PlaitListing *before)
{
  const PlaitListing *listing = self->page->listing;
  PlaitSelection *selection = &self->selection;
  guint64 last_line = MAX (get_n_lines (self), 1) - 1;
  guint last_column = MAX (plait_listing_get_n_columns (listing), 1) - 1;
  gboolean same_port = before != NULL && is_same_port (listing, before);

  if (!same_port)
    {
      selection->column = 0;
      gtk_adjustment_set_value (self->adjustments[GTK_ORIENTATION_HORIZONTAL], 0);
    }
  if (!same_port || !is_same_order (listing, before))
    {
      selection->line = selection->anchor = 0;
      gtk_adjustment_set_value (self->adjustments[GTK_ORIENTATION_VERTICAL], 0);
    }

  selection->line = MIN (selection->line, last_line);
  selection->anchor = MIN (selection->anchor, last_line);
  selection->column = MIN (selection->column, last_column);
  self->resized_column = -1;

  update_layout (self);
  gtk_widget_queue_resize (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "cursor-moved");
}

static gpointer
fetch_page (gpointer input, GCancellable *cancellable, GError **error)
{
  Fetch *fetch = input;

  return plait_page_new (fetch->listing, fetch->area, error);
}

static void
free_fetch (gpointer input)
{
  plait_listing_unref (((Fetch *) input)->listing);
  g_free (input);
}

static void
on_fetched (gpointer owner, gpointer page, const GError *error)
{
  PlaitGrid *self = owner;
  PlaitPage *before = self->page;

  if (page == NULL)
    {
      gtk_widget_activate_action (owner, "records.tell", "s", error->message);
      return;
    }

  self->page = page;
  if (before == NULL || before->listing != self->page->listing)
    adopt_listing (self, before != NULL ? before->listing : NULL);
  plait_discard_pointer (&before, plait_page_free);

  plait_grid_describe_cursor (self);
  gtk_widget_queue_draw (owner);
  fetch_if_needed (self);
}

static gboolean
page_covers (const PlaitPage *page, PlaitPageArea area)
{
  return area.n_lines == 0 || area.n_columns == 0 ||
         (plait_page_get_cell (page, area.first_line, area.first_column) != NULL &&
          plait_page_get_cell (page, area.first_line + area.n_lines - 1,
                               area.first_column + area.n_columns - 1) != NULL);
}

static void
fetch_if_needed (PlaitGrid *self)
{
  static const PlaitBackgroundTaskType task = { fetch_page, on_fetched, free_fetch,
                                                (GDestroyNotify) plait_page_free };
  PlaitPageArea area;
  Fetch *fetch;

  if (self->wanted == NULL || self->fetching != NULL)
    return;

  area = plait_grid_get_area_in_view (self);
  if (self->page != NULL && self->page->listing == self->wanted && page_covers (self->page, area))
    return;

  fetch = g_new (Fetch, 1);
  fetch->listing = plait_listing_ref (self->wanted);
  fetch->area = (PlaitPageArea){
    .first_line = area.first_line - MIN (area.first_line, SPARE_LINES),
    .n_lines = area.n_lines + 2 * SPARE_LINES,
    .first_column = area.first_column - MIN (area.first_column, SPARE_COLUMNS),
    .n_columns = area.n_columns + 2 * SPARE_COLUMNS,
  };
  plait_background_task_start (&self->fetching, &task, fetch, self);
}

void
plait_grid_set_listing (PlaitGrid *self, PlaitListing *listing)
{
  plait_discard_pointer (&self->wanted, plait_listing_unref);
  if (listing != NULL)
    {
      self->wanted = plait_listing_ref (listing);
      fetch_if_needed (self);
      return;
    }

  plait_background_task_stop (&self->fetching);
  if (self->page == NULL)
    return;

  plait_discard_pointer (&self->page, plait_page_free);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

const PlaitPage *
plait_grid_get_page (PlaitGrid *self)
{
  return self->page;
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
                        (double) get_n_lines (self) * layout->line_height,
                        height - layout->header_height, layout->line_height);
}

void
plait_grid_move_cursor (PlaitGrid *self, gint64 line, int column, gboolean extend)
{
  const PlaitGridLayout *layout = &self->layout;
  PlaitSelection *selection = &self->selection;
  int last_column = MAX ((int) plait_grid_layout_get_n_columns (layout) - 1, 0);
  double top;

  if (get_n_lines (self) == 0)
    return;

  selection->line = (guint64) CLAMP (line, 0, (gint64) get_n_lines (self) - 1);
  selection->column = (guint) CLAMP (column, 0, last_column);
  if (!extend)
    selection->anchor = selection->line;

  /* A new listing may not have been laid out yet. */
  fit_adjustments (self, gtk_widget_get_width (GTK_WIDGET (self)),
                   gtk_widget_get_height (GTK_WIDGET (self)));
  top = (double) selection->line * layout->line_height;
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
plait_grid_set_menu (PlaitGrid *self, GMenuModel *menu)
{
  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (self->menu), menu);
}

/* It may scroll, which must not ask for an allocation in the middle of this one. */
static void
plait_grid_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PlaitGrid *self = PLAIT_GRID (widget);
  GdkRectangle cell;

  fit_adjustments (self, width, height);

  cell = plait_grid_get_cell_bounds (self, self->selection.line, self->selection.column);
  gtk_widget_measure (self->cursor, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
  gtk_widget_size_allocate (self->cursor, &cell, -1);
  gtk_popover_present (GTK_POPOVER (self->menu));

  fetch_if_needed (self);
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

static void
plait_grid_dispose (GObject *object)
{
  PlaitGrid *self = PLAIT_GRID (object);

  plait_grid_set_listing (self, NULL);
  g_clear_pointer (&self->cursor, gtk_widget_unparent);
  g_clear_pointer (&self->menu, gtk_widget_unparent);

  G_OBJECT_CLASS (plait_grid_parent_class)->dispose (object);
}

static void
plait_grid_finalize (GObject *object)
{
  PlaitGrid *self = PLAIT_GRID (object);

  g_clear_object (&self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
  g_clear_object (&self->adjustments[GTK_ORIENTATION_VERTICAL]);
  plait_grid_layout_clear (&self->layout);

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
  widget_class->grab_focus = plait_grid_grab_focus;

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");

  g_signal_new ("cursor-moved", PLAIT_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("header-clicked", PLAIT_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);

  gtk_widget_class_set_css_name (widget_class, "recordgrid");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GRID);
}

static void
plait_grid_init (PlaitGrid *self)
{
  plait_grid_layout_init (&self->layout);
  self->resized_column = -1;

  self->cursor = g_object_new (ADW_TYPE_BIN, "css-name", "cursor", "accessible-role",
                               GTK_ACCESSIBLE_ROLE_GRID_CELL, "focusable", TRUE, "can-target",
                               FALSE, NULL);
  gtk_widget_set_parent (self->cursor, GTK_WIDGET (self));

  self->menu = gtk_popover_menu_new_from_model (NULL);
  gtk_popover_set_has_arrow (GTK_POPOVER (self->menu), FALSE);
  gtk_widget_set_halign (self->menu, GTK_ALIGN_START);
  gtk_widget_set_parent (self->menu, GTK_WIDGET (self));

  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  plait_grid_add_controllers (self);
}
