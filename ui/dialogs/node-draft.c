#include "ui/dialogs/node-draft.h"

#include "engine/inspect/field-schema.h"
#include "engine/inspect/first-cause.h"
#include "engine/inspect/port-settings.h"
#include "engine/inspect/schemas.h"
#include "engine/pipeline/graph.h"
#include "engine/pipeline/input-names.h"
#include "engine/pipeline/link.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/rewire.h"
#include "ui/dialogs/carry-over.h"
#include "ui/dialogs/field-finder.h"
#include "ui/document/document-proposals.h"
#include "ui/document/wording.h"

/* The preview waits for a pause in the typing. */
#define PREVIEW_DELAY_MS 150

struct _PlaitNodeDraft
{
  GObject parent_instance;

  PlaitDocument *document;
  PlaitNode *node; /* As edited. It keeps every wire, so going back to a method restores them. */
  GString *new_schemas;   /* An object. */
  GString *other_changes; /* To other nodes, as for plait_pipeline_with_settings(). */

  /* While the user only tries one choice after another of one setting, each starts from the node as
   * it was before the first. So going back restores what was carried over. */
  const PlaitSetting *tried;
  PlaitNode *untried;

  PlaitPipeline *pipeline;
  GPtrArray *problems;
  GPtrArray *cuts; /* A sentence for each wire that applying would remove. */

  PlaitPreviewer *previewer;
  guint preview_source;
  PlaitPanels *panels;
  gboolean awaits_proposal;
  gboolean is_blocked;     /* A node upstream has failed, which is all that is wrong so far. */
  PlaitProposer *proposer; /* For a source: the document's waits until the draft has gone. */
  PlaitFieldFinder *finder;
  GHashTable *schema_fields; /* From a schema's name to its PlaitFields, made when first needed. */
};

G_DEFINE_FINAL_TYPE (PlaitNodeDraft, plait_node_draft, G_TYPE_OBJECT)

static guint changed_signal;

static void
emit_changed (gpointer self)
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
  emit_changed (self);
}

static void
take_node (PlaitNodeDraft *self, PlaitNode *node)
{
  plait_node_unref (self->node);
  self->node = node;
  self->tried = NULL;
  self->awaits_proposal = FALSE;
  update (self);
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

  take_node (self, plait_node_with_choice_carried (self->untried, setting->name, choice, fields));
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

  take_node (self, scope.list != NULL ? node_with_item_setting (self, scope, name, json)
                                      : plait_node_with_setting (self->node, name, json));
  if (scope.list == NULL && adds_file (self, name))
    plait_proposer_open (self->proposer, (const char *[]){ self->node->id, NULL });
}

void
plait_node_draft_set_all (PlaitNodeDraft *self, const char *settings)
{
  g_return_if_fail (PLAIT_IS_NODE_DRAFT (self));

  take_node (self, plait_node_with_settings (self->node, settings));
}

static gboolean
take_proposals (gpointer draft, const GPtrArray *proposals, const GPtrArray *changed)
{
  PlaitNodeDraft *self = draft;
  const PlaitProposal *own = proposals->pdata[0];

  if (changed->len > 0)
    plait_node_draft_set_all (self, own->settings);
  else
    emit_changed (self);
  return TRUE;
}

gboolean
plait_node_draft_is_proposed (PlaitNodeDraft *self, const char *name)
{
  const PlaitProposal *proposal = plait_proposer_find (self->proposer, self->node->id);

  return proposal != NULL &&
         !plait_json_is_blank (plait_member_get (plait_span_of_text (proposal->settings), name));
}

PlaitProposal *
plait_node_draft_get_question (PlaitNodeDraft *self)
{
  return plait_proposer_find_question (plait_node_is_source (self->node)
                                           ? self->proposer
                                           : plait_document_get_proposer (self->document));
}

static void
set_settings (PlaitNodeDraft *self, const char *changes)
{
  PlaitSpan own = plait_member_get (plait_span_of_text (changes), self->node->id);
  g_autofree char *settings = plait_span_dup (plait_span_is_absent (own) ? PLAIT_SPAN ("{}") : own);
  g_autofree char *earlier = g_strdup (self->other_changes->str);

  plait_build_merged (g_string_truncate (self->other_changes, 0), plait_span_of_text (earlier),
                      plait_span_of_text (changes));
  plait_member_set (self->other_changes, self->node->id, PLAIT_ABSENT);
  plait_node_draft_set_all (self, settings);
}

void
plait_node_draft_answer (PlaitNodeDraft *self, const char *changes)
{
  g_return_if_fail (PLAIT_IS_NODE_DRAFT (self));

  if (plait_member_exists (plait_span_of_text (changes), self->node->id))
    set_settings (self, changes);
  else
    plait_document_answer (self->document, changes);
}

