#include "engine/inspect/port-records.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/base/ref-counting.h"
#include "engine/inspect/answer-finder.h"
#include "engine/inspect/first-cause.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/mentions.h"
#include "engine/pipeline/problem.h"

static void
clear_records (gpointer data)
{
  PlaitPortRecords *records = data;

  plait_node_unref (records->node);
  g_free (records->folder);
  plait_budget_unref (records->budget);
  g_free (records->message);
  g_free (records->cause);
  g_free (records->mentioned);
  g_clear_pointer (&records->answers, g_ptr_array_unref);
  g_ptr_array_unref (records->spools);
  plait_columns_unref (records->columns);
  g_ptr_array_unref (records->inputs);
}

PLAIT_DEFINE_REF_COUNTING (PlaitPortRecords, plait_port_records, clear_records)

gboolean
plait_port_records_is_sound (const PlaitPortRecords *records)
{
  return records->state == PLAIT_RESULT_READY || records->state == PLAIT_RESULT_PENDING;
}

gboolean
plait_port_records_is_same_port (const PlaitPortRecords *a, const PlaitPortRecords *b)
{
  return a->is_input == b->is_input && g_str_equal (a->node->id, b->node->id) &&
         g_str_equal (a->port->name, b->port->name);
}

gboolean
plait_port_records_shares_spools (const PlaitPortRecords *a, const PlaitPortRecords *b)
{
  if (!plait_port_records_is_same_port (a, b) || a->spools->len != b->spools->len)
    return FALSE;

  for (guint i = 0; i < a->spools->len; i++)
    if (a->spools->pdata[i] != b->spools->pdata[i])
      return FALSE;

  return TRUE;
}

gboolean
plait_port_records_continues (const PlaitPortRecords *later, const PlaitPortRecords *earlier)
{
  /* Several wires take turns, so more records on one of them come between the others'. */
  return plait_port_records_shares_spools (later, earlier) &&
         (later->spools->len == 1 || earlier->state == PLAIT_RESULT_READY);
}

static GPtrArray *
new_records_array (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) plait_port_records_unref);
}

static PlaitPortRecords *
new_port_records (const char *folder, PlaitBudget *budget, PlaitNode *node, const PlaitPort *port)
{
  PlaitPortRecords *records = g_atomic_rc_box_new0 (PlaitPortRecords);

  records->node = plait_node_ref (node);
  records->port = port;
  records->folder = g_strdup (folder);
  records->budget = plait_budget_ref (budget);
  records->state = PLAIT_RESULT_READY;
  records->spools = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_spool_unref);
  records->inputs = new_records_array ();

  return records;
}

static PlaitPortRecords *
new_preview_records (PlaitPreview *preview, PlaitNode *node, const PlaitPort *port)
{
  const char *folder = plait_pipeline_get_folder (plait_preview_get_pipeline (preview));
  PlaitPortRecords *records = new_port_records (folder, plait_preview_get_budget (preview), node,
                                                port);

  records->types = plait_pipeline_get_types (plait_preview_get_pipeline (preview));
  records->progress = plait_preview_get_progress (preview);

  return records;
}

/* One of the pipeline's own nodes, or else one within a sub-pipeline. */
static PlaitNode *
find_node (PlaitPreview *preview, const char *id)
{
  const PlaitPipeline *pipeline = plait_preview_get_pipeline (preview);
  PlaitNode *own = plait_pipeline_find_node (pipeline, id);

  return own != NULL ? own : plait_pipeline_find_node (plait_pipeline_get_flat (pipeline), id);
}

/* Only the first fault is reported. */
static void
note_state (PlaitPortRecords *records,
            PlaitResultState state,
            const char *cause,
            const char *message)
{
  if (state == PLAIT_RESULT_READY || !plait_port_records_is_sound (records))
    return;

  records->state = state;
  if (state != PLAIT_RESULT_PENDING)
    {
      records->cause = g_strdup (cause);
      records->message = g_strdup (message);
    }
}

