/* What becomes of failed records under each on_error. */
#include "engine/run/stage-private.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/mentions.h"
#include "engine/record/build.h"
#include "engine/record/record-text.h"

guint
plait_stage_find_fail_port (const PlaitStage *stage, guint input)
{
  return MIN (stage->n_main_outlets + input, stage->n_outlets - 1);
}

static const char *
name_input (PlaitStage *stage, const PlaitNote *note)
{
  return stage->n_inlets > 0 ? plait_stage_get_input_name (stage, note->input) : NULL;
}

static void
report_failures (PlaitStage *stage, const PlaitBatch *failures, guint count)
{
  GPtrArray *reported = stage->report->failures;

  stage->report->failed += count;
  for (guint i = 0; i < count && plait_node_report_count_room (stage->report) > 0; i++)
    {
      PlaitNote note = plait_batch_get_note (failures, i);
      PlaitFailure *failure = g_new (PlaitFailure, 1);

      *failure = (PlaitFailure){
        .record = plait_span_dup (plait_batch_get (failures, i)),
        .input = name_input (stage, &note),
        .reason = note.reason,
        .message = g_strdup (note.message),
        .clue = g_strdup (note.clue),
      };
      g_ptr_array_add (reported, failure);
      stage->report->failure_bytes += plait_batch_get (failures, i).len;
    }
}

static void
append_explained (GString *out, PlaitStage *stage, PlaitSpan record, const PlaitNote *note)
{
  g_string_append_c (out, '{');
  plait_build_name (out, "record");
  plait_append (out, record);
  plait_build_text_member (out, "input", name_input (stage, note));
  plait_build_text_member (out, "reason", plait_reason_get_name (note->reason));
  plait_build_message_member (out, "message", note->message);
  g_string_append_c (out, '}');
}

/* Returns the failed records as they leave by @port, or NULL if none does. */
static PlaitBatch *
select_for_port (PlaitStage *stage, PlaitBatch *failures, guint port)
{
  if (stage->n_outlets == stage->n_main_outlets + 1 && !stage->policy.explains_failures)
    return plait_batch_ref (failures);

  g_autoptr (PlaitBatchBuilder) builder = plait_batch_builder_new (0);

  for (guint i = 0; i < failures->n_records; i++)
    {
      PlaitNote note = plait_batch_get_note (failures, i);

      if (plait_stage_find_fail_port (stage, note.input) != port)
        continue;

      if (stage->policy.explains_failures)
        append_explained (builder->text, stage, plait_batch_get (failures, i), &note);
      else
        plait_append (builder->text, plait_batch_get (failures, i));
      plait_batch_builder_end_record (builder);
      plait_batch_builder_add_note (builder, &note);
    }

  return plait_batch_builder_finish (builder);
}

static gboolean
record_lineage (PlaitStage *stage, PlaitBatch *failures, GError **error)
{
  guint64 first = plait_spool_get_n_records (stage->recorder->failures);

  for (guint i = 0; stage->policy.on_error == PLAIT_ON_ERROR_ROUTE && i < failures->n_records; i++)
    {
      guint port = plait_stage_find_fail_port (stage, plait_batch_get_note (failures, i).input);

      plait_lineage_recorder_add_routed (stage->recorder, first + i, port);
    }

  return plait_spool_append (stage->recorder->failures, failures, error);
}

static gboolean
route (PlaitStage *stage, PlaitBatch *failures, GError **error)
{
  for (guint port = stage->n_main_outlets; port < stage->n_outlets; port++)
    {
      g_autoptr (PlaitBatch) batch = select_for_port (stage, failures, port);

      if (batch == NULL)
        continue;

      if (!stage->outlets[port].is_read)
        stage->n_unread_failures += batch->n_records;
      if (!plait_stage_send (stage, port, batch, error))
        return FALSE;
    }

  return TRUE;
}

void
plait_stage_require_fail_wire (PlaitStage *stage, PlaitReason reason)
{
  g_return_if_fail (plait_stage_is_in (stage, PLAIT_IN_START));

  stage->reason_to_stop = reason;
}

static gboolean
stops_run (const PlaitStage *stage, const PlaitNote *note)
{
  if (stage->policy.on_error != PLAIT_ON_ERROR_ROUTE)
    return stage->policy.on_error == PLAIT_ON_ERROR_STOP;
  return note->reason == stage->reason_to_stop &&
         !stage->outlets[plait_stage_find_fail_port (stage, note->input)].is_read;
}

/* The sub-pipeline whose file has @node, or NULL. */
static const PlaitNode *
find_holder (const PlaitStage *stage, const PlaitNode *node)
{
  g_autofree char *id = plait_id_dup_holder (node->id);

  return id != NULL ? plait_pipeline_find_node (stage->scheduler->pipeline, id) : NULL;
}

