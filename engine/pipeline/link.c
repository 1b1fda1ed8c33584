#include "engine/pipeline/link.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/pipeline/load.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/params.h"
#include "engine/pipeline/pipeline-private.h"
#include "engine/pipeline/resource.h"
#include "engine/pipeline/unknown-name.h"

typedef struct
{
  GPtrArray *chain; /* The identities of the files on the way here, from the outermost. */

  /* Every use of a file counts, since a flat pipeline has a copy for each. */
  guint n_nodes;
  gsize n_bytes;
  gsize prefix_bytes; /* Of the ids on the way here, with which each id and wire will start. */
} Linker;

static PlaitPipeline *
link_nodes (Linker *linker, PlaitPipeline *pipeline, const PlaitPipeline *old);

static gboolean
is_too_large (const Linker *linker)
{
  return linker->n_nodes > PLAIT_MAX_NODES || linker->n_bytes > PLAIT_MAX_SUB_PIPELINE_BYTES;
}

static gboolean
check_nesting (const Linker *linker, const char *identity, const char *shown, GError **error)
{
  if (g_ptr_array_find_with_equal_func (linker->chain, identity, g_str_equal, NULL))
    return plait_set_error (
        error, PLAIT_ERROR_DATA,
        _ ("The pipeline “%s” uses itself, so it would never end. Choose another file, or remove this node."),
        shown);
  if (linker->chain->len > PLAIT_MAX_SUB_PIPELINE_DEPTH)
    return plait_set_error (
        error, PLAIT_ERROR_LIMIT,
        _ ("Sub-pipelines are nested deeper here than the limit of %d. Move the nodes of some into the file that uses them."),
        PLAIT_MAX_SUB_PIPELINE_DEPTH);
  return TRUE;
}

/* Ids become the names of ports, and parts of other ids. */
static gboolean
check_ids (const PlaitPipeline *pipeline, const char *shown, GError **error)
{
  for (guint i = 0; i < pipeline->nodes->len; i++)
    if (!plait_id_is_sound (plait_pipeline_get_node (pipeline, i)->id))
      return plait_set_error (
          error, PLAIT_ERROR_SYNTAX,
          _ ("Node %u of “%s” has an “id” that is missing, repeated or not allowed. Open that file, and correct it."),
          i + 1, shown);

  return plait_pipeline_count_ports (pipeline) <= PLAIT_MAX_SUB_PIPELINE_PORTS ||
         plait_set_error (
             error, PLAIT_ERROR_LIMIT,
             _ ("“%s” has more than the limit of %d inputs and outputs. Divide it into several pipelines."),
             shown, PLAIT_MAX_SUB_PIPELINE_PORTS);
}

/* Fills in @inner's stamp and original, and on success adds the file to the chain. */
static gboolean
enter_file (Linker *linker,
            const PlaitPipeline *outer,
            PlaitInner *inner,
            const PlaitInner *old,
            GError **error)
{
  g_autofree char *shown = plait_message_escape (plait_span_of_text (inner->path));
  g_autoptr (PlaitPipeline) original = NULL;
  struct stat status = { 0 };

  /* Opening a pipe would wait for its writer, and a device may never end. */
  if (!g_path_is_absolute (inner->path) ||
      (stat (inner->path, &status) == 0 && !S_ISREG (status.st_mode)))
    return plait_set_error (
        error, PLAIT_ERROR_FILE,
        _ ("“%s” is not a regular file, so it cannot be a sub-pipeline. Choose a “.plait.json” file."),
        shown);

  g_autofree char *identity = plait_file_identify (inner->path);

  if (identity != NULL && !check_nesting (linker, identity, shown, error))
    return FALSE;

  linker->n_bytes += MIN ((gsize) status.st_size, PLAIT_MAX_PIPELINE_BYTES);
  inner->stamp = g_strdup_printf ("%s %s %lld %lld.%ld", inner->path, identity,
                                  (long long) status.st_size, (long long) status.st_ctim.tv_sec,
                                  status.st_ctim.tv_nsec);
  if (old != NULL && old->original != NULL && g_strcmp0 (old->stamp, inner->stamp) == 0)
    original = plait_pipeline_ref (old->original);
  else
    original = plait_pipeline_load_file (outer->types, inner->path, error);
  if (original == NULL || !check_ids (original, shown, error))
    return FALSE;

  linker->n_nodes += original->nodes->len;
  for (guint i = 0; i < original->nodes->len; i++)
    linker->n_bytes += linker->prefix_bytes *
                       (1 + plait_pipeline_get_node (original, i)->wires->len);

  inner->original = g_steal_pointer (&original);
  g_ptr_array_add (linker->chain, g_steal_pointer (&identity));
  return TRUE;
}

