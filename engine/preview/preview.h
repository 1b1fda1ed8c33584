/* The records on every port of a pipeline, for the editor. A node that has problems or fails
 * blocks only what is downstream of it. Previews and results are reference-counted, and any thread
 * may read them while another computes. */
#pragma once

#include <gio/gio.h>

#include "engine/pipeline/pipeline.h"
#include "engine/record/columns.h"
#include "engine/run/run.h"
#include "engine/store/spool.h"

/* A merge has run away, and is stopped, once the records that it has put out beyond the number
 * that it took in come to this many or take this much. A run has no such limit. */
#define PLAIT_PREVIEW_MAX_SURPLUS_RECORDS 2000000
#define PLAIT_PREVIEW_MAX_SURPLUS_BYTES ((guint64) 1 << 30)

typedef struct _PlaitPreview PlaitPreview;
typedef struct _PlaitResult PlaitResult;

typedef enum
{
  PLAIT_RESULT_PENDING, /* Its records are still coming. Every other state is final. */
  PLAIT_RESULT_READY,
  PLAIT_RESULT_PROBLEM,   /* The node has problems. */
  PLAIT_RESULT_FAILED,    /* A node error. */
  PLAIT_RESULT_NEEDS_RUN, /* It, or a node upstream, reads a pipe or starts a program. */
  PLAIT_RESULT_BLOCKED,   /* A node upstream has problems, or failed. */
  PLAIT_RESULT_STOPPED,   /* The preview was cancelled first, or the node ran away. */
} PlaitResultState;

/* Checks the pipeline, and shares each ready result of @earlier (which may be NULL) whose settings,
 * inputs and files are unchanged. The rest are pending. With @up_to, it covers only that node of
 * its own and what is upstream of it. It reads no data. */
PlaitPreview *plait_preview_new (PlaitPipeline *pipeline,
                                 const char *up_to,
                                 PlaitPreview *earlier,
                                 PlaitBudget *budget);
PlaitPreview *plait_preview_ref (PlaitPreview *preview);
void plait_preview_unref (PlaitPreview *preview);

/* Blocks until no result is pending. Call it once. */
void plait_preview_compute (PlaitPreview *preview, GCancellable *cancellable);

/* The same, from only about the first @n_bytes of each output that it reuses. Its results must not
 * be reused in turn. */
void plait_preview_compute_sample (PlaitPreview *preview, gsize n_bytes, GCancellable *cancellable);

/* How far computing has come, by the bytes of its files and of the results that it reuses. */
PlaitProgress plait_preview_get_progress (PlaitPreview *preview);

/* Blocks while @stand_in takes the place of the node @id. Its inputs' results must be ready. */
gboolean plait_preview_examine (PlaitPreview *preview,
                                const char *id,
                                PlaitStandIn stand_in,
                                GCancellable *cancellable,
                                GError **error);

/* The day on which it was made, which a trace of its records must take for today too. */
guint32 plait_preview_get_today (PlaitPreview *preview);

/* These belong to the preview. A node that it does not cover has no result. */
PlaitPipeline *plait_preview_get_pipeline (PlaitPreview *preview);
PlaitBudget *plait_preview_get_budget (PlaitPreview *preview);
GPtrArray *plait_preview_get_problems (PlaitPreview *preview);
PlaitResult *plait_preview_get_result (PlaitPreview *preview, const char *id);

PlaitResult *plait_result_ref (PlaitResult *result);
void plait_result_unref (PlaitResult *result);

PlaitResultState plait_result_get_state (PlaitResult *result);

/* The rest belong to the result. */

/* Why it is in a final state other than ready, as a sentence; else NULL. */
const char *plait_result_get_message (PlaitResult *result);

/* What its node failed with, or NULL. */
const PlaitProblem *plait_result_get_error (PlaitResult *result);

/* The records of an output port, which grow while it is pending; NULL if there is no such port.
 * Those of a fail port have notes, whose input is a place among the node's inputs. */
PlaitSpool *plait_result_get_records (PlaitResult *result, const char *port);

/* Both are NULL until it is ready or has failed. */
const PlaitColumns *plait_result_get_columns (PlaitResult *result, const char *port);
const PlaitNodeReport *plait_result_get_report (PlaitResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitPreview, plait_preview_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitResult, plait_result_unref)
