#include "ui/preview/trace-job.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/base/ref-counting.h"
#include "engine/inspect/page.h"
#include "engine/pipeline/flat.h"
#include "engine/record/record-text.h"
#include "engine/trace/trace-entry.h"
#include "ui/preview/message-list.h"
#include "ui/preview/port-tabs.h"

#define MAX_MESSAGES 1000

struct _PlaitTraceJob
{
  PlaitPreview *preview;
  PlaitListing *listing;
  guint64 line;
  gboolean forwards;
  PlaitMeter *meter;
};

PlaitTraceJob *
plait_trace_job_new (PlaitPreview *preview, PlaitListing *listing, guint64 line, gboolean forwards)
{
  PlaitTraceJob *job = g_atomic_rc_box_new (PlaitTraceJob);

  *job = (PlaitTraceJob){ plait_preview_ref (preview), plait_listing_ref (listing), line, forwards,
                          plait_meter_new (g_get_monotonic_time ()) };
  return job;
}

static void
clear_job (gpointer data)
{
  PlaitTraceJob *job = data;

  plait_preview_unref (job->preview);
  plait_listing_unref (job->listing);
  plait_meter_free (job->meter);
}

PLAIT_DEFINE_REF_COUNTING (PlaitTraceJob, plait_trace_job, clear_job)

PlaitProgress
plait_trace_job_get_progress (PlaitTraceJob *job)
{
  return plait_meter_read (job->meter, g_get_monotonic_time ());
}

void
plait_trace_findings_free (PlaitTraceFindings *findings)
{
  g_clear_pointer (&findings->trace, plait_trace_free);
  g_free (findings->subject);
  g_ptr_array_unref (findings->messages);
  g_free (findings);
}

/* A node that was stopped for putting out too much would do the same in the trace. */
static GHashTable *
list_stopped_nodes (PlaitPreview *preview)
{
  const PlaitPipeline *pipeline = plait_pipeline_get_flat (plait_preview_get_pipeline (preview));
  GHashTable *stopped = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      char *id = plait_pipeline_get_node (pipeline, i)->id;
      PlaitResult *result = plait_preview_get_result (preview, id);

      if (plait_result_get_state (result) == PLAIT_RESULT_STOPPED)
        g_hash_table_insert (stopped, id, (char *) plait_result_get_message (result));
      else if (plait_result_get_state (result) == PLAIT_RESULT_PENDING)
        g_hash_table_insert (stopped, id, _ ("The preview is paused."));
    }

  return stopped;
}

static char *
dup_title (const PlaitTrace *trace, const char *id)
{
  return plait_message_shorten (plait_span_of_text (plait_node_get_title (plait_pipeline_find_node (
                                    plait_pipeline_get_flat (trace->pipeline), id))),
                                PLAIT_EXCERPT_CHARACTERS);
}

/* The tab that shows the record of @found, or NULL if none does. */
static char *
dup_tab (const PlaitTraceEntry *found)
{
  if (found->record == 0)
    return NULL;
  if (found->fate == PLAIT_FATE_WRITTEN)
    return plait_port_tab_name (TRUE, "in");
  if (found->port != NULL)
    return plait_port_tab_name (FALSE, found->port);

  return found->fate == PLAIT_FATE_NONE ? plait_port_tab_name (FALSE, "success") : NULL;
}

static void
add_message (PlaitTraceFindings *findings, const PlaitTraceEntry *found)
{
  static const PlaitMessageRowTone tones[] = {
    [PLAIT_FATE_NONE] = PLAIT_MESSAGE_ROW_PLAIN,
    [PLAIT_FATE_WRITTEN] = PLAIT_MESSAGE_ROW_SUCCESS,
    [PLAIT_FATE_UNWIRED] = PLAIT_MESSAGE_ROW_WARNING,
    [PLAIT_FATE_FAILED] = PLAIT_MESSAGE_ROW_ERROR,
    [PLAIT_FATE_DROPPED] = PLAIT_MESSAGE_ROW_WARNING,
    [PLAIT_FATE_UNKNOWN] = PLAIT_MESSAGE_ROW_WARNING,
  };
  g_autofree char *title = dup_title (findings->trace, found->node);
  g_autofree char *phrase = plait_trace_entry_describe (found);
  g_autofree char *text = g_strjoin ("\n", phrase, found->message, NULL);
  g_autofree char *tab = dup_tab (found);
  g_autofree char *record = NULL;

  if (found->value != NULL)
    record = plait_record_to_line (plait_span_of_text (found->value), PLAIT_MAX_CELL_CHARACTERS);

  plait_message_rows_add (findings->messages,
                          &(PlaitMessageRow){ .tone = tones[found->fate],
                                              .node = found->node,
                                              .title = title,
                                              .text = text,
                                              .record = record,
                                              .tab = tab,
                                              .row = tab != NULL ? found->record - 1 : 0 });
}

static gboolean
add_messages (PlaitTraceFindings *findings, PlaitSpool *spool, GError **error)
{
  guint64 count = plait_spool_get_n_records (spool);

  for (guint64 i = 0; i < MIN (count, MAX_MESSAGES); i++)
    {
      g_autoptr (PlaitTraceEntry) found = plait_trace_entry_read (spool, i, error);

      if (found == NULL)
        return FALSE;
      add_message (findings, found);
    }

  if (count > MAX_MESSAGES)
    {
      guint64 rest = count - MAX_MESSAGES;
      g_autofree char *text =
          plait_count_format (ngettext ("And %s more, which “plait-cli trace” lists.",
                                        "And %s more, which “plait-cli trace” lists.", rest),
                              rest);

      plait_message_rows_add (findings->messages, &(PlaitMessageRow){ .text = text });
    }

  return TRUE;
}

static char *
describe_subject (const PlaitTrace *trace, const PlaitTraceRequest *request)
{
  const PlaitNode *node = plait_pipeline_find_node (plait_pipeline_get_flat (trace->pipeline),
                                                    request->node);
  const PlaitPort *port =
      node->ports.outputs->pdata[plait_ports_find (node->ports.outputs, request->port)];
  g_autofree char *title = dup_title (trace, request->node);
  g_autofree char *number = plait_count_to_text (request->record);

  /* Translators: a record's number, a node, and one of its ports. */
  return g_strdup_printf (_ ("Record %s of %s (%s)"), number, title, port->label);
}

gpointer
plait_trace_job_work (gpointer data, GCancellable *cancellable, GError **error)
{
  const PlaitTraceJob *job = data;
  PlaitRunOptions options = { .budget = plait_preview_get_budget (job->preview),
                              .meter = job->meter,
                              .today = plait_preview_get_today (job->preview) };
  g_autoptr (GHashTable) stopped = job->forwards ? list_stopped_nodes (job->preview) : NULL;
  PlaitTraceRequest request = { .forwards = job->forwards,
                                .is_for_editor = TRUE,
                                .left_out = stopped };
  g_autoptr (PlaitTraceFindings) findings = g_new0 (PlaitTraceFindings, 1);

  findings->messages = plait_message_rows_new ();
  if (plait_listing_locate (job->listing, job->line, &request, error))
    findings->trace = plait_trace_new (plait_preview_get_pipeline (job->preview), &request,
                                       &options, cancellable, error);

  if (findings->trace == NULL || !add_messages (findings, findings->trace->sources, error) ||
      !add_messages (findings, findings->trace->fates, error))
    return NULL;

  findings->subject = describe_subject (findings->trace, &request);
  return g_steal_pointer (&findings);
}
