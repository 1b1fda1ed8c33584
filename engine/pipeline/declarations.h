/* Takes the parameters and schemas that a pipeline declares along with nodes that move to another
 * pipeline: out of it for extract.h, and into it for splice.h. */
#pragma once

#include "engine/pipeline/pipeline.h"

/* Returns a new reference to @inner that declares what its nodes use of @outer's. */
PlaitPipeline *plait_pipeline_with_declarations_from (PlaitPipeline *inner,
                                                      const PlaitPipeline *outer);

/* Those of one pipeline, and of the sub-pipelines that are added to it. */
typedef struct _PlaitDeclarations PlaitDeclarations;

/* @outer must outlive it. */
PlaitDeclarations *plait_declarations_new (const PlaitPipeline *outer);
void plait_declarations_free (PlaitDeclarations *self);

/* NULL if adding @inner, which the node @holder runs, would change no result. Otherwise a static
 * sentence that says why it would. */
const char *plait_declarations_find_obstacle (const PlaitDeclarations *self,
                                              const PlaitNode *holder,
                                              const PlaitPipeline *inner);

/* Adds those of @inner, and numbers the names that are taken. Returns a new reference to @inner
 * whose nodes use the new names. */
PlaitPipeline *
plait_declarations_add (PlaitDeclarations *self, const PlaitNode *holder, PlaitPipeline *inner);

/* Returns a new reference to @pipeline that declares them all. */
PlaitPipeline *plait_declarations_apply (const PlaitDeclarations *self, PlaitPipeline *pipeline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitDeclarations, plait_declarations_free)
