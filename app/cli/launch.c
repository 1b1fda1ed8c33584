#include "app/cli/launch.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "app/cli/abandon.h"
#include "app/cli/console.h"
#include "app/cli/interrupt.h"
#include "app/cli/summary.h"
#include "app/cli/ticker.h"
#include "app/common/resources.h"
#include "config.h"
#include "engine/io/file-target.h"
#include "engine/pipeline/resource.h"
#include "engine/pipeline/save.h"
#include "engine/run/report-text.h"

#define MOST_JOBS 1024
#define BATCH_SIZE_VARIABLE "PLAIT_DEBUG_BATCH_SIZE"

/* What the run's callbacks work with. */
typedef struct
{
  const PlaitLaunch *launch;
  const PlaitPipeline *pipeline;
  GCancellable *cancellable;
  PlaitFileTarget *output;
  guint64 n_printed;
} Session;

GStrv
plait_launch_parse (PlaitLaunch *launch,
                    const PlaitCommand *command,
                    const GOptionEntry *own_flags,
                    GStrv arguments)
{
  g_autoptr (GOptionContext) context = plait_command_new_context (command);
  const GOptionEntry resource_flags[] = {
    { "jobs", 'j', 0, G_OPTION_ARG_FILENAME, &launch->jobs,
      N_ ("How many threads work (default: one per usable processor)"), "N" },
    PLAIT_BUDGET_FLAGS (&launch->memory, &launch->temp_space),
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry report_flags[] = {
    { "report", 0, 0, G_OPTION_ARG_FILENAME, &launch->report,
      N_ ("Write what happened at each node to a file, as JSON"), N_ ("FILE") },
    { "quiet", 'q', 0, G_OPTION_ARG_NONE, &launch->quiet, N_ ("Tell only warnings and errors"),
      NULL },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, own_flags, GETTEXT_PACKAGE);
  plait_overrides_add_flags (&launch->overrides, context);
  g_option_context_add_main_entries (context, resource_flags, GETTEXT_PACKAGE);
  if (!launch->has_no_report)
    g_option_context_add_main_entries (context, report_flags, GETTEXT_PACKAGE);
  return plait_command_parse (command, context, arguments);
}

void
plait_launch_clear (PlaitLaunch *launch)
{
  plait_overrides_clear (&launch->overrides);
  g_clear_pointer (&launch->memory, g_free);
  g_clear_pointer (&launch->temp_space, g_free);
  g_clear_pointer (&launch->jobs, g_free);
  g_clear_pointer (&launch->report, g_free);
  g_clear_pointer (&launch->printed, plait_wire_free);
}

static PlaitWatchAnswer
print_batch (PlaitBatch *batch, gpointer user_data, GError **error)
{
  Session *session = user_data;
  const PlaitLaunch *launch = session->launch;
  guint64 wanted = launch->has_limit ? launch->limit - session->n_printed : G_MAXUINT64;
  guint count = (guint) MIN (batch->n_records, wanted);
  g_autoptr (PlaitBatch) part = count > 0 ? plait_batch_slice (batch, 0, count) : NULL;
  g_autoptr (GError) fault = NULL;

  if (part == NULL || plait_file_target_write_all (session->output, plait_batch_get_lines (part),
                                                   session->cancellable, &fault))
    {
      session->n_printed += count;
      return count == wanted ? PLAIT_WATCH_ENOUGH : PLAIT_WATCH_MORE;
    }

  /* A reader that leaves a preview has seen all that it wanted. */
  if (launch->preview && plait_console_reader_has_left ())
    return PLAIT_WATCH_ENOUGH;

  g_propagate_error (error, g_steal_pointer (&fault));
  return PLAIT_WATCH_FAILED;
}

static void
show_log_line (const char *node, const char *line, gpointer user_data)
{
  plait_console_say ("%s: %s", node, line);
}

static void
show_alert (const char *node, const char *warning, gpointer user_data)
{
  plait_console_warn ("%s: %s", node, warning);
}

/* The node that would write to standard output, or NULL. */
static const PlaitNode *
find_output_writer (const PlaitLaunch *launch, const PlaitPipeline *pipeline)
{
  g_autoptr (GPtrArray) files =
      plait_pipeline_list_resources (pipeline, PLAIT_RESOURCE_FILE | PLAIT_RESOURCE_WRITTEN);

  for (guint i = 0; !launch->preview && i < files->len; i++)
    {
      const PlaitResource *file = g_ptr_array_index (files, i);

      if (g_str_equal (file->address, "-"))
        return file->node;
    }

  return NULL;
}

/* The line would get mixed up with records that go to the same terminal. */
static gboolean
wants_progress (const PlaitLaunch *launch, const PlaitPipeline *pipeline)
{
  return !launch->quiet &&
         !(isatty (STDOUT_FILENO) &&
           (launch->printed != NULL || find_output_writer (launch, pipeline) != NULL));
}

gboolean
plait_launch_read_resources (const PlaitLaunch *launch, PlaitRunOptions *options)
{
  guint64 jobs = 0;
  guint64 batch_size = 0;
  g_autoptr (GError) error = NULL;

  if (!plait_command_read_count ("--jobs", launch->jobs, 1, MOST_JOBS, &jobs) ||
      !plait_command_read_count (BATCH_SIZE_VARIABLE, g_getenv (BATCH_SIZE_VARIABLE), 1, G_MAXINT,
                                 &batch_size))
    return FALSE;

  options->jobs = (guint) jobs;
  options->today = plait_overrides_get_today (&launch->overrides);
  options->batch_size = (guint) batch_size;
  options->budget = plait_read_budget_flags (launch->memory, launch->temp_space, &error);
  if (options->budget == NULL)
    plait_console_error ("%s", error->message);
  return options->budget != NULL;
}

static gboolean
can_print (const PlaitLaunch *launch, const PlaitPipeline *pipeline)
{
  const PlaitNode *writer = find_output_writer (launch, pipeline);

  if (writer == NULL)
    return plait_readiness_check_port (pipeline, launch->printed->from_node,
                                       launch->printed->from_port);

  plait_console_error (_ ("--print would mix its records into those that “%s” writes to standard "
                          "output. Give that node a file, with --set %s.path=FILE."),
                       writer->id, writer->id);
  return FALSE;
}

static gboolean
has_no_obstacles (const PlaitLaunch *launch, const PlaitPipeline *pipeline)
{
  if (launch->explained != NULL)
    return plait_readiness_check_preview (pipeline, launch->explained, NULL, launch->excuse) &&
           plait_readiness_check_redirection (pipeline, launch->explained);
  if (launch->preview)
    return plait_readiness_check_preview (pipeline, launch->printed->from_node,
                                          launch->printed->from_port, NULL);
  return plait_readiness_check_run (pipeline, &launch->overrides);
}

static gboolean
is_ready (const PlaitLaunch *launch, const PlaitPipeline *pipeline, const char *file)
{
  const PlaitWire *printed = launch->printed;

  if (!has_no_obstacles (launch, pipeline))
    return FALSE;
  if (printed != NULL &&
      (!can_print (launch, pipeline) ||
       !plait_readiness_check_redirection (pipeline, launch->preview ? printed->from_node : NULL)))
    return FALSE;
  return plait_readiness_check_extra_file (pipeline, "--report", launch->report, file);
}

static gboolean
write_report (const PlaitLaunch *launch, const PlaitReport *report, GError **error)
{
  g_autofree char *json = launch->report != NULL ? plait_report_to_json (report) : NULL;

  return json == NULL ||
         plait_file_target_write_whole (launch->report, plait_span_of_text (json), NULL, error);
}

static gboolean
add_saved_pipeline (const Session *session, GPtrArray *targets, GError **error)
{
  const char *path = session->launch->saved;
  g_autofree char *text = plait_pipeline_to_text_for_file (session->pipeline, path,
                                                           PLAIT_SAVE_WHOLE);
  PlaitTarget *target = plait_file_target_new_prepared (path, plait_span_of_text (text),
                                                        session->cancellable, error);

  if (target != NULL)
    g_ptr_array_add (targets, target);
  return target != NULL;
}

/* The report comes last, so that whoever reads of success finds the outputs in place. */
static gboolean
commit (GPtrArray *targets, const PlaitReport *report, gpointer user_data, GError **error)
{
  const Session *session = user_data;

  if (session->launch->saved != NULL && !add_saved_pipeline (session, targets, error))
    return FALSE;

  const char *path = session->launch->report;
  g_autofree char *json = path != NULL ? plait_report_to_json (report) : NULL;

  plait_abandon_forbid ();
  if (!plait_target_commit_all (targets, error))
    return FALSE;
  if (json == NULL ||
      plait_file_target_write_whole (path, plait_span_of_text (json), session->cancellable, error))
    return TRUE;

  plait_target_abort_all (targets, error);
  return FALSE;
}

static PlaitReport *
run_pipeline (const PlaitLaunch *launch,
              PlaitPipeline *pipeline,
              PlaitRunOptions options,
              PlaitFileTarget *output)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (PlaitMeter) meter = plait_meter_new (g_get_monotonic_time ());
  G_GNUC_UNUSED g_autoptr (PlaitTicker) ticker = wants_progress (launch, pipeline)
                                                     ? plait_ticker_new (meter)
                                                     : NULL;
  Session session = { launch, pipeline, cancellable, .output = output };
  PlaitReport *report;

  options.user_data = &session;
  options.meter = meter;
  options.log = launch->quiet ? NULL : show_log_line;
  options.alert = show_alert;
  options.commit = commit;
  options.preview = launch->preview;
  options.up_to = launch->explained;
  options.stand_in = launch->stand_in;
  if (launch->printed != NULL)
    {
      options.up_to = launch->preview ? launch->printed->from_node : NULL;
      options.watched_node = launch->printed->from_node;
      options.watched_port = launch->printed->from_port;
      options.watch = print_batch;
    }

  plait_abandon_set_report (launch->report);
  plait_interrupt_begin_run (cancellable);
  report = plait_run (pipeline, &options, cancellable);
  plait_interrupt_end_run (report->status == PLAIT_RUN_SUCCEEDED && !launch->preview);
  plait_abandon_set_report (NULL);
  return report;
}

