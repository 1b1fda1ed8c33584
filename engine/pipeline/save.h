/* Writes a pipeline canonically: fixed member order, indented, defaults left out. What is not
 * understood is written back as it was read. */
#pragma once

#include "engine/pipeline/pipeline.h"

typedef enum
{
  PLAIT_SAVE_WHOLE,
  PLAIT_SAVE_WITHOUT_LAYOUT,
} PlaitSaveMode;

/* The caller frees the text. */
char *plait_pipeline_to_text (const PlaitPipeline *pipeline, PlaitSaveMode mode);

/* Writes it atomically, with its relative paths respelled to start at @path's folder. */
gboolean plait_pipeline_save_file (const PlaitPipeline *pipeline,
                                   const char *path,
                                   PlaitSaveMode mode,
                                   GError **error);