static gboolean
check_param_names (const PlaitInner *inner, PlaitSpan given, GError **error)
{
  g_auto (GStrv) names = plait_members_dup_names (given);

  for (guint i = 0; names[i] != NULL; i++)
    if (!g_hash_table_contains (inner->original->members->params, names[i]))
      {
        g_auto (GStrv) known =
            plait_members_dup_names (plait_pipeline_get_member (inner->original, "params"));
        g_autofree char *unknown = plait_describe_unknown_name (PLAIT_NAME_OF_PARAM, names[i],
                                                                known);
        g_autofree char *name = g_path_get_basename (inner->path);
        g_autofree char *shown = plait_message_escape (plait_span_of_text (name));

        /* Translators: a file's name or a node's title, then whole sentences about it. */
        return plait_set_error (error, PLAIT_ERROR_SYNTAX, _ ("In “%s”: %s"), shown, unknown);
      }
  return TRUE;
}

/* The inner file with the values @given, in which @outer's parameters are filled in; or NULL. */
static PlaitPipeline *
bind_params (Linker *linker,
             const PlaitPipeline *outer,
             const PlaitInner *inner,
             PlaitSpan given,
             GError **error)
{
  PlaitJsonIter declared = plait_json_iter (plait_pipeline_get_member (inner->original, "params"));
  g_autoptr (GHashTable) values = plait_members_index (given);
  g_autoptr (GString) params = g_string_new ("{");

  if (!check_param_names (inner, given, error))
    return NULL;
  if (g_hash_table_size (values) == 0)
    return plait_pipeline_ref (inner->original);

  while (plait_json_iter_next (&declared) && !is_too_large (linker))
    {
      g_autofree char *name = plait_json_dup_text (declared.name);
      g_autofree char *text = plait_json_dup_text (plait_member_look_up (values, name));
      g_autofree char *value = text != NULL ? plait_pipeline_fill_in (outer, text, error) : NULL;

      if (text == NULL)
        {
          plait_build_member (params, declared.name, declared.value);
          continue;
        }
      if (value == NULL)
        return NULL;

      plait_build_text_member (params, name, value);
      linker->n_bytes += strlen (value);
    }

  g_string_append_c (params, '}');
  return plait_pipeline_with_member (inner->original, "params", plait_span_of_string (params));
}

