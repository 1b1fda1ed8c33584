/* The result of a sub-pipeline's node, which follows from the results of the nodes within it. */
#include "engine/preview/preview-private.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/mentions.h"

static PlaitResult *
get_part (PlaitPreview *preview, const PlaitNode *summary, guint index)
{
  return plait_preview_get_result (preview,
                                   ((PlaitWire *) summary->wires->pdata[index])->from_node);
}

/* NULL for a Fail port that a node with problems lacks. */
static const PlaitResultPort *
find_source (PlaitPreview *preview, const PlaitNode *summary, guint port)
{
  const PlaitPort *output = summary->ports.outputs->pdata[port];
  g_autoptr (PlaitWire) maker = plait_pipeline_find_maker (preview->flat, summary->id,
                                                           output->name);
  PlaitResult *result = plait_preview_get_result (preview, maker->from_node);
  int index = plait_ports_find (result->node->ports.outputs, maker->from_port);

  return index >= 0 ? &result->ports[index] : NULL;
}

void
plait_summary_share_records (PlaitPreview *preview, PlaitResult *result)
{
  for (guint port = 0; port < result->node->ports.outputs->len; port++)
    {
      const PlaitResultPort *source = find_source (preview, result->node, port);

      if (source == NULL)
        continue;
      plait_spool_unref (result->ports[port].records);
      result->ports[port].records = plait_spool_ref (source->records);
    }
}

/* @message of @part, for someone who sees only the sub-pipeline. A summary's names its node
 * already. */
static char *
attribute (PlaitPreview *preview, const PlaitResult *part, const char *message)
{
  g_autofree char *title =
      plait_message_excerpt (plait_span_of_text (plait_node_get_title (part->node)));
  g_autofree char *labelled = plait_label_message (plait_pipeline_get_types (preview->pipeline),
                                                   part->node, message);

  return part->node->is_summary ? g_strdup (message)
                                : g_strdup_printf (_ ("In “%s”: %s"), title, labelled);
}

static void
settle_as_ready (PlaitPreview *preview, PlaitResult *result)
{
  const PlaitNode *summary = result->node;
  g_autoptr (GHashTable) reports = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < summary->wires->len; i++)
    g_hash_table_insert (reports, get_part (preview, summary, i)->node->id,
                         get_part (preview, summary, i)->report);
  result->report = plait_node_report_sum_up (result->node, reports);

  for (guint i = 0; i < summary->wires->len; i++)
    {
      const PlaitResult *part = get_part (preview, summary, i);
      const GPtrArray *warnings = part->report->warnings;

      for (guint j = 0; j < warnings->len; j++)
        g_ptr_array_add (
            result->report->warnings,
            plait_problem_new (
                summary->id,
                attribute (preview, part, ((PlaitProblem *) warnings->pdata[j])->message)));
    }

  for (guint port = 0; port < summary->ports.outputs->len; port++)
    result->ports[port].columns = plait_columns_ref (find_source (preview, summary, port)->columns);
  plait_result_settle (result, PLAIT_RESULT_READY, NULL);
}

/* A part that is still pending, or else the one in the worst state. NULL if all are ready. */
static PlaitResult *
find_worst_part (PlaitPreview *preview, const PlaitNode *summary)
{
  static const int weights[] = {
    [PLAIT_RESULT_BLOCKED] = 1, [PLAIT_RESULT_NEEDS_RUN] = 2, [PLAIT_RESULT_STOPPED] = 3,
    [PLAIT_RESULT_FAILED] = 4,  [PLAIT_RESULT_PROBLEM] = 5,
  };
  PlaitResult *worst = NULL;

  /* Backwards, since the last are the likeliest to be pending. */
  for (guint i = summary->wires->len; i-- > 0;)
    {
      PlaitResult *part = get_part (preview, summary, i);
      PlaitResultState state = plait_result_get_state (part);

      if (state == PLAIT_RESULT_PENDING)
        return part;
      if (state != PLAIT_RESULT_READY &&
          (worst == NULL || weights[state] >= weights[plait_result_get_state (worst)]))
        worst = part;
    }
  return worst;
}

void
plait_summary_try_settling (PlaitPreview *preview, const char *id)
{
  PlaitResult *result = id != NULL ? plait_preview_get_result (preview, id) : NULL;

  if (result == NULL || !result->node->is_summary ||
      plait_result_get_state (result) != PLAIT_RESULT_PENDING)
    return;

  PlaitResult *part = find_worst_part (preview, result->node);
  PlaitResultState state = part != NULL ? plait_result_get_state (part) : PLAIT_RESULT_READY;
  g_autofree char *holder = plait_id_dup_holder (id);

  if (state == PLAIT_RESULT_PENDING)
    return;

  if (part == NULL)
    settle_as_ready (preview, result);
  else if (state == PLAIT_RESULT_BLOCKED || state == PLAIT_RESULT_NEEDS_RUN)
    plait_result_settle (result, state, part->message);
  else
    {
      g_autofree char *message = attribute (preview, part, part->message);

      plait_result_settle (result, state, message);
    }
  plait_summary_try_settling (preview, holder);
}
