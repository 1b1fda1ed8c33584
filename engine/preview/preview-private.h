/* The inside of a preview, shared by the files that plan it and compute it. */
#pragma once

#include "engine/preview/result-private.h"

struct _PlaitPreview
{
  PlaitPipeline *pipeline;
  PlaitBudget *budget;
  PlaitMeter *meter;
  GPtrArray *problems;
  GHashTable *results; /* By id. */
  GPtrArray *pending;  /* The nodes whose results are its own to compute, in order. */
};

/* Settles @result as cut off by the result @cause, which is upstream and not ready. */
void plait_result_block (PlaitResult *result, PlaitResult *cause);
