#include "engine/nodes/registry.h"
#include "engine/pipeline/link.h"
#include "engine/pipeline/save.h"
#include "ui/document/discard.h"
#include "ui/document/document-file.h"
#include "ui/document/document-private.h"
#include "ui/document/document-run.h"
#include "ui/graph/arrange.h"
#include "ui/graph/names.h"
#include "ui/graph/sticky.h"

enum
{
  PROP_PIPELINE = 1,
  PROP_SELECTION, /* The set of selected keys. */
  PROP_TRACE,
  PROP_TITLE,
  PROP_FOLDER, /* Where its relative paths start; NULL while it is blank. */
  PROP_EMPTY,  /* It has no nodes and no notes. */
  PROP_MODIFIED,
  PROP_CHANGED_ON_DISK,
  PROP_CAN_UNDO,
  PROP_CAN_REDO,
  PROP_RUNNING,
  PROP_PROGRESS, /* Of the run, as a line of text; or NULL. */
  PROP_LOG_LENGTH,
  PROP_QUESTION, /* The proposal that asks something, or NULL. */
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE (PlaitDocument, plait_document, G_TYPE_OBJECT)

PlaitDocument *
plait_document_new_for_pipeline (PlaitPipeline *pipeline)
{
  PlaitDocument *self = g_object_new (PLAIT_TYPE_DOCUMENT, NULL);
  g_autoptr (PlaitPipeline) linked = plait_pipeline_link (pipeline);
  g_autoptr (PlaitPipeline) arranged = plait_arrange_unplaced (linked);

  self->history = plait_history_new (arranged);
  plait_source_watch_follow (self->watch, arranged);
  plait_previewer_request (self->previewer, arranged, NULL);
  plait_proposer_follow (self->proposer, arranged);
  plait_document_notify_changes (self);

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

const PlaitTrace *
plait_document_get_trace (PlaitDocument *self)
{
  return self->trace;
}

void
plait_document_take_trace (PlaitDocument *self, PlaitTrace *trace)
{
  g_return_if_fail (PLAIT_IS_DOCUMENT (self));

  if (trace == self->trace)
    return;

  plait_discard_pointer (&self->trace, plait_trace_free);
  self->trace = trace;
  plait_document_notify_changes (self);
}

void
plait_document_notify_changes (PlaitDocument *self)
{
  for (guint id = PROP_PIPELINE; id < N_PROPS; id++)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      g_object_get_property (G_OBJECT (self), properties[id]->name, &value);
      if (g_param_values_cmp (properties[id], &value, &self->notified[id]) != 0)
        {
          g_value_copy (&value, &self->notified[id]);
          g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
        }
    }
}

void
plait_document_follow_pipeline (PlaitDocument *self, PlaitPipeline *before)
{
  /* It may be @before, which must outlast its place in the history. */
  g_autoptr (PlaitPipeline) unlinked = plait_pipeline_ref (plait_document_get_pipeline (self));
  g_autoptr (PlaitPipeline) present = plait_pipeline_link (unlinked);

  plait_history_renew (self->history, present);
  if (!plait_pipeline_does_same_work (before, present))
    {
      plait_source_watch_follow (self->watch, present);
      self->report_is_current = FALSE;
      self->is_edited_since_run = TRUE;
      plait_previewer_request (self->previewer, present, NULL);
    }

  plait_proposer_follow (self->proposer, present);
  plait_document_prune_selection (self);
  plait_document_update_file_state (self);
}

void
plait_document_relink (PlaitDocument *self)
{
  g_return_if_fail (PLAIT_IS_DOCUMENT (self));

  plait_document_follow_pipeline (self, plait_document_get_pipeline (self));
}

static void
on_inner_file_changed (gpointer self)
{
  plait_document_relink (self);
}

/* Its text without the nodes that @other has in the same places, which may hold much data. */
static char *
write_unshared (PlaitPipeline *pipeline, PlaitPipeline *other)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    if (i >= plait_pipeline_get_n_nodes (other) ||
        plait_pipeline_get_node (pipeline, i) != plait_pipeline_get_node (other, i))
      g_ptr_array_add (nodes, plait_pipeline_get_node (pipeline, i));

  g_autoptr (PlaitPipeline) unshared = plait_pipeline_with_nodes (pipeline, nodes);

  return plait_pipeline_to_text (unshared, PLAIT_SAVE_WITHOUT_LAYOUT);
}

