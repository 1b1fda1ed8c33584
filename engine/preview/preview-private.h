/* The inside of a preview and of its results, shared by the files that plan and compute them. */
#pragma once

#include "engine/preview/preview.h"
#include "engine/run/scheduler.h"

struct _PlaitPreview
{
  PlaitPipeline *pipeline;
  PlaitPipeline *flat; /* It belongs to @pipeline. */
  PlaitBudget *budget;
  PlaitMeter *meter;
  guint32 today;
  gsize sample_bytes; /* How much of a reused output is replayed, or 0 for all. */
  GPtrArray *problems;
  GHashTable *results; /* By id. */
  GPtrArray *pending;  /* The nodes whose results are its own to compute, in order. */
};

typedef struct
{
  PlaitSpool *records;
  PlaitColumns *columns; /* May be NULL. */
  PlaitStage *maker;     /* Valid only while the result is being computed. */
} PlaitResultPort;

/* The thread that computes it fills it in and then settles it; until then other threads may look
 * only at its spools. */
struct _PlaitResult
{
  PlaitNode *node;
  char *fingerprint; /* Of all that its records depend on; NULL if it cannot have any. */
  PlaitNodeReport *report;
  char *message;
  gint state;              /* Atomic. */
  PlaitResultPort ports[]; /* One for each output. */
};

PlaitResult *plait_result_new (PlaitNode *node, PlaitBudget *budget);

/* Gives it its final state, and a copy of @message. */
void plait_result_settle (PlaitResult *result, PlaitResultState state, const char *message);

/* Settles @result as cut off by the result @cause, which is upstream and not ready. */
void plait_result_block (PlaitResult *result, PlaitResult *cause);

/* The result of a sub-pipeline shares the records of its conduits, whose results must be there. */
void plait_summary_share_records (PlaitPreview *preview, PlaitResult *result);

/* Settles the result of the sub-pipeline @id once all within it are settled, and then those that it
 * is in. @id may be NULL. */
void plait_summary_try_settling (PlaitPreview *preview, const char *id);

/* The results that feed @node must have fingerprints. @wired holds "NODE.PORT" for each output that
 * is read. The caller frees the result. */
char *plait_fingerprint_node (PlaitPreview *preview, const PlaitNode *node, GHashTable *wired);
