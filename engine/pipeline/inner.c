#include "engine/pipeline/inner.h"

#include <glib/gi18n.h>

#include "engine/base/ref-counting.h"

static void
inner_clear (gpointer data)
{
  PlaitInner *inner = data;

  g_free (inner->path);
  g_clear_pointer (&inner->original, plait_pipeline_unref);
  g_clear_pointer (&inner->pipeline, plait_pipeline_unref);
  g_free (inner->fault);
  g_free (inner->stamp);
}

PLAIT_DEFINE_REF_COUNTING (PlaitInner, plait_inner, inner_clear)

static const char *
get_port_label (const PlaitNode *node)
{
  if (node->label == NULL && g_str_equal (node->id, "in"))
    return _ ("In");
  if (node->label == NULL && g_str_equal (node->id, "success"))
    return _ ("Success");
  return plait_node_get_title (node);
}

void
plait_inner_list_ports (const PlaitInner *inner, PlaitPorts *ports)
{
  const PlaitNode *first = plait_pipeline_find_node (inner->pipeline, "success");

  if (first != NULL && plait_node_get_nesting (first) == PLAIT_NESTING_OUTPUT)
    plait_ports_add_output (ports, first->id, get_port_label (first));

  for (guint i = 0; i < plait_pipeline_get_n_nodes (inner->pipeline); i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (inner->pipeline, i);

      if (plait_node_get_nesting (node) == PLAIT_NESTING_INPUT)
        plait_ports_add_input (ports, node->id, get_port_label (node));
      else if (plait_node_get_nesting (node) == PLAIT_NESTING_OUTPUT && node != first)
        plait_ports_add_output (ports, node->id, get_port_label (node));
    }
}

gboolean
plait_node_is_expandable (const PlaitNode *node)
{
  return plait_node_get_sub_pipeline (node) != NULL && node->inner->fault == NULL &&
         !node->bypass && !node->is_summary && plait_id_is_sound (node->id);
}

const char *
plait_node_find_setting (const PlaitNode *node, PlaitSettingKind kind)
{
  const char *name = NULL;

  plait_node_type_find_by_setting ((const PlaitNodeType *[]){ node->type, NULL }, kind, &name);
  return name;
}

guint
plait_pipeline_count_ports (const PlaitPipeline *pipeline)
{
  guint count = 0;

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    count += plait_node_is_port (plait_pipeline_get_node (pipeline, i));
  return count;
}
