#include "engine/preview/result-private.h"

#include "engine/base/ref-counting.h"

PlaitResult *
plait_result_new (PlaitNode *node, char *fingerprint, PlaitBudget *budget)
{
  PlaitResult *result = g_atomic_rc_box_new0 (PlaitResult);
  guint n_ports = node->ports.outputs->len;

  result->node = plait_node_ref (node);
  result->fingerprint = fingerprint;
  result->records = g_new (PlaitSpool *, n_ports);
  result->columns = g_new0 (PlaitColumns *, n_ports);
  for (guint port = 0; port < n_ports; port++)
    result->records[port] = plait_spool_new_cache (budget);
  return result;
}

static void
result_clear (gpointer data)
{
  PlaitResult *result = data;

  for (guint port = 0; port < result->node->ports.outputs->len; port++)
    {
      plait_spool_unref (result->records[port]);
      plait_columns_unref (result->columns[port]);
    }

  g_free (result->records);
  g_free (result->columns);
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

PlaitSpool *
plait_result_get_records (PlaitResult *result, const char *port)
{
  int place = plait_ports_find (result->node->ports.outputs, port);

  return place >= 0 ? result->records[place] : NULL;
}

const PlaitColumns *
plait_result_get_columns (PlaitResult *result, const char *port)
{
  int place = plait_ports_find (result->node->ports.outputs, port);

  return place >= 0 && is_settled (result) ? result->columns[place] : NULL;
}

const PlaitNodeReport *
plait_result_get_report (PlaitResult *result)
{
  return is_settled (result) ? result->report : NULL;
}
