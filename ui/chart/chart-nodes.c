#include "ui/chart/chart-nodes.h"

#include <glib/gi18n.h>

#include "engine/pipeline/resource.h"
#include "engine/record/build.h"
#include "ui/graph/follow.h"

gboolean
plait_node_is_chart (const PlaitNode *node)
{
  return node->type != NULL && g_str_equal (node->type->name, PLAIT_CHART_TYPE_NAME);
}

gboolean
plait_document_has_port (PlaitDocument *document, const PlaitPortRecords *records)
{
  PlaitPreview *preview = plait_previewer_get_preview (plait_document_get_previewer (document));
  g_autoptr (GPtrArray) ports = plait_port_records_list (preview, records->node->id);

  if (plait_pipeline_find_node (plait_document_get_pipeline (document), records->node->id) == NULL)
    return FALSE;

  for (guint i = 0; i < ports->len; i++)
    if (plait_port_records_shares_spools (ports->pdata[i], records))
      return TRUE;
  return FALSE;
}

void
plait_document_keep_chart (PlaitDocument *document,
                           const PlaitPortRecords *records,
                           const PlaitChartSpec *spec)
{
  PlaitPipeline *pipeline = plait_document_get_pipeline (document);
  const PlaitNodeType *type = plait_node_type_find (plait_pipeline_get_types (pipeline),
                                                    PLAIT_CHART_TYPE_NAME);
  g_autoptr (PlaitChange) change = plait_change_new (pipeline);
  g_autofree char *settings = plait_chart_spec_to_settings (spec);
  g_autofree char *id = (records->is_input ? plait_edit_add_before : plait_edit_add_after) (
      change, records->node->id, records->port->name, type, settings);

  plait_document_apply (document, change);
  plait_document_reveal_node (document, id);
}

static void
change_node (PlaitDocument *document, const char *id, const char *settings)
{
  PlaitPipeline *before = plait_document_get_pipeline (document);
  g_autoptr (PlaitNode) node = plait_node_with_settings (plait_pipeline_find_node (before, id),
                                                         settings);
  g_autoptr (PlaitPipeline) after = plait_pipeline_with_node (before, node);

  plait_document_edit (document, after);
}

void
plait_document_change_chart (PlaitDocument *document,
                             const PlaitPortRecords *records,
                             const PlaitChartSpec *spec)
{
  g_autofree char *settings = plait_chart_spec_to_settings (spec);

  change_node (document, records->node->id, settings);
}

static gboolean
has_name (gconstpointer path, gconstpointer name)
{
  g_autofree char *own = g_path_get_basename (path);

  return g_ascii_strcasecmp (own, name) == 0;
}

char *
plait_document_propose_chart_file (PlaitDocument *document, const char *id)
{
  PlaitPipeline *pipeline = plait_document_get_pipeline (document);

  if (plait_config_is_set (&plait_pipeline_find_node (pipeline, id)->config, "path"))
    return NULL;

  g_autoptr (GPtrArray) outputs = plait_pipeline_list_outputs (pipeline);
  const char *stem = C_ ("file name", "chart");
  char *name = g_strconcat (stem, ".svg", NULL);

  for (guint number = 2; g_ptr_array_find_with_equal_func (outputs, name, has_name, NULL); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s-%u.svg", stem, number);
    }

  return name;
}

void
plait_document_give_chart_file (PlaitDocument *document, const char *id)
{
  g_autofree char *name = plait_document_propose_chart_file (document, id);
  g_autoptr (GString) settings = g_string_new ("{");

  plait_build_text_member (settings, "path", name);
  change_node (document, id, g_string_append_c (settings, '}')->str);
}
