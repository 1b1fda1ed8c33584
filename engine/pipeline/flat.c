#include "engine/pipeline/flat.h"

#include "engine/base/message.h"
#include "engine/pipeline/input-names.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/pipeline-private.h"

typedef struct Level Level;

/* One use of a file, or the outermost pipeline. */
struct Level
{
  const PlaitPipeline *pipeline;
  const char *prefix; /* Of its nodes' ids. */

  /* NULL for the outermost. */
  const Level *outer;
  const PlaitNode *holder;
  const char *title; /* The holder's, in the flat pipeline. */
};

gboolean
plait_id_is_within (const char *id, const char *holder)
{
  gsize length = strlen (holder);

  return strncmp (id, holder, length) == 0 &&
         (id[length] == '\0' || id[length] == PLAIT_ID_SEPARATOR);
}

char *
plait_id_dup_holder (const char *id)
{
  const char *end = strrchr (id, PLAIT_ID_SEPARATOR);

  return end != NULL ? g_strndup (id, (gsize) (end - id)) : NULL;
}

char *
plait_id_dup_outermost (const char *id)
{
  return g_strndup (id, (gsize) (strchrnul (id, PLAIT_ID_SEPARATOR) - id));
}

/* The node of @pipeline that has the node @id within it, or NULL. */
static PlaitNode *
find_outermost (const PlaitPipeline *pipeline, const char *id)
{
  g_autofree char *outermost = plait_id_dup_outermost (id);
  PlaitNode *holder = plait_pipeline_find_node (pipeline, outermost);

  return holder != NULL && !g_str_equal (id, outermost) && plait_node_is_expandable (holder)
             ? holder
             : NULL;
}

PlaitNode *
plait_pipeline_find_within (const PlaitPipeline *pipeline, const char *id)
{
  const PlaitNode *holder = find_outermost (pipeline, id);

  return holder != NULL
             ? plait_pipeline_find_within (holder->inner->pipeline, id + strlen (holder->id) + 1)
             : plait_pipeline_find_node (pipeline, id);
}

PlaitPipeline *
plait_pipeline_with_node_within (const PlaitPipeline *pipeline, const char *id, PlaitNode *node)
{
  const PlaitNode *holder = find_outermost (pipeline, id);

  if (holder == NULL)
    return plait_pipeline_with_node (pipeline, node);

  g_autoptr (PlaitInner) inner = g_atomic_rc_box_new0 (PlaitInner);

  inner->path = g_strdup (holder->inner->path);
  inner->original = plait_pipeline_ref (holder->inner->original);
  inner->pipeline = plait_pipeline_with_node_within (holder->inner->pipeline,
                                                     id + strlen (holder->id) + 1, node);

  g_autoptr (PlaitNode) changed = plait_node_with_inner (holder, inner);

  return plait_pipeline_with_node (pipeline, changed);
}

/* A wire into @input from the @port of the node @id. @holder is that node if it is expanded. */
static PlaitWire *
make_wire (const char *input, const char *id, const char *port, const PlaitNode *holder)
{
  int index = holder != NULL ? plait_ports_find (holder->ports.outputs, port) : -1;
  PlaitWire *wire = g_new (PlaitWire, 1);

  if (index < 0 || plait_ports_count (holder->ports.outputs, PLAIT_PORT_MAIN) == 0)
    {
      *wire = (PlaitWire){ g_strdup (input), g_strdup (id), g_strdup (port) };
      return wire;
    }

  /* A holder's own Fail port is that of its first output. */
  gboolean is_main = ((const PlaitPort *) holder->ports.outputs->pdata[index])->role ==
                     PLAIT_PORT_MAIN;
  const PlaitPort *output = holder->ports.outputs->pdata[is_main ? index : 0];

  *wire = (PlaitWire){ g_strdup (input),
                       g_strdup_printf ("%s%c%s", id, PLAIT_ID_SEPARATOR, output->name),
                       g_strdup (is_main ? "success" : port) };
  return wire;
}

PlaitWire *
plait_pipeline_find_maker (const PlaitPipeline *pipeline, const char *id, const char *port)
{
  const PlaitNode *node = plait_pipeline_find_node (plait_pipeline_get_flat (pipeline), id);

  return make_wire (NULL, id, port, node != NULL && node->is_summary ? node : NULL);
}

