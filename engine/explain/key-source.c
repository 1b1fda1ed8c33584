#include "engine/explain/key-source.h"

#include "engine/inspect/source-columns.h"
#include "engine/pipeline/graph.h"
#include "engine/pipeline/members.h"
#include "engine/record/key-rules.h"

/* It errs towards TRUE, since it only searches the text of the settings. */
static gboolean
may_use_field (const PlaitNode *node, const char *name)
{
  g_autoptr (GString) settings = g_string_new (NULL);
  g_autoptr (GString) folded = g_string_new (NULL);
  PlaitSpan within = plait_key_rules_apply (PLAIT_KEY_IGNORE_CASE, node->config.json, settings);
  PlaitSpan wanted = plait_key_rules_apply (PLAIT_KEY_IGNORE_CASE, plait_span_of_text (name),
                                            folded);

  return memmem (within.data, within.len, wanted.data, wanted.len) != NULL;
}

/* Follows @wire up past the nodes that only pass records on, and do not go by the field @name. A
 * Fail port may wrap them, so that gives NULL. */
static const PlaitNode *
find_maker (const PlaitPipeline *pipeline, const PlaitWire *wire, const char *name)
{
  for (;;)
    {
      const PlaitNode *node = plait_pipeline_find_node (pipeline, wire->from_node);
      int port = plait_ports_find (node->ports.outputs, wire->from_port);

      if (port < 0 ||
          ((const PlaitPort *) node->ports.outputs->pdata[port])->role != PLAIT_PORT_MAIN)
        return NULL;
      if (node->wires->len != 1 || !node->type->keeps_records ||
          (!node->bypass && may_use_field (node, name)))
        return node;
      wire = node->wires->pdata[0];
    }
}

static gboolean
feeds (const PlaitPipeline *pipeline, const PlaitNode *source, const PlaitWire *wire)
{
  g_autoptr (GPtrArray) upstream = plait_graph_list_upstream (pipeline, wire->from_node);

  return g_ptr_array_find (upstream, source, NULL);
}

const PlaitNode *
plait_key_find_source (PlaitStage *stage, guint side, const PlaitPath *key, char **format)
{
  const PlaitPipeline *pipeline = plait_stage_get_pipeline (stage);
  const PlaitNode *join = plait_stage_get_node (stage);
  const PlaitWire *own = plait_node_find_wire (join, plait_stage_get_input_name (stage, side));
  const PlaitWire *other = plait_node_find_wire (join, plait_stage_get_input_name (stage, !side));
  const PlaitNode *source = find_maker (pipeline, own, key->whole_name);

  *format = NULL;
  /* A source within a sub-pipeline is not this file's to change. */
  if (source == NULL || source->wires->len > 0 || (source->home != NULL && join->home == NULL) ||
      plait_config_find (&source->config, PLAIT_COLUMNS_SETTING) == NULL ||
      feeds (pipeline, source, other))
    return NULL;

  PlaitSpan item = plait_source_find_column (source, key->whole_name);

  if (plait_span_equal (plait_member_get (item, "kind"), PLAIT_SPAN ("\"date\"")))
    *format = plait_member_dup_text (item, "format");

  /* Any other kind that the column has been given stands. */
  return plait_span_is_absent (item) || *format != NULL ? source : NULL;
}
