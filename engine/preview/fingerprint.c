/* Sums up everything that a node's preview depends on, so that an unchanged one can be reused. */
#include "engine/preview/preview-private.h"

#include "engine/pipeline/flat.h"
#include "engine/pipeline/resource.h"

/* With its length, so that no two lists of pieces give the same bytes. */
static void
add_span (GChecksum *sum, PlaitSpan span)
{
  g_checksum_update (sum, (const guchar *) &span.len, sizeof span.len);
  g_checksum_update (sum, (const guchar *) span.data, (gssize) span.len);
}

static void
add_text (GChecksum *sum, const char *text)
{
  add_span (sum, plait_span_of_text (text));
}

/* A node's settings hold only their names. */
static void
add_schemas (GChecksum *sum, const PlaitPipeline *pipeline, const PlaitConfig *config)
{
  for (const PlaitSetting *setting = config->settings; setting != NULL && setting->name != NULL;
       setting++)
    {
      g_autofree char *name = setting->kind == PLAIT_SETTING_SCHEMA
                                  ? plait_config_dup_text (config, setting->name)
                                  : NULL;

      if (name != NULL)
        add_span (sum, plait_pipeline_find_schema (pipeline, name));
    }
}

/* A warning of failed records names the outer port that they leave by. */
static void
add_way_out (GChecksum *sum,
             const PlaitPipeline *flat,
             const PlaitNode *node,
             const PlaitPort *port)
{
  add_text (sum, plait_node_get_title (plait_flat_follow_outwards (flat, node, &port)));
  add_text (sum, port->label);
}

char *
plait_fingerprint_node (PlaitPreview *preview, const PlaitNode *node, GHashTable *wired)
{
  const PlaitPipeline *pipeline = plait_node_get_home (node, preview->pipeline);
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (GPtrArray) resources = plait_node_list_resources (node, pipeline, PLAIT_RESOURCE_READ);

  add_text (sum, node->id);
  add_text (sum, node->type_name);
  add_text (sum, node->bypass ? "bypass" : "");
  add_span (sum, node->config.json);
  add_span (sum, plait_pipeline_get_member (pipeline, "params"));
  add_schemas (sum, pipeline, &node->config);

  /* Nothing is reused on another day, when today() has changed. */
  g_checksum_update (sum, (const guchar *) &preview->today, sizeof preview->today);

  /* Wiring a fail port takes a warning away. */
  for (guint i = 0; i < node->ports.outputs->len; i++)
    {
      const PlaitPort *port = node->ports.outputs->pdata[i];
      g_autofree char *name = g_strjoin (".", node->id, port->name, NULL);

      add_text (sum, port->name);
      if (port->role == PLAIT_PORT_FAIL)
        add_text (sum, g_hash_table_contains (wired, name) ? "wired" : "");
      if (port->role == PLAIT_PORT_FAIL && node->home != NULL)
        add_way_out (sum, preview->flat, node, port);
    }

  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = node->wires->pdata[i];

      add_text (sum, wire->input);
      add_text (sum, plait_preview_get_result (preview, wire->from_node)->fingerprint);
      add_text (sum, wire->from_port);
    }

  for (guint i = 0; i < resources->len; i++)
    {
      const PlaitResource *resource = resources->pdata[i];
      g_autoptr (GString) stamp = g_string_new (NULL);

      if (resource->type->append_stamp != NULL)
        resource->type->append_stamp (resource->address, stamp);
      add_span (sum, plait_span_of_string (stamp));
    }

  return g_strdup (g_checksum_get_string (sum));
}
