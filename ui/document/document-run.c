#include "ui/document/document-run.h"

#include <glib/gi18n.h>

#include "engine/pipeline/flat.h"
#include "engine/pipeline/graph.h"
#include "engine/pipeline/resource.h"
#include "engine/run/run.h"
#include "ui/document/background-task.h"
#include "ui/document/document-private.h"
#include "ui/document/shared-budget.h"

#define POLL_MS 100

/* A node may log every record, which is more than a person reads or memory holds. */
#define MAX_LOG_LINES 10000

struct _PlaitRunJob
{
  PlaitPipeline *pipeline;
  char *up_to;
  PlaitPipeline *scope;
  GCancellable *working;     /* The task, which is never stopped, since a run always reports. */
  GCancellable *cancellable; /* Stops the run. */
  PlaitBudget *budget;       /* The shared one. */
  PlaitMeter *meter;

  GMutex lock; /* For the rest, which the worker writes. */
  GPtrArray *new_lines;
  guint64 n_lines;
};

static void
job_free (PlaitRunJob *job)
{
  plait_pipeline_unref (job->pipeline);
  g_free (job->up_to);
  plait_pipeline_unref (job->scope);
  g_object_unref (job->cancellable);
  plait_meter_free (job->meter);
  g_mutex_clear (&job->lock);
  g_ptr_array_unref (job->new_lines);
  g_free (job);
}

static void
note_line (const char *node, const char *line, gpointer user_data)
{
  PlaitRunJob *job = user_data;
  const char *title = plait_node_get_title (
      plait_pipeline_find_node (plait_pipeline_get_flat (job->pipeline), node));

  g_mutex_lock (&job->lock);
  if (job->n_lines++ < MAX_LOG_LINES)
    g_ptr_array_add (job->new_lines, g_strdup_printf ("%s: %s", title, line));
  g_mutex_unlock (&job->lock);
}

static gpointer
run_job (gpointer input, GCancellable *unused, GError **error)
{
  PlaitRunJob *job = input;
  PlaitRunOptions options = {
    .up_to = job->up_to,
    .budget = job->budget,
    .meter = job->meter,
    .translates_pictures = TRUE,
    .log = note_line,
    .user_data = job,
  };

  return plait_run (job->pipeline, &options, job->cancellable);
}

static void
collect_log_lines (PlaitDocument *self)
{
  PlaitRunJob *job = self->job;

  g_mutex_lock (&job->lock);
  g_ptr_array_extend_and_steal (self->log, job->new_lines);
  job->new_lines = g_ptr_array_new_with_free_func (g_free);
  g_mutex_unlock (&job->lock);
}

static gboolean
poll_run (gpointer user_data)
{
  collect_log_lines (user_data);
  plait_document_notify_changes (user_data);
  g_signal_emit_by_name (user_data, "run-polled");

  return G_SOURCE_CONTINUE;
}

static void
store_consent (PlaitDocument *self)
{
  if (self->path != NULL)
    plait_consent_store (self->consent, self->path, plait_document_get_pipeline (self));
}

static void
on_run_ended (gpointer owner, gpointer report, const GError *error)
{
  g_autoptr (PlaitDocument) self = owner;

  collect_log_lines (self);
  if (self->job->n_lines > MAX_LOG_LINES)
    g_ptr_array_add (self->log,
                     g_strdup (_ ("Later lines are left out. plait-cli shows them all.")));

  self->report = report;
  if (self->report->status == PLAIT_RUN_SUCCEEDED)
    {
      g_autoptr (GPtrArray) written = plait_pipeline_list_outputs (self->job->scope);

      plait_consent_allow_replacing (self->consent, written);
      store_consent (self);
    }

  g_clear_handle_id (&self->run_timer, g_source_remove);
  g_clear_pointer (&self->job, job_free);
  plait_document_notify_changes (self);
}

PlaitPipeline *
plait_document_ref_run_scope (PlaitDocument *self, const char *up_to)
{
  PlaitPipeline *pipeline = plait_document_get_pipeline (self);
  g_autoptr (GPtrArray) nodes = NULL;

  if (up_to == NULL)
    return plait_pipeline_ref (pipeline);

  nodes = plait_graph_list_upstream (pipeline, up_to);

  return plait_pipeline_with_nodes (pipeline, nodes);
}

