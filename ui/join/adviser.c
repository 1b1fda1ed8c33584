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

/* A fault that stops an explanation stops the join too, whose own preview tells of it. */
static void
on_explained (gpointer owner, gpointer explanation, const GError *error)
{
  PlaitAdviser *self = owner;

  g_clear_pointer (&self->explanation, plait_explanation_unref);
  self->explanation = explanation;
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

static gboolean
is_sound_join (const GPtrArray *ports)
{
  const PlaitNode *node = ports->len > 0 ? ((PlaitPortRecords *) ports->pdata[0])->node : NULL;

  return node != NULL && !node->bypass && plait_node_is_join (node) &&
         plait_port_records_is_sound (ports->pdata[PLAIT_A]) &&
         plait_port_records_is_sound (ports->pdata[PLAIT_B]);
}

static gboolean
has_all_records (const GPtrArray *ports)
{
  return ((PlaitPortRecords *) ports->pdata[PLAIT_A])->state == PLAIT_RESULT_READY &&
         ((PlaitPortRecords *) ports->pdata[PLAIT_B])->state == PLAIT_RESULT_READY;
}

void
plait_adviser_clear (PlaitAdviser *self)
{
  forget_question (self);
  g_clear_pointer (&self->explanation, plait_explanation_unref);
}

void
plait_adviser_follow_preview (PlaitAdviser *self)
{
  PlaitPreviewer *previewer = plait_panels_get_previewer (self->panels);
  PlaitPreview *preview = plait_previewer_get_preview (previewer);
  g_autoptr (GPtrArray) ports = plait_port_records_list (preview,
                                                         plait_panels_get_id (self->panels));
  gboolean is_paused = plait_previewer_get_paused (previewer);

  self->awaits_inputs = is_sound_join (ports) && !has_all_records (ports) && !is_paused;
  if (self->awaits_inputs)
    forget_question (self);
  else if (!is_sound_join (ports) || (is_paused && !has_asked (self, ports)))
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