static void
copy_common_settings (const PlaitNode *node, GString *config)
{
  for (const PlaitSetting *setting = node->config.common; setting->name != NULL; setting++)
    if (plait_member_exists (node->config.json, setting->name))
      plait_member_set (config, setting->name, plait_member_get (node->config.json, setting->name));
}

PlaitNode *
plait_node_make_conduit (const PlaitNode *node, const PlaitNode *holder)
{
  const GPtrArray *outputs = holder->ports.outputs;
  gboolean is_input = node->type->nesting == PLAIT_NESTING_INPUT;
  g_autoptr (GString) config = plait_members_copy (is_input ? PLAIT_ABSENT : node->config.json);
  g_autoptr (GString) json = plait_members_copy (plait_span_of_text (node->json));

  /* An input leaves its sample behind. The holder's own settings hold for its first output. */
  if (is_input)
    copy_common_settings (node, config);
  else if (plait_ports_find (outputs, node->id) == 0)
    copy_common_settings (holder, config);

  plait_member_set (json, "config", plait_span_of_string (config));

  g_autoptr (PlaitNode) untyped = plait_node_parse ((const PlaitNodeType *[]){ NULL },
                                                    plait_span_of_string (json));

  return plait_node_with_type (untyped, holder->type->conduit);
}

/* Adds the wires of @node, a node of @level, as the flat pipeline has them. With an @input, it adds
 * only those of that one, as a conduit's. */
static void
add_wires (const Level *level, const PlaitNode *node, const char *input, GPtrArray *wires)
{
  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = node->wires->pdata[i];
      const PlaitNode *from = plait_pipeline_find_node (level->pipeline, wire->from_node);
      g_autofree char *id = g_strconcat (level->prefix, wire->from_node, NULL);

      if (input == NULL || g_str_equal (wire->input, input))
        g_ptr_array_add (wires,
                         make_wire (input != NULL ? "in" : wire->input, id, wire->from_port,
                                    from != NULL && plait_node_is_expandable (from) ? from : NULL));
    }
}

static gboolean
is_fed_by_sub_pipeline (const PlaitPipeline *pipeline, const PlaitNode *node)
{
  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitNode *from =
          plait_pipeline_find_node (pipeline, ((PlaitWire *) node->wires->pdata[i])->from_node);

      if (from != NULL && plait_node_is_expandable (from))
        return TRUE;
    }
  return FALSE;
}

/* A copy of @node that has its id, label and home in the flat pipeline, and no wires yet. */
static PlaitNode *
place_node (const Level *level, PlaitNode *node)
{
  g_autofree char *id = g_strconcat (level->prefix, node->id, NULL);
  g_autoptr (PlaitNode) model = plait_node_is_port (node) && level->holder != NULL
                                    ? plait_node_make_conduit (node, level->holder)
                                    : plait_node_with_input_names_kept (node, node);
  PlaitNode *copy = plait_node_with_stand_in_id (model, id);

  g_ptr_array_set_size (copy->wires, 0);
  if (level->holder != NULL)
    {
      g_autofree char *title = plait_message_shorten (
          plait_span_of_text (plait_node_get_title (node)), PLAIT_EXCERPT_CHARACTERS);

      g_free (copy->label);
      copy->label = g_strjoin (" › ", level->title, title, NULL);
      copy->home = plait_pipeline_ref ((PlaitPipeline *) level->pipeline);
    }
  return copy;
}

static void add_nodes (const Level *level, GPtrArray *nodes);

static void
add_contents (const Level *outer, const PlaitNode *holder, PlaitNode *summary, GPtrArray *nodes)
{
  g_autofree char *prefix = g_strdup_printf ("%s%c", summary->id, PLAIT_ID_SEPARATOR);
  g_autofree char *title =
      outer->holder != NULL
          ? g_strdup (summary->label)
          : plait_message_shorten (plait_span_of_text (plait_node_get_title (holder)),
                                   PLAIT_EXCERPT_CHARACTERS);
  Level level = { holder->inner->pipeline, prefix, outer, holder, title };

  add_nodes (&level, nodes);
  summary->is_summary = TRUE;
  for (guint i = 0; i < level.pipeline->nodes->len; i++)
    {
      g_autofree char *id = g_strconcat (prefix, plait_pipeline_get_node (level.pipeline, i)->id,
                                         NULL);

      g_ptr_array_add (summary->wires, make_wire ("", id, "", NULL));
    }
}