static PlaitExit
conclude (const PlaitLaunch *launch, const PlaitPipeline *pipeline, const PlaitReport *report)
{
  static const PlaitExit exits[] = {
    [PLAIT_RUN_SUCCEEDED] = PLAIT_EXIT_DONE,
    [PLAIT_RUN_FAILED] = PLAIT_EXIT_FAILED,
    [PLAIT_RUN_CANCELLED] = PLAIT_EXIT_INTERRUPTED,
  };
  g_autoptr (GError) error = NULL;

  plait_summary_print (report, pipeline, &launch->overrides, !launch->quiet && !launch->preview);

  /* The report may be the very thing that failed, and that error is printed already. */
  if (report->status != PLAIT_RUN_SUCCEEDED && !write_report (launch, report, &error) &&
      g_strcmp0 (error->message, report->error) != 0)
    plait_console_error ("%s", error->message);
  return exits[report->status];
}

PlaitExit
plait_launch_run (const PlaitLaunch *launch, PlaitPipeline *pipeline, const char *file)
{
  g_return_val_if_fail (!launch->preview || launch->printed != NULL || launch->explained != NULL,
                        PLAIT_EXIT_FAILED);

  PlaitRunOptions options = { 0 };
  g_autoptr (PlaitBudget) budget = NULL;
  g_autoptr (PlaitFileTarget) output = NULL;
  g_autoptr (PlaitReport) report = NULL;
  g_autoptr (GError) error = NULL;

  if (!is_ready (launch, pipeline, file) || !plait_launch_read_resources (launch, &options))
    return PLAIT_EXIT_USAGE;
  budget = options.budget;

  output = plait_file_target_open ("-", &error);
  if (output == NULL)
    {
      plait_console_error ("%s", error->message);
      return PLAIT_EXIT_FAILED;
    }

  report = run_pipeline (launch, pipeline, options, output);
  return conclude (launch, pipeline, report);
}
