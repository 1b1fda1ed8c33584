#include "engine/run/report.h"

#include "engine/base/ref-counting.h"
#include "engine/pipeline/flat.h"

#define MAX_FAILURE_BYTES ((gsize) 4 << 20)

static void
failure_free (gpointer data)
{
  PlaitFailure *failure = data;

  g_free (failure->record);
  g_free (failure->message);
  g_free (failure->clue);
  g_free (failure);
}

PlaitNodeReport *
plait_node_report_new (PlaitNode *node)
{
  PlaitNodeReport *report = g_atomic_rc_box_new0 (PlaitNodeReport);

  report->node = plait_node_ref (node);
  report->records_in = g_new0 (guint64, node->ports.inputs->len);
  report->records_out = g_new0 (guint64, node->ports.outputs->len);
  report->warnings = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_problem_free);
  report->failures = g_ptr_array_new_with_free_func (failure_free);
  return report;
}

static void
node_report_clear (gpointer data)
{
  PlaitNodeReport *report = data;

  plait_node_unref (report->node);
  g_free (report->records_in);
  g_free (report->records_out);
  g_ptr_array_unref (report->warnings);
  g_ptr_array_unref (report->failures);
  g_clear_pointer (&report->error, plait_problem_free);
  g_clear_pointer (&report->files, g_ptr_array_unref);
  if (report->section != NULL)
    report->section->free_data (report->section_data);
  g_free (report->counts);
}

PLAIT_DEFINE_REF_COUNTING (PlaitNodeReport, plait_node_report, node_report_clear)

PlaitNodeReport *
plait_node_report_sum_up (PlaitNode *summary, GHashTable *reports)
{
  PlaitNodeReport *sum = plait_node_report_new (summary);
  const PlaitPorts *ports = &summary->ports;

  for (guint i = 0; i < summary->wires->len; i++)
    {
      const char *id = ((const PlaitWire *) summary->wires->pdata[i])->from_node;
      const PlaitNodeReport *part = g_hash_table_lookup (reports, id);

      sum->failed += part->failed;
      sum->dropped += part->dropped;
      sum->microseconds += part->microseconds;
      if (plait_node_get_nesting (part->node) != PLAIT_NESTING_CONDUIT)
        continue;

      const char *port = strrchr (id, PLAIT_ID_SEPARATOR) + 1;
      int input = plait_ports_find (ports->inputs, port);
      int output = plait_ports_find (ports->outputs, port);

      if (input >= 0)
        sum->records_in[input] = part->records_in[0];
      else
        sum->records_out[output] = part->records_out[0];
      if (input < 0 && output == 0 && plait_ports_count (ports->outputs, PLAIT_PORT_FAIL) > 0)
        sum->records_out[ports->outputs->len - 1] = part->failed;
    }
  return sum;
}

guint
plait_node_report_count_room (const PlaitNodeReport *report)
{
  return report->failure_bytes < MAX_FAILURE_BYTES
             ? PLAIT_REPORT_MAX_FAILURES - report->failures->len
             : 0;
}

PlaitReport *
plait_report_new (void)
{
  PlaitReport *report = g_new0 (PlaitReport, 1);

  report->nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_node_report_unref);
  report->files = g_ptr_array_new_with_free_func (g_free);
  report->leftovers = g_array_new (FALSE, FALSE, sizeof (PlaitLeftover));
  return report;
}

void
plait_report_free (PlaitReport *report)
{
  g_ptr_array_unref (report->nodes);
  g_ptr_array_unref (report->files);
  g_array_unref (report->leftovers);
  g_free (report->error);
  g_free (report);
}

PlaitNodeReport *
plait_report_find_node (const PlaitReport *report, const char *id)
{
  for (guint i = 0; i < report->nodes->len; i++)
    {
      PlaitNodeReport *node = report->nodes->pdata[i];

      if (g_str_equal (node->node->id, id))
        return node;
    }

  return NULL;
}

const char *
plait_report_get_own_error (const PlaitReport *report)
{
  for (guint i = 0; i < report->nodes->len; i++)
    if (((const PlaitNodeReport *) report->nodes->pdata[i])->error != NULL)
      return NULL;
  return report->error;
}
