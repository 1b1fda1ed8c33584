/* Makes a sub-pipeline of some of a pipeline's nodes. splice.h does the reverse. */
#pragma once

#include "engine/pipeline/pipeline.h"

typedef struct
{
  PlaitPipeline *inner; /* To be saved at the path. It has no layout. */
  PlaitPipeline *outer; /* With one node in place of those. Link it once the inner one is saved. */
} PlaitExtraction;

/* Whether the nodes in the set @ids can be one. Inputs and outputs among them are passed over,
 * since they are the ports of the file that they are in. */
gboolean
plait_pipeline_check_extraction (const PlaitPipeline *pipeline, GHashTable *ids, GError **error);

/* The new node has the free @id, and runs the file at the absolute @path. It writes nothing. Clear
 * @extraction afterwards. */
gboolean plait_pipeline_extract (PlaitPipeline *pipeline,
                                 GHashTable *ids,
                                 const char *id,
                                 const char *path,
                                 PlaitExtraction *extraction,
                                 GError **error);
void plait_extraction_clear (PlaitExtraction *extraction);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitExtraction, plait_extraction_clear)
