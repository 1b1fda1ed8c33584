#include "engine/pipeline/splice.h"

#include <glib/gi18n.h>

#include "engine/base/limits.h"
#include "engine/pipeline/check.h"
#include "engine/pipeline/declarations.h"
#include "engine/pipeline/file-names.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/input-names.h"
#include "engine/pipeline/link.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/params.h"
#include "engine/pipeline/pipeline-private.h"
#include "engine/pipeline/resource.h"
#include "engine/pipeline/save.h"
#include "engine/record/names.h"

typedef struct
{
  const PlaitPipeline *outer;
  GPtrArray *nodes;
  PlaitNames *ids;
  GHashTable *forwards; /* From the "NODE.PORT" of a port that is gone to the one in its place. */
  PlaitDeclarations *declarations;
} Splicer;

/* A static sentence, or NULL if the nodes of @inner can stand in @holder's place. */
static const char *
find_obstacle (const Splicer *self, const PlaitNode *holder, const PlaitPipeline *inner)
{
  g_autofree char *folder = plait_file_name_resolve (inner->folder);
  g_autofree char *outer_folder = plait_file_name_resolve (self->outer->folder);

  for (guint i = 0; i < inner->nodes->len; i++)
    {
      g_autoptr (GPtrArray) programs = plait_node_list_resources (inner->nodes->pdata[i], inner,
                                                                  PLAIT_RESOURCE_STARTED);

      if (programs->len > 0 && !g_str_equal (folder, outer_folder))
        return _ ("It starts a program in a folder of its own.");
    }

  return plait_declarations_find_obstacle (self->declarations, holder, inner);
}

static void
forward (Splicer *self, const char *id, const char *port, const char *to_id, const char *to_port)
{
  g_hash_table_insert (self->forwards, g_strjoin (".", id, port, NULL),
                       g_strjoin (".", to_id, to_port, NULL));
}

/* An id with a separator in it is no node's, so it can be forwarded to the one that is chosen. */
static char *
dup_temporary_id (const PlaitNode *holder, const char *id)
{
  return g_strdup_printf ("%s%c%s", holder->id, PLAIT_ID_SEPARATOR, id);
}

/* The wires of the inner @node, from temporary ids. For an input, those that @holder has there. */
static GPtrArray *
list_wires (const PlaitNode *holder, const PlaitNode *node)
{
  gboolean is_input = plait_node_get_nesting (node) == PLAIT_NESTING_INPUT;
  const GPtrArray *own = is_input ? holder->wires : node->wires;
  GPtrArray *wires = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_wire_free);

  for (guint i = 0; i < own->len; i++)
    {
      const PlaitWire *wire = own->pdata[i];
      g_autofree char *id = is_input ? g_strdup (wire->from_node)
                                     : dup_temporary_id (holder, wire->from_node);
      g_autofree char *from = g_strjoin (".", id, wire->from_port, NULL);

      if (!is_input || g_str_equal (wire->input, node->id))
        g_ptr_array_add (wires, plait_wire_parse (is_input ? "in" : wire->input, from));
    }
  return wires;
}

/* What stands for an input or output that unites wires or has settings. NULL if it does neither. */
static PlaitNode *
make_stand_in (const Splicer *self, const PlaitNode *holder, const PlaitNode *port, guint n_wires)
{
  g_autoptr (PlaitNode) conduit = plait_node_make_conduit (port, holder);

  if (n_wires == 1 && !plait_json_has_members (conduit->config.json))
    return NULL;

  g_autoptr (GString) settings = plait_members_copy (conduit->config.json);
  g_autoptr (PlaitNode) filter =
      plait_node_new (plait_node_type_find (self->outer->types, "filter"), port->id);
  g_autoptr (PlaitNode) bypassed = plait_node_with_bypass (filter, conduit->bypass);

  plait_member_set_text (settings, "where", "true");
  plait_member_set (settings, "on_error", plait_config_get (&conduit->config, "on_error"));
  return plait_node_with_settings (bypassed, settings->str);
}

