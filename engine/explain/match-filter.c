#include "engine/explain/match-filter.h"

#include "engine/explain/join-keys.h"
#include "engine/nodes/merge/inputs.h"
#include "engine/record/names.h"

typedef struct
{
  guint side;
  PlaitRowFate fate;
  PlaitSpool *rows;
} Request;

typedef struct
{
  const Request *request;
  PlaitJoinPlan plan;
  PlaitNames *keys; /* The other side's. */
  GArray *partners; /* For each, a guint64: how many rows with it are still to be had. */
  guint64 n_rows[PLAIT_N_SIDES];
} Sieve;

guint64
plait_join_side_count (const PlaitJoinSide *side, PlaitRowFate fate)
{
  if (fate == PLAIT_ROW_MATCHED)
    return side->matched;
  return fate == PLAIT_ROW_UNMATCHED ? side->unmatched : side->blank_keys;
}

static gboolean
sieve_start (PlaitStage *stage, gpointer state, GError **error)
{
  Sieve *sieve = state;

  sieve->request = plait_stage_get_stand_in_data (stage);
  plait_join_plan_init_by_key (&sieve->plan, stage);
  sieve->keys = plait_names_new ();
  sieve->partners = g_array_new (FALSE, TRUE, sizeof (guint64));
  return TRUE;
}

static void
sieve_clear (gpointer state)
{
  Sieve *sieve = state;

  plait_join_plan_clear (&sieve->plan);
  plait_names_free (sieve->keys);
  g_array_unref (sieve->partners);
}

static void
count_partners (Sieve *sieve, const PlaitSpanList *keys, guint n_rows)
{
  g_autofree guint *numbers = g_new (guint, n_rows);

  plait_names_add_many (sieve->keys, keys->items, n_rows, numbers);
  g_array_set_size (sieve->partners, plait_names_get_count (sieve->keys));
  for (guint i = 0; i < n_rows; i++)
    if (numbers[i] != PLAIT_NO_NAME)
      g_array_index (sieve->partners, guint64, numbers[i])++;
}

/* @number is that of @key among the other side's. */
static PlaitRowFate
settle_row (Sieve *sieve, PlaitSpan row, PlaitSpan key, guint number)
{
  if (plait_span_is_absent (key) &&
      !plait_join_plan_refuses (&sieve->plan, sieve->request->side, row))
    return PLAIT_ROW_BLANK_KEY;
  if (number == PLAIT_NO_NAME || g_array_index (sieve->partners, guint64, number) == 0)
    return PLAIT_ROW_UNMATCHED;

  if (sieve->plan.partners == PLAIT_PARTNERS_ONCE)
    g_array_index (sieve->partners, guint64, number)--;
  return PLAIT_ROW_MATCHED;
}

static gboolean
keep_rows (Sieve *sieve, const PlaitBatch *rows, const PlaitSpanList *keys, GError **error)
{
  g_autoptr (PlaitBatchBuilder) builder = plait_batch_builder_new (0);
  g_autofree guint *numbers = g_new (guint, rows->n_records);

  plait_names_find_many (sieve->keys, keys->items, rows->n_records, numbers);
  for (guint i = 0; i < rows->n_records; i++)
    {
      PlaitSpan row = plait_batch_get (rows, i);

      if (settle_row (sieve, row, keys->items[i], numbers[i]) == sieve->request->fate)
        plait_batch_builder_add (builder, row);
    }

  g_autoptr (PlaitBatch) kept = plait_batch_builder_finish (builder);

  return kept == NULL || plait_spool_append (sieve->request->rows, kept, error);
}

static PlaitStep
sieve_step (PlaitStage *stage, gpointer state, GError **error)
{
  Sieve *sieve = state;
  guint own = sieve->request->side;
  guint side = plait_stage_input_ended (stage, !own) ? own : !own;
  g_autoptr (PlaitBatch) records = plait_stage_take (stage, side);
  g_autoptr (PlaitBatch) rows = NULL;

  if (records == NULL)
    return side == own ? plait_stage_wait_or_finish (stage, side) : PLAIT_STEP_WAIT;
  if (!plait_merge_unnest (sieve->plan.sides[side].rows_path, side, records, &rows, NULL, error))
    return PLAIT_STEP_FAILED;
  if (rows == NULL)
    return PLAIT_STEP_AGAIN;

  g_autoptr (PlaitSpanList) keys = plait_join_make_keys (&sieve->plan, side, rows,
                                                         sieve->n_rows[side]);

  sieve->n_rows[side] += rows->n_records;
  if (side != own)
    count_partners (sieve, keys, rows->n_records);
  else if (!keep_rows (sieve, rows, keys, error))
    return PLAIT_STEP_FAILED;
  return PLAIT_STEP_AGAIN;
}

gboolean
plait_match_filter_rows (PlaitPreview *preview,
                         const char *id,
                         guint side,
                         PlaitRowFate fate,
                         PlaitSpool *rows,
                         GCancellable *cancellable,
                         GError **error)
{
  static const PlaitBehaviour behaviour = {
    .state_size = sizeof (Sieve),
    .start = sieve_start,
    .step = sieve_step,
    .clear = sieve_clear,
  };
  Request request = { side, fate, rows };

  return plait_preview_examine (preview, id, (PlaitStandIn){ &behaviour, &request }, cancellable,
                                error);
}
