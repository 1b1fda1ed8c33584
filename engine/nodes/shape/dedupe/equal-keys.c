/* Sends each record on as soon as it is known whether it repeats a key. */
#include "engine/nodes/shape/dedupe/dedupe.h"

#include "engine/nodes/common/keyed-input.h"
#include "engine/nodes/common/repeats.h"

typedef struct
{
  PlaitKeyedInput *input;
  PlaitRepeats *repeats;
  PlaitSpool *held; /* Records that can be judged only once all have come. */
  guint64 n_sent;
} Dedupe;

static void
send (Dedupe *dedupe, const PlaitBatch *batch, PlaitOutput *output)
{
  for (guint i = 0; i < batch->n_records; i++, dedupe->n_sent++)
    {
      gboolean repeats = plait_repeats_is_repeat (dedupe->repeats, dedupe->n_sent);

      plait_output_cite (output, 0, dedupe->n_sent);
      plait_output_add (output, repeats ? PLAIT_DEDUPE_DUPLICATES : PLAIT_DEDUPE_SUCCESS,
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
  gboolean keeps_last = plait_config_get_choice (plait_stage_get_config (stage), "keep") ==
                        PLAIT_DEDUPE_KEEP_LAST;

  dedupe->input = plait_keyed_input_new (stage, 0, "by", &reader, dedupe);
  dedupe->repeats = plait_repeats_new (stage, keeps_last ? PLAIT_KEEP_LAST : PLAIT_KEEP_FIRST);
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

const PlaitBehaviour plait_repeats_behaviour = { sizeof (Dedupe), start, step, clear, NULL };
