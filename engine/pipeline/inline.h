/* Puts the data that sources read into the pipeline itself, to share it as one file. */
#pragma once

#include "engine/pipeline/pipeline.h"

typedef struct
{
  char *name;    /* The file, as its source names it. */
  guint64 bytes; /* Of the text that was put in. */
  char *reason;  /* Why it was left out, as a sentence; NULL if it was put in. */
} PlaitInlinedFile;

typedef struct
{
  PlaitPipeline *pipeline;
  GPtrArray *files; /* Of PlaitInlinedFile: one for each source that has a path. */
} PlaitInlining;

/* Blocks while it reads the files. The result stays within the size limit of a pipeline file. */
PlaitInlining *plait_inline_sources (PlaitPipeline *pipeline);

/* One that has yet to change @pipeline. */
PlaitInlining *plait_inlining_new (PlaitPipeline *pipeline);
void plait_inlining_free (PlaitInlining *inlining);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitInlining, plait_inlining_free)
