#include "ui/join/adviser.h"

#include "engine/explain/explain.h"
#include "ui/document/background-task.h"
#include "ui/document/discard.h"

typedef struct
{
  PlaitPreview *preview;
  char *id;
} Question;

static gpointer
explain (gpointer input, GCancellable *cancellable, GError **error)
{
  const Question *question = input;

  return plait_explain_preview (question->preview, question->id, cancellable, error);
}

/* An error is not shown here: it stops the join too, and the join's preview shows it. */
static void
on_explained (gpointer owner, gpointer explanation, const GError *error)
{
  PlaitAdviser *self = owner;

  g_clear_pointer (&self->explanation, plait_explanation_unref);
  g_clear_pointer (&self->explained, plait_node_unref);
  self->explanation = explanation;
  self->explained = plait_node_ref (((PlaitPortRecords *) self->ports->pdata[0])->node);
  g_signal_emit_by_name (self->panels, "changed");
}

static void
question_free (gpointer input)
{
  Question *question = input;

  plait_preview_unref (question->preview);
  g_free (question->id);
  g_free (question);
}

static void
forget_question (PlaitAdviser *self)
{
  plait_background_task_stop (&self->working);
  plait_discard_pointer (&self->ports, g_ptr_array_unref);
}

static gboolean
has_asked (PlaitAdviser *self, const GPtrArray *ports)
{
  if (self->ports == NULL)
    return FALSE;

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    if (!plait_port_records_shares_spools (ports->pdata[side], self->ports->pdata[side]))
      return FALSE;

  return plait_span_equal (((PlaitPortRecords *) ports->pdata[0])->node->config.json,
                           ((PlaitPortRecords *) self->ports->pdata[0])->node->config.json);
}

static void
ask (PlaitAdviser *self, PlaitPreview *preview, GPtrArray *ports)
{
  static const PlaitBackgroundTaskType explaining = { explain, on_explained, question_free,
                                                      (GDestroyNotify) plait_explanation_unref };
  Question *question = g_new (Question, 1);

  *question = (Question){ plait_preview_ref (preview),
                          g_strdup (plait_panels_get_id (self->panels)) };
  forget_question (self);
  self->ports = g_ptr_array_ref (ports);
  plait_background_task_start (&self->working, &explaining, question, self);
}

void
plait_adviser_clear (PlaitAdviser *self)
{
  forget_question (self);
  g_clear_pointer (&self->explanation, plait_explanation_unref);
  g_clear_pointer (&self->explained, plait_node_unref);
}

void
plait_adviser_follow_preview (PlaitAdviser *self)
{
  PlaitPreviewer *previewer = plait_panels_get_previewer (self->panels);
  PlaitPreview *preview = plait_previewer_get_preview (previewer);
  g_autoptr (GPtrArray) ports = plait_port_records_list (preview,
                                                         plait_panels_get_id (self->panels));
  PlaitPortRecords *const *inputs = (PlaitPortRecords *const *) ports->pdata;
  gboolean is_paused = plait_previewer_get_paused (previewer);
  gboolean is_sound_join = ports->len > 0 && !inputs[PLAIT_A]->node->bypass &&
                           plait_node_is_join (inputs[PLAIT_A]->node) &&
                           plait_port_records_is_sound (inputs[PLAIT_A]) &&
                           plait_port_records_is_sound (inputs[PLAIT_B]);

  self->awaits_inputs = is_sound_join && !is_paused &&
                        (inputs[PLAIT_A]->state != PLAIT_RESULT_READY ||
                         inputs[PLAIT_B]->state != PLAIT_RESULT_READY);
  if (self->awaits_inputs)
    forget_question (self);
  else if (!is_sound_join || (is_paused && !has_asked (self, ports)))
    plait_adviser_clear (self);
  else if (!has_asked (self, ports))
    ask (self, preview, ports);
}

PlaitExplanation *
plait_adviser_get_forecast (const PlaitAdviser *self)
{
  return self->explanation != NULL && self->explanation->has_forecast ? self->explanation : NULL;
}

gboolean
plait_adviser_is_behind (const PlaitAdviser *self)
{
  return self->working != NULL || self->awaits_inputs;
}
