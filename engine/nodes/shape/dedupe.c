/* Keeps one record for each key, and sends the others aside.
 *
 *   {"type": "dedupe", "config": {"by": ["email"], "key_rules": ["ignore_case"], "keep": "last"}}
 */
#include "engine/nodes/common/item-list.h"
#include "engine/nodes/common/keyed-input.h"

enum
{
  PORT_SUCCESS,
  PORT_DUPLICATES,
};

enum
{
  KEEP_FIRST,
  KEEP_LAST,
};

typedef struct
{
  PlaitKeyedInput *input;
  PlaitNames *keys;

  /* To keep the last, it must first see them all. */
  PlaitSpool *held;
  GArray *numbers;   /* Each held record's key. */
  GArray *remaining; /* For each key, how many records have yet to be sent. */
  guint n_sent;
} Dedupe;

static const PlaitChoice keep_choices[] = {
  [KEEP_FIRST] = { .name = "first", .label = N_ ("The first") },
  [KEEP_LAST] = { .name = "last", .label = N_ ("The last") },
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
  gboolean keeps_last = plait_config_get_choice (config, "keep") == KEEP_LAST;

  if (by == NULL)
    return g_strdup (keeps_last ? _ ("Last of identical records")
                                : _ ("First of identical records"));
  return g_strdup_printf (keeps_last ? _ ("Last of each %s") : _ ("First of each %s"), by);
}

/* Keys are numbered as they are first seen, so a new one has the next number. */
static gboolean
send_firsts (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  const Dedupe *dedupe = state;
  guint next = plait_names_get_count (dedupe->keys);
  g_autofree guint *numbers = plait_keyed_batch_number (keyed, dedupe->keys);

  for (guint i = 0; i < keyed->batch->n_records; i++)
    {
      gboolean is_kept = numbers[i] == next || numbers[i] == PLAIT_NO_NAME;

      next += numbers[i] == next;
      plait_output_cite (output, 0, keyed->first + i);
      plait_output_add (output, is_kept ? PORT_SUCCESS : PORT_DUPLICATES,
                        plait_batch_get (keyed->batch, i));
    }

  return TRUE;
}

static gboolean
hold (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  const Dedupe *dedupe = state;
  g_autofree guint *numbers = plait_keyed_batch_number (keyed, dedupe->keys);

  g_array_append_vals (dedupe->numbers, numbers, keyed->batch->n_records);
  g_array_set_size (dedupe->remaining, plait_names_get_count (dedupe->keys));
  for (guint i = 0; i < keyed->batch->n_records; i++)
    if (numbers[i] != PLAIT_NO_NAME)
      g_array_index (dedupe->remaining, guint, numbers[i])++;

  return plait_spool_append (dedupe->held, keyed->batch, error);
}

static PlaitStep
send_lasts (Dedupe *dedupe, PlaitStage *stage, GError **error)
{
  g_autoptr (PlaitBatch) batch = plait_spool_take (dedupe->held, error);
  PlaitOutput *output = plait_stage_get_output (stage);

  if (batch == NULL)
    return PLAIT_STEP_FAILED;

  for (guint i = 0; i < batch->n_records; i++)
    {
      guint number = g_array_index (dedupe->numbers, guint, dedupe->n_sent);
      gboolean is_kept = number == PLAIT_NO_NAME ||
                         --g_array_index (dedupe->remaining, guint, number) == 0;

      plait_output_cite (output, 0, dedupe->n_sent++);
      plait_output_add (output, is_kept ? PORT_SUCCESS : PORT_DUPLICATES,
                        plait_batch_get (batch, i));
    }

  return PLAIT_STEP_AGAIN;
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  static const PlaitKeyedReader readers[] = {
    [KEEP_FIRST] = { .flags = PLAIT_ROW_KEYS_OR_WHOLE_ROW, .collect = send_firsts },
    [KEEP_LAST] = { .flags = PLAIT_ROW_KEYS_OR_WHOLE_ROW, .collect = hold },
  };
  Dedupe *dedupe = state;
  int keep = plait_config_get_choice (plait_stage_get_config (stage), "keep");

  dedupe->input = plait_keyed_input_new (stage, 0, "by", &readers[keep], dedupe);
  dedupe->keys = plait_names_new ();
  dedupe->held = plait_spool_new (plait_stage_get_budget (stage));
  dedupe->numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  dedupe->remaining = g_array_new (FALSE, TRUE, sizeof (guint));
  return TRUE;
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  Dedupe *dedupe = state;

  if (!plait_stage_await_input (stage, 0))
    return PLAIT_STEP_WAIT;

  plait_stage_pass_columns (stage);

  PlaitStep reading = plait_keyed_input_read (dedupe->input, stage, error);

  if (reading != PLAIT_STEP_DONE || plait_spool_is_drained (dedupe->held))
    return reading;
  return send_lasts (dedupe, stage, error);
}

static void
clear (gpointer state)
{
  Dedupe *dedupe = state;

  g_clear_pointer (&dedupe->input, plait_keyed_input_free);
  g_clear_pointer (&dedupe->keys, plait_names_free);
  g_clear_pointer (&dedupe->held, plait_spool_unref);
  g_clear_pointer (&dedupe->numbers, g_array_unref);
  g_clear_pointer (&dedupe->remaining, g_array_unref);
}

const PlaitNodeType plait_dedupe_type = {
  .name = "dedupe",
  .label = N_ ("Remove Duplicates"),
  .help = N_ ("Keep one record for each key"),
  .description = N_ ("Keeps the first or the last record of each key, and sends the others to "
                     "“duplicates”. Both outputs keep the input’s order. Records with a blank key "
                     "are never duplicates."),
  .icon = "plait-dedupe-symbolic",
  .category = PLAIT_CATEGORY_SHAPE,
  .keeps_records = TRUE,
  .settings = settings,
  .list_ports = list_ports,
  .summarise = summarise,
  .behaviour = &(const PlaitBehaviour){ sizeof (Dedupe), start, step, clear },
};
