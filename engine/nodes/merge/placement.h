/* Where a merge's rows go: out as records of their own, into one record's array, or back into the
 * record that they came from. Only the first needs no state, and may be used by many threads. */
#pragma once

#include "engine/nodes/merge/new-field.h"
#include "engine/record/columns.h"
#include "engine/run/cite.h"

typedef struct _PlaitPlacement PlaitPlacement;

/* With a @rows_path, which must outlive it, the rows go into the record that was opened last: in
 * place of that array, or as its @field. Else they go into one new record as its @field, or, with
 * neither, they are records. It takes over @field. */
PlaitPlacement *plait_placement_new (const PlaitPath *rows_path, PlaitNewField *field);
void plait_placement_free (PlaitPlacement *placement);

gboolean plait_placement_gathers (const PlaitPlacement *placement);

/* Returns a new reference to the columns of what it sends, or NULL. @rows are those of the rows,
 * and
 * @holders those of the records that are opened. Either may be NULL. */
PlaitColumns *plait_placement_make_columns (const PlaitPlacement *placement,
                                            PlaitColumns *rows,
                                            const PlaitColumns *holders);

/* Append one row's JSON to the string that this returns, then end it. What has been cited by then
 * made the row. */
GString *plait_placement_begin_row (PlaitPlacement *placement, PlaitOutput *output);
void plait_placement_end_row (PlaitPlacement *placement, PlaitOutput *output);

/* Adds and cites @rows, the first of which is row number @first of @input. */
void plait_placement_add_rows (PlaitPlacement *placement,
                               PlaitOutput *output,
                               PlaitBatch *rows,
                               guint input,
                               guint64 first);

/* Sends the open record, if there is one, and opens number @index of @records. Every record of
 * input A must be opened, in order. */
void plait_placement_open (PlaitPlacement *placement,
                           PlaitOutput *output,
                           PlaitBatch *records,
                           guint index);
void plait_placement_close (PlaitPlacement *placement, PlaitOutput *output);

/* Sends whatever is still gathered. */
void plait_placement_finish (PlaitPlacement *placement, PlaitStage *stage);
