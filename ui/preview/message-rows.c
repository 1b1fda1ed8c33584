#include "ui/preview/message-rows.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/inspect/answer-finder.h"
#include "engine/inspect/first-cause.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/members.h"
#include "engine/record/record-text.h"
#include "engine/run/report-text.h"
#include "ui/document/document-run.h"
#include "ui/document/wording.h"
#include "ui/preview/message-list.h"

#define MAX_TITLE_CHARACTERS 32
#define MAX_TALLIED_VALUES 100

/* A title of any length would make the list wider than the window. */
static void
add_for_node (GPtrArray *messages, const PlaitNode *node, PlaitMessageRow message)
{
  g_autofree char *title = NULL;
  g_autofree char *text = plait_node_label_message (node, message.text);

  message.text = text;
  if (node != NULL)
    {
      title = plait_message_shorten (plait_span_of_text (plait_node_get_title (node)),
                                     node->home != NULL ? 2 * MAX_TITLE_CHARACTERS
                                                        : MAX_TITLE_CHARACTERS);
      message.node = node->id;

      message.title = message.indented ? message.title : title;
    }

  plait_message_rows_add (messages, &message);
}

/* It gets the answers that fit @preview, unless that is NULL. */
static void
add_problem (GPtrArray *messages,
             PlaitPreview *preview,
             const PlaitNode *node,
             const PlaitProblem *problem,
             PlaitMessageRow message)
{
  g_autoptr (GPtrArray) answers = preview != NULL && problem != NULL
                                      ? plait_problem_find_answers (problem, preview)
                                      : NULL;

  message.answers = answers;
  if (problem != NULL)
    message.text = problem->message;
  add_for_node (messages, node, message);
}

static const GPtrArray *
find_panels_answers (const PlaitProblem *problem, const PlaitPortRecords *selected)
{
  if (selected == NULL || selected->answers == NULL || problem->setting == NULL ||
      g_strcmp0 (selected->cause, problem->node) != 0)
    return NULL;

  const PlaitAnswer *first = selected->answers->pdata[0];

  return plait_member_exists (plait_span_of_text (first->settings), problem->setting)
             ? selected->answers
             : NULL;
}

/* The node's result if it is in that @state. A sub-pipeline's only repeats those within it. */
static PlaitResult *
find_result (PlaitPreview *preview, const PlaitNode *node, PlaitResultState state)
{
  PlaitResult *result = plait_preview_get_result (preview, node->id);

  return result != NULL && !node->is_summary && plait_result_get_state (result) == state ? result
                                                                                         : NULL;
}

GPtrArray *
plait_message_rows_of_problems (PlaitPreview *preview,
                                const PlaitPortRecords *selected,
                                gboolean with_answers)
{
  GPtrArray *messages = plait_message_rows_new ();
  PlaitPipeline *pipeline = plait_pipeline_get_flat (plait_preview_get_pipeline (preview));
  GPtrArray *problems = plait_preview_get_problems (preview);
  PlaitPreview *answerer = with_answers ? preview : NULL;

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (pipeline, i);
      PlaitResult *result = find_result (preview, node, PLAIT_RESULT_FAILED);

      if (result != NULL)
        add_problem (messages, answerer, node, plait_result_get_error (result),
                     (PlaitMessageRow){ .tone = PLAIT_MESSAGE_ROW_ERROR,
                                        .text = plait_result_get_message (result) });
    }

  gboolean has_failures = messages->len > 0;

  for (guint i = 0; i < problems->len; i++)
    {
      const PlaitProblem *problem = problems->pdata[i];

      if (!has_failures || !plait_problem_is_consequence (problem, preview))
        add_for_node (messages,
                      problem->node != NULL ? plait_pipeline_find_node (pipeline, problem->node)
                                            : NULL,
                      (PlaitMessageRow){ .tone = PLAIT_MESSAGE_ROW_ERROR,
                                         .text = problem->message,
                                         .answers = find_panels_answers (problem, selected) });
    }

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (pipeline, i);
      PlaitResult *result = find_result (preview, node, PLAIT_RESULT_READY);
      const GPtrArray *warnings = result != NULL ? plait_result_get_report (result)->warnings
                                                 : NULL;

      for (guint j = 0; warnings != NULL && j < warnings->len; j++)
        add_problem (messages, answerer, node, warnings->pdata[j],
                     (PlaitMessageRow){ .tone = PLAIT_MESSAGE_ROW_WARNING });
    }

  return messages;
}

