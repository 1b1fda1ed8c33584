#include "engine/pipeline/pipeline.h"

#include "engine/base/ref-counting.h"
#include "engine/pipeline/inner.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/pipeline-private.h"
#include "engine/record/number.h"

/* Beyond this a position is taken for damage, and the node is placed automatically. */
#define MAX_COORDINATE 1e8

const char *const plait_pipeline_member_names[] = {
  "$schema", "plait",    "title", "description", "params",
  "schemas", "capacity", "nodes", "layout",      NULL,
};

const char *const plait_node_member_names[] = {
  "id", "type", "label", "bypass", "inputs", "config", NULL,
};

static PlaitMembers *
members_new (PlaitSpan json)
{
  PlaitMembers *members = g_atomic_rc_box_new (PlaitMembers);

  members->json = plait_span_dup (json);
  members->values = plait_members_index (plait_span_of_text (members->json));
  members->params = plait_members_index (plait_member_look_up (members->values, "params"));
  members->schemas = plait_members_index (plait_member_look_up (members->values, "schemas"));
  members->positions = plait_members_index (
      plait_member_get (plait_member_look_up (members->values, "layout"), "nodes"));
  return members;
}

static void
members_clear (gpointer data)
{
  PlaitMembers *members = data;

  g_hash_table_unref (members->positions);
  g_hash_table_unref (members->schemas);
  g_hash_table_unref (members->params);
  g_hash_table_unref (members->values);
  g_free (members->json);
}

/* Takes over @members. @nodes may be NULL. */
static PlaitPipeline *
make (const PlaitNodeType *const *types,
      const char *folder,
      const char *file,
      PlaitMembers *members,
      const GPtrArray *nodes)
{
  PlaitPipeline *pipeline = g_atomic_rc_box_new0 (PlaitPipeline);

  pipeline->types = types;
  pipeline->folder = g_strdup (folder);
  pipeline->file = g_strdup (file);
  pipeline->members = members;
  pipeline->nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_node_unref);
  pipeline->nodes_by_id = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; nodes != NULL && i < nodes->len; i++)
    {
      PlaitNode *node = plait_node_ref (g_ptr_array_index (nodes, i));

      g_ptr_array_add (pipeline->nodes, node);
      g_hash_table_insert (pipeline->nodes_by_id, node->id, node);
      pipeline->has_sub_pipelines |= plait_node_is_expandable (node);
    }

  return pipeline;
}

static void
pipeline_clear (gpointer data)
{
  PlaitPipeline *pipeline = data;

  g_clear_pointer (&pipeline->flat, plait_pipeline_unref);
  g_hash_table_unref (pipeline->nodes_by_id);
  g_ptr_array_unref (pipeline->nodes);
  g_atomic_rc_box_release_full (pipeline->members, members_clear);
  g_free (pipeline->folder);
  g_free (pipeline->file);
}

PlaitPipeline *
plait_pipeline_new (const PlaitNodeType *const *types, const char *folder)
{
  g_return_val_if_fail (g_path_is_absolute (folder), NULL);

  PlaitSpan members = PLAIT_SPAN ("{\"plait\":" G_STRINGIFY (PLAIT_FORMAT_VERSION) "}");

  return make (types, folder, NULL, members_new (members), NULL);
}

PlaitPipeline *
plait_pipeline_assemble (const PlaitNodeType *const *types,
                         const char *folder,
                         PlaitSpan members,
                         const GPtrArray *nodes)
{
  return make (types, folder, NULL, members_new (members), nodes);
}

PLAIT_DEFINE_REF_COUNTING (PlaitPipeline, plait_pipeline, pipeline_clear)

const PlaitNodeType *const *
plait_pipeline_get_types (const PlaitPipeline *pipeline)
{
  return pipeline->types;
}

const char *
plait_pipeline_get_folder (const PlaitPipeline *pipeline)
{
  return pipeline->folder;
}

const char *
plait_pipeline_get_file (const PlaitPipeline *pipeline)
{
  return pipeline->file;
}

PlaitPipeline *
plait_pipeline_with_file (const PlaitPipeline *pipeline, const char *file)
{
  return make (pipeline->types, pipeline->folder, file, g_atomic_rc_box_acquire (pipeline->members),
               pipeline->nodes);
}

PlaitSpan
plait_pipeline_get_member (const PlaitPipeline *pipeline, const char *name)
{
  return plait_member_look_up (pipeline->members->values, name);
}

PlaitPipeline *
plait_pipeline_with_member (const PlaitPipeline *pipeline, const char *name, PlaitSpan json)
{
  g_autoptr (GString) members = g_string_new (pipeline->members->json);

  plait_member_set (members, name, json);
  return make (pipeline->types, pipeline->folder, pipeline->file,
               members_new (plait_span_of_string (members)), pipeline->nodes);
}

PlaitSpan
plait_pipeline_find_schema (const PlaitPipeline *pipeline, const char *name)
{
  return plait_member_look_up (pipeline->members->schemas, name);
}

guint
plait_pipeline_get_capacity (const PlaitPipeline *pipeline)
{
  PlaitSpan value = plait_pipeline_get_member (pipeline, "capacity");
  gint64 capacity;

  if (plait_json_kind (value) != PLAIT_KIND_NUMBER ||
      !plait_number_parse_integer (value, &capacity) || capacity < 1)
    return PLAIT_DEFAULT_CAPACITY;
  return (guint) MIN (capacity, G_MAXINT);
}

