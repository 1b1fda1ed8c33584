/* Finds all of a pipeline's problems at once. A pipeline that has any does not run. */
#pragma once

#include "engine/pipeline/pipeline.h"

typedef struct
{
  char *node;    /* An id, or NULL for a problem of the pipeline as a whole. */
  char *setting; /* A top-level setting's name, or NULL. */
  char *message; /* The cause and the remedy. It does not name the node. */
  char *rival;   /* The id of a node that uses the same file or stream, if that is the problem. */

  /* For showing it beside the very value that is at fault. Both may be NULL. */
  char *place; /* The path to that value, as "routes.0.where". */
  char *brief; /* The message, without saying where. */
} PlaitProblem;

/* Returns an array that owns its PlaitProblems, for the caller to free. */
GPtrArray *plait_pipeline_check (const PlaitPipeline *pipeline);

/* One line that names the node too. The caller frees it. */
char *plait_problem_describe (const PlaitProblem *problem);

/* Why nothing can be taken from @port of the node @id, for the caller to free; NULL if it can.
 * With no @port, it asks only whether there is such a node. */
char *plait_pipeline_check_output (const PlaitPipeline *pipeline, const char *id, const char *port);
