/* Passes a stretch of the records, or of each key's, and sends the rest another way.
 *
 *   {"type": "limit", "config": {"count": 3, "by": ["customer"]}}
 */
#include "engine/nodes/common/item-list.h"
#include "engine/nodes/common/repeat-router.h"
#include "engine/run/steps.h"

enum
{
  SUCCESS,
  OTHERWISE,
};

static const PlaitSetting settings[] = {
  {
      .name = "count",
      .kind = PLAIT_SETTING_COUNT,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Records to pass"),
      .help = N_ ("This many go to Success, and the rest to Otherwise."),
  },
  {
      .name = "skip",
      .kind = PLAIT_SETTING_COUNT,
      .label = N_ ("Records to skip"),
      .help = N_ ("This many go to Otherwise before the first that passes."),
      .default_json = "0",
  },
  { PLAIT_GROUP_BY_SETTING },
  { PLAIT_KEY_RULES_SETTING, .with = "by" },
  { .name = NULL },
};

static void
list_ports (const PlaitConfig *config, PlaitPorts *ports)
{
  plait_ports_add_in (ports);
  plait_ports_add_success (ports);
  plait_ports_add_output (ports, "otherwise", _ ("Otherwise"));
}

static PlaitStretch
read_stretch (const PlaitConfig *config)
{
  return (PlaitStretch){ .skip = (guint64) plait_config_get_count (config, "skip", 0),
                         .count = (guint64) plait_config_get_count (config, "count", 0) };
}

static char *
summarise (const PlaitConfig *config)
{
  PlaitStretch stretch = read_stretch (config);
  gulong count = (gulong) stretch.count;
  g_autofree char *by = plait_config_join_texts (config, "by");
  g_autofree char *how_many = NULL;

  if (!plait_config_is_set (config, "count"))
    return g_strdup (_ ("No count yet"));

  if (by != NULL)
    /* Translators: a count of records, and the names of keys, as in "3 per city". */
    how_many = g_strdup_printf (_ ("%lu per %s"), count, by);
  else
    how_many = g_strdup_printf (ngettext ("%lu record", "%lu records", count), count);

  if (stretch.skip == 0)
    return g_steal_pointer (&how_many);
  /* Translators: a phrase such as "3 records", and how many are skipped before those. */
  return g_strdup_printf (_ ("%s, after %lu"), how_many, (gulong) stretch.skip);
}

static gboolean
start_without_key (PlaitStage *stage, gpointer state, GError **error)
{
  *(PlaitStretch *) state = read_stretch (plait_stage_get_config (stage));
  return TRUE;
}

static guint
send_by_number (gconstpointer state,
                PlaitBatch *batch,
                guint64 number,
                guint first,
                PlaitOutput *output)
{
  const PlaitStretch *stretch = state;

  for (guint i = first; i < batch->n_records; i++)
    {
      plait_output_cite (output, 0, number + i);
      plait_output_add (output, plait_stretch_holds (*stretch, number + i) ? SUCCESS : OTHERWISE,
                        plait_batch_get (batch, i));
    }

  return batch->n_records;
}

static PlaitStep
step_without_key (PlaitStage *stage, gpointer state, GError **error)
{
  return plait_stage_map (stage, 0, send_by_number, state);
}

static gboolean
start_with_key (PlaitStage *stage, gpointer state, GError **error)
{
  PlaitStretch stretch = read_stretch (plait_stage_get_config (stage));

  plait_repeat_router_init (state, stage, PLAIT_ROW_KEYS_BLANKS_MATCH,
                            plait_repeats_new_for_stretch (stage, stretch));
  return TRUE;
}

static const PlaitBehaviour *
choose_behaviour (const PlaitConfig *config)
{
  static const PlaitBehaviour without_key = { .state_size = sizeof (PlaitStretch),
                                              .start = start_without_key,
                                              .step = step_without_key };
  static const PlaitBehaviour with_key = { .state_size = sizeof (PlaitRepeatRouter),
                                           .start = start_with_key,
                                           .step = plait_repeat_router_step,
                                           .clear = plait_repeat_router_clear };

  return plait_config_is_set (config, "by") ? &with_key : &without_key;
}

static const PlaitNodeUse uses[] = {
  {
      .label = N_ ("Keep Top Rows"),
      .help = N_ ("pass the first ten, or any number"),
      .keywords = N_ ("top, top n, top 10, first rows"),
      .settings = "{\"count\":10}",
  },
  { .label = NULL },
};

const PlaitNodeType plait_limit_type = {
  .name = "limit",
  .label = N_ ("Limit"),
  .help = N_ ("Keep the first few records"),
  .description = N_ (
      "Passes a number of records, after skipping some if you like, and sends all others to "
      "“Otherwise”. With a key, it counts the records of each group apart. Both outputs keep the "
      "input’s order, so sort first to get the largest or the latest."),
  .keywords = N_ ("head, sample, skip, remove top rows"),
  .icon = "plait-limit-symbolic",
  .uses = uses,
  .category = PLAIT_CATEGORY_CLEAN,
  .is_secondary = TRUE,
  .keeps_records = TRUE,
  .settings = settings,
  .list_ports = list_ports,
  .summarise = summarise,
  .choose_behaviour = choose_behaviour,
};
