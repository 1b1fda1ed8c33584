#include "engine/pipeline/extract.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/pipeline/declarations.h"
#include "engine/pipeline/file-names.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/graph.h"
#include "engine/pipeline/input-names.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/params.h"
#include "engine/pipeline/pipeline-private.h"
#include "engine/pipeline/resource.h"
#include "engine/record/names.h"

typedef struct
{
  PlaitPipeline *pipeline;
  GHashTable *ids;
  const char *holder_id;

  GPtrArray *nodes;        /* Of the new file. */
  PlaitNames *taken;       /* Their ids. */
  GHashTable *ports;       /* From each "NODE.PORT" that crosses its edge to the id of its port. */
  GPtrArray *holder_wires; /* Into the new node. */
} Extractor;

static gboolean
is_chosen (const PlaitNode *node, GHashTable *ids)
{
  return node != NULL && g_hash_table_contains (ids, node->id) && !plait_node_is_port (node);
}

/* A node that is not chosen, but lies between two that are; or NULL. */
static const PlaitNode *
find_node_between (const PlaitPipeline *pipeline, GHashTable *ids)
{
  g_autoptr (GPtrArray) sorted = plait_graph_sort (pipeline, NULL);
  g_autoptr (GHashTable) downstream = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < sorted->len; i++)
    {
      PlaitNode *node = sorted->pdata[i];

      for (guint j = 0; j < node->wires->len; j++)
        {
          const PlaitNode *from =
              plait_pipeline_find_node (pipeline, ((PlaitWire *) node->wires->pdata[j])->from_node);
          gboolean is_downstream = g_hash_table_contains (downstream, from);

          if (is_chosen (node, ids) && is_downstream)
            return from;
          if (!is_chosen (node, ids) && (is_downstream || is_chosen (from, ids)))
            g_hash_table_add (downstream, node);
        }
    }
  return NULL;
}

static gboolean
refuse (const PlaitNode *node, const char *format, GError **error)
{
  g_autofree char *title = plait_message_excerpt (plait_span_of_text (plait_node_get_title (node)));

  return plait_set_error (error, PLAIT_ERROR_DATA, format, title);
}

gboolean
plait_pipeline_check_extraction (const PlaitPipeline *pipeline, GHashTable *ids, GError **error)
{
  const PlaitNode *between = find_node_between (pipeline, ids);
  guint count = 0;

  for (guint i = 0; i < pipeline->nodes->len; i++)
    {
      const PlaitNode *node = pipeline->nodes->pdata[i];

      count += is_chosen (node, ids);
      if (is_chosen (node, ids) && !plait_id_is_sound (node->id))
        return refuse (
            node,
            _ ("“%s” has an “id” that is missing, repeated or not allowed. Correct that first."),
            error);
    }

  if (between != NULL)
    return refuse (
        between,
        _ ("Records leave the selection and come back through “%s”, which would make a loop. Select that node too."),
        error);
  return count > 0 ||
         plait_set_error (
             error, PLAIT_ERROR_DATA,
             _ ("Inputs and outputs stay in their own file. Select the nodes between them."));
}

/* A program starts in the folder of its file. */
static gboolean
check_folder (const PlaitPipeline *inner, const char *folder, GError **error)
{
  g_autofree char *own = plait_file_name_resolve (inner->folder);
  g_autoptr (GPtrArray) programs = plait_pipeline_list_resources (inner, PLAIT_RESOURCE_STARTED);

  for (guint i = 0; i < programs->len && !g_str_equal (own, folder); i++)
    {
      const PlaitResource *program = programs->pdata[i];

      if (program->node->home == NULL)
        return refuse (
            program->node,
            _ ("“%s” starts a program, which would then start in another folder. Save the sub-pipeline beside this pipeline."),
            error);
    }
  return TRUE;
}

