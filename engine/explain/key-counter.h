/* Counts a join's keys within the memory budget: in one table while they fit, and past that on
 * disk, divided into tables that each hold whole families. */
#pragma once

#include "engine/explain/key-table.h"

typedef struct _PlaitKeyCounter PlaitKeyCounter;

/* Is called with a grouped table, on any thread, but for one table at a time. */
typedef void (*PlaitKeyCounterVisitor) (gpointer data, const PlaitKeyTable *table);

/* @plan and @stage must outlive it. */
PlaitKeyCounter *plait_key_counter_new (const PlaitJoinPlan *plan, PlaitStage *stage);
void plait_key_counter_free (PlaitKeyCounter *counter);

/* As plait_key_table_add_rows(). */
gboolean plait_key_counter_add_rows (PlaitKeyCounter *counter,
                                     guint side,
                                     const PlaitBatch *rows,
                                     const PlaitSpanList *keys,
                                     guint64 position,
                                     GError **error);

/* For keys that their spellings do not give: each is then a family of its own. Call it first. */
void plait_key_counter_keep_apart (PlaitKeyCounter *counter);

/* As plait_key_table_add_count(). After every few, have it make room, by spilling if it must. Any
 * thread may call these, one at a time. */
void plait_key_counter_add_count (PlaitKeyCounter *counter,
                                  guint side,
                                  PlaitSpan key,
                                  PlaitSpan spelling,
                                  guint64 first_row,
                                  guint64 n_rows);
gboolean plait_key_counter_make_room (PlaitKeyCounter *counter, GError **error);

/* A step, for once all rows have been added. It is done when @visitor has been shown every key, in
 * no particular order, and the stage has no jobs left. Another round may follow unless @is_last. */
PlaitStep plait_key_counter_visit (PlaitKeyCounter *counter,
                                   PlaitKeyCounterVisitor visitor,
                                   gpointer data,
                                   gboolean is_last,
                                   GError **error);
