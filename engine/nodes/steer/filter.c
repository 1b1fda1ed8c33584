/* Sends the records that meet a condition one way, and the rest another.
 *
 *   {"type": "filter", "config": {"where": "amount > 100 and city = 'Oslo'"}}
 */
#include "engine/inspect/condition-words.h"
#include "engine/nodes/steer/router.h"

static const PlaitSetting settings[] = {
  {
      .name = "where",
      .kind = PLAIT_SETTING_EXPRESSION,
      .flags = PLAIT_SETTING_REQUIRED | PLAIT_SETTING_CONDITION,
      .label = N_ ("Condition"),
      .help = N_ ("Records for which this is true go to Success, and the rest to Otherwise."),
  },
  { .name = NULL },
};

static void
list_ports (const PlaitConfig *config, PlaitPorts *ports)
{
  plait_ports_add_in (ports);
  plait_ports_add_success (ports);
  plait_ports_add_output (ports, "otherwise", _ ("Otherwise"));
}

static char *
summarise (const PlaitConfig *config)
{
  g_autofree char *where = plait_config_dup_text (config, "where");

  return where != NULL ? plait_condition_describe (where) : g_strdup (_ ("No condition yet"));
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  return plait_router_add (state, stage, plait_stage_get_config (stage), error);
}

const PlaitNodeType plait_filter_type = {
  .name = "filter",
  .label = N_ ("Filter"),
  .help = N_ ("Keep records by a condition"),
  .description = N_ (
      "Tests each record with an expression. Those for which it is true go to “Success”, and all "
      "others to “Otherwise”, in their order. A record for which it cannot be evaluated fails."),
  .keywords = N_ ("where, keep rows, remove rows, exclude, date range"),
  .icon = "plait-filter-symbolic",
  .category = PLAIT_CATEGORY_CLEAN,
  .keeps_records = TRUE,
  .settings = settings,
  .list_ports = list_ports,
  .summarise = summarise,
  .behaviour = &(const PlaitBehaviour){ sizeof (PlaitRouter), start, plait_router_step,
                                        plait_router_clear, NULL },
};
