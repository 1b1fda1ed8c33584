#include "ui/document/previewer.h"

#include "ui/document/discard.h"
#include "ui/document/shared-budget.h"
#include "ui/document/source-watch.h"

/* The first records are announced soon, and later ones no more often than they can be read. */
#define FIRST_TICK_MILLISECONDS 40
#define TICK_MILLISECONDS 200

struct _PlaitPreviewer
{
  GObject parent_instance;

  PlaitPreviewer *parent;
  PlaitSourceWatch *watch;
  PlaitPipeline *pipeline;
  char *up_to;
  PlaitPreview *preview;
  gboolean paused;

  /* These are set only while the preview is being computed. */
  GCancellable *cancellable;
  guint tick;
  guint tick_milliseconds;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (PlaitPreviewer, plait_previewer, G_TYPE_OBJECT)

static void
stop_work (PlaitPreviewer *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->tick, g_source_remove);
}

static void
on_tick (gpointer user_data)
{
  PlaitPreviewer *self = user_data;

  self->tick_milliseconds = MIN (self->tick_milliseconds * 3 / 2, TICK_MILLISECONDS);
  self->tick = g_timeout_add_once (self->tick_milliseconds, on_tick, self);
  g_signal_emit (self, changed_signal, 0);
}

static void
compute_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  g_autoptr (PlaitPreview) preview = task_data;

  plait_preview_compute (preview, cancellable);
  g_task_return_boolean (task, TRUE);
}

static void
on_computed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PlaitPreviewer *self = user_data;

  /* Work that was given up may have outlived the previewer. */
  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;

  stop_work (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
start_work (PlaitPreviewer *self)
{
  g_autoptr (GTask) task = NULL;

  self->cancellable = g_cancellable_new ();
  self->tick_milliseconds = FIRST_TICK_MILLISECONDS;
  self->tick = g_timeout_add_once (self->tick_milliseconds, on_tick, self);

  task = g_task_new (NULL, self->cancellable, on_computed, self);
  g_task_set_task_data (task, plait_preview_ref (self->preview), NULL);
  g_task_run_in_thread (task, compute_in_thread);
}

static void
refresh (gpointer user_data)
{
  PlaitPreviewer *self = user_data;
  PlaitPreview *replaced = g_steal_pointer (&self->preview);
  PlaitPreview *earlier = replaced;

  if (earlier == NULL && self->parent != NULL)
    earlier = self->parent->preview;

  stop_work (self);
  self->preview = plait_preview_new (self->pipeline, self->up_to, earlier,
                                     plait_shared_budget_get ());
  plait_discard_pointer (&replaced, plait_preview_unref);
  if (!self->paused)
    start_work (self);

  g_signal_emit (self, changed_signal, 0);
}

void
plait_previewer_request (PlaitPreviewer *self, PlaitPipeline *pipeline, const char *up_to)
{
  g_autoptr (PlaitPipeline) before = self->pipeline;
  g_autofree char *up_to_before = self->up_to;

  self->pipeline = plait_pipeline_ref (pipeline);
  self->up_to = g_strdup (up_to);

  plait_source_watch_follow (self->watch, pipeline);
  refresh (self);
}

PlaitPreview *
plait_previewer_get_preview (PlaitPreviewer *self)
{
  return self->preview;
}

gboolean
plait_previewer_is_busy (PlaitPreviewer *self)
{
  return self->cancellable != NULL;
}

gboolean
plait_previewer_get_paused (PlaitPreviewer *self)
{
  return self->paused;
}

void
plait_previewer_set_paused (PlaitPreviewer *self, gboolean paused)
{
  if (self->paused == !!paused)
    return;

  self->paused = !!paused;
  if (self->pipeline != NULL)
    refresh (self);
}

static void
plait_previewer_finalize (GObject *object)
{
  PlaitPreviewer *self = PLAIT_PREVIEWER (object);

  stop_work (self);
  g_clear_pointer (&self->watch, plait_source_watch_free);
  plait_discard_pointer (&self->preview, plait_preview_unref);
  g_clear_pointer (&self->pipeline, plait_pipeline_unref);
  g_clear_pointer (&self->up_to, g_free);
  g_clear_object (&self->parent);

  G_OBJECT_CLASS (plait_previewer_parent_class)->finalize (object);
}

static void
plait_previewer_class_init (PlaitPreviewerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plait_previewer_finalize;

  changed_signal = g_signal_new ("changed", PLAIT_TYPE_PREVIEWER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
plait_previewer_init (PlaitPreviewer *self)
{
  self->watch = plait_source_watch_new (refresh, self);
}

PlaitPreviewer *
plait_previewer_new (PlaitPreviewer *parent)
{
  PlaitPreviewer *self = g_object_new (PLAIT_TYPE_PREVIEWER, NULL);

  g_set_object (&self->parent, parent);

  return self;
}