/* A line that says so, if the remedy is to be applied in another file; and otherwise "". */
static char *
describe_home (const PlaitStage *stage)
{
  const PlaitNode *holder = find_holder (stage, stage->node);

  if (holder == NULL)
    return g_strdup ("");

  const char *id = stage->node->id + strlen (holder->id) + 1;

  /* The first output is the one that does have the settings of its holder. */
  if (plait_node_get_nesting (stage->node) == PLAIT_NESTING_CONDUIT &&
      plait_ports_find (holder->ports.outputs, id) == 0)
    return g_strdup ("");

  g_autofree char *name = g_filename_display_basename (holder->inner->path);
  g_autofree char *shown = plait_message_escape (plait_span_of_text (name));
  g_autofree char *outer = plait_node_mention (holder);
  g_autofree char *title = plait_message_excerpt (
      plait_span_of_text (plait_node_get_title (plait_pipeline_find_node (stage->node->home, id))));
  g_autofree char *inner = plait_message_either (id, title);
  g_autofree char *sentence = g_strdup_printf (
      /* Translators: a sub-pipeline, a node in it, and the name of its file. */
      _ ("The settings of “%s” do not reach the nodes inside it, so change the node “%s” in “%s”."),
      outer, inner, shown);

  return g_strconcat (sentence, "\n", NULL);
}

/* For a node within a sub-pipeline, whose Fail @port is not on the card that the user sees. */
static char *
say_what_to_wire (const PlaitStage *stage, guint port)
{
  const PlaitPort *outer = stage->node->ports.outputs->pdata[port];
  const PlaitNode *node = plait_flat_follow_outwards (stage->scheduler->pipeline, stage->node,
                                                      &outer);
  g_autofree char *label = plait_message_excerpt (plait_span_of_text (outer->label));
  g_autofree char *title = plait_message_excerpt (plait_span_of_text (plait_node_get_title (node)));

  return g_strdup_printf (
      node->home == NULL
          ? _ ("To keep what fails, wire the “%s” port of “%s”.")
          : _ ("To keep what fails, open the sub-pipeline and wire the “%s” port of “%s” to an Output."),
      label, title);
}

static void
set_stop_error (const PlaitStage *stage, PlaitSpan record, const PlaitNote *note, GError **error)
{
  g_autofree char *shown = plait_record_mention (record);
  g_autofree char *home = describe_home (stage);
  gboolean routes = stage->policy.on_error == PLAIT_ON_ERROR_ROUTE;
  g_autofree char *advice = routes && stage->node->home != NULL
                                ? say_what_to_wire (stage,
                                                    plait_stage_find_fail_port (stage, note->input))
                                : NULL;
  /* Translators: why a record failed, and the record. The remedy follows. */
  g_autofree char *cause = g_strdup_printf (_ ("%s\nThe record: %s\n"), note->message, shown);

  plait_set_error (error, PLAIT_ERROR_DATA, "%s%s", cause, advice != NULL ? advice : home);
  plait_error_take_clue (error, g_strdup (note->clue));
  if (advice == NULL)
    plait_error_add_remedy (error, routes ? PLAIT_REMEDY_WIRE_OR_LOG : PLAIT_REMEDY_HANDLE_ERRORS);
}

static guint64
count_failures_within (const PlaitScheduler *scheduler, const PlaitNode *holder)
{
  guint64 count = 0;

  for (guint i = 0; i < scheduler->stages->len; i++)
    {
      const PlaitStage *stage = scheduler->stages->pdata[i];

      if (plait_id_is_within (stage->node->id, holder->id))
        count += stage->report->failed;
    }

  return count;
}

/* What fails inside a sub-pipeline counts as its own failure, as it does in the report. */
static gboolean
check_holders (const PlaitStage *stage, GError **error)
{
  for (const PlaitNode *holder = stage->node; (holder = find_holder (stage, holder)) != NULL;)
    {
      guint64 most = (guint64) plait_config_get_count (&holder->config, "max_failed", G_MAXINT64);

      if (most == G_MAXINT64 || count_failures_within (stage->scheduler, holder) <= most)
        continue;

      g_autofree char *name = plait_node_mention (holder);

      return plait_set_error (
          error, PLAIT_ERROR_DATA,
          _ ("More records failed inside “%s” than its ‘max_failed’ allows (%llu). Correct the data, or raise that setting. The first here: %s"),
          name, (unsigned long long) most,
          ((const PlaitFailure *) stage->report->failures->pdata[0])->message);
    }

  return TRUE;
}

