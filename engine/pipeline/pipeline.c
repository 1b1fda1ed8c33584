#include "engine/pipeline/pipeline.h"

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

/* All but the nodes. Reference-counted. The tables go from names to PlaitSpans of @json. */
typedef struct
{
  char *json;
  GHashTable *values;
  GHashTable *params;
  GHashTable *schemas;
  GHashTable *positions;
} Members;

struct _PlaitPipeline
{
  const PlaitNodeType *const *types;
  char *folder;
  char *file;
  Members *members;
  GPtrArray *nodes;
  GHashTable *nodes_by_id;
};

static Members *
members_new (PlaitSpan json)
{
  Members *members = g_atomic_rc_box_new (Members);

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
  Members *members = data;

  g_hash_table_unref (members->positions);
  g_hash_table_unref (members->schemas);
  g_hash_table_unref (members->params);
  g_hash_table_unref (members->values);
  g_free (members->json);
}

/* Takes over @members. */
static PlaitPipeline *
new_without_nodes (const PlaitNodeType *const *types, const char *folder, Members *members)
{
  PlaitPipeline *pipeline = g_atomic_rc_box_new0 (PlaitPipeline);

  pipeline->types = types;
  pipeline->folder = g_strdup (folder);
  pipeline->members = members;
  pipeline->nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_node_unref);
  pipeline->nodes_by_id = g_hash_table_new (g_str_hash, g_str_equal);
  return pipeline;
}

static void
add_node (PlaitPipeline *pipeline, PlaitNode *node)
{
  g_ptr_array_add (pipeline->nodes, plait_node_ref (node));
  g_hash_table_insert (pipeline->nodes_by_id, node->id, node);
}

static PlaitPipeline *
copy_without_nodes (const PlaitPipeline *pipeline)
{
  PlaitPipeline *copy = new_without_nodes (pipeline->types, pipeline->folder,
                                           g_atomic_rc_box_acquire (pipeline->members));

  copy->file = g_strdup (pipeline->file);
  return copy;
}

static void
pipeline_clear (gpointer data)
{
  PlaitPipeline *pipeline = data;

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

  return new_without_nodes (types, folder, members_new (members));
}

PlaitPipeline *
plait_pipeline_assemble (const PlaitNodeType *const *types,
                         const char *folder,
                         PlaitSpan members,
                         const GPtrArray *nodes)
{
  PlaitPipeline *pipeline = new_without_nodes (types, folder, members_new (members));

  for (guint i = 0; i < nodes->len; i++)
    add_node (pipeline, g_ptr_array_index (nodes, i));
  return pipeline;
}

PlaitPipeline *
plait_pipeline_ref (PlaitPipeline *pipeline)
{
  return g_atomic_rc_box_acquire (pipeline);
}

void
plait_pipeline_unref (PlaitPipeline *pipeline)
{
  g_atomic_rc_box_release_full (pipeline, pipeline_clear);
}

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
  PlaitPipeline *changed = plait_pipeline_with_nodes (pipeline, pipeline->nodes);

  g_free (changed->file);
  changed->file = g_strdup (file);
  return changed;
}

PlaitSpan
plait_pipeline_get_members (const PlaitPipeline *pipeline)
{
  return plait_span_of_text (pipeline->members->json);
}

PlaitSpan
plait_pipeline_get_member (const PlaitPipeline *pipeline, const char *name)
{
  return plait_member_look_up (pipeline->members->values, name);
}

PlaitSpan
plait_pipeline_get_param (const PlaitPipeline *pipeline, const char *name)
{
  return plait_member_look_up (pipeline->members->params, name);
}

guint
plait_pipeline_get_n_params (const PlaitPipeline *pipeline)
{
  return g_hash_table_size (pipeline->members->params);
}

gboolean
plait_pipeline_has_schema (const PlaitPipeline *pipeline, const char *name)
{
  return g_hash_table_contains (pipeline->members->schemas, name);
}

PlaitPipeline *
plait_pipeline_with_member (const PlaitPipeline *pipeline, const char *name, PlaitSpan json)
{
  g_autoptr (GString) members = plait_members_copy (plait_pipeline_get_members (pipeline));
  PlaitPipeline *changed;

  plait_member_set (members, name, json);
  changed = plait_pipeline_assemble (pipeline->types, pipeline->folder,
                                     plait_span_of_string (members), pipeline->nodes);
  changed->file = g_strdup (pipeline->file);
  return changed;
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
  PlaitPipeline *changed = copy_without_nodes (pipeline);
  const PlaitNode *replaced = plait_pipeline_find_node (pipeline, node->id);

  for (guint i = 0; i < pipeline->nodes->len; i++)
    {
      PlaitNode *other = g_ptr_array_index (pipeline->nodes, i);

      add_node (changed, other == replaced ? node : other);
    }

  if (replaced == NULL)
    add_node (changed, node);
  return changed;
}

PlaitPipeline *
plait_pipeline_with_nodes (const PlaitPipeline *pipeline, const GPtrArray *nodes)
{
  PlaitPipeline *changed = copy_without_nodes (pipeline);

  for (guint i = 0; i < nodes->len; i++)
    add_node (changed, g_ptr_array_index (nodes, i));
  return changed;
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
