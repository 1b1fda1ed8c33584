#include "ui/document/previewer.h"

#include "ui/document/background-task.h"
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

enum
{
  PROP_PREVIEW = 1,
  PROP_BUSY,
  PROP_PAUSED,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];
static guint changed_signal;

G_DEFINE_FINAL_TYPE (PlaitPreviewer, plait_previewer, G_TYPE_OBJECT)

static void
stop_work (PlaitPreviewer *self)
{
  plait_background_task_stop (&self->cancellable);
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

static gpointer
compute (gpointer preview, GCancellable *cancellable, GError **error)
{
  plait_preview_compute (preview, cancellable);
  return NULL;
}

static void
on_computed (gpointer owner, gpointer result, const GError *error)
{
  stop_work (owner);
  g_object_notify_by_pspec (owner, properties[PROP_BUSY]);
  g_signal_emit (owner, changed_signal, 0);
}

static void
refresh (gpointer user_data)
{
  static const PlaitBackgroundTaskType task = { compute, on_computed,
                                                (GDestroyNotify) plait_preview_unref, NULL };
  PlaitPreviewer *self = user_data;
  PlaitPreview *replaced = g_steal_pointer (&self->preview);
  PlaitPreview *earlier = replaced;
  gboolean was_busy = plait_previewer_is_busy (self);

  if (earlier == NULL && self->parent != NULL)
    earlier = self->parent->preview;

  stop_work (self);
  self->preview = plait_preview_new (self->pipeline, self->up_to, earlier,
                                     plait_shared_budget_get ());
  plait_discard_pointer (&replaced, plait_preview_unref);
  if (!self->paused)
    {
      self->tick_milliseconds = FIRST_TICK_MILLISECONDS;
      self->tick = g_timeout_add_once (self->tick_milliseconds, on_tick, self);
      plait_background_task_start (&self->cancellable, &task, plait_preview_ref (self->preview),
                                   self);
    }

  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PREVIEW]);
  if (plait_previewer_is_busy (self) != was_busy)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
  g_signal_emit (self, changed_signal, 0);
}

void
plait_previewer_request (PlaitPreviewer *self, PlaitPipeline *pipeline, const char *up_to)
{
  g_return_if_fail (PLAIT_IS_PREVIEWER (self));
  g_return_if_fail (pipeline != NULL);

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
  g_return_if_fail (PLAIT_IS_PREVIEWER (self));

  if (self->paused == !!paused)
    return;

  self->paused = !!paused;
  if (self->pipeline != NULL)
    refresh (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PAUSED]);
}

static void
plait_previewer_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  PlaitPreviewer *self = PLAIT_PREVIEWER (object);

  if (id == PROP_PREVIEW)
    g_value_set_pointer (value, self->preview);
  else
    g_value_set_boolean (value, id == PROP_BUSY ? plait_previewer_is_busy (self) : self->paused);
}

/* Only "paused" is writable. */
static void
plait_previewer_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  plait_previewer_set_paused (PLAIT_PREVIEWER (object), g_value_get_boolean (value));
}

static void
plait_previewer_finalize (GObject *object)
{
  PlaitPreviewer *self = PLAIT_PREVIEWER (object);

  stop_work (self);
  plait_source_watch_free (self->watch);
  plait_discard_pointer (&self->preview, plait_preview_unref);
  g_clear_pointer (&self->pipeline, plait_pipeline_unref);
  g_free (self->up_to);
  g_clear_object (&self->parent);

  G_OBJECT_CLASS (plait_previewer_parent_class)->finalize (object);
}

static void
plait_previewer_class_init (PlaitPreviewerClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = plait_previewer_get_property;
  object_class->set_property = plait_previewer_set_property;
  object_class->finalize = plait_previewer_finalize;

  properties[PROP_PREVIEW] = g_param_spec_pointer ("preview", NULL, NULL, flags);
  properties[PROP_BUSY] = g_param_spec_boolean ("busy", NULL, NULL, FALSE, flags);
  properties[PROP_PAUSED] = g_param_spec_boolean ("paused", NULL, NULL, FALSE,
                                                  flags | G_PARAM_WRITABLE);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  changed_signal = g_signal_new ("results-changed", PLAIT_TYPE_PREVIEWER, G_SIGNAL_RUN_LAST, 0,
                                 NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
plait_previewer_init (PlaitPreviewer *self)
{
  self->watch = plait_source_watch_new (PLAIT_RESOURCE_READ, refresh, self);
}

PlaitPreviewer *
plait_previewer_new (PlaitPreviewer *parent)
{
  PlaitPreviewer *self = g_object_new (PLAIT_TYPE_PREVIEWER, NULL);

  g_set_object (&self->parent, parent);

  return self;
}
