/* The writing half of a sink: it has jobs encode its records, and sends the result to its target.
 * These functions return no errors. The first is kept in @error, for the step to report or, in a
 * tap, to turn into a warning. */
#pragma once

#include "engine/formats/writer.h"
#include "engine/io/blocking-call.h"
#include "engine/io/buffered-writer.h"
#include "engine/run/stage.h"

/* It starts as zeros. */
typedef struct
{
  GError *error;
  PlaitTable *table; /* NULL unless the format is a table. Settle it before the writer begins. */
  PlaitFileTarget *target; /* It belongs to the run. */

  /*< private >*/
  PlaitBufferedWriter *buffered;
  PlaitNode *node; /* With the format that its real path stands for. */
  PlaitWriter *encoder;
  PlaitBlockingCall *packing;
  gint64 packing_began;
  PlaitBudget *budget; /* The run's. The encoder has taken @temp_space from it. */
  guint64 temp_space;
  GBytes *packed; /* The finished file, and how much of it has been sent. */
  gsize packed_sent;
} PlaitSinkWriter;

void plait_sink_writer_open (PlaitSinkWriter *writer, PlaitStage *stage);
void plait_sink_writer_clear (PlaitSinkWriter *writer);

/* Before the writer begins: adds the columns of @batch to the table, in a job. */
void plait_sink_writer_survey (PlaitSinkWriter *writer, PlaitStage *stage, PlaitBatch *batch);

void plait_sink_writer_begin (PlaitSinkWriter *writer);
void plait_sink_writer_add (PlaitSinkWriter *writer, PlaitStage *stage, PlaitBatch *batch);

/* Call with no jobs left. */
void plait_sink_writer_end (PlaitSinkWriter *writer, PlaitStage *stage);

/* After the end, sends more of the output. Call it whenever it has caught up, until TRUE. */
gboolean plait_sink_writer_send_rest (PlaitSinkWriter *writer);

/* Returns whether the target has taken all that it was sent, and no file is being packed. If
 * not, the stage waits for that. */
gboolean plait_sink_writer_catch_up (PlaitSinkWriter *writer, PlaitStage *stage);
