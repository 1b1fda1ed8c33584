#include "ui/preview/adviser.h"

#include "engine/explain/explain.h"
#include "engine/inspect/port-records.h"
#include "ui/document/background-task.h"
#include "ui/document/discard.h"

struct _PlaitAdviser
{
  GObject parent_instance;

  PlaitPreviewer *previewer;
  char *id;

  GPtrArray *ports; /* Of the node as it was last asked about, or NULL. */
  GCancellable *working;
  gboolean awaits_inputs;
  PlaitExplanation *explanation;
};

typedef struct
{
  PlaitPreview *preview;
  char *id;
} Question;

static guint changed_signal;

G_DEFINE_FINAL_TYPE (PlaitAdviser, plait_adviser, G_TYPE_OBJECT)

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
  g_signal_emit (self, changed_signal, 0);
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

  *question = (Question){ plait_preview_ref (preview), g_strdup (self->id) };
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

static void
follow_preview (PlaitAdviser *self)
{
  PlaitPreview *preview = plait_previewer_get_preview (self->previewer);
  g_autoptr (GPtrArray) ports = plait_port_records_list (preview, self->id);
  gboolean is_paused = plait_previewer_get_paused (self->previewer);

  self->awaits_inputs = is_sound_join (ports) && !has_all_records (ports) && !is_paused;
  if (self->awaits_inputs)
    forget_question (self);
  else if (!is_sound_join (ports) || (is_paused && !has_asked (self, ports)))
    {
      forget_question (self);
      g_clear_pointer (&self->explanation, plait_explanation_unref);
    }
  else if (!has_asked (self, ports))
    ask (self, preview, ports);

  g_signal_emit (self, changed_signal, 0);
}

PlaitAdviser *
plait_adviser_new (PlaitPreviewer *previewer, const char *id)
{
  PlaitAdviser *self = g_object_new (PLAIT_TYPE_ADVISER, NULL);

  self->previewer = g_object_ref (previewer);
  self->id = g_strdup (id);
  g_signal_connect_object (previewer, "results-changed", G_CALLBACK (follow_preview), self,
                           G_CONNECT_SWAPPED);
  follow_preview (self);
  return self;
}

PlaitPreviewer *
plait_adviser_get_previewer (PlaitAdviser *self)
{
  return self->previewer;
}

const char *
plait_adviser_get_id (PlaitAdviser *self)
{
  return self->id;
}

PlaitExplanation *
plait_adviser_get_explanation (PlaitAdviser *self)
{
  return self->explanation;
}

gboolean
plait_adviser_is_behind (PlaitAdviser *self)
{
  return self->working != NULL || self->awaits_inputs;
}

static void
plait_adviser_finalize (GObject *object)
{
  PlaitAdviser *self = PLAIT_ADVISER (object);

  forget_question (self);
  g_clear_pointer (&self->explanation, plait_explanation_unref);
  g_clear_object (&self->previewer);
  g_free (self->id);

  G_OBJECT_CLASS (plait_adviser_parent_class)->finalize (object);
}

static void
plait_adviser_class_init (PlaitAdviserClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plait_adviser_finalize;

  changed_signal = g_signal_new ("changed", PLAIT_TYPE_ADVISER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
plait_adviser_init (PlaitAdviser *self)
{
}
