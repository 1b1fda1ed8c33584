/* Ways of reading a merge's inputs that several methods share. */
#pragma once

#include "engine/nodes/merge/merge.h"

extern const char *const plait_merge_rows_settings[PLAIT_N_SIDES];

/* The path of the array that holds the rows of input A or B; NULL if each record is a row.
 * The caller frees it. */
PlaitPath *plait_merge_dup_rows_path (const PlaitConfig *config, guint side);

/* Sets @rows to a new reference to the rows of @records, or to NULL if they have none. With a
 * @path, the count of rows so far is added to @ends, unless that is NULL, after each record. */
gboolean plait_merge_unnest (const PlaitPath *path,
                             guint side,
                             PlaitBatch *records,
                             PlaitBatch **rows,
                             GArray *ends,
                             GError **error);

/* The same for records that the stage has taken, each of which it must pass here once, so that it
 * can cite their rows. */
gboolean plait_merge_take_rows (PlaitStage *stage,
                                const PlaitPath *path,
                                guint side,
                                PlaitBatch *records,
                                PlaitBatch **rows,
                                GError **error);

/* For a method whose records leave as they came. The first gives Success the columns of all the
 * inputs. The second returns FALSE until those are known, but never waits for a pipe. */
void plait_merge_unite_columns (PlaitColumnFlow *flow);
gboolean plait_merge_await_columns (PlaitStage *stage);

/* For a method whose failed records leave as they came. */
void plait_merge_pass_failure_columns (PlaitStage *stage);

/* Reads an input a record at a time. It starts as zeros. */
typedef struct
{
  PlaitBatch *batch;
  guint next;
  guint64 number; /* Of the next record, on its input. */
} PlaitCursor;

/* The next record, valid until the cursor moves; absent if there is none now. */
PlaitSpan plait_cursor_peek (PlaitCursor *cursor, PlaitStage *stage, guint input);
void plait_cursor_advance (PlaitCursor *cursor);
void plait_cursor_clear (PlaitCursor *cursor);
