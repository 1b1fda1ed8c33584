#include "engine/inspect/listing.h"

#include "engine/base/ref-counting.h"
#include "engine/inspect/search.h"
#include "engine/inspect/sort.h"

/* Each listing reads this many times as far as the one before, but no more rows than this. */
#define FIRST_STEP_ROWS 256
#define STEP_GROWTH 16
#define MAX_STEP_ROWS 200000

void
plait_query_copy (PlaitQuery *copy, const PlaitQuery *query)
{
  *copy = *query;
  copy->search = g_strdup (query->search);
  copy->sort.name = g_strdup (query->sort.name);
}

void
plait_query_clear (PlaitQuery *query)
{
  g_clear_pointer (&query->search, g_free);
  g_clear_pointer (&query->sort.name, g_free);
}

static void
clear_listing (gpointer data)
{
  PlaitListing *listing = data;

  plait_port_records_unref (listing->records);
  plait_query_clear (&listing->query);
  g_free (listing->wrapped_path);
  g_clear_pointer (&listing->all_rows, plait_rows_unref);
  g_clear_pointer (&listing->rows, plait_rows_unref);
  g_clear_pointer (&listing->columns, plait_column_list_unref);
  g_clear_pointer (&listing->origins, plait_origins_unref);
  g_clear_pointer (&listing->lines, plait_line_index_free);
}

PLAIT_DEFINE_REF_COUNTING (PlaitListing, plait_listing, clear_listing)

guint64
plait_listing_get_n_lines (const PlaitListing *listing)
{
  return listing->lines != NULL ? listing->lines->count : plait_rows_get_count (listing->rows);
}

guint
plait_listing_get_n_columns (const PlaitListing *listing)
{
  return listing->lines != NULL ? 1 : plait_column_list_get_count (listing->columns);
}

static gboolean
keeps_every_row_in_place (const PlaitQuery *query)
{
  return query->search == NULL && query->sort.name == NULL;
}

static void
take_rows (PlaitListing *listing, const PlaitListing *earlier, GCancellable *cancellable)
{
  guint64 known = earlier != NULL ? plait_rows_get_count (earlier->all_rows) : 0;
  guint64 limit = known + CLAMP (known * STEP_GROWTH, FIRST_STEP_ROWS, MAX_STEP_ROWS);
  g_autoptr (PlaitRows) records = NULL;
  g_autoptr (PlaitRows) elements = NULL;

  if (!keeps_every_row_in_place (&listing->query))
    limit = G_MAXUINT64;
  records = plait_rows_new (listing->records, limit);
  listing->caught_up = limit >= listing->records->n_records;

  if (listing->records->state == PLAIT_RESULT_READY &&
      listing->records->port->role != PLAIT_PORT_FAIL)
    elements = plait_rows_unwrap (records, &listing->wrapped_path, cancellable);

  listing->unwrapped = elements != NULL && !listing->query.whole_record && !listing->query.as_json;
  listing->all_rows = plait_rows_ref (listing->unwrapped ? elements : records);
}

/* Origins may take reading all of the inputs, which the first rows do not wait for. */
static void
find_origins (PlaitListing *listing, const PlaitListing *earlier, GCancellable *cancellable)
{
  if (earlier != NULL && earlier->origins != NULL)
    listing->origins = plait_origins_ref (earlier->origins);
  else if (earlier != NULL || listing->caught_up)
    listing->origins = plait_origins_new (listing->records, listing->unwrapped, cancellable);
}

static gboolean
has_same_order (const PlaitListing *listing, const PlaitListing *earlier)
{
  return earlier != NULL &&
         plait_rows_get_count (listing->all_rows) == plait_rows_get_count (earlier->all_rows) &&
         g_strcmp0 (listing->query.search, earlier->query.search) == 0 &&
         listing->sort_column == earlier->sort_column &&
         listing->query.descending == earlier->query.descending;
}