/* The texts are compared last, so that moving a card does not have to write them. */
static gboolean
is_same (PlaitPipeline *a, PlaitPipeline *b)
{
  g_autofree char *text_a = NULL;
  g_autofree char *text_b = NULL;

  if (!g_str_equal (plait_pipeline_get_folder (a), plait_pipeline_get_folder (b)) ||
      !plait_span_equal (plait_pipeline_get_member (a, "layout"),
                         plait_pipeline_get_member (b, "layout")))
    return FALSE;

  text_a = write_unshared (a, b);
  text_b = write_unshared (b, a);

  return g_str_equal (text_a, text_b);
}

gboolean
plait_document_differs_from (PlaitDocument *self, PlaitPipeline *pipeline)
{
  return !is_same (plait_document_get_pipeline (self), pipeline);
}

void
plait_document_push (PlaitDocument *self, PlaitPipeline *pipeline)
{
  PlaitPipeline *before = plait_document_get_pipeline (self);
  g_autoptr (PlaitPipeline) arranged = plait_arrange_unplaced (pipeline);

  if (is_same (before, arranged))
    return;

  plait_history_push (self->history, arranged);
  plait_document_follow_pipeline (self, before);
}

void
plait_document_edit (PlaitDocument *self, PlaitPipeline *pipeline)
{
  g_return_if_fail (PLAIT_IS_DOCUMENT (self));
  g_return_if_fail (pipeline != NULL);

  const PlaitPipeline *before = plait_document_get_pipeline (self);
  g_autoptr (PlaitPipeline) named = plait_names_follow_files (before, pipeline);

  plait_key_proposer_note_edit (self->key_proposer, before, named);
  plait_document_push (self, named);
}

void
plait_document_edit_trusted (PlaitDocument *self, PlaitPipeline *pipeline)
{
  g_return_if_fail (PLAIT_IS_DOCUMENT (self));

  plait_consent_vouch (self->consent, plait_document_get_pipeline (self), pipeline);
  plait_document_edit (self, pipeline);
}

void
plait_document_apply (PlaitDocument *self, PlaitChange *change)
{
  g_autoptr (PlaitPipeline) pipeline = plait_change_finish (change);

  plait_document_edit (self, pipeline);
}

/* The nearest node that @after still has, going up the first wires from the node @id of @before.
 * NULL if there is none. */
static const char *
find_survivor (const PlaitPipeline *before, const PlaitPipeline *after, const char *id)
{
  /* Counted, since a file may have a cycle. */
  for (guint i = 0; id != NULL && i < plait_pipeline_get_n_nodes (before); i++)
    {
      const PlaitNode *node = plait_pipeline_find_node (before, id);

      if (plait_pipeline_find_node (after, id) != NULL)
        return id;
      id = node != NULL && node->wires->len > 0 ? ((PlaitWire *) node->wires->pdata[0])->from_node
                                                : NULL;
    }

  return NULL;
}

/* If the shown node goes, the one that fed it is shown, so that the table stays. */
static void
step (PlaitDocument *self, int steps)
{
  PlaitPipeline *before = plait_document_get_pipeline (self);
  g_autofree char *shown = g_strdup (plait_document_get_shown_node (self));
  const char *survivor;

  plait_history_step (self->history, steps);
  plait_document_follow_pipeline (self, before);

  survivor = find_survivor (before, plait_document_get_pipeline (self), shown);
  if (survivor != NULL && survivor != shown)
    plait_document_reveal_node (self, survivor);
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
  g_return_if_fail (plait_document_can_undo (self));

  step (self, -1);
}

void
plait_document_redo (PlaitDocument *self)
{
  g_return_if_fail (plait_document_can_redo (self));

  step (self, 1);
}