static void
add_records (PlaitPortRecords *records,
             PlaitResult *result,
             const char *port,
             PlaitResultState state)
{
  PlaitSpool *spool = plait_result_get_records (result, port);
  g_autoptr (PlaitColumns) before = records->columns;
  PlaitColumns *columns = NULL;

  if (state == PLAIT_RESULT_READY)
    columns = (PlaitColumns *) plait_result_get_columns (result, port);
  records->columns = records->spools->len == 0 ? plait_columns_ref (columns)
                                               : plait_columns_union (before, columns);

  g_ptr_array_add (records->spools, plait_spool_ref (spool));
  records->n_records += plait_spool_get_n_records (spool);
}

/* A result has only the first of its node's problems. */
static char *
describe_fault (PlaitPreview *preview, const char *id, PlaitResultState state)
{
  const GPtrArray *problems = plait_preview_get_problems (preview);
  GString *lines;

  if (state != PLAIT_RESULT_PROBLEM)
    return g_strdup (plait_result_get_message (plait_preview_get_result (preview, id)));

  lines = g_string_new (NULL);
  for (guint i = 0; i < problems->len; i++)
    {
      const PlaitProblem *problem = problems->pdata[i];

      if (g_strcmp0 (problem->node, id) == 0)
        g_string_append_printf (lines, lines->len > 0 ? "\n%s" : "%s", problem->message);
    }

  /* A sub-pipeline has those of its nodes. */
  if (lines->len == 0)
    g_string_append (lines, plait_result_get_message (plait_preview_get_result (preview, id)));
  return g_string_free (lines, FALSE);
}

static void
note_ways_out (PlaitPortRecords *records, PlaitPreview *preview, const char *id)
{
  PlaitResult *result = plait_preview_get_result (preview, id);
  const PlaitProblem *error = plait_result_get_error (result);
  const PlaitNode *source = plait_pipeline_find_mentioned (plait_preview_get_pipeline (preview), id,
                                                           plait_result_get_message (result));

  records->answers = error != NULL ? plait_problem_find_answers (error, preview) : NULL;
  records->is_question = records->answers != NULL && error->answers != NULL &&
                         error->answers->len > 1;
  records->mentioned = source != NULL ? g_strdup (source->id) : NULL;
}

/* Where the node @id only suffers from a fault upstream, it notes that one. */
static void
note_fault (PlaitPortRecords *records,
            PlaitPreview *preview,
            const char *id,
            PlaitResultState state)
{
  gboolean suffers = state == PLAIT_RESULT_BLOCKED ||
                     (state == PLAIT_RESULT_PROBLEM &&
                      plait_preview_has_only_consequences (preview, id));
  const PlaitNode *first = suffers ? plait_preview_find_first_cause (preview, id) : NULL;
  const PlaitNode *cause = first != NULL ? first : find_node (preview, id);
  PlaitResultState fault =
      first != NULL ? plait_result_get_state (plait_preview_get_result (preview, first->id))
                    : state;
  g_autofree char *message = describe_fault (preview, cause->id, fault);
  g_autofree char *labelled = plait_label_message (records->types, cause, message);
  g_autofree char *title = plait_message_shorten (plait_span_of_text (plait_node_get_title (cause)),
                                                  PLAIT_EXCERPT_CHARACTERS);
  g_autofree char *placed = NULL;

  /* What is within a sub-pipeline is changed in its own file. */
  if (fault == PLAIT_RESULT_FAILED && cause->home == NULL)
    note_ways_out (records, preview, cause->id);

  /* The error of a source starts with the name of its file. */
  if (!g_str_equal (cause->id, records->node->id) &&
      (fault == PLAIT_RESULT_PROBLEM || (fault == PLAIT_RESULT_FAILED && cause->wires->len > 0)))
    placed = g_strdup_printf (_ ("In “%s”: %s"), title, labelled);

  note_state (records, fault, cause->id, placed != NULL ? placed : labelled);
}

