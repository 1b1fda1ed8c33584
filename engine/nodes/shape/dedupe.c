/* Keeps one record for each key, and sends the others aside.
 *
 *   {"type": "dedupe", "config": {"by": ["email"], "key_rules": ["ignore_case"], "keep": "last"}}
 */
#include "engine/nodes/common/item-list.h"
#include "engine/nodes/common/keyed-input.h"
#include "engine/nodes/common/repeats.h"

enum
{
  PORT_SUCCESS,
  PORT_DUPLICATES,
};

typedef struct
{
  PlaitKeyedInput *input;
  PlaitRepeats *repeats;
  PlaitSpool *held; /* Records that can be judged only once all have come. */
  guint64 n_sent;
} Dedupe;

static const PlaitChoice keep_choices[] = {
  [PLAIT_KEEP_FIRST] = { .name = "first", .label = N_ ("The first") },
  [PLAIT_KEEP_LAST] = { .name = "last", .label = N_ ("The last") },
  { .name = NULL },
};

static const PlaitSetting settings[] = {
  {
      .name = "by",
      .kind = PLAIT_SETTING_PATHS,
      .label = N_ ("Key"),
      .help =
          N_ ("Records that agree in these fields are duplicates, unless one of them is blank."),
      .default_help = N_ ("The whole record"),
  },
  { PLAIT_KEY_RULES_SETTING },
  {
      .name = "keep",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("Keep"),
      .help = N_ ("Which record of each key goes on. The others go to Duplicates."),
      .default_json = "\"first\"",
      .choices = keep_choices,
  },
  { .name = NULL },
};

static void
list_ports (const PlaitConfig *config, PlaitPorts *ports)
{
  plait_ports_add_in (ports);
  plait_ports_add_success (ports);
  plait_ports_add_output (ports, "duplicates", _ ("Duplicates"));
}

static char *
summarise (const PlaitConfig *config)
{
  g_autofree char *by = plait_config_join_texts (config, "by");
  gboolean keeps_last = plait_config_get_choice (config, "keep") == PLAIT_KEEP_LAST;

  if (by == NULL)
    return g_strdup (keeps_last ? _ ("Last of identical records")
                                : _ ("First of identical records"));
  return g_strdup_printf (keeps_last ? _ ("Last of each %s") : _ ("First of each %s"), by);
}

static void
send (Dedupe *dedupe, const PlaitBatch *batch, PlaitOutput *output)
{
  for (guint i = 0; i < batch->n_records; i++, dedupe->n_sent++)
    {
      gboolean repeats = plait_repeats_is_repeat (dedupe->repeats, dedupe->n_sent);

      plait_output_cite (output, 0, dedupe->n_sent);
      plait_output_add (output, repeats ? PORT_DUPLICATES : PORT_SUCCESS,
                        plait_batch_get (batch, i));
    }
}

static gboolean
send_or_hold (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  Dedupe *dedupe = state;

  if (!plait_repeats_add (dedupe->repeats, keyed->keys->items, keyed->batch->n_records, error))
    return FALSE;
  if (!plait_repeats_keeps_up (dedupe->repeats))
    return plait_spool_append (dedupe->held, keyed->batch, error);

  send (dedupe, keyed->batch, output);
  return TRUE;
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  static const PlaitKeyedReader reader = { .flags = PLAIT_ROW_KEYS_OR_WHOLE_ROW,
                                           .collect = send_or_hold };
  Dedupe *dedupe = state;
  PlaitKeep keep = plait_config_get_choice (plait_stage_get_config (stage), "keep");

  dedupe->input = plait_keyed_input_new (stage, 0, "by", &reader, dedupe);
  dedupe->repeats = plait_repeats_new (stage, keep);
  dedupe->held = plait_spool_new (plait_stage_get_budget (stage));
  return TRUE;
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  Dedupe *dedupe = state;
  PlaitStep outcome = plait_keyed_input_read (dedupe->input, stage, error);

  if (outcome == PLAIT_STEP_DONE)
    outcome = plait_repeats_settle (dedupe->repeats, stage, error);
  if (outcome != PLAIT_STEP_DONE || plait_spool_is_drained (dedupe->held))
    return outcome;

  g_autoptr (PlaitBatch) batch = plait_spool_take (dedupe->held, error);

  if (batch == NULL)
    return PLAIT_STEP_FAILED;

  send (dedupe, batch, plait_stage_get_output (stage));
  return PLAIT_STEP_AGAIN;
}

static void
clear (gpointer state)
{
  Dedupe *dedupe = state;

  plait_keyed_input_free (dedupe->input);
  plait_repeats_free (dedupe->repeats);
  plait_spool_unref (dedupe->held);
}

const PlaitNodeType plait_dedupe_type = {
  .name = "dedupe",
  .label = N_ ("Remove Duplicates"),
  .help = N_ ("Keep one record for each key"),
  .description = N_ (
      "Keeps the first or the last record of each key, and sends the others to “Duplicates”. Both "
      "outputs keep the input’s order. Records with a blank key are never duplicates."),
  .icon = "plait-dedupe-symbolic",
  .category = PLAIT_CATEGORY_SHAPE,
  .keeps_records = TRUE,
  .settings = settings,
  .list_ports = list_ports,
  .summarise = summarise,
  .behaviour = &(const PlaitBehaviour){ sizeof (Dedupe), start, step, clear, NULL },
};