guint
plait_pipeline_get_n_nodes (const PlaitPipeline *pipeline)
{
  return pipeline->nodes->len;
}

PlaitNode *
plait_pipeline_get_node (const PlaitPipeline *pipeline, guint index)
{
  return g_ptr_array_index (pipeline->nodes, index);
}

PlaitNode *
plait_pipeline_find_node (const PlaitPipeline *pipeline, const char *id)
{
  return id != NULL ? g_hash_table_lookup (pipeline->nodes_by_id, id) : NULL;
}

PlaitPipeline *
plait_pipeline_with_node (const PlaitPipeline *pipeline, PlaitNode *node)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  guint index;

  g_ptr_array_extend (nodes, pipeline->nodes, NULL, NULL);
  if (g_ptr_array_find (nodes, plait_pipeline_find_node (pipeline, node->id), &index))
    nodes->pdata[index] = node;
  else
    g_ptr_array_add (nodes, node);
  return plait_pipeline_with_nodes (pipeline, nodes);
}

PlaitPipeline *
plait_pipeline_with_settings (const PlaitPipeline *pipeline, const char *changes)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_node_unref);

  for (guint i = 0; i < pipeline->nodes->len; i++)
    {
      PlaitNode *node = pipeline->nodes->pdata[i];
      PlaitSpan change = plait_member_get (plait_span_of_text (changes), node->id);
      g_autofree char *settings = plait_span_is_absent (change) ? NULL : plait_span_dup (change);

      g_ptr_array_add (nodes, settings != NULL ? plait_node_with_settings (node, settings)
                                               : plait_node_ref (node));
    }

  return plait_pipeline_with_nodes (pipeline, nodes);
}

PlaitPipeline *
plait_pipeline_with_nodes (const PlaitPipeline *pipeline, const GPtrArray *nodes)
{
  return make (pipeline->types, pipeline->folder, pipeline->file,
               g_atomic_rc_box_acquire (pipeline->members), nodes);
}

static PlaitNode *
map_node_texts (PlaitNode *node, PlaitSettingKind kind, PlaitTextMapFunc func, gconstpointer data)
{
  g_autoptr (GPtrArray) declared = plait_config_list_declared (&node->config);
  PlaitNode *mapped = plait_node_ref (node);

  for (guint i = 0; i < declared->len; i++)
    {
      const PlaitSetting *setting = g_ptr_array_index (declared, i);
      g_autofree char *text = setting->kind == kind
                                  ? plait_member_dup_text (node->config.json, setting->name)
                                  : NULL;
      g_autofree char *new_text = text != NULL ? func (text, data) : NULL;

      if (g_strcmp0 (text, new_text) != 0)
        plait_node_replace (&mapped,
                            plait_node_with_text_setting (mapped, setting->name, new_text));
    }

  return mapped;
}

PlaitPipeline *
plait_pipeline_map_texts (PlaitPipeline *pipeline,
                          PlaitSettingKind kind,
                          PlaitTextMapFunc func,
                          gconstpointer data)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_node_unref);
  gboolean has_changed = FALSE;

  for (guint i = 0; i < pipeline->nodes->len; i++)
    {
      g_ptr_array_add (nodes, map_node_texts (pipeline->nodes->pdata[i], kind, func, data));
      has_changed |= nodes->pdata[i] != pipeline->nodes->pdata[i];
    }

  return has_changed ? plait_pipeline_with_nodes (pipeline, nodes) : plait_pipeline_ref (pipeline);
}

static gboolean
read_coordinate (PlaitSpan position, gsize index, int *coordinate)
{
  PlaitSpan value = plait_json_element (position, index);
  double number;

  if (plait_json_kind (value) != PLAIT_KIND_NUMBER)
    return FALSE;

  /* A comma or a bracket ends the number. */
  number = g_ascii_strtod (value.data, NULL);
  if (ABS (number) > MAX_COORDINATE)
    return FALSE;

  *coordinate = (int) number;
  return TRUE;
}

gboolean
plait_pipeline_get_position (const PlaitPipeline *pipeline, const char *id, int *x, int *y)
{
  PlaitSpan position = plait_member_look_up (pipeline->members->positions, id);

  return plait_json_kind (position) == PLAIT_KIND_ARRAY && read_coordinate (position, 0, x) &&
         read_coordinate (position, 1, y);
}

gboolean
plait_pipeline_does_same_work (const PlaitPipeline *a, const PlaitPipeline *b)
{
  if (a->nodes->len != b->nodes->len || !g_str_equal (a->folder, b->folder) ||
      g_strcmp0 (a->file, b->file) != 0)
    return FALSE;

  for (guint i = 0; i < a->nodes->len; i++)
    if (g_ptr_array_index (a->nodes, i) != g_ptr_array_index (b->nodes, i))
      return FALSE;

  for (const char *const *name = plait_pipeline_member_names; *name != NULL; name++)
    if (!g_str_equal (*name, "layout") && !plait_span_equal (plait_pipeline_get_member (a, *name),
                                                             plait_pipeline_get_member (b, *name)))
      return FALSE;

  return TRUE;
}
