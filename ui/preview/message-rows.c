#include "ui/preview/message-rows.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/mentions.h"
#include "engine/run/report-text.h"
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
      message.answers = node->home == NULL ? message.answers : NULL;
      message.title = message.indented ? message.title : title;
    }

  plait_message_rows_add (messages, &message);
}

GPtrArray *
plait_message_rows_of_problems (PlaitPreview *preview)
{
  GPtrArray *messages = plait_message_rows_new ();
  PlaitPipeline *pipeline = plait_pipeline_get_flat (plait_preview_get_pipeline (preview));
  GPtrArray *problems = plait_preview_get_problems (preview);

  for (guint i = 0; i < problems->len; i++)
    {
      const PlaitProblem *problem = problems->pdata[i];

      add_for_node (
          messages,
          problem->node != NULL ? plait_pipeline_find_node (pipeline, problem->node) : NULL,
          (PlaitMessageRow){ .tone = PLAIT_MESSAGE_ROW_WARNING, .text = problem->message });
    }

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (pipeline, i);
      PlaitResult *result = plait_preview_get_result (preview, node->id);

      if (result != NULL && !node->is_summary &&
          plait_result_get_state (result) == PLAIT_RESULT_FAILED)
        add_for_node (messages, node,
                      (PlaitMessageRow){ .tone = PLAIT_MESSAGE_ROW_ERROR,
                                         .text = plait_result_get_message (result),
                                         .answers = plait_result_get_answers (result) });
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
add_node_report (GPtrArray *messages, const PlaitNodeReport *report, gboolean succeeded)
{
  g_autofree char *counts = plait_node_report_describe (report);
  g_autofree char *duration = describe_duration (report->microseconds);
  PlaitMessageRowTone tone = succeeded ? PLAIT_MESSAGE_ROW_SUCCESS : PLAIT_MESSAGE_ROW_PLAIN;
  const char *title;
  char *line;

  add_for_node (messages, report->node,
                (PlaitMessageRow){ .tone = report->error != NULL ? PLAIT_MESSAGE_ROW_ERROR : tone,
                                   .text = counts,
                                   .aside = duration });

  for (guint i = 0; (line = plait_node_report_describe_section (report, i, &title)) != NULL; i++)
    {
      add_detail (messages, report, (PlaitMessageRow){ .title = title, .text = line });
      g_free (line);
    }

  for (guint i = 0; i < report->warnings->len; i++)
    add_detail (
        messages, report,
        (PlaitMessageRow){ .tone = PLAIT_MESSAGE_ROW_WARNING,
                           .text = ((PlaitProblem *) report->warnings->pdata[i])->message });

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
      g_autofree char *record = plait_message_shorten (plait_span_of_text (failure->record),
                                                       PLAIT_EXCERPT_CHARACTERS);

      add_detail (messages, report,
                  (PlaitMessageRow){ .title = get_input_label (report->node, failure->input),
                                     .text = failure->message,
                                     .record = record,
                                     .aside = plait_reason_get_label (failure->reason) });
    }
}

static void
add_report (GPtrArray *messages, const PlaitReport *report)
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

  outcome.title = _ (outcome.title);
  outcome.text = plait_report_get_own_error (report);
  outcome.aside = duration;
  plait_message_rows_add (messages, &outcome);

  for (guint i = 0; i < report->nodes->len; i++)
    {
      const PlaitNodeReport *node = report->nodes->pdata[i];

      if (node->error != NULL)
        add_for_node (messages, node->node,
                      (PlaitMessageRow){ .tone = PLAIT_MESSAGE_ROW_ERROR,
                                         .text = node->error->message,
                                         .answers = node->error->answers });
    }

  for (guint i = 0; i < report->nodes->len; i++)
    add_node_report (messages, report->nodes->pdata[i], report->status == PLAIT_RUN_SUCCEEDED);
  for (guint i = 0; i < report->nodes->len; i++)
    add_failures (messages, report->nodes->pdata[i]);
}

GPtrArray *
plait_message_rows_of_run (PlaitDocument *document)
{
  const PlaitReport *report = plait_document_get_report (document);
  const GPtrArray *log = plait_document_get_log (document);
  GPtrArray *messages = plait_message_rows_new ();

  if (report != NULL)
    add_report (messages, report);

  if (log->len > 0)
    plait_message_rows_add (messages, &(PlaitMessageRow){ .title = _ ("Logged lines") });
  for (guint i = 0; i < log->len; i++)
    plait_message_rows_add (messages,
                            &(PlaitMessageRow){ .indented = TRUE, .text = log->pdata[i] });

  return messages;
}
