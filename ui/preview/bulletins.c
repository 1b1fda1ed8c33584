#include "ui/preview/bulletins.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/check.h"
#include "engine/pipeline/mentions.h"
#include "engine/run/report-text.h"
#include "ui/preview/bulletin-list.h"

#define MAX_TITLE_CHARACTERS 32
#define MAX_TALLIED_VALUES 100

/* A title of any length would make the list wider than the window. */
static void
add_for_node (GPtrArray *bulletins, const PlaitNode *node, PlaitBulletin bulletin)
{
  g_autofree char *title = NULL;
  g_autofree char *text = plait_node_label_message (node, bulletin.text);

  bulletin.text = text;
  if (node != NULL)
    {
      title = plait_message_shorten (plait_span_of_text (plait_node_get_title (node)),
                                     MAX_TITLE_CHARACTERS);
      bulletin.node = node->id;
      bulletin.title = bulletin.indented ? bulletin.title : title;
    }

  plait_bulletins_add (bulletins, &bulletin);
}

GPtrArray *
plait_bulletins_of_problems (PlaitPreview *preview)
{
  GPtrArray *bulletins = plait_bulletins_new ();
  PlaitPipeline *pipeline;
  GPtrArray *problems;

  if (preview == NULL)
    return bulletins;

  pipeline = plait_preview_get_pipeline (preview);
  problems = plait_preview_get_problems (preview);
  for (guint i = 0; i < problems->len; i++)
    {
      const PlaitProblem *problem = problems->pdata[i];

      add_for_node (bulletins,
                    problem->node != NULL ? plait_pipeline_find_node (pipeline, problem->node)
                                          : NULL,
                    (PlaitBulletin){ .tone = PLAIT_BULLETIN_WARNING, .text = problem->message });
    }

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (pipeline, i);
      PlaitResult *result = plait_preview_get_result (preview, node->id);

      if (result != NULL && plait_result_get_state (result) == PLAIT_RESULT_FAILED)
        add_for_node (bulletins, node,
                      (PlaitBulletin){ .tone = PLAIT_BULLETIN_ERROR,
                                       .text = plait_result_get_message (result) });
    }

  return bulletins;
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
add_detail (GPtrArray *bulletins, const PlaitNodeReport *report, PlaitBulletin bulletin)
{
  bulletin.indented = TRUE;
  add_for_node (bulletins, report->node, bulletin);
}

static void
add_tallies (GPtrArray *bulletins, const PlaitNodeReport *report)
{
  PlaitJsonIter iter = plait_json_iter (plait_span_of_text (report->counts));

  while (plait_json_iter_next (&iter))
    {
      g_autofree char *tally = plait_tally_describe (iter.name, iter.value, MAX_TALLIED_VALUES);

      add_detail (bulletins, report, (PlaitBulletin){ .title = _ ("Counts"), .text = tally });
    }
}

static void
add_node_report (GPtrArray *bulletins, const PlaitNodeReport *report, gboolean succeeded)
{
  g_autofree char *counts = plait_node_report_describe (report);
  g_autofree char *duration = describe_duration (report->microseconds);
  PlaitBulletinTone tone = succeeded ? PLAIT_BULLETIN_SUCCESS : PLAIT_BULLETIN_PLAIN;

  add_for_node (bulletins, report->node,
                (PlaitBulletin){ .tone = report->error != NULL ? PLAIT_BULLETIN_ERROR : tone,
                                 .text = counts,
                                 .aside = duration });

  for (guint i = 0; report->is_join && i < G_N_ELEMENTS (report->sides); i++)
    {
      g_autofree char *side = plait_join_side_describe (&report->sides[i]);
      const PlaitPort *input = report->node->ports.inputs->pdata[i];

      add_detail (bulletins, report, (PlaitBulletin){ .title = input->label, .text = side });
    }

  for (guint i = 0; i < report->warnings->len; i++)
    add_detail (
        bulletins, report,
        (PlaitBulletin){ .tone = PLAIT_BULLETIN_WARNING, .text = report->warnings->pdata[i] });

  if (report->counts != NULL)
    add_tallies (bulletins, report);
}

static void
add_failures (GPtrArray *bulletins, const PlaitNodeReport *report)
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
  add_for_node (bulletins, report->node,
                (PlaitBulletin){ .tone = PLAIT_BULLETIN_WARNING, .text = heading });

  for (guint i = 0; i < report->failures->len; i++)
    {
      const PlaitFailure *failure = report->failures->pdata[i];
      g_autofree char *record = plait_message_excerpt (plait_span_of_text (failure->record));

      add_detail (bulletins, report,
                  (PlaitBulletin){ .title = get_input_label (report->node, failure->input),
                                   .text = failure->message,
                                   .record = record,
                                   .aside = plait_reason_get_label (failure->reason) });
    }
}

static void
add_errors (GPtrArray *bulletins, const PlaitReport *report)
{
  for (guint i = 0; i < report->nodes->len; i++)
    {
      const PlaitNodeReport *node = report->nodes->pdata[i];

      if (node->error != NULL)
        add_for_node (bulletins, node->node,
                      (PlaitBulletin){ .tone = PLAIT_BULLETIN_ERROR, .text = node->error });
    }
}

static void
add_report (GPtrArray *bulletins, const PlaitReport *report)
{
  static const PlaitBulletin outcomes[] = {
    [PLAIT_RUN_SUCCEEDED] = { .tone = PLAIT_BULLETIN_SUCCESS, .title = N_ ("The run succeeded") },
    [PLAIT_RUN_FAILED] = { .tone = PLAIT_BULLETIN_ERROR, .title = N_ ("The run failed") },
    [PLAIT_RUN_CANCELLED] = { .tone = PLAIT_BULLETIN_WARNING, .title = N_ ("The run was stopped") },
  };
  g_autofree char *duration = describe_duration (report->microseconds);
  PlaitBulletin outcome = outcomes[report->status];

  outcome.title = _ (outcome.title);
  outcome.text = plait_report_get_own_error (report);
  outcome.aside = duration;
  plait_bulletins_add (bulletins, &outcome);
  add_errors (bulletins, report);

  for (guint i = 0; i < report->nodes->len; i++)
    add_node_report (bulletins, report->nodes->pdata[i], report->status == PLAIT_RUN_SUCCEEDED);
  for (guint i = 0; i < report->nodes->len; i++)
    add_failures (bulletins, report->nodes->pdata[i]);
}

GPtrArray *
plait_bulletins_of_run (PlaitDocument *document)
{
  const PlaitReport *report = plait_document_get_report (document);
  const GPtrArray *log = plait_document_get_log (document);
  GPtrArray *bulletins = plait_bulletins_new ();

  if (report != NULL)
    add_report (bulletins, report);

  if (log->len > 0)
    plait_bulletins_add (bulletins, &(PlaitBulletin){ .title = _ ("Logged lines") });
  for (guint i = 0; i < log->len; i++)
    plait_bulletins_add (bulletins, &(PlaitBulletin){ .indented = TRUE, .text = log->pdata[i] });

  return bulletins;
}