static char *
describe_duration (gint64 microseconds)
{
  if (microseconds < G_USEC_PER_SEC)
    return g_strdup_printf (_ ("%d ms"), (int) MAX (microseconds / 1000, 1));

  return g_strdup_printf (_ ("%.1f s"), (double) microseconds / G_USEC_PER_SEC);
}

static const char *
get_input_label (const PlaitNode *node, const char *name)
{
  int input = name != NULL ? plait_ports_find (node->ports.inputs, name) : -1;

  return input >= 0 ? ((const PlaitPort *) node->ports.inputs->pdata[input])->label : NULL;
}

static void
add_detail (GPtrArray *messages, const PlaitNodeReport *report, PlaitMessageRow message)
{
  message.indented = TRUE;
  add_for_node (messages, report->node, message);
}

static void
add_tallies (GPtrArray *messages, const PlaitNodeReport *report)
{
  PlaitJsonIter iter = plait_json_iter (plait_span_of_text (report->counts));

  while (plait_json_iter_next (&iter))
    {
      g_autofree char *tally = plait_tally_describe (iter.name, iter.value, MAX_TALLIED_VALUES);

      add_detail (messages, report, (PlaitMessageRow){ .title = _ ("Counts"), .text = tally });
    }
}

static void
add_node_report (GPtrArray *messages,
                 PlaitPreview *preview,
                 const PlaitNodeReport *report,
                 gboolean succeeded)
{
  g_autofree char *counts = plait_node_report_narrate (report);
  g_autofree char *duration = describe_duration (report->microseconds);
  PlaitMessageRowTone tone = succeeded ? PLAIT_MESSAGE_ROW_SUCCESS : PLAIT_MESSAGE_ROW_PLAIN;
  const char *title;
  char *line;

  add_for_node (messages, report->node,
                (PlaitMessageRow){ .tone = report->error != NULL ? PLAIT_MESSAGE_ROW_ERROR : tone,
                                   .text = counts,
                                   .aside = duration });

  for (guint i = 0; report->section != NULL &&
                    (line = report->section->narrate (report->section_data, i, &title)) != NULL;
       i++)
    {
      add_detail (messages, report, (PlaitMessageRow){ .title = title, .text = line });
      g_free (line);
    }

  for (guint i = 0; i < report->warnings->len; i++)
    add_problem (messages, preview, report->node, report->warnings->pdata[i],
                 (PlaitMessageRow){ .tone = PLAIT_MESSAGE_ROW_WARNING, .indented = TRUE });

  if (report->counts != NULL)
    add_tallies (messages, report);
}

static void
add_failures (GPtrArray *messages, const PlaitNodeReport *report)
{
  g_autofree char *heading = NULL;

  if (report->failures->len == 0)
    return;

  heading = plait_count_format (
      report->failed > report->failures->len
          ? ngettext ("%s record failed. These are the first:",
                      "%s records failed. These are the first:", report->failed)
          : ngettext ("%s record failed:", "%s records failed:", report->failed),
      report->failed);
  add_for_node (messages, report->node,
                (PlaitMessageRow){ .tone = PLAIT_MESSAGE_ROW_WARNING, .text = heading });

  for (guint i = 0; i < report->failures->len; i++)
    {
      const PlaitFailure *failure = report->failures->pdata[i];
      g_autofree char *record = plait_record_to_line (plait_span_of_text (failure->record),
                                                      PLAIT_EXCERPT_CHARACTERS);

      add_detail (messages, report,
                  (PlaitMessageRow){ .title = get_input_label (report->node, failure->input),
                                     .text = failure->message,
                                     .record = record,
                                     .aside = plait_reason_get_label (failure->reason) });
    }
}

static const char *
word_leftover (const PlaitLeftover *left)
{
  if (left->kind == PLAIT_LEFTOVER_SET_ASIDE)
    return ngettext ("%s row was set aside under “%s”.", "%s rows were set aside under “%s”.",
                     left->count);
  return ngettext ("%s row went to “%s”, which leads nowhere, so nothing keeps it.",
                   "%s rows went to “%s”, which leads nowhere, so nothing keeps them.",
                   left->count);
}

