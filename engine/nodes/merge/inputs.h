/* Ways of reading a merge's inputs that several methods share. */
#pragma once

#include "engine/nodes/merge/method.h"

/* The fields of settings that several methods have. A method adds the label of the first two. */

#define PLAIT_ROWS_SETTING(port)                                                                   \
  .name = "rows_" port, .kind = PLAIT_SETTING_ARRAY_PATH, .group = PLAIT_INPUT_GROUP,              \
  .default_help = N_ ("Each record is a row"), .input = port
#define PLAIT_ROWS_A_SETTING                                                                       \
  PLAIT_ROWS_SETTING ("a"),                                                                        \
      .help = N_ ("The array inside each A record whose elements are the rows.")
#define PLAIT_ROWS_B_SETTING                                                                       \
  PLAIT_ROWS_SETTING ("b"),                                                                        \
      .help = N_ ("The array inside each B record whose elements are the rows.")

#define PLAIT_SCHEMA_SETTING                                                                       \
  .kind = PLAIT_SETTING_SCHEMA, .flags = PLAIT_SETTING_SECONDARY, .group = PLAIT_INPUT_GROUP
#define PLAIT_SCHEMA_A_SETTING                                                                     \
  PLAIT_SCHEMA_SETTING, .name = "schema_a", .label = N_ ("Input A schema"),                        \
                        .help = N_ ("Lists A’s fields for picking while there is no data.")
#define PLAIT_SCHEMA_B_SETTING                                                                     \
  PLAIT_SCHEMA_SETTING, .name = "schema_b", .label = N_ ("Input B schema"),                        \
                        .help = N_ ("Lists B’s fields for picking while there is no data.")

#define PLAIT_INPUT_NAMES_SETTING                                                                  \
  .name = "input_names", .kind = PLAIT_SETTING_TEXTS,                                              \
  .flags = PLAIT_SETTING_SECONDARY | PLAIT_SETTING_NAMES_INPUTS, .label = N_ ("Input names"),      \
  .help = N_ ("A name for each input, in port order, for renamed columns and for messages."),      \
  .group = PLAIT_INPUT_GROUP, .default_help = N_ ("After the nodes that feed it")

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

/* A step, which takes the next records of @side and does the same, so that their rows can be cited.
 * It leaves @rows alone if it takes none, and is done once the input has ended. */
PlaitStep plait_merge_take_rows (PlaitStage *stage,
                                 const PlaitPath *path,
                                 guint side,
                                 PlaitBatch **rows,
                                 GError **error);

/* For a method whose records leave as they came. The first gives Success the columns of all the
 * inputs. The second returns FALSE until those are known, but never waits for a pipe. */
void plait_merge_unite_columns (PlaitColumnFlow *flow);

/* Returns a new reference to the columns of the rows at @path, which may be NULL, or NULL. */
PlaitColumns *plait_merge_dup_row_columns (PlaitColumns *records, const PlaitPath *path);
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