/* Takes over @scope. */
static void
start_job (PlaitDocument *self, PlaitPipeline *pipeline, const char *up_to, PlaitPipeline *scope)
{
  static const PlaitBackgroundTaskType task = { run_job, on_run_ended, NULL,
                                                (GDestroyNotify) plait_report_free };
  PlaitRunJob *job = g_new0 (PlaitRunJob, 1);

  job->pipeline = plait_pipeline_ref (pipeline);
  job->up_to = g_strdup (up_to);
  job->scope = scope;
  job->cancellable = g_cancellable_new ();
  job->new_lines = g_ptr_array_new_with_free_func (g_free);
  job->budget = plait_shared_budget_get ();
  job->meter = plait_meter_new (g_get_monotonic_time ());
  g_mutex_init (&job->lock);

  self->job = job;
  self->report_is_current = pipeline == plait_document_get_pipeline (self);
  self->is_edited_since_run = FALSE;
  self->run_timer = g_timeout_add (POLL_MS, poll_run, self);
  g_clear_pointer (&self->report, plait_report_free);
  g_ptr_array_set_size (self->log, 0);
  store_consent (self);

  plait_background_task_start (&job->working, &task, job, g_object_ref (self));
}

void
plait_document_run (PlaitDocument *self, const char *up_to)
{
  g_return_if_fail (PLAIT_IS_DOCUMENT (self) && !plait_document_is_running (self));

  start_job (self, plait_document_get_pipeline (self), up_to,
             plait_document_ref_run_scope (self, up_to));
  plait_document_notify_changes (self);
}

void
plait_document_run_with (PlaitDocument *self, PlaitPipeline *pipeline, const GPtrArray *lines)
{
  g_return_if_fail (PLAIT_IS_DOCUMENT (self) && !plait_document_is_running (self));

  start_job (self, pipeline, NULL, plait_pipeline_ref (pipeline));

  /* The log is all that tells this run from one of the pipeline on show. */
  for (guint i = 0; i < lines->len; i++)
    g_ptr_array_add (self->log, g_strdup (lines->pdata[i]));

  plait_document_notify_changes (self);
}

void
plait_document_vouch_for_values (PlaitDocument *self, const GPtrArray *values)
{
  PlaitPipeline *own = plait_document_get_pipeline (self);
  g_autoptr (GPtrArray) doubts = plait_consent_list_risks (self->consent, own);
  g_autoptr (PlaitPipeline) with_params = plait_pipeline_with_run_params (own, values);
  g_autoptr (PlaitPipeline) with_files = plait_pipeline_with_run_values (own, values);

  /* A parameter must not turn a path that is not trusted into one that is. */
  plait_consent_vouch (self->consent, doubts->len == 0 ? own : with_params, with_files);
}

void
plait_document_stop (PlaitDocument *self)
{
  g_return_if_fail (PLAIT_IS_DOCUMENT (self));

  if (self->job != NULL)
    g_cancellable_cancel (self->job->cancellable);
}

gboolean
plait_document_is_running (PlaitDocument *self)
{
  return self->job != NULL;
}

gboolean
plait_document_is_running_node (PlaitDocument *self, const char *id)
{
  return self->job != NULL && plait_pipeline_find_node (self->job->scope, id) != NULL;
}

PlaitProgress
plait_document_get_progress (PlaitDocument *self)
{
  if (self->job == NULL)
    return (PlaitProgress){ .phase = PLAIT_PROGRESS_STARTING };

  return plait_meter_read (self->job->meter, g_get_monotonic_time ());
}

PlaitConsent *
plait_document_get_consent (PlaitDocument *self)
{
  return self->consent;
}

PlaitReport *
plait_document_get_report (PlaitDocument *self)
{
  return self->report;
}

gboolean
plait_document_is_edited_since_run (PlaitDocument *self)
{
  return self->report != NULL && self->is_edited_since_run;
}

const GPtrArray *
plait_document_get_log (PlaitDocument *self)
{
  return self->log;
}
