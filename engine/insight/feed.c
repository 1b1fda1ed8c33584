#include "engine/insight/feed.h"

#include <glib/gi18n.h>

#include "engine/pipeline/check.h"
#include "engine/pipeline/mentions.h"

static void
clear_feed (gpointer data)
{
  PlaitFeed *feed = data;

  plait_node_unref (feed->node);
  g_free (feed->folder);
  plait_budget_unref (feed->budget);
  g_free (feed->message);
  g_free (feed->cause);
  g_ptr_array_unref (feed->spools);
  plait_columns_unref (feed->columns);
  g_ptr_array_unref (feed->inputs);
}

PlaitFeed *
plait_feed_ref (PlaitFeed *feed)
{
  return g_atomic_rc_box_acquire (feed);
}

void
plait_feed_unref (PlaitFeed *feed)
{
  g_atomic_rc_box_release_full (feed, clear_feed);
}

gboolean
plait_feed_is_sound (const PlaitFeed *feed)
{
  return feed->state == PLAIT_RESULT_READY || feed->state == PLAIT_RESULT_PENDING;
}

gboolean
plait_feed_is_same_port (const PlaitFeed *a, const PlaitFeed *b)
{
  return a->is_input == b->is_input && g_str_equal (a->node->id, b->node->id) &&
         g_str_equal (a->port->name, b->port->name);
}

gboolean
plait_feed_shares_spools (const PlaitFeed *a, const PlaitFeed *b)
{
  if (!plait_feed_is_same_port (a, b) || a->spools->len != b->spools->len)
    return FALSE;

  for (guint i = 0; i < a->spools->len; i++)
    if (a->spools->pdata[i] != b->spools->pdata[i])
      return FALSE;

  return TRUE;
}

gboolean
plait_feed_continues (const PlaitFeed *later, const PlaitFeed *earlier)
{
  /* Several wires take turns, so more records on one of them come between the others'. */
  return plait_feed_shares_spools (later, earlier) &&
         (later->spools->len == 1 || earlier->state == PLAIT_RESULT_READY);
}

static GPtrArray *
new_feed_array (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) plait_feed_unref);
}

static PlaitFeed *
new_feed (const char *folder, PlaitBudget *budget, PlaitNode *node, const PlaitPort *port)
{
  PlaitFeed *feed = g_atomic_rc_box_new0 (PlaitFeed);

  feed->node = plait_node_ref (node);
  feed->port = port;
  feed->folder = g_strdup (folder);
  feed->budget = plait_budget_ref (budget);
  feed->state = PLAIT_RESULT_READY;
  feed->spools = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_spool_unref);
  feed->inputs = new_feed_array ();

  return feed;
}

static PlaitFeed *
new_preview_feed (PlaitPreview *preview, PlaitNode *node, const PlaitPort *port)
{
  const char *folder = plait_pipeline_get_folder (plait_preview_get_pipeline (preview));
  PlaitFeed *feed = new_feed (folder, plait_preview_get_budget (preview), node, port);

  feed->progress = plait_preview_get_progress (preview);

  return feed;
}

/* The first fault is the one that is told. */
static void
note_state (PlaitFeed *feed, PlaitResultState state, const char *cause, const char *message)
{
  if (state == PLAIT_RESULT_READY || !plait_feed_is_sound (feed))
    return;

  feed->state = state;
  if (state != PLAIT_RESULT_PENDING)
    {
      feed->cause = g_strdup (cause);
      feed->message = g_strdup (message);
    }
}

static void
add_records (PlaitFeed *feed, PlaitResult *result, const char *port, PlaitResultState state)
{
  PlaitSpool *spool = plait_result_get_records (result, port);
  g_autoptr (PlaitColumns) before = feed->columns;
  PlaitColumns *columns = NULL;

  if (state == PLAIT_RESULT_READY)
    columns = (PlaitColumns *) plait_result_get_columns (result, port);
  feed->columns = feed->spools->len == 0 ? plait_columns_ref (columns)
                                         : plait_columns_union (before, columns);

  g_ptr_array_add (feed->spools, plait_spool_ref (spool));
  feed->n_records += plait_spool_get_n_records (spool);
}

/* A result tells only the first of its node's problems. */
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

  return g_string_free (lines, FALSE);
}

static void
add_output (PlaitFeed *feed, PlaitPreview *preview, const char *id, const char *port)
{
  PlaitResult *result = plait_preview_get_result (preview, id);

  /* The state is read before the count, so that a final state comes with a final count. */
  PlaitResultState state = result != NULL ? plait_result_get_state (result) : PLAIT_RESULT_READY;

  if (state != PLAIT_RESULT_READY)
    {
      g_autofree char *message = describe_fault (preview, id, state);
      g_autofree char *labelled = plait_node_label_message (
          plait_pipeline_find_node (plait_preview_get_pipeline (preview), id), message);

      note_state (feed, state, id, labelled);
    }

  if (result != NULL && plait_result_get_records (result, port) != NULL)
    add_records (feed, result, port, state);
  else
    note_state (feed, PLAIT_RESULT_PROBLEM, feed->node->id,
                _ ("The wire comes from a node or port that does not exist."));
}

static PlaitFeed *
new_input_feed (PlaitPreview *preview, PlaitNode *node, const PlaitPort *port)
{
  PlaitFeed *feed = new_preview_feed (preview, node, port);

  feed->is_input = TRUE;
  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = node->wires->pdata[i];

      if (g_str_equal (wire->input, port->name))
        add_output (feed, preview, wire->from_node, wire->from_port);
    }

  if (feed->spools->len == 0)
    note_state (feed, PLAIT_RESULT_PROBLEM, node->id,
                _ ("Nothing is wired to this input. Drag a wire to it from another node."));

  return feed;
}

GPtrArray *
plait_feed_list (PlaitPreview *preview, const char *id)
{
  GPtrArray *feeds = new_feed_array ();
  PlaitNode *node = NULL;
  guint n_inputs;

  if (preview != NULL && id != NULL)
    node = plait_pipeline_find_node (plait_preview_get_pipeline (preview), id);
  if (node == NULL)
    return feeds;

  for (guint i = 0; i < node->ports.inputs->len; i++)
    {
      const PlaitPort *port = node->ports.inputs->pdata[i];

      if (port->role != PLAIT_PORT_FREE)
        g_ptr_array_add (feeds, new_input_feed (preview, node, port));
    }

  n_inputs = feeds->len;
  for (guint i = 0; i < node->ports.outputs->len; i++)
    {
      PlaitFeed *feed = new_preview_feed (preview, node, node->ports.outputs->pdata[i]);

      add_output (feed, preview, id, feed->port->name);
      for (guint input = 0; input < n_inputs; input++)
        g_ptr_array_add (feed->inputs, plait_feed_ref (feeds->pdata[input]));
      g_ptr_array_add (feeds, feed);
    }

  return feeds;
}

PlaitFeed *
plait_feed_with_records (const PlaitFeed *input,
                         PlaitSpool *spool,
                         PlaitResultState state,
                         const char *message)
{
  PlaitFeed *feed = new_feed (input->folder, input->budget, input->node, input->port);

  feed->is_input = TRUE;
  note_state (feed, state, input->node->id, message);
  g_ptr_array_add (feed->spools, plait_spool_ref (spool));
  feed->n_records = plait_spool_get_n_records (spool);
  return feed;
}