static void
add_node (Splicer *self, const PlaitNode *holder, PlaitNode *node)
{
  g_autofree char *temporary = dup_temporary_id (holder, node->id);
  g_autoptr (GPtrArray) wires = list_wires (holder, node);
  g_autoptr (PlaitNode) copy = plait_node_is_port (node)
                                   ? make_stand_in (self, holder, node, wires->len)
                                   : plait_node_with_input_names_kept (node, node);

  if (copy == NULL)
    {
      const PlaitWire *only = wires->pdata[0];

      forward (self, temporary, "success", only->from_node, only->from_port);
      return;
    }

  g_autofree char *stem = g_strjoin ("_", holder->id, node->id, NULL);
  const char *id = plait_names_get (self->ids, plait_names_add_unique (
                                                   self->ids, plait_span_of_text (stem), "_"))
                       .data;

  plait_node_replace (&copy, plait_node_with_id (copy, id));
  for (guint i = 0; i < copy->ports.outputs->len; i++)
    {
      const char *port = ((const PlaitPort *) copy->ports.outputs->pdata[i])->name;

      forward (self, temporary, port, id, port);
    }
  g_ptr_array_add (self->nodes, plait_node_with_wires (copy, wires));
}

static void
add_nodes (Splicer *self, const PlaitNode *holder, PlaitPipeline *inner)
{
  g_autoptr (PlaitPipeline) moved = plait_pipeline_with_folder (inner, self->outer->folder);
  g_autoptr (PlaitPipeline) renamed = plait_declarations_add (self->declarations, holder, moved);

  for (guint i = 0; i < renamed->nodes->len; i++)
    add_node (self, holder, renamed->nodes->pdata[i]);

  for (guint i = 0; i < holder->ports.outputs->len; i++)
    {
      const char *port = ((const PlaitPort *) holder->ports.outputs->pdata[i])->name;
      g_autoptr (PlaitWire) maker = plait_pipeline_find_maker (self->outer, holder->id, port);

      forward (self, holder->id, port, maker->from_node, maker->from_port);
    }
}

/* Returns a new reference to @node, wired to the ports that have taken the place of others. */
static PlaitNode *
follow_forwards (const Splicer *self, PlaitNode *node)
{
  g_autoptr (GPtrArray) wires = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_wire_free);
  gboolean has_changed = FALSE;

  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = node->wires->pdata[i];
      g_autofree char *first = g_strjoin (".", wire->from_node, wire->from_port, NULL);
      const char *from = first;

      while (g_hash_table_contains (self->forwards, from))
        from = g_hash_table_lookup (self->forwards, from);
      has_changed |= from != first;
      g_ptr_array_add (wires, plait_wire_parse (wire->input, from));
    }

  if (!has_changed)
    return plait_node_ref (node);

  g_autoptr (PlaitNode) named = plait_node_with_input_names_kept (node, node);

  return plait_node_with_wires (named, wires);
}

static PlaitPipeline *splice (PlaitPipeline *pipeline, GHashTable *faulty, GPtrArray *files);

/* Returns whether its nodes have taken its place. */
static gboolean
splice_node (Splicer *self, const PlaitNode *holder, GHashTable *faulty, GPtrArray *files)
{
  PlaitInlinedFile *file = g_new0 (PlaitInlinedFile, 1);
  g_autoptr (PlaitPipeline) inner = NULL;
  const char *obstacle = holder->bypass ? _ ("It is bypassed.") : _ ("It has problems.");

  g_ptr_array_add (files, file);
  file->name = plait_config_dup_text (
      &holder->config, plait_node_find_setting (holder, PLAIT_SETTING_PIPELINE_FILE));
  if (file->name == NULL)
    file->name = g_strdup (holder->id);

  if (plait_node_is_expandable (holder) &&
      (faulty == NULL || !g_hash_table_contains (faulty, holder->id)))
    {
      inner = splice (holder->inner->pipeline, NULL, files);
      obstacle = find_obstacle (self, holder, inner);
    }

  file->reason = g_strdup (obstacle);
  if (inner == NULL || obstacle != NULL)
    return FALSE;

  for (guint i = 0; i < inner->nodes->len; i++)
    file->bytes += strlen (plait_pipeline_get_node (inner, i)->json);
  add_nodes (self, holder, inner);
  return TRUE;
}

