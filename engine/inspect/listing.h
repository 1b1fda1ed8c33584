/* A listing is a port's records as someone asked to see them: searched, sorted, and laid out in
 * lines, as a table or as indented JSON. Listings are immutable and reference-counted. Making one
 * reads the data, so do it off the UI thread. */
#pragma once

#include "engine/inspect/column-list.h"
#include "engine/inspect/json-lines.h"
#include "engine/trace/trace.h"

typedef struct
{
  char *search;          /* NULL for every row. */
  PlaitColumn sort;      /* Only its name and is_note count; a NULL name keeps the order. */
  gboolean descending;   /* Blank values come last either way. */
  gboolean as_json;      /* JSON always shows whole records. */
  gboolean whole_record; /* Do not show a record that wraps one array as that array. */
} PlaitQuery;

void plait_query_copy (PlaitQuery *copy, const PlaitQuery *query);
void plait_query_clear (PlaitQuery *query);

typedef struct
{
  PlaitPortRecords *records;
  PlaitQuery query;

  char *wrapped_path; /* Where the array is that the only record wraps, or NULL. */
  gboolean unwrapped; /* The rows are that array's elements. */
  gboolean caught_up; /* It has read all that the port has. */

  PlaitRows *all_rows;
  PlaitRows *rows; /* Those that the search found, in order. */
  PlaitColumnList *columns;
  PlaitOrigins *origins;
  int sort_column;       /* Or -1. */
  PlaitLineIndex *lines; /* NULL for a table, whose lines are its rows. */
} PlaitListing;

/* So that the first rows show at once, it may read only some: until a listing has caught up, make
 * another with it as @earlier. That may be NULL or any listing; whatever is still valid is reused.
 */
PlaitListing *plait_listing_new (PlaitPortRecords *records,
                                 const PlaitQuery *query,
                                 const PlaitListing *earlier,
                                 GCancellable *cancellable,
                                 GError **error);
PlaitListing *plait_listing_ref (PlaitListing *listing);
void plait_listing_unref (PlaitListing *listing);

/* JSON has one column. */
guint64 plait_listing_get_n_lines (const PlaitListing *listing);
guint plait_listing_get_n_columns (const PlaitListing *listing);

/* Returns a new reference to the rows that the lines from @first to @last, both included, are in.
 */
PlaitRows *
plait_listing_select (const PlaitListing *listing, guint64 first, guint64 last, GError **error);

/* Sets the node, port and record of @request to those that @line shows. An input's records are
 * those of the ports that feed it. The names belong to the listing. */
gboolean plait_listing_locate (const PlaitListing *listing,
                               guint64 line,
                               PlaitTraceRequest *request,
                               GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitListing, plait_listing_unref)
