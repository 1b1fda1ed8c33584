#include "ui/document/key-proposer.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/explain/advice.h"
#include "engine/explain/explain.h"
#include "engine/inspect/port-records.h"
#include "ui/document/background-task.h"
#include "ui/document/document-private.h"

#define RETRY_MS 200
#define MAX_KEY_CHARACTERS 30

struct _PlaitKeyProposer
{
  PlaitDocument *document;
  GPtrArray *joins; /* Those that wait, as they were wired. One that is undone may be redone. */

  PlaitNode *asked; /* The one of those that is being explained, or NULL. */
  GCancellable *working;
  PlaitExplanation *explanation; /* Of that, while the document is held. */
  guint retry_source;
};

typedef struct
{
  PlaitPreview *preview;
  PlaitNode *join;
} Question;

static void ask_next (PlaitKeyProposer *self);

static gboolean
has_same_wires (const PlaitNode *a, const PlaitNode *b)
{
  if (a->wires->len != b->wires->len)
    return FALSE;

  for (guint i = 0; i < a->wires->len; i++)
    if (!plait_wire_equal (a->wires->pdata[i], b->wires->pdata[i]))
      return FALSE;
  return TRUE;
}

/* What @join is in @pipeline, if it is still wired in the same way and has no key; or NULL. */
static PlaitNode *
find_waiting (const PlaitPipeline *pipeline, const PlaitNode *join)
{
  PlaitNode *node = plait_pipeline_find_node (pipeline, join->id);

  return node != NULL && has_same_wires (node, join) && plait_node_lacks_keys (node) ? node : NULL;
}

static PlaitPipeline *
amend_step (PlaitPipeline *step, gconstpointer data)
{
  const PlaitKeyProposer *self = data;
  const PlaitNode *join = find_waiting (step, self->asked);

  if (join == NULL)
    return NULL;

  g_autoptr (PlaitNode) keyed =
      plait_node_with_suggestion (join, plait_explanation_get_clear_suggestion (self->explanation));

  return plait_pipeline_with_node (step, keyed);
}

static char *
describe_key (const PlaitSuggestion *suggestion, guint side)
{
  g_autofree char *parts = g_strjoinv (", ", suggestion->keys[side]);

  return plait_message_shorten (plait_span_of_text (parts), MAX_KEY_CHARACTERS);
}

static char *
summarise (const PlaitSuggestion *suggestion)
{
  g_autofree char *a = describe_key (suggestion, PLAIT_A);
  g_autofree char *b = describe_key (suggestion, PLAIT_B);

  return g_str_equal (a, b) ? g_strdup_printf (_ ("Joined on “%s”"), a)
                            : g_strdup_printf (_ ("Joined on “%s” = “%s”"), a, b);
}

static void
stop (PlaitKeyProposer *self)
{
  plait_background_task_stop (&self->working);
  g_clear_handle_id (&self->retry_source, g_source_remove);
  g_clear_pointer (&self->explanation, plait_explanation_unref);
  g_clear_pointer (&self->asked, plait_node_unref);
}

static void
deliver (gpointer data)
{
  PlaitKeyProposer *self = data;
  PlaitDocument *document = self->document;
  const PlaitSuggestion *best = self->explanation != NULL
                                    ? plait_explanation_get_clear_suggestion (self->explanation)
                                    : NULL;

  self->retry_source = 0;
  if (best != NULL && plait_document_is_held (document))
    {
      self->retry_source = g_timeout_add_once (RETRY_MS, deliver, self);
      return;
    }

  g_ptr_array_remove (self->joins, self->asked);
  if (best == NULL)
    {
      stop (self);
      ask_next (self);
      return;
    }

  g_autoptr (PlaitPipeline) before = plait_pipeline_ref (plait_document_get_pipeline (document));
  g_autofree char *id = g_strdup (self->asked->id);
  g_autofree char *summary = summarise (best);

  plait_history_amend (document->history, amend_step, self);
  stop (self);
  plait_document_follow_pipeline (document, before);
  g_signal_emit_by_name (document, "proposed", summary, id);
}