static void
add_leftover (GPtrArray *messages, PlaitPreview *preview, const PlaitLeftover *left)
{
  g_autofree char *count = plait_count_to_text (left->count);
  g_autofree char *label = plait_message_excerpt (plait_span_of_text (left->port->label));
  g_autofree char *text = g_strdup_printf (word_leftover (left), count, label);
  g_autoptr (GPtrArray) answers = NULL;

  plait_answers_add (&answers, ngettext ("Write It to a File", "Write Them to a File", left->count),
                     "{}")
      ->port = g_strdup (left->port->name);
  add_problem (messages, preview, left->node,
               &(PlaitProblem){ .node = left->node->id, .message = text, .answers = answers },
               (PlaitMessageRow){ .tone = left->kind == PLAIT_LEFTOVER_SET_ASIDE
                                              ? PLAIT_MESSAGE_ROW_PLAIN
                                              : PLAIT_MESSAGE_ROW_WARNING });
}

static void
add_report (GPtrArray *messages, PlaitPreview *preview, const PlaitReport *report)
{
  static const PlaitMessageRow outcomes[] = {
    [PLAIT_RUN_SUCCEEDED] = { .tone = PLAIT_MESSAGE_ROW_SUCCESS,
                              .title = N_ ("The run succeeded") },
    [PLAIT_RUN_FAILED] = { .tone = PLAIT_MESSAGE_ROW_ERROR, .title = N_ ("The run failed") },
    [PLAIT_RUN_CANCELLED] = { .tone = PLAIT_MESSAGE_ROW_WARNING,
                              .title = N_ ("The run was stopped") },
  };
  g_autofree char *duration = describe_duration (report->microseconds);
  PlaitMessageRow outcome = outcomes[report->status];
  g_autofree char *headline = plait_report_make_headline (report, _ (outcome.title));
  guint n_leftovers = report->status == PLAIT_RUN_SUCCEEDED ? report->leftovers->len : 0;

  outcome.title = headline;
  outcome.text = plait_report_get_own_error (report);
  outcome.aside = duration;
  for (guint i = 0; i < n_leftovers; i++)
    if (g_array_index (report->leftovers, PlaitLeftover, i).kind != PLAIT_LEFTOVER_SET_ASIDE)
      outcome.tone = PLAIT_MESSAGE_ROW_WARNING;
  add_for_node (messages, NULL, outcome);

  for (guint i = 0; i < n_leftovers; i++)
    add_leftover (messages, preview, &g_array_index (report->leftovers, PlaitLeftover, i));

  for (guint i = 0; i < report->nodes->len; i++)
    {
      const PlaitNodeReport *node = report->nodes->pdata[i];

      if (node->error != NULL)
        add_problem (messages, preview, node->node, node->error,
                     (PlaitMessageRow){ .tone = PLAIT_MESSAGE_ROW_ERROR });
    }

  for (guint i = 0; i < report->nodes->len; i++)
    add_node_report (messages, preview, report->nodes->pdata[i],
                     report->status == PLAIT_RUN_SUCCEEDED);
  for (guint i = 0; i < report->nodes->len; i++)
    add_failures (messages, report->nodes->pdata[i]);
}

GPtrArray *
plait_message_rows_of_run (PlaitDocument *document)
{
  const PlaitReport *report = plait_document_get_report (document);
  const GPtrArray *log = plait_document_get_log (document);
  GPtrArray *messages = plait_message_rows_new ();

  if (plait_document_is_edited_since_run (document))
    plait_message_rows_add (
        messages,
        &(PlaitMessageRow){
            .tone = PLAIT_MESSAGE_ROW_WARNING,
            .title = _ ("This log is of an earlier state"),
            .text = _ (
                "The pipeline has changed since. Run it again to bring its outputs up to date.") });
  if (report != NULL)
    add_report (messages, plait_previewer_get_preview (plait_document_get_previewer (document)),
                report);

  if (log->len > 0)
    plait_message_rows_add (messages, &(PlaitMessageRow){ .title = _ ("Logged lines") });
  for (guint i = 0; i < log->len; i++)
    plait_message_rows_add (messages,
                            &(PlaitMessageRow){ .indented = TRUE, .text = log->pdata[i] });

  return messages;
}