/* @old may be NULL. It saves reading a file that has not changed. */
static PlaitInner *
read_inner (Linker *linker,
            const PlaitPipeline *outer,
            const PlaitNode *node,
            const PlaitInner *old)
{
  const char *path_setting = plait_node_find_setting (node, PLAIT_SETTING_PIPELINE_FILE);
  const char *params_setting = plait_node_find_setting (node, PLAIT_SETTING_PARAMS);
  g_autofree char *text = plait_config_dup_text (&node->config, path_setting);
  char *path = text != NULL ? plait_pipeline_resolve_path (outer, text, NULL) : NULL;
  g_autoptr (GError) error = NULL;

  /* The check of its settings says what is wrong with the path. */
  if (path == NULL)
    return NULL;

  PlaitInner *inner = g_atomic_rc_box_new0 (PlaitInner);

  inner->path = path;
  inner->fault_setting = path_setting;
  linker->prefix_bytes += strlen (node->id);
  if (!is_too_large (linker) && enter_file (linker, outer, inner, old, &error))
    {
      g_autoptr (PlaitPipeline) bound = bind_params (
          linker, outer, inner, plait_config_get (&node->config, params_setting), &error);

      if (bound == NULL)
        inner->fault_setting = params_setting;
      inner->pipeline = bound != NULL
                            ? link_nodes (linker, bound, old != NULL ? old->pipeline : NULL)
                            : plait_pipeline_ref (inner->original);
      g_ptr_array_remove_index (linker->chain, linker->chain->len - 1);
    }

  linker->prefix_bytes -= strlen (node->id);

  if (error != NULL)
    inner->fault = g_strdup (error->message);
  else if (is_too_large (linker))
    inner->fault = g_strdup_printf (
        _ ("With every use of its sub-pipelines, the pipeline passes the limit of %d nodes or %u MiB. Use them fewer times, or divide it into several pipelines."),
        PLAIT_MAX_NODES, (guint) (PLAIT_MAX_SUB_PIPELINE_BYTES >> 20));
  return inner;
}

static gboolean
is_same (const PlaitInner *a, const PlaitInner *b)
{
  if (a == NULL || b == NULL || a->original != b->original || !g_str_equal (a->path, b->path) ||
      g_strcmp0 (a->fault, b->fault) != 0)
    return FALSE;
  if (a->pipeline == NULL)
    return TRUE;

  for (guint i = 0; i < a->pipeline->nodes->len; i++)
    if (plait_pipeline_get_node (a->pipeline, i)->inner !=
        plait_pipeline_get_node (b->pipeline, i)->inner)
      return FALSE;
  return plait_span_equal (plait_pipeline_get_member (a->pipeline, "params"),
                           plait_pipeline_get_member (b->pipeline, "params"));
}

/* @earlier is the same node as it was last linked, or NULL. */
static PlaitNode *
link_node (Linker *linker, const PlaitPipeline *outer, PlaitNode *node, const PlaitNode *earlier)
{
  if (plait_node_get_nesting (node) != PLAIT_NESTING_HOLDER)
    return plait_node_ref (node);

  PlaitInner *old = earlier != NULL ? earlier->inner : NULL;
  g_autoptr (PlaitInner) fresh = read_inner (linker, outer, node, old);
  PlaitInner *inner = is_same (old, fresh) ? old : fresh;

  return inner == node->inner ? plait_node_ref (node) : plait_node_with_inner (node, inner);
}

static PlaitPipeline *
link_nodes (Linker *linker, PlaitPipeline *pipeline, const PlaitPipeline *old)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_node_unref);
  gboolean has_changed = FALSE;

  for (guint i = 0; i < pipeline->nodes->len; i++)
    {
      PlaitNode *node = pipeline->nodes->pdata[i];

      g_ptr_array_add (nodes,
                       link_node (linker, pipeline, node,
                                  old != NULL ? plait_pipeline_find_node (old, node->id) : NULL));
      has_changed |= nodes->pdata[i] != node;
    }

  return has_changed ? plait_pipeline_with_nodes (pipeline, nodes) : plait_pipeline_ref (pipeline);
}

PlaitPipeline *
plait_pipeline_link (PlaitPipeline *pipeline)
{
  g_autoptr (GPtrArray) chain = g_ptr_array_new_with_free_func (g_free);
  char *identity = plait_pipeline_identify (pipeline);
  Linker linker = { .chain = chain, .n_nodes = pipeline->nodes->len };

  g_ptr_array_add (chain, identity != NULL ? identity : g_strdup (""));
  return link_nodes (&linker, pipeline, pipeline);
}
