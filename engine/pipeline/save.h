/* Writes a pipeline canonically: fixed member order, indented, defaults left out. What Plait does
 * not know is written back as it was read. */
#pragma once

#include "engine/pipeline/pipeline.h"

typedef enum
{
  PLAIT_SAVE_WHOLE,
  PLAIT_SAVE_WITHOUT_LAYOUT,
} PlaitSaveMode;

/* The caller frees the text. */
char *plait_pipeline_to_text (const PlaitPipeline *pipeline, PlaitSaveMode mode);

/* The same, with its relative paths respelled to start at @path's folder. */
char *plait_pipeline_to_text_for_file (const PlaitPipeline *pipeline,
                                       const char *path,
                                       PlaitSaveMode mode);

/* Writes that text atomically. */
gboolean plait_pipeline_save_file (const PlaitPipeline *pipeline,
                                   const char *path,
                                   PlaitSaveMode mode,
                                   GError **error);