static PlaitRows *
order_rows (const PlaitListing *listing, GCancellable *cancellable, GError **error)
{
  const PlaitQuery *query = &listing->query;
  g_autoptr (PlaitRows) found = NULL;

  if (query->search != NULL)
    found = plait_search_rows (listing->all_rows, listing->columns, query->search, cancellable,
                               error);
  else
    found = plait_rows_ref (listing->all_rows);

  if (found == NULL || listing->sort_column < 0)
    return g_steal_pointer (&found);

  return plait_sort_rows (found, listing->columns, (guint) listing->sort_column, query->descending,
                          cancellable, error);
}

static gboolean
index_lines (PlaitListing *listing,
             const PlaitListing *earlier,
             GCancellable *cancellable,
             GError **error)
{
  gboolean goes_on = earlier != NULL && (listing->rows == earlier->rows ||
                                         (keeps_every_row_in_place (&listing->query) &&
                                          keeps_every_row_in_place (&earlier->query)));

  listing->lines = plait_line_index_new (listing->rows, goes_on ? earlier->lines : NULL,
                                         cancellable, error);
  return listing->lines != NULL;
}

PlaitListing *
plait_listing_new (PlaitPortRecords *records,
                   const PlaitQuery *query,
                   const PlaitListing *earlier,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (PlaitListing) listing = g_atomic_rc_box_new0 (PlaitListing);

  listing->records = plait_port_records_ref (records);
  plait_query_copy (&listing->query, query);

  if (earlier != NULL && !plait_port_records_continues (records, earlier->records))
    earlier = NULL;
  take_rows (listing, earlier, cancellable);
  if (earlier != NULL && earlier->unwrapped != listing->unwrapped)
    earlier = NULL;

  find_origins (listing, earlier, cancellable);
  listing->columns = plait_column_list_new (records, listing->all_rows, listing->origins,
                                            earlier != NULL ? earlier->columns : NULL, cancellable,
                                            error);
  if (listing->columns == NULL)
    return NULL;

  listing->sort_column = plait_column_list_find (listing->columns, &query->sort);
  listing->rows = has_same_order (listing, earlier) ? plait_rows_ref (earlier->rows)
                                                    : order_rows (listing, cancellable, error);
  if (listing->rows == NULL ||
      (query->as_json && !index_lines (listing, earlier, cancellable, error)) ||
      g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  return g_steal_pointer (&listing);
}

static void
note_position (const PlaitJsonLine *line, gpointer position)
{
  *(guint64 *) position = line->position;
}

PlaitRows *
plait_listing_select (const PlaitListing *listing, guint64 first, guint64 last, GError **error)
{
  g_return_val_if_fail (first <= last && last < plait_listing_get_n_lines (listing), NULL);

  if (listing->lines != NULL &&
      (!plait_line_index_read (listing->lines, first, 1, note_position, &first, error) ||
       !plait_line_index_read (listing->lines, last, 1, note_position, &last, error)))
    return NULL;

  return plait_rows_slice (listing->rows, first, last - first + 1);
}

gboolean
plait_listing_locate (const PlaitListing *listing,
                      guint64 line,
                      PlaitTraceRequest *request,
                      GError **error)
{
  const PlaitPortRecords *records = listing->records;
  g_autoptr (PlaitRows) rows = plait_listing_select (listing, line, line, error);
  g_autoptr (PlaitRowReader) reader = rows != NULL ? plait_row_reader_new (rows, NULL) : NULL;
  PlaitRow row;

  if (reader == NULL || !plait_row_reader_get (reader, 0, &row, error))
    return FALSE;

  guint spool = plait_rows_locate (rows, row.index, &request->record);

  request->record++;
  request->node = records->node->id;
  request->port = records->port->name;
  for (guint i = 0, n_passed = 0; records->is_input && i < records->node->wires->len; i++)
    {
      const PlaitWire *wire = records->node->wires->pdata[i];

      if (g_str_equal (wire->input, records->port->name) && n_passed++ == spool)
        {
          request->node = wire->from_node;
          request->port = wire->from_port;
        }
    }

  return TRUE;
}
