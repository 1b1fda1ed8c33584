#include "engine/preview/preview-private.h"

#include "engine/base/ref-counting.h"

PlaitResult *
plait_result_new (PlaitNode *node, PlaitBudget *budget)
{
  guint n_ports = node->ports.outputs->len;
  PlaitResult *result = g_atomic_rc_box_alloc0 (sizeof *result + n_ports * sizeof *result->ports);

  result->node = plait_node_ref (node);
  for (guint port = 0; port < n_ports; port++)
    result->ports[port].records = plait_spool_new_cache (budget);
  return result;
}

static void
result_clear (gpointer data)
{
  PlaitResult *result = data;

  for (guint port = 0; port < result->node->ports.outputs->len; port++)
    {
      plait_spool_unref (result->ports[port].records);
      plait_columns_unref (result->ports[port].columns);
    }

  g_free (result->fingerprint);
  g_free (result->message);
  g_clear_pointer (&result->report, plait_node_report_unref);
  plait_node_unref (result->node);
}

PLAIT_DEFINE_REF_COUNTING (PlaitResult, plait_result, result_clear)

void
plait_result_settle (PlaitResult *result, PlaitResultState state, const char *message)
{
  g_return_if_fail (plait_result_get_state (result) == PLAIT_RESULT_PENDING);

  result->message = g_strdup (message);
  g_atomic_int_set (&result->state, state);
}

PlaitResultState
plait_result_get_state (PlaitResult *result)
{
  return g_atomic_int_get (&result->state);
}

static gboolean
is_settled (PlaitResult *result)
{
  return plait_result_get_state (result) != PLAIT_RESULT_PENDING;
}

const char *
plait_result_get_message (PlaitResult *result)
{
  return is_settled (result) ? result->message : NULL;
}

const PlaitProblem *
plait_result_get_error (PlaitResult *result)
{
  const PlaitNodeReport *report = plait_result_get_report (result);

  return report != NULL ? report->error : NULL;
}

PlaitSpool *
plait_result_get_records (PlaitResult *result, const char *port)
{
  int place = plait_ports_find (result->node->ports.outputs, port);

  return place >= 0 ? result->ports[place].records : NULL;
}

const PlaitColumns *
plait_result_get_columns (PlaitResult *result, const char *port)
{
  int place = plait_ports_find (result->node->ports.outputs, port);

  return place >= 0 && is_settled (result) ? result->ports[place].columns : NULL;
}

const PlaitNodeReport *
plait_result_get_report (PlaitResult *result)
{
  return is_settled (result) ? result->report : NULL;
}
