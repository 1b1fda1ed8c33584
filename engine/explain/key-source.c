#include "engine/explain/key-source.h"

#include "engine/formats/tabular/cell-settings.h"
#include "engine/pipeline/graph.h"
#include "engine/pipeline/members.h"
#include "engine/record/key-rules.h"
#include "engine/record/spellings.h"

#define COLUMNS "columns"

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

/* A source takes the name in an item of "columns" as it stands, or else as a path. */
static gboolean
is_about (PlaitSpan item, const char *column)
{
  g_autofree char *name = plait_member_dup_text (item, "name");
  g_autoptr (PlaitPath) path = name != NULL ? plait_path_parse (name, NULL) : NULL;

  return g_strcmp0 (name, column) == 0 ||
         (path != NULL && plait_equal_but_for_case (plait_span_of_text (path->whole_name),
                                                    plait_span_of_text (column)));
}

static PlaitSpan
find_item (const PlaitNode *source, const char *column)
{
  PlaitJsonIter items = plait_json_iter (plait_config_get (&source->config, COLUMNS));

  while (plait_json_iter_next (&items))
    if (is_about (items.value, column))
      return items.value;
  return PLAIT_ABSENT;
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
      plait_config_find (&source->config, COLUMNS) == NULL || feeds (pipeline, source, other))
    return NULL;

  PlaitSpan item = find_item (source, key->whole_name);

  if (plait_span_equal (plait_member_get (item, "kind"), PLAIT_SPAN ("\"date\"")))
    *format = plait_member_dup_text (item, "format");

  /* Any other kind that the column has been given stands. */
  return plait_span_is_absent (item) || *format != NULL ? source : NULL;
}

PlaitNode *
plait_source_with_date_format (const PlaitNode *source, const char *column, const char *format)
{
  PlaitSpan items = plait_config_get (&source->config, COLUMNS);
  PlaitSpan old = find_item (source, column);
  g_autoptr (GString) list = g_string_new (NULL);

  if (plait_span_is_absent (old))
    {
      plait_build_contents (g_string_append_c (list, '['), items);
      plait_column_rule_append (column, PLAIT_COLUMN_DATE, format, list);
      g_string_append_c (list, ']');
    }
  else
    {
      g_autoptr (GString) item = plait_members_copy (old);

      plait_member_set_text (item, "format", format);
      plait_build_replaced (list, items, old, plait_span_of_string (item));
    }

  return plait_node_with_setting (source, COLUMNS, plait_span_of_string (list));
}
