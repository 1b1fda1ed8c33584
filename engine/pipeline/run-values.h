/* What may differ from one run of a pipeline to the next: its parameters, and the files that its
 * own nodes read and write. Arrays own what they hold, and the caller unrefs them. */
#pragma once

#include "engine/pipeline/pipeline.h"

typedef enum
{
  PLAIT_RUN_VALUE_PARAM,
  PLAIT_RUN_VALUE_INPUT,
  PLAIT_RUN_VALUE_OUTPUT,
  PLAIT_N_RUN_VALUE_KINDS,
} PlaitRunValueKind;

typedef struct
{
  PlaitRunValueKind kind;
  char *name;       /* The parameter's, or the first node's id. */
  char *title;      /* The parameter's name, or the nodes' titles. */
  GPtrArray *nodes; /* The ids of all that read the file, or of all that write it. */
  char *own;        /* As the pipeline has it. A file's may hold parameters. */
  char *given;      /* What is to stand for that, or NULL. */
} PlaitRunValue;

/* Its PlaitRunValues, each with what was given for its namesake in @earlier, which may be NULL. */
GPtrArray *plait_run_values_list (const PlaitPipeline *pipeline, const GPtrArray *earlier);

/* A @text that is NULL or the pipeline's own gives nothing. */
void plait_run_value_give (PlaitRunValue *value, const char *text);

/* These return a new reference to @pipeline, linked, with the given parameters; and with the given
 * files too. */
PlaitPipeline *plait_pipeline_with_run_params (PlaitPipeline *pipeline, const GPtrArray *values);
PlaitPipeline *plait_pipeline_with_run_values (PlaitPipeline *pipeline, const GPtrArray *values);

/* The setting in which the node @id of @pipeline names the file of @value, or NULL if it is not
 * among its nodes. Static. */
const char *plait_run_value_find_setting (const PlaitRunValue *value,
                                          const PlaitPipeline *pipeline,
                                          const char *id);

/* Whether @value is of a file to read, and in @pipeline that names none. */
gboolean plait_run_value_lacks_file (const PlaitRunValue *value, const PlaitPipeline *pipeline);
