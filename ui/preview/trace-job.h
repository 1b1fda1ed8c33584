/* The work behind the trace panel, for another thread: finds a row's record, traces it, and puts
 * the findings in words. */
#pragma once

#include "engine/inspect/listing.h"
#include "engine/trace/trace.h"

typedef struct _PlaitTraceJob PlaitTraceJob;

typedef struct
{
  PlaitTrace *trace;   /* May be stolen. */
  char *subject;       /* Which record it is. */
  GPtrArray *messages; /* For a message list. */
} PlaitTraceFindings;

/* It holds references to the objects. */
PlaitTraceJob *
plait_trace_job_new (PlaitPreview *preview, PlaitListing *listing, guint64 line, gboolean forwards);
PlaitTraceJob *plait_trace_job_ref (PlaitTraceJob *job);
void plait_trace_job_unref (PlaitTraceJob *job);

/* How much of its files it has read. Any thread may ask. */
PlaitProgress plait_trace_job_get_progress (PlaitTraceJob *job);

/* A background task's work. The caller frees the PlaitTraceFindings. */
gpointer plait_trace_job_work (gpointer data, GCancellable *cancellable, GError **error);
void plait_trace_findings_free (PlaitTraceFindings *findings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitTraceFindings, plait_trace_findings_free)
