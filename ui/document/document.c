#include "engine/nodes/registry.h"
#include "ui/document/document-file.h"
#include "ui/document/document-private.h"
#include "ui/graph/arrange.h"

G_DEFINE_FINAL_TYPE (PlaitDocument, plait_document, G_TYPE_OBJECT)

PlaitDocument *
plait_document_new_for_pipeline (PlaitPipeline *pipeline)
{
  PlaitDocument *self = g_object_new (PLAIT_TYPE_DOCUMENT, NULL);
  g_autoptr (PlaitPipeline) arranged = plait_arrange_unplaced (pipeline);

  self->history = plait_history_new (arranged);
  plait_previewer_request (self->previewer, arranged, NULL);

  return self;
}

PlaitDocument *
plait_document_new (void)
{
  g_autofree char *folder = g_get_current_dir ();
  g_autoptr (PlaitPipeline) empty = plait_pipeline_new (plait_node_types (), folder);

  return plait_document_new_for_pipeline (empty);
}

PlaitPipeline *
plait_document_get_pipeline (PlaitDocument *self)
{
  return plait_history_get_present (self->history);
}

PlaitPreviewer *
plait_document_get_previewer (PlaitDocument *self)
{
  return self->previewer;
}

void
plait_document_announce (PlaitDocument *self, PlaitPipeline *before)
{
  PlaitPipeline *present = plait_document_get_pipeline (self);

  plait_document_prune_selection (self);
  if (!plait_pipeline_does_same_work (before, present))
    {
      self->report_is_current = FALSE;
      plait_previewer_request (self->previewer, present, NULL);
    }

  plait_document_update_backup (self);
  g_signal_emit_by_name (self, "changed");
  g_signal_emit_by_name (self, "file-changed");
}

void
plait_document_edit (PlaitDocument *self, PlaitPipeline *pipeline)
{
  PlaitPipeline *before = plait_document_get_pipeline (self);
  g_autoptr (PlaitPipeline) arranged = plait_arrange_unplaced (pipeline);

  if (plait_pipeline_does_same_work (before, arranged) &&
      plait_span_equal (plait_pipeline_get_member (before, "layout"),
                        plait_pipeline_get_member (arranged, "layout")))
    return;

  plait_history_push (self->history, arranged);
  plait_document_announce (self, before);
}

static void
step (PlaitDocument *self, int steps)
{
  PlaitPipeline *before = plait_document_get_pipeline (self);

  plait_history_step (self->history, steps);
  plait_document_announce (self, before);
}

gboolean
plait_document_can_undo (PlaitDocument *self)
{
  return plait_history_can_step (self->history, -1);
}

gboolean
plait_document_can_redo (PlaitDocument *self)
{
  return plait_history_can_step (self->history, 1);
}

void
plait_document_undo (PlaitDocument *self)
{
  step (self, -1);
}

void
plait_document_redo (PlaitDocument *self)
{
  step (self, 1);
}

void
plait_document_vouch (PlaitDocument *self, PlaitPipeline *before, PlaitPipeline *after)
{
  plait_consent_vouch (self->consent, before, after);
}

static void
plait_document_dispose (GObject *object)
{
  PlaitDocument *self = PLAIT_DOCUMENT (object);

  plait_document_drop_backup (self);
  g_clear_object (&self->monitor);
  g_clear_object (&self->previewer);

  G_OBJECT_CLASS (plait_document_parent_class)->dispose (object);
}

static void
plait_document_finalize (GObject *object)
{
  PlaitDocument *self = PLAIT_DOCUMENT (object);

  plait_document_clear_selection (self);
  g_hash_table_unref (self->selected_keys);
  plait_history_free (self->history);
  plait_consent_free (self->consent);
  g_free (self->path);
  g_free (self->stamp);
  g_ptr_array_unref (self->log);
  g_clear_pointer (&self->trace, plait_trace_free);
  g_clear_pointer (&self->report, plait_report_free);

  G_OBJECT_CLASS (plait_document_parent_class)->finalize (object);
}

static void
plait_document_class_init (PlaitDocumentClass *klass)
{
  static const char *const signals[] = {
    "changed", "selection-changed", "reveal", "file-changed", "run-changed", "trace-changed",
  };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->dispose = plait_document_dispose;
  object_class->finalize = plait_document_finalize;

  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_new (signals[i], PLAIT_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, 0);
}

static void
plait_document_init (PlaitDocument *self)
{
  self->previewer = plait_previewer_new (NULL);
  self->consent = plait_consent_new ();
  self->selected_keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->log = g_ptr_array_new_with_free_func (g_free);
}
