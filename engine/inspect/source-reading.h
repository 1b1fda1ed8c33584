/* Reads a source by itself, as a preview would, but keeps none of its records. */
#pragma once

#include <gio/gio.h>

#include "engine/pipeline/pipeline.h"
#include "engine/record/columns.h"
#include "engine/store/budget.h"

#define PLAIT_MAX_READING_BYTES ((guint64) 1 << 30)

typedef enum
{
  PLAIT_READING_DONE,
  PLAIT_READING_FAILED,   /* It has problems, failed, needs a run, or was cancelled. */
  PLAIT_READING_TOO_LONG, /* It was given up after PLAIT_MAX_READING_BYTES of records. */
} PlaitReading;

/* Returns FALSE once it has seen enough. @columns may be NULL. */
typedef gboolean (*PlaitRecordFunc) (PlaitSpan record, const PlaitColumns *columns, gpointer data);

typedef struct
{
  PlaitPipeline *pipeline; /* For its folder and parameters. */
  PlaitBudget *budget;     /* May be NULL. */
  GCancellable *cancellable;
} PlaitReadingContext;

/* Whether it brings records in from outside. */
gboolean plait_node_is_source (const PlaitNode *node);

/* The real path of the first file that @node reads, for the caller to free; or NULL. It blocks. */
char *plait_node_dup_first_file (const PlaitNode *node, PlaitPipeline *pipeline);

/* It blocks. @source need not be in the context's pipeline. */
PlaitReading plait_read_source (const PlaitReadingContext *context,
                                PlaitNode *source,
                                PlaitRecordFunc take,
                                gpointer data);