/* Returns a new node, whose id is @name if that is free and sound. */
static PlaitNode *
make_port (Extractor *self, PlaitNesting nesting, const char *name)
{
  PlaitSpan stem = plait_span_of_text (*name != '\0' && plait_id_is_sound (name) ? name : "port");
  guint number = plait_names_add_unique (self->taken, stem, "_");

  return plait_node_new (plait_node_type_find_by_nesting (self->pipeline->types, nesting),
                         plait_names_get (self->taken, number).data);
}

/* An input that a source feeds gets the same data as its sample, unless that is a stream. */
static void
take_sample (const Extractor *self, PlaitNode **input, const PlaitNode *feeder)
{
  if (feeder == NULL || feeder->config.settings != (*input)->config.settings)
    return;

  g_autoptr (GPtrArray) files = plait_node_list_resources (feeder, self->pipeline,
                                                           PLAIT_RESOURCE_READ);
  const PlaitResource *file = files->len > 0 ? files->pdata[0] : NULL;
  g_autoptr (GString) settings = plait_members_copy (feeder->config.json);

  if (file != NULL && file->type->refuse_preview (file->address) != NULL)
    return;
  for (const PlaitSetting *setting = feeder->config.common; setting->name != NULL; setting++)
    plait_member_set (settings, setting->name, PLAIT_ABSENT);
  plait_node_replace (input, plait_node_with_settings (*input, settings->str));
}

/* The id of the input that is to bring in what @wire does. */
static char *
get_input (Extractor *self, const PlaitWire *wire)
{
  g_autofree char *key = g_strjoin (".", wire->from_node, wire->from_port, NULL);
  char *id = g_hash_table_lookup (self->ports, key);

  if (id != NULL)
    return id;

  const PlaitNode *feeder = plait_pipeline_find_node (self->pipeline, wire->from_node);
  PlaitNode *input = make_port (self, PLAIT_NESTING_INPUT,
                                self->holder_wires->len == 0 ? "in" : wire->from_node);

  if (g_str_equal (wire->from_port, "success"))
    take_sample (self, &input, feeder);
  if (feeder != NULL && self->holder_wires->len > 0)
    plait_node_replace (&input, plait_node_with_label (input, feeder->label));
  g_ptr_array_add (self->nodes, input);
  g_ptr_array_add (self->holder_wires, plait_wire_parse (input->id, key));
  g_hash_table_insert (self->ports, g_steal_pointer (&key), input->id);
  return input->id;
}

/* After the port that feeds it, or the node if that port is the usual one. Where another output has
 * the port's name already, after both. */
static void
label_output (const Extractor *self, PlaitNode **output, const char *from, const char *port)
{
  const PlaitNode *feeder = plait_pipeline_find_node (self->pipeline, from);
  int index = plait_ports_find (feeder->ports.outputs, port);
  const char *label = plait_node_get_title (feeder);
  g_autofree char *both = NULL;

  if (index >= 0 && !g_str_equal (port, "success"))
    label = ((const PlaitPort *) feeder->ports.outputs->pdata[index])->label;
  if (!g_str_equal (port, "success") && !g_str_equal (port, (*output)->id))
    label = both = g_strjoin (" › ", plait_node_get_title (feeder), label, NULL);
  plait_node_replace (output, plait_node_with_label (*output, label));
}

/* The id of the output that is to hand on the records of the @port of the node @from. */
static char *
get_output (Extractor *self, const char *from, const char *port)
{
  g_autofree char *key = g_strjoin (".", from, port, NULL);
  char *id = g_hash_table_lookup (self->ports, key);

  if (id != NULL)
    return id;

  gboolean is_another = g_str_equal (port, "success") &&
                        plait_names_find (self->taken, PLAIT_SPAN ("success")) != PLAIT_NO_NAME;
  g_autofree char *name = is_another ? g_strconcat (from, "_out", NULL) : g_strdup (port);
  PlaitNode *output = make_port (self, PLAIT_NESTING_OUTPUT, name);

  plait_node_replace (&output, plait_node_with_wire (output, "in", from, port));
  if (is_another || !g_str_equal (port, "success"))
    label_output (self, &output, from, port);
  g_ptr_array_add (self->nodes, output);
  g_hash_table_insert (self->ports, g_steal_pointer (&key), output->id);
  return output->id;
}

