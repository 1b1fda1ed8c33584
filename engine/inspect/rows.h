/* A list of rows that can be read in any order: a port's records, or the elements of the array
 * that its one record wraps. Rows are immutable and reference-counted. */
#pragma once

#include "engine/inspect/port-records.h"
#include "engine/store/workspace.h"

typedef struct _PlaitRows PlaitRows;
typedef struct _PlaitRowReader PlaitRowReader;

typedef struct
{
  guint64 index; /* Its place before any search or sort, from 0. */
  PlaitSpan json;
  PlaitNote note;
} PlaitRow;

/* The first of @records, up to @limit. Those of several wires take turns, as in a run. */
PlaitRows *plait_rows_new (PlaitPortRecords *records, guint64 limit);

/* Returns the elements of the array that the only record of @rows wraps, and sets @path to where
 * it is, for the caller to free. Returns NULL if there is no such array. */
PlaitRows *plait_rows_unwrap (PlaitRows *rows, char **path, GCancellable *cancellable);

/* Each returns a new reference to some of the same rows. A record of @picks, to which it takes a
 * reference, is the index of one, a space, and perhaps a copy of that row. See picker.h. */
PlaitRows *plait_rows_select (PlaitRows *rows, PlaitSpool *picks);
PlaitRows *plait_rows_slice (PlaitRows *rows, guint64 first, guint64 count);

PlaitRows *plait_rows_ref (PlaitRows *rows);
void plait_rows_unref (PlaitRows *rows);

guint64 plait_rows_get_count (const PlaitRows *rows);

/* The budget that their records are kept within. It belongs to the rows. */
PlaitBudget *plait_rows_get_budget (const PlaitRows *rows);

/* For work on all of them. @rows and @cancellable must outlive it. */
PlaitWorkspace plait_rows_make_workspace (const PlaitRows *rows, GCancellable *cancellable);

/* The place among the port's spools of the one that holds the row with this @index, or the record
 * that wraps it; and the number of that @record there, from 0. */
guint plait_rows_locate (const PlaitRows *rows, guint64 index, guint64 *record);

/* A reader is for one thread. It fails as soon as @cancellable, which may be NULL, is cancelled. */
PlaitRowReader *plait_row_reader_new (PlaitRows *rows, GCancellable *cancellable);
void plait_row_reader_free (PlaitRowReader *reader);

/* What it puts in @row is valid until the next read. */
gboolean
plait_row_reader_get (PlaitRowReader *reader, guint64 position, PlaitRow *row, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitRows, plait_rows_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitRowReader, plait_row_reader_free)