static void
plait_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  PlaitDocument *self = PLAIT_DOCUMENT (object);
  PlaitPipeline *pipeline = plait_document_get_pipeline (self);
  PlaitProgress progress;

  switch (id)
    {
    case PROP_PIPELINE:
      g_value_set_pointer (value, pipeline);
      break;
    case PROP_SELECTION:
      g_value_set_pointer (value, self->selected_keys);
      break;
    case PROP_TRACE:
      g_value_set_pointer (value, self->trace);
      break;
    case PROP_TITLE:
      g_value_take_string (value, plait_document_dup_title (self));
      break;
    case PROP_FOLDER:
      g_value_set_string (
          value, plait_document_is_blank (self) ? NULL : plait_pipeline_get_folder (pipeline));
      break;
    case PROP_EMPTY:
      g_value_set_boolean (value, plait_pipeline_get_n_nodes (pipeline) == 0 &&
                                      plait_span_is_absent (plait_stickies_get (pipeline)));
      break;
    case PROP_MODIFIED:
      g_value_set_boolean (value, plait_document_is_modified (self));
      break;
    case PROP_CHANGED_ON_DISK:
      g_value_set_boolean (value, self->was_changed_on_disk);
      break;
    case PROP_CAN_UNDO:
      g_value_set_boolean (value, plait_document_can_undo (self));
      break;
    case PROP_CAN_REDO:
      g_value_set_boolean (value, plait_document_can_redo (self));
      break;
    case PROP_RUNNING:
      g_value_set_boolean (value, plait_document_is_running (self));
      break;
    case PROP_PROGRESS:
      progress = plait_document_get_progress (self);
      g_value_take_string (value, plait_progress_describe (&progress, PLAIT_PROGRESS_FULL));
      break;
    case PROP_LOG_LENGTH:
      g_value_set_uint (value, self->log->len);
      break;
    case PROP_QUESTION:
      g_value_set_pointer (value, plait_proposer_find_question (self->proposer));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
plait_document_finalize (GObject *object)
{
  PlaitDocument *self = PLAIT_DOCUMENT (object);

  for (guint id = PROP_PIPELINE; id < N_PROPS; id++)
    g_value_unset (&self->notified[id]);
  g_free (self->notified);

  plait_document_drop_backup (self);
  g_clear_object (&self->monitor);
  plait_source_watch_free (self->watch);
  plait_proposer_free (self->proposer);
  plait_key_proposer_free (self->key_proposer);
  g_object_unref (self->previewer);
  plait_document_clear_selection (self);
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
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = plait_document_get_property;
  object_class->finalize = plait_document_finalize;

  properties[PROP_PIPELINE] = g_param_spec_pointer ("pipeline", NULL, NULL, flags);
  properties[PROP_SELECTION] = g_param_spec_pointer ("selection", NULL, NULL, flags);
  properties[PROP_TRACE] = g_param_spec_pointer ("trace", NULL, NULL, flags);
  properties[PROP_TITLE] = g_param_spec_string ("title", NULL, NULL, NULL, flags);
  properties[PROP_FOLDER] = g_param_spec_string ("folder", NULL, NULL, NULL, flags);
  properties[PROP_EMPTY] = g_param_spec_boolean ("empty", NULL, NULL, FALSE, flags);
  properties[PROP_MODIFIED] = g_param_spec_boolean ("modified", NULL, NULL, FALSE, flags);
  properties[PROP_CHANGED_ON_DISK] = g_param_spec_boolean ("changed-on-disk", NULL, NULL, FALSE,
                                                           flags);
  properties[PROP_CAN_UNDO] = g_param_spec_boolean ("can-undo", NULL, NULL, FALSE, flags);
  properties[PROP_CAN_REDO] = g_param_spec_boolean ("can-redo", NULL, NULL, FALSE, flags);
  properties[PROP_RUNNING] = g_param_spec_boolean ("running", NULL, NULL, FALSE, flags);
  properties[PROP_PROGRESS] = g_param_spec_string ("progress", NULL, NULL, NULL, flags);
  properties[PROP_LOG_LENGTH] = g_param_spec_uint ("log-length", NULL, NULL, 0, G_MAXUINT, 0,
                                                   flags);
  properties[PROP_QUESTION] = g_param_spec_pointer ("question", NULL, NULL, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  g_signal_new ("reveal", PLAIT_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("run-polled", PLAIT_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("is-held", PLAIT_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0,
                g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 0);
  g_signal_new ("proposed", PLAIT_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void
plait_document_init (PlaitDocument *self)
{
  self->previewer = plait_previewer_new (NULL);
  self->proposer = plait_proposer_new (plait_document_take_proposals, self);
  self->key_proposer = plait_key_proposer_new (self);
  self->consent = plait_consent_new ();
  self->watch = plait_source_watch_new (PLAIT_RESOURCE_PIPELINE, on_inner_file_changed, self);
  self->selected_keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->log = g_ptr_array_new_with_free_func (g_free);

  self->notified = g_new0 (GValue, N_PROPS);
  for (guint id = PROP_PIPELINE; id < N_PROPS; id++)
    g_value_init (&self->notified[id], properties[id]->value_type);
}