static void
add_nodes (const Level *level, GPtrArray *nodes)
{
  for (guint i = 0; i < level->pipeline->nodes->len; i++)
    {
      PlaitNode *node = level->pipeline->nodes->pdata[i];
      gboolean stays = level->holder == NULL && !plait_node_is_expandable (node) &&
                       !is_fed_by_sub_pipeline (level->pipeline, node);
      PlaitNode *placed = stays ? plait_node_ref (node) : place_node (level, node);

      if (plait_node_is_expandable (node))
        add_contents (level, node, placed, nodes);
      else if (level->holder != NULL && plait_node_get_nesting (node) == PLAIT_NESTING_INPUT)
        add_wires (level->outer, level->holder, node->id, placed->wires);
      else if (!stays)
        add_wires (level, node, NULL, placed->wires);
      g_ptr_array_add (nodes, placed);
    }
}

PlaitPipeline *
plait_pipeline_get_flat (const PlaitPipeline *pipeline)
{
  PlaitPipeline *self = (PlaitPipeline *) pipeline;

  if (!self->has_sub_pipelines)
    return self;

  if (g_once_init_enter (&self->flat))
    {
      g_autoptr (GPtrArray) nodes =
          g_ptr_array_new_with_free_func ((GDestroyNotify) plait_node_unref);

      add_nodes (&(Level){ .pipeline = self, .prefix = "" }, nodes);
      g_once_init_leave (&self->flat, plait_pipeline_with_nodes (self, nodes));
    }
  return self->flat;
}

/* The output of @holder that hands on the records of the @port of @node, in its file; or NULL. */
static const PlaitPort *
find_way_out (const PlaitNode *holder, const PlaitNode *node, const char *port)
{
  const char *id = node->id + strlen (holder->id) + 1;

  for (guint i = 0; i < plait_ports_count (holder->ports.outputs, PLAIT_PORT_MAIN); i++)
    {
      const PlaitPort *output = holder->ports.outputs->pdata[i];
      const GPtrArray *wires = plait_pipeline_find_node (node->home, output->name)->wires;

      for (guint j = 0; j < wires->len; j++)
        {
          const PlaitWire *wire = wires->pdata[j];

          if (g_str_equal (wire->from_node, id) && g_str_equal (wire->from_port, port))
            return output;
        }
    }
  return NULL;
}

const PlaitNode *
plait_flat_follow_outwards (const PlaitPipeline *flat,
                            const PlaitNode *node,
                            const PlaitPort **port)
{
  while (node->home != NULL)
    {
      g_autofree char *id = plait_id_dup_holder (node->id);
      const PlaitNode *holder = plait_pipeline_find_node (flat, id);
      g_autoptr (PlaitWire) own_fail = make_wire (NULL, id, (*port)->name, holder);
      const PlaitPort *outer = find_way_out (holder, node, (*port)->name);

      /* The holder's own Fail port is that of its first output. */
      if (outer == NULL && g_str_equal (own_fail->from_node, node->id))
        outer =
            holder->ports.outputs->pdata[plait_ports_find (holder->ports.outputs, (*port)->name)];
      if (outer == NULL)
        break;
      node = holder;
      *port = outer;
    }
  return node;
}

GHashTable *
plait_flat_list_kept_ports (const PlaitPipeline *flat, const PlaitWire *watched)
{
  GHashTable *kept = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) wires = g_ptr_array_new ();

  if (watched != NULL)
    g_ptr_array_add (wires, (gpointer) watched);
  for (guint i = 0; i < flat->nodes->len; i++)
    {
      const PlaitNode *node = flat->nodes->pdata[i];

      if (!node->is_summary && plait_node_get_nesting (node) != PLAIT_NESTING_CONDUIT)
        g_ptr_array_extend (wires, node->wires, NULL, NULL);
    }

  for (guint i = 0; i < wires->len; i++)
    {
      const PlaitWire *wire = wires->pdata[i];
      const PlaitNode *from = plait_pipeline_find_node (flat, wire->from_node);

      if (g_hash_table_add (kept, g_strjoin (".", wire->from_node, wire->from_port, NULL)) &&
          from != NULL && plait_node_get_nesting (from) == PLAIT_NESTING_CONDUIT)
        g_ptr_array_extend (wires, from->wires, NULL, NULL);
    }
  return kept;
}