static void
add_output (PlaitPortRecords *records, PlaitPreview *preview, const char *id, const char *port)
{
  PlaitResult *result = plait_preview_get_result (preview, id);

  /* The state is read before the count, so that a final state comes with a final count. */
  PlaitResultState state = result != NULL ? plait_result_get_state (result) : PLAIT_RESULT_READY;

  if (state == PLAIT_RESULT_PENDING)
    note_state (records, state, NULL, NULL);
  else if (state != PLAIT_RESULT_READY && plait_port_records_is_sound (records))
    note_fault (records, preview, id, state);

  if (result != NULL && plait_result_get_records (result, port) != NULL)
    add_records (records, result, port, state);
  else
    note_state (records, PLAIT_RESULT_PROBLEM, records->node->id,
                _ ("The wire comes from a node or port that does not exist."));
}

/* One output of a sub-pipeline flows even if a node on the way to another has failed. */
static void
add_wire (PlaitPortRecords *records, PlaitPreview *preview, const PlaitWire *wire)
{
  g_autoptr (PlaitWire) maker = plait_pipeline_find_maker (plait_preview_get_pipeline (preview),
                                                           wire->from_node, wire->from_port);
  PlaitResult *result = plait_preview_get_result (preview, maker->from_node);
  const PlaitWire *source = result != NULL && plait_result_get_state (result) == PLAIT_RESULT_READY
                                ? maker
                                : wire;

  add_output (records, preview, source->from_node, source->from_port);
}

static PlaitPortRecords *
new_input_records (PlaitPreview *preview, PlaitNode *node, const PlaitPort *port)
{
  PlaitPortRecords *records = new_preview_records (preview, node, port);

  records->is_input = TRUE;
  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = node->wires->pdata[i];

      if (g_str_equal (wire->input, port->name))
        add_wire (records, preview, wire);
    }

  if (records->spools->len == 0)
    note_state (records, PLAIT_RESULT_PROBLEM, node->id,
                _ ("Nothing is wired to this input. Drag a wire to it from another node."));

  return records;
}

GPtrArray *
plait_port_records_list (PlaitPreview *preview, const char *id)
{
  GPtrArray *ports = new_records_array ();
  PlaitNode *node = NULL;
  guint n_inputs;

  if (preview != NULL && id != NULL)
    node = find_node (preview, id);
  if (node == NULL)
    return ports;

  for (guint i = 0; i < node->ports.inputs->len; i++)
    {
      const PlaitPort *port = node->ports.inputs->pdata[i];

      if (port->role != PLAIT_PORT_FREE)
        g_ptr_array_add (ports, new_input_records (preview, node, port));
    }

  n_inputs = ports->len;
  for (guint i = 0; i < node->ports.outputs->len; i++)
    {
      PlaitPortRecords *records = new_preview_records (preview, node,
                                                       node->ports.outputs->pdata[i]);

      add_output (records, preview, id, records->port->name);
      for (guint input = 0; input < n_inputs; input++)
        g_ptr_array_add (records->inputs, plait_port_records_ref (ports->pdata[input]));
      g_ptr_array_add (ports, records);
    }

  return ports;
}

PlaitPortRecords *
plait_port_records_with_records (const PlaitPortRecords *input,
                                 PlaitSpool *spool,
                                 PlaitResultState state,
                                 const char *message)
{
  g_return_val_if_fail (input->is_input, NULL);

  PlaitPortRecords *records = new_port_records (input->folder, input->budget, input->node,
                                                input->port);

  records->types = input->types;
  records->is_input = TRUE;
  note_state (records, state, input->node->id, message);
  g_ptr_array_add (records->spools, plait_spool_ref (spool));
  records->n_records = plait_spool_get_n_records (spool);
  return records;
}
