#include "engine/inspect/field-schema.h"
#include "engine/inspect/port-settings.h"
#include "engine/inspect/schemas.h"
#include "engine/pipeline/graph.h"
#include "engine/pipeline/input-names.h"
#include "engine/pipeline/link.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/rewire.h"
#include "ui/dialogs/carry-over.h"
#include "ui/dialogs/node-draft-private.h"
#include "ui/document/document-proposals.h"

/* The preview waits for a pause in the typing. */
#define PREVIEW_DELAY_MS 150

G_DEFINE_FINAL_TYPE (PlaitNodeDraft, plait_node_draft, G_TYPE_OBJECT)

static guint changed_signal;

void
plait_node_draft_emit_changed (gpointer self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
request_preview (gpointer data)
{
  PlaitNodeDraft *self = data;

  self->preview_source = 0;
  plait_previewer_request (self->previewer, self->pipeline, self->node->id);
}

static void
keep_own_problems (PlaitNodeDraft *self)
{
  for (guint i = self->problems->len; i > 0; i--)
    {
      const PlaitProblem *problem = g_ptr_array_index (self->problems, i - 1);

      if (g_strcmp0 (problem->node, self->node->id) != 0)
        g_ptr_array_remove_index (self->problems, i - 1);
    }
}

/* A sub-pipeline's ports follow from the file that it now names. */
static PlaitNode *
link_node (const PlaitPipeline *around, PlaitNode *node)
{
  g_autoptr (PlaitPipeline) edited = plait_pipeline_with_node (around, node);
  g_autoptr (PlaitPipeline) linked = plait_pipeline_link (edited);

  return plait_node_ref (plait_pipeline_find_node (linked, node->id));
}

/* Lays the changes over the document's present pipeline. */
static void
compose (PlaitNodeDraft *self)
{
  PlaitJsonIter schemas = plait_json_iter (plait_span_of_string (self->new_schemas));
  PlaitPipeline *applied = plait_document_get_pipeline (self->document);
  g_autoptr (PlaitPipeline) around =
      plait_json_has_members (plait_span_of_string (self->other_changes))
          ? plait_pipeline_with_settings (applied, self->other_changes->str)
          : plait_pipeline_ref (applied);

  g_autoptr (PlaitNode) node = link_node (around, self->node);

  g_ptr_array_set_size (self->cuts, 0);
  g_clear_pointer (&self->pipeline, plait_pipeline_unref);
  self->pipeline = plait_pipeline_with_rewired_node (around, node, self->cuts);

  while (plait_json_iter_next (&schemas))
    {
      g_autoptr (PlaitPipeline) earlier = self->pipeline;
      g_autofree char *name = plait_json_dup_text (schemas.name);

      self->pipeline = plait_pipeline_with_schema (earlier, name, schemas.value);
    }

  g_clear_pointer (&self->problems, g_ptr_array_unref);
  self->problems = plait_pipeline_check (self->pipeline);
  keep_own_problems (self);
  plait_proposer_follow (self->proposer, self->pipeline);
  plait_panels_set_node (self->panels, plait_pipeline_find_node (self->pipeline, self->node->id));
}

static void
update (PlaitNodeDraft *self)
{
  compose (self);
  g_clear_handle_id (&self->preview_source, g_source_remove);
  self->preview_source = g_timeout_add_once (PREVIEW_DELAY_MS, request_preview, self);
  plait_node_draft_emit_changed (self);
}

void
plait_node_draft_take_node (PlaitNodeDraft *self, PlaitNode *node)
{
  plait_node_unref (self->node);
  self->node = node;
  self->tried = NULL;
  self->awaits_proposal = FALSE;
  self->is_edited = TRUE;
  update (self);
}

/* The document may take a proposal for the node just after its dialog has opened. */
static void
follow_document (PlaitNodeDraft *self)
{
  PlaitNode *applied = plait_pipeline_find_node (plait_document_get_pipeline (self->document),
                                                 self->node->id);

  if (applied != NULL && self->node == self->base)
    {
      plait_node_replace (&self->base, plait_node_ref (applied));
      plait_node_replace (&self->node, plait_node_ref (applied));
    }
  update (self);
}

gboolean
plait_node_draft_has_edits (PlaitNodeDraft *self)
{
  return self->is_edited && plait_document_differs_from (self->document, self->pipeline);
}

PlaitPipeline *
plait_node_draft_get_pipeline (PlaitNodeDraft *self)
{
  return self->pipeline;
}

const PlaitNode *
plait_node_draft_get_node (PlaitNodeDraft *self)
{
  return plait_pipeline_find_node (self->pipeline, self->node->id);
}

static PlaitSpan
get_item (PlaitNodeDraft *self, PlaitScope scope)
{
  return plait_json_element (plait_node_draft_get (self, PLAIT_NODE_SCOPE, scope.list->name),
                             scope.index);
}

PlaitConfig
plait_node_draft_get_config (PlaitNodeDraft *self, PlaitScope scope)
{
  PlaitSpan item;

  if (scope.list == NULL)
    return self->node->config;

  item = get_item (self, scope);
  return (PlaitConfig){
    .settings = scope.list->items,
    .json = plait_json_kind (item) == PLAIT_KIND_OBJECT ? item : PLAIT_SPAN ("{}"),
  };
}

PlaitSpan
plait_node_draft_get (PlaitNodeDraft *self, PlaitScope scope, const char *name)
{
  const PlaitConfig *config = &self->node->config;

  if (scope.list == NULL && config->index != NULL)
    return plait_member_look_up (config->index, name);
  return plait_member_get (scope.list != NULL ? get_item (self, scope) : config->json, name);
}

static PlaitNode *
node_with_item_setting (PlaitNodeDraft *self, PlaitScope scope, const char *name, PlaitSpan json)
{
  g_autoptr (GString) item = plait_members_copy (get_item (self, scope));
  g_autoptr (GString) list = g_string_new (NULL);

  plait_member_set (item, name, json);
  plait_build_replaced (list, plait_node_draft_get (self, PLAIT_NODE_SCOPE, scope.list->name),
                        get_item (self, scope), plait_span_of_string (item));
  return plait_node_with_setting (self->node, scope.list->name, plait_span_of_string (list));
}

/* Whether setting @name adds a file. To give a working pipeline another file does not: its nodes
 * rely on the values as they are. */
static gboolean
adds_file (PlaitNodeDraft *self, const char *name)
{
  const PlaitSetting *setting = plait_config_find (&self->node->config, name);
  const PlaitPipeline *applied = plait_document_get_pipeline (self->document);
  const PlaitNode *before = plait_pipeline_find_node (applied, self->node->id);

  if (setting == NULL || setting->kind != PLAIT_SETTING_INPUT_FILE || before == NULL ||
      !plait_node_is_source (self->node))
    return FALSE;
  return !plait_config_is_set (&before->config, name) ||
         !plait_graph_feeds_any (applied, before->id);
}

static void
try_choice (PlaitNodeDraft *self, const PlaitSetting *setting, PlaitSpan choice)
{
  if (setting != self->tried)
    {
      g_clear_pointer (&self->untried, plait_node_unref);
      self->untried = plait_node_ref (self->node);
    }

  const PlaitSetting *compared = plait_node_find_compared (self->untried);
  const PlaitFields *fields =
      compared != NULL
          ? plait_node_draft_get_fields (self, plait_setting_get_port (compared, self->untried))
          : NULL;

  plait_node_draft_take_node (
      self, plait_node_with_choice_carried (self->untried, setting->name, choice, fields));
  self->tried = setting;
}

void
plait_node_draft_set (PlaitNodeDraft *self, PlaitScope scope, const char *name, PlaitSpan json)
{
  g_return_if_fail (PLAIT_IS_NODE_DRAFT (self));

  if (plait_span_equal (json, plait_node_draft_get (self, scope, name)))
    return;

  const PlaitSetting *setting = plait_config_find (&self->node->config, name);

  if (scope.list == NULL && setting != NULL && setting->kind == PLAIT_SETTING_CHOICE)
    {
      try_choice (self, setting, json);
      return;
    }

  plait_node_draft_take_node (self, scope.list != NULL
                                        ? node_with_item_setting (self, scope, name, json)
                                        : plait_node_with_setting (self->node, name, json));
  if (scope.list == NULL && adds_file (self, name))
    plait_proposer_open (self->proposer, (const char *[]){ self->node->id, NULL });
}

void
plait_node_draft_set_all (PlaitNodeDraft *self, const char *settings)
{
  g_return_if_fail (PLAIT_IS_NODE_DRAFT (self));

  plait_node_draft_take_node (self, plait_node_with_settings (self->node, settings));
}

void
plait_node_draft_set_label (PlaitNodeDraft *self, const char *label)
{
  g_return_if_fail (PLAIT_IS_NODE_DRAFT (self));

  plait_node_draft_take_node (self,
                              plait_node_with_label (self->node, label[0] != '\0' ? label : NULL));
}

void
plait_node_draft_add_schema (PlaitNodeDraft *self, const char *name, PlaitSpan schema)
{
  g_return_if_fail (PLAIT_IS_NODE_DRAFT (self));

  plait_member_set (self->new_schemas, name, schema);
  plait_node_draft_take_node (self, plait_node_ref (self->node));
}

PlaitPanels *
plait_node_draft_get_panels (PlaitNodeDraft *self)
{
  return self->panels;
}

static PlaitFields *
get_schema_fields (PlaitNodeDraft *self, const char *port)
{
  g_autofree char *name = plait_port_dup_schema_name (self->pipeline, self->node, port);
  PlaitFields *fields;
  PlaitSpan schema;

  if (name == NULL)
    return NULL;

  fields = g_hash_table_lookup (self->schema_fields, name);
  schema = plait_pipeline_find_schema (self->pipeline, name);
  if (fields == NULL && !plait_span_is_absent (schema))
    {
      fields = plait_fields_new ();
      plait_fields_add_schema (fields, schema);
      g_hash_table_insert (self->schema_fields, g_steal_pointer (&name), fields);
    }

  return fields;
}

PlaitFields *
plait_node_draft_get_fields (PlaitNodeDraft *self, const char *port)
{
  PlaitFields *fields;

  if (port == NULL)
    return NULL;

  fields = plait_field_finder_get (self->finder, port, NULL, 0);
  return fields != NULL && fields->n_fields > 0 ? fields : get_schema_fields (self, port);
}

PlaitFields *
plait_node_draft_get_fields_for (PlaitNodeDraft *self,
                                 PlaitScope scope,
                                 const PlaitSetting *setting)
{
  const char *port = plait_setting_get_port (setting, plait_node_draft_get_node (self));
  gboolean follows_steps = scope.list != NULL && (scope.list->flags & PLAIT_SETTING_IN_TURN) != 0 &&
                           scope.index > 0;
  PlaitFields *made = follows_steps
                          ? plait_field_finder_get (self->finder, port, scope.list, scope.index)
                          : NULL;

  return made != NULL && made->n_fields > 0 ? made : plait_node_draft_get_fields (self, port);
}

gboolean
plait_node_draft_is_finding_fields (PlaitNodeDraft *self)
{
  return plait_field_finder_is_busy (self->finder);
}

void
plait_node_draft_apply (PlaitNodeDraft *self)
{
  g_return_if_fail (PLAIT_IS_NODE_DRAFT (self));

  plait_node_draft_take_node (self, plait_node_with_input_names_kept (self->node, self->node));

  g_autoptr (PlaitPipeline) pipeline = plait_pipeline_ref (self->pipeline);

  plait_document_edit_trusted (self->document, pipeline);
  plait_document_adopt (self->document, self->proposer, self->node->id);
}

static void
plait_node_draft_finalize (GObject *object)
{
  PlaitNodeDraft *self = PLAIT_NODE_DRAFT (object);

  g_clear_handle_id (&self->preview_source, g_source_remove);
  g_clear_pointer (&self->proposer, plait_proposer_free);
  g_clear_pointer (&self->finder, plait_field_finder_free);
  g_clear_object (&self->panels);
  g_clear_object (&self->previewer);
  g_clear_object (&self->document);
  g_clear_pointer (&self->node, plait_node_unref);
  g_clear_pointer (&self->base, plait_node_unref);
  g_clear_pointer (&self->untried, plait_node_unref);
  g_clear_pointer (&self->pipeline, plait_pipeline_unref);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  g_clear_pointer (&self->cuts, g_ptr_array_unref);
  g_clear_pointer (&self->schema_fields, g_hash_table_unref);
  g_string_free (self->new_schemas, TRUE);
  g_string_free (self->other_changes, TRUE);

  G_OBJECT_CLASS (plait_node_draft_parent_class)->finalize (object);
}

static void
plait_node_draft_class_init (PlaitNodeDraftClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plait_node_draft_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
plait_node_draft_init (PlaitNodeDraft *self)
{
  self->new_schemas = g_string_new ("{}");
  self->other_changes = g_string_new ("{}");
  self->cuts = g_ptr_array_new_with_free_func (g_free);
  self->schema_fields = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                               (GDestroyNotify) plait_fields_unref);
}

PlaitNodeDraft *
plait_node_draft_new (PlaitDocument *document, const char *id)
{
  g_return_val_if_fail (
      plait_pipeline_find_node (plait_document_get_pipeline (document), id) != NULL, NULL);

  PlaitNodeDraft *self = g_object_new (PLAIT_TYPE_NODE_DRAFT, NULL);

  self->document = g_object_ref (document);
  self->node =
      plait_node_ref (plait_pipeline_find_node (plait_document_get_pipeline (document), id));
  self->base = plait_node_ref (self->node);
  self->previewer = plait_previewer_new (plait_document_get_previewer (document));
  self->finder = plait_field_finder_new (self->previewer, id, plait_node_draft_emit_changed, self);

  self->panels = plait_panels_new (self->previewer, id);
  g_signal_connect_object (self->panels, "changed", G_CALLBACK (plait_node_draft_note_blockage),
                           self, G_CONNECT_SWAPPED);
  plait_node_draft_accept_proposals (self);
  g_signal_connect_object (document, "notify::pipeline", G_CALLBACK (follow_document), self,
                           G_CONNECT_SWAPPED);

  compose (self);
  plait_proposer_adopt (self->proposer, plait_document_get_proposer (document), id);
  request_preview (self);
  return self;
}
