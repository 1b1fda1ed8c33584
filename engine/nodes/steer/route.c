/* Sends each record to one or more named outputs, by conditions.
 *
 *   {"type": "route", "config": {"routes": [{"name": "big", "where": "amount > 100"}]}}
 */
#include "engine/nodes/common/item-list.h"
#include "engine/nodes/steer/router.h"

enum
{
  MODE_FIRST,
  MODE_ALL,
};

static const PlaitChoice modes[] = {
  [MODE_FIRST] = { .name = "first", .label = N_ ("The first route that matches") },
  [MODE_ALL] = { .name = "all", .label = N_ ("Every route that matches") },
  { .name = NULL },
};

static const PlaitSetting route_settings[] = {
  {
      .name = "name",
      .kind = PLAIT_SETTING_TEXT,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Name"),
      .help = N_ ("The name of this route’s output."),
  },
  {
      .name = "where",
      .kind = PLAIT_SETTING_EXPRESSION,
      .flags = PLAIT_SETTING_CONDITION,
      .label = N_ ("Condition"),
      .help = N_ ("The route takes the records for which this is true."),
      .default_help = N_ ("Every record"),
  },
  { .name = NULL },
};

static const PlaitSetting settings[] = {
  {
      .name = "routes",
      .kind = PLAIT_SETTING_LIST,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Routes"),
      .help = N_ ("Each is an output. A record that matches none goes to Otherwise."),
      .items = route_settings,
  },
  {
      .name = "mode",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("Send to"),
      .help = N_ ("Where a record goes if it matches several routes."),
      .default_json = "\"first\"",
      .choices = modes,
  },
  { .name = NULL },
};

static gboolean
is_reserved (const char *name)
{
  return g_str_equal (name, "fail") || g_str_equal (name, "otherwise");
}

static void
list_ports (const PlaitConfig *config, PlaitPorts *ports)
{
  g_auto (GStrv) names = plait_config_dup_item_texts (config, "routes", "name");
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);

  plait_ports_add_in (ports);
  for (guint i = 0; names[i] != NULL; i++)
    if (!is_reserved (names[i]) && g_hash_table_add (taken, names[i]))
      plait_ports_add_output (ports, names[i], names[i]);
  plait_ports_add_output (ports, "otherwise", _ ("Otherwise"));
}

static char *
summarise (const PlaitConfig *config)
{
  g_auto (GStrv) names = plait_config_dup_item_texts (config, "routes", "name");
  g_autofree char *list = g_strjoinv (", ", names);

  if (names[0] == NULL)
    return g_strdup (_ ("No routes yet"));
  /* Translators: %s lists the names of routes. */
  return g_strdup_printf (plait_config_get_choice (config, "mode") == MODE_ALL
                              ? _ ("Every match of %s")
                              : _ ("First match of %s"),
                          list);
}

static void
check_routes (const PlaitNode *node, PlaitNodeCheck *check)
{
  g_auto (GStrv) names = plait_config_dup_item_texts (&node->config, "routes", "name");

  for (guint i = 0; names[i] != NULL; i++)
    if (is_reserved (names[i]))
      plait_node_check_add (check, "routes",
                            _ ("The name “%s” is reserved. Give the route another."), names[i]);

  plait_node_check_unique (check, "routes", names,
                           _ ("Two routes are named “%s”. Give each a name of its own."));
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  PlaitRouter *router = state;
  const PlaitConfig *config = plait_stage_get_config (stage);
  g_autoptr (GArray) routes = plait_config_dup_items (config, "routes");

  router->takes_all = plait_config_get_choice (config, "mode") == MODE_ALL;
  for (guint i = 0; i < routes->len; i++)
    if (!plait_router_add (router, stage, &g_array_index (routes, PlaitConfig, i), error))
      return FALSE;
  return TRUE;
}

const PlaitNodeType plait_route_type = {
  .name = "route",
  .label = N_ ("Route"),
  .help = N_ ("Send records different ways"),
  .description = N_ (
      "Has an output for each route. A record goes to the first route whose condition is true, or "
      "to all such routes, and to “Otherwise” if there is none. A record for which a condition "
      "cannot be evaluated fails."),
  .icon = "plait-route-symbolic",
  .category = PLAIT_CATEGORY_STEER,
  .is_secondary = TRUE,
  .keeps_records = TRUE,
  .settings = settings,
  .list_ports = list_ports,
  .summarise = summarise,
  .check = check_routes,
  .behaviour = &(const PlaitBehaviour){ sizeof (PlaitRouter), start, plait_router_step,
                                        plait_router_clear, NULL },
};
