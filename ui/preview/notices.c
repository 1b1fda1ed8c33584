#include "ui/preview/notices.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/check.h"
#include "engine/pipeline/mentions.h"
#include "engine/run/report-text.h"
#include "ui/preview/looks.h"
#include "ui/preview/notice-list.h"

#define MAX_TITLE_CHARACTERS 32

/* A title of any length would make the list wider than the window. */
static void
add_for_node (GPtrArray *notices, const PlaitNode *node, PlaitNotice notice)
{
  g_autofree char *title = NULL;
  g_autofree char *text = plait_node_label_message (node, notice.text);

  notice.text = text;
  if (node != NULL)
    {
      title = plait_message_shorten (plait_span_of_text (plait_node_get_title (node)),
                                     MAX_TITLE_CHARACTERS);
      notice.node = node->id;
      notice.title = notice.indented ? notice.title : title;
    }

  plait_notices_add (notices, &notice);
}

GPtrArray *
plait_notices_of_problems (PlaitPreview *preview)
{
  GPtrArray *notices = plait_notices_new ();
  PlaitPipeline *pipeline;
  GPtrArray *problems;

  if (preview == NULL)
    return notices;

  pipeline = plait_preview_get_pipeline (preview);
  problems = plait_preview_get_problems (preview);
  for (guint i = 0; i < problems->len; i++)
    {
      const PlaitProblem *problem = problems->pdata[i];

      add_for_node (notices,
                    problem->node != NULL ? plait_pipeline_find_node (pipeline, problem->node)
                                          : NULL,
                    (PlaitNotice){ .tone = PLAIT_NOTICE_WARNING, .text = problem->message });
    }

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (pipeline, i);
      PlaitResult *result = plait_preview_get_result (preview, node->id);

      if (result != NULL && plait_result_get_state (result) == PLAIT_RESULT_FAILED)
        add_for_node (
            notices, node,
            (PlaitNotice){ .tone = PLAIT_NOTICE_ERROR, .text = plait_result_get_message (result) });
    }

  return notices;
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
add_detail (GPtrArray *notices, const PlaitNodeReport *report, PlaitNotice notice)
{
  notice.indented = TRUE;
  add_for_node (notices, report->node, notice);
}

static void
add_node_report (GPtrArray *notices, const PlaitNodeReport *report, gboolean succeeded)
{
  g_autofree char *counts = plait_node_report_describe (report);
  g_autofree char *duration = describe_duration (report->microseconds);
  PlaitNoticeTone tone = succeeded ? PLAIT_NOTICE_SUCCESS : PLAIT_NOTICE_PLAIN;

  add_for_node (notices, report->node,
                (PlaitNotice){ .tone = report->error != NULL ? PLAIT_NOTICE_ERROR : tone,
                               .text = counts,
                               .aside = duration });

  for (guint i = 0; report->is_join && i < G_N_ELEMENTS (report->sides); i++)
    {
      g_autofree char *side = plait_join_side_describe (&report->sides[i]);
      const PlaitPort *input = report->node->ports.inputs->pdata[i];

      add_detail (notices, report, (PlaitNotice){ .title = input->label, .text = side });
    }

  for (guint i = 0; i < report->warnings->len; i++)
    add_detail (notices, report,
                (PlaitNotice){ .tone = PLAIT_NOTICE_WARNING, .text = report->warnings->pdata[i] });

  if (report->counts != NULL)
    add_detail (notices, report, (PlaitNotice){ .title = _ ("Counts"), .text = report->counts });
}

static void
add_failures (GPtrArray *notices, const PlaitNodeReport *report)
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
  add_for_node (notices, report->node,
                (PlaitNotice){ .tone = PLAIT_NOTICE_WARNING, .text = heading });

  for (guint i = 0; i < report->failures->len; i++)
    {
      const PlaitFailure *failure = report->failures->pdata[i];
      g_autofree char *record = plait_message_excerpt (plait_span_of_text (failure->record));

      add_detail (notices, report,
                  (PlaitNotice){ .title = get_input_label (report->node, failure->input),
                                 .text = failure->message,
                                 .record = record,
                                 .aside = plait_reason_get_label (failure->reason) });
    }
}

static void
add_report (GPtrArray *notices, const PlaitReport *report)
{
  static const PlaitNotice outcomes[] = {
    [PLAIT_RUN_SUCCEEDED] = { .tone = PLAIT_NOTICE_SUCCESS, .title = N_ ("The run succeeded") },
    [PLAIT_RUN_FAILED] = { .tone = PLAIT_NOTICE_ERROR, .title = N_ ("The run failed") },
    [PLAIT_RUN_CANCELLED] = { .tone = PLAIT_NOTICE_WARNING, .title = N_ ("The run was stopped") },
  };
  g_autofree char *duration = describe_duration (report->microseconds);
  PlaitNotice outcome = outcomes[report->status];

  outcome.title = _ (outcome.title);
  outcome.text = report->error;
  outcome.aside = duration;
  plait_notices_add (notices, &outcome);

  for (guint i = 0; i < report->nodes->len; i++)
    add_node_report (notices, report->nodes->pdata[i], report->status == PLAIT_RUN_SUCCEEDED);
  for (guint i = 0; i < report->nodes->len; i++)
    add_failures (notices, report->nodes->pdata[i]);
}

GPtrArray *
plait_notices_of_run (PlaitDocument *document)
{
  const PlaitReport *report = plait_document_get_report (document);
  const GPtrArray *log = plait_document_get_log (document);
  GPtrArray *notices = plait_notices_new ();

  if (report != NULL)
    add_report (notices, report);

  if (log->len > 0)
    plait_notices_add (notices, &(PlaitNotice){ .title = _ ("Logged lines") });
  for (guint i = 0; i < log->len; i++)
    plait_notices_add (notices, &(PlaitNotice){ .indented = TRUE, .text = log->pdata[i] });

  return notices;
}