void
plait_node_draft_dismiss (PlaitNodeDraft *self, const char *id)
{
  g_return_if_fail (PLAIT_IS_NODE_DRAFT (self));

  if (g_str_equal (id, self->node->id))
    plait_proposer_close (self->proposer, id);
  else
    plait_document_dismiss (self->document, id);
  emit_changed (self);
}

static gboolean
holds_document (PlaitNodeDraft *self)
{
  return plait_node_is_source (self->node);
}

void
plait_node_draft_set_label (PlaitNodeDraft *self, const char *label)
{
  g_return_if_fail (PLAIT_IS_NODE_DRAFT (self));

  take_node (self, plait_node_with_label (self->node, label[0] != '\0' ? label : NULL));
}

void
plait_node_draft_add_schema (PlaitNodeDraft *self, const char *name, PlaitSpan schema)
{
  g_return_if_fail (PLAIT_IS_NODE_DRAFT (self));

  plait_member_set (self->new_schemas, name, schema);
  take_node (self, plait_node_ref (self->node));
}

/* Whether it lies at a setting of a list's item, as "routes.0.where" does. */
static gboolean
is_inside_item (const PlaitProblem *problem)
{
  return problem->place != NULL && strchr (problem->place, '.') != strrchr (problem->place, '.');
}

void
plait_node_draft_describe_problems (PlaitNodeDraft *self,
                                    PlaitScope scope,
                                    const PlaitSetting *setting,
                                    GString *out)
{
  g_autofree char *place = scope.list != NULL ? g_strdup_printf ("%s.%u.%s", scope.list->name,
                                                                 scope.index, setting->name)
                                              : g_strdup (setting->name);

  for (guint i = 0; i < self->problems->len; i++)
    {
      const PlaitProblem *problem = g_ptr_array_index (self->problems, i);
      gboolean is_here = g_strcmp0 (problem->place, place) == 0;

      if (!is_here && (g_strcmp0 (problem->setting, place) != 0 || is_inside_item (problem)))
        continue;
      if (self->is_blocked &&
          plait_problem_is_consequence (problem, plait_previewer_get_preview (self->previewer)))
        continue;

      g_autofree char *text = plait_node_label_message (
          plait_node_draft_get_node (self), is_here ? problem->brief : problem->message);

      if (out->len > 0)
        g_string_append_c (out, '\n');
      g_string_append (out, text);
    }
}

/* Whether it is about a setting that applies or is unknown, and so has a row to show it. */
static gboolean
has_row (const PlaitNode *node, const PlaitProblem *problem)
{
  return problem->setting != NULL &&
         (plait_config_find (&node->config, problem->setting) != NULL ||
          plait_config_find_declared (&node->config, problem->setting) == NULL);
}

GPtrArray *
plait_node_draft_list_notices (PlaitNodeDraft *self)
{
  const PlaitNode *node = plait_node_draft_get_node (self);
  GPtrArray *notices = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < self->cuts->len; i++)
    g_ptr_array_add (notices, g_strdup (g_ptr_array_index (self->cuts, i)));
  for (guint i = 0; i < self->problems->len; i++)
    {
      const PlaitProblem *problem = g_ptr_array_index (self->problems, i);

      if (!has_row (node, problem))
        g_ptr_array_add (notices, plait_node_label_message (node, problem->message));
    }

  return notices;
}

PlaitPanels *
plait_node_draft_get_panels (PlaitNodeDraft *self)
{
  return self->panels;
}

static void
edit_node (PlaitNodeDraft *self, PlaitNodeEdit edit, gconstpointer data)
{
  take_node (self, edit (self->node, data));
}

static void
on_panels_changed (PlaitNodeDraft *self)
{
  PlaitPreview *preview = plait_previewer_get_preview (self->previewer);
  gboolean was_blocked = self->is_blocked;

  self->is_blocked = plait_preview_has_only_consequences (preview, self->node->id);
  if (self->is_blocked != was_blocked)
    emit_changed (self);
  if (self->awaits_proposal)
    plait_panels_propose (self->panels);
}

void
plait_node_draft_take_proposal (PlaitNodeDraft *self)
{
  self->awaits_proposal = TRUE;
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

  take_node (self, plait_node_with_input_names_kept (self->node, self->node));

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
  self->proposer = plait_proposer_new (take_proposals, self);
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
  self->previewer = plait_previewer_new (plait_document_get_previewer (document));
  self->finder = plait_field_finder_new (self->previewer, id, emit_changed, self);

  self->panels = plait_panels_new (self->previewer, id);
  g_signal_connect_object (self->panels, "changed", G_CALLBACK (on_panels_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->panels, "edit", G_CALLBACK (edit_node), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->panels, "set", G_CALLBACK (set_settings), self, G_CONNECT_SWAPPED);

  g_signal_connect_object (document, "notify::pipeline", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::question", G_CALLBACK (emit_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "is-held", G_CALLBACK (holds_document), self,
                           G_CONNECT_SWAPPED);

  compose (self);
  plait_proposer_adopt (self->proposer, plait_document_get_proposer (document), id);
  request_preview (self);
  return self;
}