/* An error is not shown here: it stops the join too, and the join's preview shows it. */
static void
on_explained (gpointer owner, gpointer explanation, const GError *error)
{
  PlaitKeyProposer *self = owner;

  self->explanation = explanation;
  deliver (self);
}

static gpointer
explain (gpointer input, GCancellable *cancellable, GError **error)
{
  const Question *question = input;

  return plait_explain_preview (question->preview, question->join->id, cancellable, error);
}

static void
question_free (gpointer input)
{
  Question *question = input;

  plait_preview_unref (question->preview);
  plait_node_unref (question->join);
  g_free (question);
}

static gboolean
has_ready_inputs (PlaitPreview *preview, const char *id)
{
  g_autoptr (GPtrArray) ports = plait_port_records_list (preview, id);

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    if (((PlaitPortRecords *) ports->pdata[side])->state != PLAIT_RESULT_READY)
      return FALSE;
  return TRUE;
}

static void
ask_next (PlaitKeyProposer *self)
{
  static const PlaitBackgroundTaskType task = { explain, on_explained, question_free,
                                                (GDestroyNotify) plait_explanation_unref };
  PlaitPreview *preview = plait_previewer_get_preview (self->document->previewer);

  for (guint i = 0; i < self->joins->len && self->asked == NULL; i++)
    {
      PlaitNode *join = self->joins->pdata[i];

      if (find_waiting (plait_preview_get_pipeline (preview), join) == NULL ||
          !has_ready_inputs (preview, join->id))
        continue;

      Question question = { plait_preview_ref (preview), plait_node_ref (join) };

      self->asked = plait_node_ref (join);
      plait_background_task_start (&self->working, &task, g_memdup2 (&question, sizeof question),
                                   self);
    }
}

static gboolean
has_same_id (gconstpointer a, gconstpointer b)
{
  return g_str_equal (((const PlaitNode *) a)->id, ((const PlaitNode *) b)->id);
}

void
plait_key_proposer_note_edit (PlaitKeyProposer *self,
                              const PlaitPipeline *before,
                              const PlaitPipeline *after)
{
  for (guint i = 0; i < plait_pipeline_get_n_nodes (after); i++)
    {
      PlaitNode *node = plait_pipeline_get_node (after, i);
      const PlaitNode *earlier = plait_pipeline_find_node (before, node->id);
      guint place;

      if (node->wires->len < PLAIT_N_SIDES || (earlier != NULL && has_same_wires (earlier, node)) ||
          !plait_node_lacks_keys (node))
        continue;

      if (g_ptr_array_find_with_equal_func (self->joins, node, has_same_id, &place))
        g_ptr_array_remove_index (self->joins, place);
      g_ptr_array_add (self->joins, plait_node_ref (node));
    }
}

gboolean
plait_key_proposer_is_waiting (const PlaitKeyProposer *self)
{
  for (guint i = 0; i < self->joins->len; i++)
    if (find_waiting (plait_document_get_pipeline (self->document), self->joins->pdata[i]) != NULL)
      return TRUE;
  return FALSE;
}

PlaitKeyProposer *
plait_key_proposer_new (PlaitDocument *document)
{
  PlaitKeyProposer *self = g_new0 (PlaitKeyProposer, 1);

  self->document = document;
  self->joins = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_node_unref);

  /* A new preview may have other records, so what was found in the last is dropped. */
  g_signal_connect_swapped (document->previewer, "notify::preview", G_CALLBACK (stop), self);
  g_signal_connect_swapped (document->previewer, "results-changed", G_CALLBACK (ask_next), self);
  return self;
}

void
plait_key_proposer_free (PlaitKeyProposer *self)
{
  g_signal_handlers_disconnect_by_data (self->document->previewer, self);
  stop (self);
  g_ptr_array_unref (self->joins);
  g_free (self);
}
