/* Whole steps that several nodes have in common. */
#pragma once

#include "engine/run/stage.h"

/* Runs on any thread, so it only reads @state. It deals with the records of @batch from @first on,
 * and returns the index where it stopped, which may be early once @output is full or to wait for
 * its turn. The batch's first record has @number on its input. */
typedef guint (*PlaitMapFunc) (gconstpointer state,
                               PlaitBatch *batch,
                               guint64 number,
                               guint first,
                               PlaitOutput *output);

/* Gives the next batch of @input to @map. It is done once the input has ended and every job has
 * been collected, so a caller may then finish up. */
PlaitStep plait_stage_map (PlaitStage *stage, guint input, PlaitMapFunc map, gconstpointer state);

/* Gives @map a @batch that was taken earlier. */
void plait_stage_submit_map (PlaitStage *stage,
                             PlaitBatch *batch,
                             guint64 number,
                             PlaitMapFunc map,
                             gconstpointer state);

/* The step of a node that passes input 0 to port 0 untouched. */
PlaitStep plait_stage_pass_on (PlaitStage *stage, gpointer state, GError **error);

/* Work on a node's state, on any thread. A failure is the node's. */
typedef gboolean (*PlaitTaskFunc) (gpointer state, GError **error);

/* Submits it as a job that reads @bytes. Unless @task can share @state, the stage must have no
 * other job that uses it. It must settle before it touches that again. */
void plait_stage_submit_task (PlaitStage *stage, PlaitTaskFunc task, gpointer state, gsize bytes);

/* The time to wait until, for a timeout of @seconds that starts now. */
gint64 plait_deadline_after (double seconds);

/* For the macro below. */
PlaitStep plait_step_count_phase (PlaitStep outcome, guint *phase, guint n_phases);

/* A step that calls each of an array of steps, with the given arguments, until it is done. *@phase
 * counts those that are. Once all are, it stays done. */
#define PLAIT_STEP_THROUGH(phases, phase, ...)                                                     \
  (*(phase) == G_N_ELEMENTS (phases)                                                               \
       ? PLAIT_STEP_DONE                                                                           \
       : plait_step_count_phase ((phases)[*(phase)](__VA_ARGS__), phase, G_N_ELEMENTS (phases)))
