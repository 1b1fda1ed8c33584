#include "engine/pipeline/rewire.h"

#include <glib/gi18n.h>

typedef struct
{
  const PlaitNode *before;
  const PlaitNode *after;
  GPtrArray *cuts;
} Rewiring;

/* The port in @before of this name, if @after has none. */
static const PlaitPort *
find_lost_port (const GPtrArray *before, const GPtrArray *after, const char *name)
{
  int index = plait_ports_find (before, name);

  return index >= 0 && plait_ports_find (after, name) < 0 ? g_ptr_array_index (before, index)
                                                          : NULL;
}

/* A lost output was renamed if one of a new name stands in its place. */
static const char *
find_new_name (const Rewiring *rewiring, const PlaitPort *lost)
{
  guint index = (guint) plait_ports_find (rewiring->before->ports.outputs, lost->name);
  const PlaitPort *port;

  if (lost->role != PLAIT_PORT_MAIN || index >= rewiring->after->ports.outputs->len)
    return NULL;

  port = g_ptr_array_index (rewiring->after->ports.outputs, index);
  if (port->role != PLAIT_PORT_MAIN ||
      plait_ports_find (rewiring->before->ports.outputs, port->name) >= 0)
    return NULL;
  return port->name;
}

/* The output that @target's @wire now comes from, or NULL if the wire is cut. */
static const char *
move_wire (const Rewiring *rewiring, const PlaitNode *target, const PlaitWire *wire)
{
  const PlaitPorts *before = &rewiring->before->ports;
  const PlaitPorts *after = &rewiring->after->ports;
  const PlaitPort *lost;
  const char *renamed;

  if (target == rewiring->after)
    {
      lost = find_lost_port (before->inputs, after->inputs, wire->input);
      if (lost == NULL)
        return wire->from_port;

      g_ptr_array_add (rewiring->cuts,
                       g_strdup_printf (_ ("The wire into %s will be removed."), lost->label));
      return NULL;
    }

  lost = find_lost_port (before->outputs, after->outputs, wire->from_port);
  if (lost == NULL || !g_str_equal (wire->from_node, rewiring->after->id))
    return wire->from_port;

  renamed = find_new_name (rewiring, lost);
  if (renamed == NULL)
    g_ptr_array_add (rewiring->cuts,
                     g_strdup_printf (_ ("The wire from %s to “%s” will be removed."), lost->label,
                                      plait_node_get_title (target)));
  return renamed;
}

static void
add_wire (GPtrArray *wires, PlaitWire wire)
{
  g_ptr_array_add (wires, g_memdup2 (&wire, sizeof wire));
}

/* If @wire comes from a Fail port that others have replaced, adds one from each of those. */
static gboolean
follow_failures (const Rewiring *rewiring, const PlaitWire *wire, GPtrArray *wires)
{
  const GPtrArray *outputs = rewiring->after->ports.outputs;
  const PlaitPort *lost = find_lost_port (rewiring->before->ports.outputs, outputs,
                                          wire->from_port);

  if (lost == NULL || lost->role != PLAIT_PORT_FAIL ||
      !g_str_equal (wire->from_node, rewiring->after->id))
    return FALSE;

  for (guint i = 0; i < outputs->len; i++)
    {
      const PlaitPort *port = g_ptr_array_index (outputs, i);
      PlaitWire moved = { wire->input, wire->from_node, port->name };

      if (port->role == PLAIT_PORT_FAIL &&
          !g_ptr_array_find_with_equal_func (wires, &moved, (GEqualFunc) plait_wire_equal, NULL))
        add_wire (wires, moved);
    }

  return plait_ports_count (outputs, PLAIT_PORT_FAIL) > 0;
}

static PlaitNode *
rewire_node (const Rewiring *rewiring, PlaitNode *target)
{
  g_autoptr (GPtrArray) wires = g_ptr_array_new_with_free_func (g_free);
  gboolean has_changed = FALSE;

  for (guint i = 0; i < target->wires->len; i++)
    {
      const PlaitWire *wire = g_ptr_array_index (target->wires, i);
      const char *port = follow_failures (rewiring, wire, wires)
                             ? NULL
                             : move_wire (rewiring, target, wire);

      has_changed |= port != wire->from_port;
      if (port != NULL)
        add_wire (wires, (PlaitWire){ wire->input, wire->from_node, (char *) port });
    }

  return has_changed ? plait_node_with_wires (target, wires) : plait_node_ref (target);
}

PlaitPipeline *
plait_pipeline_with_rewired_node (const PlaitPipeline *pipeline, PlaitNode *node, GPtrArray *cuts)
{
  Rewiring rewiring = { plait_pipeline_find_node (pipeline, node->id), node, cuts };
  g_autoptr (PlaitPipeline) changed = plait_pipeline_with_node (pipeline, node);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_node_unref);

  if (rewiring.before == NULL)
    return g_steal_pointer (&changed);

  for (guint i = 0; i < plait_pipeline_get_n_nodes (changed); i++)
    g_ptr_array_add (nodes, rewire_node (&rewiring, plait_pipeline_get_node (changed, i)));
  return plait_pipeline_with_nodes (changed, nodes);
}