/* Returns a new reference to @node, with its wires that cross the edge led through ports. */
static PlaitNode *
rewire (Extractor *self, PlaitNode *node)
{
  g_autoptr (GPtrArray) wires = g_ptr_array_new_with_free_func (g_free);
  gboolean is_inside = is_chosen (node, self->ids);
  gboolean has_changed = FALSE;

  for (guint i = 0; i < node->wires->len; i++)
    {
      PlaitWire wire = *(const PlaitWire *) node->wires->pdata[i];
      gboolean crosses = is_chosen (plait_pipeline_find_node (self->pipeline, wire.from_node),
                                    self->ids) != is_inside;

      if (crosses && is_inside)
        wire = (PlaitWire){ wire.input, get_input (self, &wire), (char *) "success" };
      else if (crosses)
        wire = (PlaitWire){ wire.input, (char *) self->holder_id,
                            get_output (self, wire.from_node, wire.from_port) };
      has_changed |= crosses;
      g_ptr_array_add (wires, g_memdup2 (&wire, sizeof wire));
    }

  if (!has_changed)
    return plait_node_ref (node);

  g_autoptr (PlaitNode) named = plait_node_with_input_names_kept (node, node);

  return plait_node_with_wires (named, wires);
}

/* Gives the node's unwired ends ports of their own. @feeding has the ids that wires come from. */
static void
expose_loose_ends (Extractor *self, PlaitNode **node, GHashTable *feeding)
{
  g_autoptr (PlaitNode) before = plait_node_ref (*node);
  const PlaitPorts *ports = &before->ports;

  for (guint i = 0; i < plait_ports_count (ports->inputs, PLAIT_PORT_MAIN); i++)
    {
      const char *name = ((const PlaitPort *) ports->inputs->pdata[i])->name;

      if (plait_node_find_wire (before, name) != NULL)
        continue;

      PlaitNode *input = make_port (self, PLAIT_NESTING_INPUT, name);

      g_ptr_array_add (self->nodes, input);
      plait_node_replace (node, plait_node_with_wire (*node, name, input->id, "success"));
    }

  if (plait_ports_count (ports->outputs, PLAIT_PORT_MAIN) > 0 &&
      !g_hash_table_contains (feeding, before->id))
    get_output (self, before->id, ((const PlaitPort *) ports->outputs->pdata[0])->name);
}

/* Failed records must stay within reach, and so must those that a sub-pipeline hands out. */
static void
expose_side_outputs (Extractor *self, const PlaitNode *node, GHashTable *wired)
{
  for (guint i = 0; i < node->ports.outputs->len; i++)
    {
      const PlaitPort *port = node->ports.outputs->pdata[i];
      g_autofree char *key = g_strjoin (".", node->id, port->name, NULL);

      if ((port->role == PLAIT_PORT_FAIL || plait_node_get_sub_pipeline (node) != NULL) &&
          !g_hash_table_contains (wired, key))
        get_output (self, node->id, port->name);
    }
}

/* Fills the new file's nodes, and returns those that stay. */
static GPtrArray *
divide (Extractor *self)
{
  const GPtrArray *all = self->pipeline->nodes;
  GPtrArray *staying = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_node_unref);
  g_autoptr (GHashTable) feeding = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) wired = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < all->len; i++)
    {
      const PlaitNode *node = all->pdata[i];

      if (is_chosen (node, self->ids))
        plait_names_add (self->taken, plait_span_of_text (node->id));
      for (guint j = 0; j < node->wires->len; j++)
        {
          const PlaitWire *wire = node->wires->pdata[j];

          g_hash_table_add (feeding, wire->from_node);
          g_hash_table_add (wired, g_strjoin (".", wire->from_node, wire->from_port, NULL));
        }
    }

  for (guint i = 0; i < all->len; i++)
    {
      PlaitNode *node = rewire (self, all->pdata[i]);

      if (is_chosen (node, self->ids))
        expose_loose_ends (self, &node, feeding);
      g_ptr_array_add (is_chosen (node, self->ids) ? self->nodes : staying, node);
    }

  for (guint i = 0; i < all->len; i++)
    if (is_chosen (all->pdata[i], self->ids))
      expose_side_outputs (self, all->pdata[i], wired);
  return staying;
}

