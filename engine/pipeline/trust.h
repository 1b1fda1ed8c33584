/* What a pipeline from someone else must not do unasked: start a program, or write outside its
 * own folder or to a hidden path in it. */
#pragma once

#include "engine/pipeline/pipeline.h"

typedef enum
{
  PLAIT_RISK_COMMAND,
  PLAIT_RISK_WRITE,
} PlaitRiskKind;

typedef struct
{
  PlaitRiskKind kind;
  char *node;
  char *setting; /* The top-level setting that holds it. */
  char *subject; /* The shell-quoted command, or the absolute path with its links resolved. */
} PlaitRisk;

/* Returns an array that owns its PlaitRisks, for the caller to free. */
GPtrArray *plait_pipeline_list_risks (const PlaitPipeline *pipeline);
