/* One file that a sink is writing: it has jobs encode records, packs a workbook's parts, and sends
 * the result to the target. These functions return no errors. The first is kept in *@error, for the
 * step to report or, in a tap, to turn into a warning. */
#pragma once

#include "engine/formats/writer.h"
#include "engine/io/file-target.h"
#include "engine/run/stage.h"

typedef struct _PlaitSinkWriter PlaitSinkWriter;

/* @target and @error must outlive it. */
PlaitSinkWriter *plait_sink_writer_new (PlaitFileTarget *target, gboolean is_gzip, GError **error);
void plait_sink_writer_free (PlaitSinkWriter *writer);

/* Makes the file a zip archive, and all that follows its entry @name. Call with no jobs left. */
void plait_sink_writer_begin_part (PlaitSinkWriter *writer, PlaitStage *stage, const char *name);

/* Call with no jobs left. */
void plait_sink_writer_add_text (PlaitSinkWriter *writer, PlaitSpan text);

/* Adds to the totals of @encoder, which must outlive the stage's jobs. */
void plait_sink_writer_add_records (PlaitSinkWriter *writer,
                                    PlaitStage *stage,
                                    PlaitWriter *encoder,
                                    PlaitBatch *batch);

/* Does a little of what is left once all has been added. Call it whenever the writer has caught up
 * and the stage has no jobs, until it returns TRUE. The target has then been ended. */
gboolean plait_sink_writer_finish (PlaitSinkWriter *writer, PlaitStage *stage);

/* Returns whether the target has taken all that it was sent. If not, the stage waits for that. */
gboolean plait_sink_writer_catch_up (PlaitSinkWriter *writer, PlaitStage *stage);