/* Still in the outer pipeline's folder. */
static PlaitPipeline *
make_inner (const Extractor *self)
{
  g_autoptr (PlaitPipeline) empty = plait_pipeline_new (self->pipeline->types,
                                                        self->pipeline->folder);
  g_autoptr (PlaitPipeline) bare = plait_pipeline_with_nodes (empty, self->nodes);
  g_autoptr (PlaitPipeline) inner = plait_pipeline_with_member (
      bare, "capacity", plait_pipeline_get_member (self->pipeline, "capacity"));

  return plait_pipeline_with_declarations_from (inner, self->pipeline);
}

/* It hands each parameter on under the same name. */
static PlaitNode *
make_holder (const Extractor *self, const PlaitPipeline *inner, const char *spelled)
{
  g_autoptr (PlaitNode) bare = plait_node_new (
      plait_node_type_find_by_nesting (inner->types, PLAIT_NESTING_HOLDER), self->holder_id);
  g_auto (GStrv) names = plait_members_dup_names (plait_pipeline_get_member (inner, "params"));
  g_autoptr (GString) settings = g_string_new ("{");

  plait_build_text_member (settings, plait_node_find_setting (bare, PLAIT_SETTING_PIPELINE_FILE),
                           spelled);
  plait_build_open_member (settings, plait_node_find_setting (bare, PLAIT_SETTING_PARAMS), '{');
  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *reference = g_strdup_printf ("${%s}", names[i]);

      if (strchr (names[i], '}') == NULL)
        plait_build_text_member (settings, names[i], reference);
    }

  g_autoptr (PlaitNode) set = plait_node_with_settings (bare,
                                                        g_string_append (settings, "}}")->str);

  return plait_node_with_wires (set, self->holder_wires);
}

gboolean
plait_pipeline_extract (PlaitPipeline *pipeline,
                        GHashTable *ids,
                        const char *id,
                        const char *path,
                        PlaitExtraction *extraction,
                        GError **error)
{
  if (!plait_pipeline_check_extraction (pipeline, ids, error))
    return FALSE;

  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_node_unref);
  g_autoptr (GPtrArray) wires = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_wire_free);
  g_autoptr (GHashTable) ports = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (PlaitNames) taken = plait_names_new ();
  Extractor self = { pipeline, ids, id, nodes, taken, ports, wires };
  g_autoptr (GPtrArray) staying = divide (&self);
  g_autoptr (PlaitPipeline) inner = make_inner (&self);
  g_autofree char *folder = plait_file_name_dup_folder (path);
  g_autofree char *spelled = plait_pipeline_spell_path (pipeline, path);

  if (plait_pipeline_count_ports (inner) > PLAIT_MAX_SUB_PIPELINE_PORTS)
    return plait_set_error (
        error, PLAIT_ERROR_LIMIT,
        _ ("It would have more than the limit of %d inputs and outputs. Select fewer nodes."),
        PLAIT_MAX_SUB_PIPELINE_PORTS);
  if (!g_utf8_validate (spelled, -1, NULL))
    return plait_set_error (
        error, PLAIT_ERROR_FILE,
        _ ("Its name or its folder’s is not in UTF-8, so a pipeline cannot hold it. Rename it."));
  if (!check_folder (inner, folder, error))
    return FALSE;

  g_ptr_array_add (staying, make_holder (&self, inner, spelled));
  extraction->inner = plait_pipeline_with_folder (inner, folder);
  extraction->outer = plait_pipeline_with_nodes (pipeline, staying);
  return TRUE;
}

void
plait_extraction_clear (PlaitExtraction *extraction)
{
  g_clear_pointer (&extraction->inner, plait_pipeline_unref);
  g_clear_pointer (&extraction->outer, plait_pipeline_unref);
}
