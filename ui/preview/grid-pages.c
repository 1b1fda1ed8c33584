/* Fetches the part of a listing that a grid has in view, and keeps its place when that changes. */

#include "ui/document/background-task.h"
#include "ui/document/discard.h"
#include "ui/preview/grid-private.h"

/* A page reaches this far beyond the view, so that scrolling finds its cells ready. */
#define SPARE_LINES 60
#define SPARE_COLUMNS 8

typedef struct
{
  PlaitListing *listing;
  PlaitPageArea area;
} Fetch;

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

void
plait_grid_forget_place (PlaitGrid *self)
{
  g_clear_pointer (&self->kept.id, g_free);
  g_clear_pointer (&self->kept.name, g_free);
}

void
plait_grid_keep_place (PlaitGrid *self, const char *id, const char *name)
{
  plait_grid_forget_place (self);
  self->kept = (PlaitKeptPlace){ g_strdup (id), g_strdup (name), self->selection.column,
                                 plait_grid_get_scroll (self, GTK_ORIENTATION_HORIZONTAL) };
}

static void
return_to_place (PlaitGrid *self)
{
  const PlaitListing *listing = self->page->listing;
  guint n_columns = plait_listing_get_n_columns (listing);
  int named = plait_column_list_find (listing->columns, &(PlaitColumn){ .name = self->kept.name });

  if (self->kept.id == NULL || n_columns == 0)
    return;

  if (g_str_equal (self->kept.id, listing->records->node->id))
    {
      plait_grid_fit_adjustments (self);
      gtk_adjustment_set_value (self->adjustments[GTK_ORIENTATION_HORIZONTAL], self->kept.scroll);
      gtk_widget_grab_focus (GTK_WIDGET (self));
      plait_grid_choose_column (self,
                                named >= 0 ? (guint) named : MIN (self->kept.column, n_columns - 1),
                                PLAIT_CHOOSE_ALONE);
    }
  plait_grid_forget_place (self);
}

/* The view stays where it is while the same port is edited or grows. */
static void
adopt_listing (PlaitGrid *self, const PlaitListing *before)
{
  const PlaitListing *listing = self->page->listing;
  PlaitSelection *selection = &self->selection;
  guint64 last_line = MAX (plait_grid_get_n_lines (self), 1) - 1;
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

  if (same_port && listing->lines == NULL &&
      selection->column < plait_listing_get_n_columns (before))
    {
      int moved = plait_column_list_find (
          listing->columns, plait_column_list_get (before->columns, selection->column));

      selection->column = moved >= 0 ? (guint) moved : selection->column;
    }

  selection->line = MIN (selection->line, last_line);
  selection->anchor = MIN (selection->anchor, last_line);
  selection->column = MIN (selection->column, last_column);
  self->resized_column = self->pressed_column = self->drop_column = -1;

  update_layout (self);
  plait_grid_carry_chosen (self, same_port ? before : NULL);
  return_to_place (self);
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
  plait_grid_fetch_if_needed (self);
}

static gboolean
page_covers (const PlaitPage *page, PlaitPageArea area)
{
  return area.n_lines == 0 || area.n_columns == 0 ||
         (plait_page_get_cell (page, area.first_line, area.first_column) != NULL &&
          plait_page_get_cell (page, area.first_line + area.n_lines - 1,
                               area.first_column + area.n_columns - 1) != NULL);
}

void
plait_grid_fetch_if_needed (PlaitGrid *self)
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
      plait_grid_fetch_if_needed (self);
      return;
    }

  plait_background_task_stop (&self->fetching);
  if (self->page == NULL)
    return;

  plait_discard_pointer (&self->page, plait_page_free);
  plait_discard_pointer (&self->summary, plait_table_summary_unref);
  g_array_set_size (self->chosen, 0);
  self->selection.in_heading = FALSE;
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

const PlaitPage *
plait_grid_get_page (PlaitGrid *self)
{
  return self->page;
}

void
plait_grid_take_summary (PlaitGrid *self, PlaitTableSummary *summary)
{
  plait_discard_pointer (&self->summary, plait_table_summary_unref);
  self->summary = summary;
  plait_grid_describe_cursor (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

const PlaitColumnSummary *
plait_grid_get_summary (PlaitGrid *self, guint column)
{
  if (self->summary == NULL || self->page == NULL || self->summary->listing != self->page->listing)
    return NULL;
  return &self->summary->columns[column];
}