gboolean
plait_stage_deliver_failures (PlaitStage *stage, PlaitBatch *failures, GError **error)
{
  for (guint i = 0; i < failures->n_records; i++)
    {
      PlaitNote note = plait_batch_get_note (failures, i);

      if (stops_run (stage, &note))
        {
          report_failures (stage, failures, i + 1);
          set_stop_error (stage, plait_batch_get (failures, i), &note, error);
          return FALSE;
        }
    }

  report_failures (stage, failures, failures->n_records);
  if (!plait_policy_check_counts (&stage->policy, stage->report, FALSE, error) ||
      !check_holders (stage, error))
    return FALSE;
  if (stage->recorder != NULL && !record_lineage (stage, failures, error))
    return FALSE;
  return stage->policy.on_error != PLAIT_ON_ERROR_ROUTE || route (stage, failures, error);
}

static char *
dup_first_clue (const PlaitNodeReport *report)
{
  return g_strdup (((const PlaitFailure *) report->failures->pdata[0])->clue);
}

static void
set_collected_error (const PlaitNodeReport *report, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gulong n_unlisted = (gulong) (report->failed - report->failures->len);

  g_string_printf (text, ngettext ("%lu record failed:", "%lu records failed:", report->failed),
                   (gulong) report->failed);

  for (guint i = 0; i < report->failures->len; i++)
    {
      const PlaitFailure *failure = report->failures->pdata[i];
      g_autofree char *shown = plait_record_mention (plait_span_of_text (failure->record));

      g_string_append_printf (text, "\n  %s %s", failure->message, shown);
    }

  if (n_unlisted > 0)
    {
      g_string_append (text, "\n  ");
      g_string_append_printf (text, ngettext ("And %lu more.", "And %lu more.", n_unlisted),
                              n_unlisted);
    }

  g_set_error_literal (error, PLAIT_ERROR, PLAIT_ERROR_DATA, text->str);
  plait_error_take_clue (error, dup_first_clue (report));
}

/* The first reported failure that nothing keeps; NULL if they all came later. */
static const PlaitFailure *
find_first_unread (const PlaitStage *stage)
{
  for (guint i = 0; i < stage->report->failures->len; i++)
    {
      const PlaitFailure *failure = stage->report->failures->pdata[i];
      int input = failure->input != NULL
                      ? plait_ports_find (stage->node->ports.inputs, failure->input)
                      : 0;

      if (!stage->outlets[plait_stage_find_fail_port (stage, (guint) input)].is_read)
        return failure;
    }

  return NULL;
}

/* The first Fail port whose records nothing keeps. */
static guint
find_unread_port (const PlaitStage *stage)
{
  guint port = stage->n_main_outlets;

  while (port + 1 < stage->n_outlets &&
         (stage->outlets[port].is_read || stage->report->records_out[port] == 0))
    port++;
  return port;
}

static void
warn_of_unread (PlaitStage *stage)
{
  const PlaitReportSection *section = stage->report->section;
  gulong count = (gulong) stage->n_unread_failures;
  /* Translators: %s is a sentence that says why the first of them failed. */
  const char *format = ngettext ("%lu record failed. %s", "%lu records failed. The first: %s",
                                 count);
  const PlaitFailure *first = find_first_unread (stage);
  PlaitProblem *warning = plait_problem_new (
      stage->node->id, g_strdup_printf (format, count, first != NULL ? first->message : ""));

  warning->clue = first != NULL ? g_strdup (first->clue) : NULL;

  if (stage->node->home != NULL)
    {
      g_autofree char *cause = warning->message;
      g_autofree char *advice = say_what_to_wire (stage, find_unread_port (stage));

      warning->message = g_strjoin (" ", cause, advice, NULL);
    }
  else
    plait_remedies_add (&warning->remedies, PLAIT_REMEDY_WIRE_FAIL, &warning->message);

  /* The editor's previews, which keep their messages, show the explanation itself. */
  if (section != NULL && !stage->scheduler->options.keeps_messages)
    plait_remedies_add (&warning->remedies, section->failure_remedy, &warning->message);
  plait_stage_add_warning (stage, warning);
}

static void
warn_of_logged (PlaitStage *stage)
{
  const PlaitNodeReport *report = stage->report;
  PlaitProblem *warning = plait_problem_new (
      stage->node->id,
      g_strdup_printf (
          ngettext ("%lu record failed: %s", "%lu records failed. The first: %s", report->failed),
          (gulong) report->failed, ((const PlaitFailure *) report->failures->pdata[0])->message));

  warning->clue = dup_first_clue (report);
  plait_stage_add_warning (stage, warning);
}

void
plait_stage_sum_up_failures (PlaitStage *stage)
{
  const PlaitNodeReport *report = stage->report;

  if (report->failed == 0)
    return;

  if (stage->policy.on_error == PLAIT_ON_ERROR_COLLECT)
    set_collected_error (report, &stage->error);
  else if (stage->policy.on_error == PLAIT_ON_ERROR_LOG)
    warn_of_logged (stage);
  else if (stage->n_unread_failures > 0)
    warn_of_unread (stage);
}