/* @faulty has the ids of the nodes that have problems or hold any, and may be NULL. */
static PlaitPipeline *
splice (PlaitPipeline *pipeline, GHashTable *faulty, GPtrArray *files)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_node_unref);
  g_autoptr (PlaitNames) ids = plait_names_new ();
  g_autoptr (GHashTable) forwards = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (PlaitDeclarations) declarations = plait_declarations_new (pipeline);
  Splicer self = { pipeline, nodes, ids, forwards, declarations };

  for (guint i = 0; i < pipeline->nodes->len; i++)
    plait_names_add (ids, plait_span_of_text (plait_pipeline_get_node (pipeline, i)->id));

  for (guint i = 0; i < pipeline->nodes->len; i++)
    {
      PlaitNode *node = pipeline->nodes->pdata[i];

      if (plait_node_get_nesting (node) != PLAIT_NESTING_HOLDER ||
          !splice_node (&self, node, faulty, files))
        g_ptr_array_add (nodes, plait_node_ref (node));
    }
  for (guint i = 0; i < nodes->len; i++)
    plait_node_replace ((PlaitNode **) &nodes->pdata[i], follow_forwards (&self, nodes->pdata[i]));

  g_autoptr (PlaitPipeline) spliced = plait_pipeline_with_nodes (pipeline, nodes);

  return plait_declarations_apply (declarations, spliced);
}

static void
leave_out_for_size (gpointer data, gpointer unused)
{
  PlaitInlinedFile *file = data;

  if (file->reason == NULL)
    file->reason = g_strdup_printf (_ ("It would take the pipeline past its limit of %u MiB."),
                                    (guint) (PLAIT_MAX_PIPELINE_BYTES >> 20));
}

/* Lists a file once, with the bytes of all its uses, unless they fare differently. */
static void
gather_uses (GPtrArray *files)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < files->len;)
    {
      PlaitInlinedFile *file = files->pdata[i];
      g_autofree char *key = g_strconcat (file->name, "\n", file->reason, NULL);
      PlaitInlinedFile *first = g_hash_table_lookup (firsts, key);

      if (first == NULL)
        {
          g_hash_table_insert (firsts, g_steal_pointer (&key), files->pdata[i++]);
          continue;
        }

      first->bytes += file->bytes;
      g_ptr_array_remove_index (files, i);
    }
}

PlaitInlining *
plait_splice_sub_pipelines (PlaitPipeline *pipeline)
{
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);
  g_autoptr (GHashTable) faulty = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  PlaitInlining *inlining = plait_inlining_new (pipeline);

  for (guint i = 0; i < problems->len; i++)
    {
      const PlaitProblem *problem = problems->pdata[i];

      if (problem->node != NULL)
        g_hash_table_add (faulty, plait_id_dup_outermost (problem->node));
    }

  g_autoptr (PlaitPipeline) spliced = splice (pipeline, faulty, inlining->files);
  g_autofree char *text = plait_pipeline_to_text (spliced, PLAIT_SAVE_WITHOUT_LAYOUT);

  gather_uses (inlining->files);
  if (strlen (text) > PLAIT_MAX_PIPELINE_BYTES)
    {
      g_ptr_array_foreach (inlining->files, leave_out_for_size, NULL);
      return inlining;
    }

  plait_pipeline_unref (inlining->pipeline);
  inlining->pipeline = plait_pipeline_link (spliced);
  return inlining;
}
