#include "engine/inspect/step-fields.h"

#include "engine/record/build.h"

#define SAMPLE_BYTES ((gsize) 1 << 20)

PlaitNode *
plait_node_with_first_steps (const PlaitNode *node, const PlaitSetting *list, guint n_steps)
{
  PlaitJsonIter iter = plait_json_iter (plait_config_get (&node->config, list->name));
  g_autoptr (GString) steps = g_string_new ("[");
  PlaitNode *changed = plait_node_with_bypass (node, FALSE);

  for (guint i = 0; i < n_steps && plait_json_iter_next (&iter); i++)
    plait_append (i > 0 ? g_string_append_c (steps, ',') : steps, iter.value);
  g_string_append_c (steps, ']');

  for (const PlaitSetting *setting = node->config.common; setting->name != NULL; setting++)
    if (plait_config_is_set (&node->config, setting->name))
      plait_node_replace (&changed, plait_node_with_setting (changed, setting->name, PLAIT_ABSENT));
  plait_node_replace (&changed, plait_node_with_text_setting (changed, "on_error", "log"));
  plait_node_replace (&changed,
                      plait_node_with_setting (changed, list->name, plait_span_of_string (steps)));
  return changed;
}

PlaitFields *
plait_fields_try_node (PlaitPreview *preview, PlaitNode *node, GCancellable *cancellable)
{
  g_autoptr (PlaitPipeline) pipeline =
      plait_pipeline_with_node (plait_preview_get_pipeline (preview), node);
  g_autoptr (PlaitPreview) trial = plait_preview_new (pipeline, node->id, preview,
                                                      plait_preview_get_budget (preview));
  PlaitResult *result = plait_preview_get_result (trial, node->id);
  const PlaitPort *port = node->ports.outputs->pdata[0];

  plait_preview_compute_sample (trial, SAMPLE_BYTES, cancellable);
  if (plait_result_get_state (result) != PLAIT_RESULT_READY)
    return NULL;

  PlaitFields *fields = plait_fields_new ();

  plait_fields_add_spool (fields, plait_result_get_records (result, port->name), NULL);
  plait_fields_add_columns (fields, plait_result_get_columns (result, port->name));
  return fields;
}
