#include "engine/explain/match-filter.h"

#include "engine/explain/dry-run.h"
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
  PlaitDryRun *dry_run; /* NULL if the keys are enough. */
  PlaitNames *keys;     /* The other side's. */
  GArray *partners;     /* For each, a guint64: how many rows with it are still to be had. */
  guint64 n_rows[PLAIT_N_SIDES];
} Filter;

guint64
plait_join_side_count (const PlaitJoinSide *side, PlaitRowFate fate)
{
  if (fate == PLAIT_ROW_MATCHED)
    return side->matched;
  return fate == PLAIT_ROW_UNMATCHED ? side->unmatched : side->blank_keys;
}

static gboolean
filter_start (PlaitStage *stage, gpointer state, GError **error)
{
  Filter *filter = state;

  filter->request = plait_stage_get_stand_in_data (stage);
  plait_join_plan_init (&filter->plan, stage, plait_stage_get_config (stage), NULL);
  if (plait_join_needs_dry_run (&filter->plan))
    filter->dry_run = plait_dry_run_new (&filter->plan, stage,
                                         filter->plan.match != PLAIT_MATCH_EXACT);
  filter->keys = plait_names_new ();
  filter->partners = g_array_new (FALSE, TRUE, sizeof (guint64));
  return TRUE;
}

static void
filter_clear (gpointer state)
{
  Filter *filter = state;

  g_clear_pointer (&filter->dry_run, plait_dry_run_free);
  plait_join_plan_clear (&filter->plan);
  plait_names_free (filter->keys);
  g_array_unref (filter->partners);
}

static void
count_partners (Filter *filter, const PlaitSpanList *keys, guint n_rows)
{
  g_autofree guint *numbers = g_new (guint, n_rows);

  plait_names_add_many (filter->keys, keys->items, n_rows, numbers);
  g_array_set_size (filter->partners, plait_names_get_count (filter->keys));
  for (guint i = 0; i < n_rows; i++)
    if (numbers[i] != PLAIT_NO_NAME)
      g_array_index (filter->partners, guint64, numbers[i])++;
}

/* @number is that of @key among the other side's. */
static PlaitRowFate
settle_row (Filter *filter, PlaitSpan row, PlaitSpan key, guint number)
{
  if (plait_span_is_absent (key) &&
      !plait_join_plan_refuses (&filter->plan, filter->request->side, row))
    return PLAIT_ROW_BLANK_KEY;
  if (number == PLAIT_NO_NAME || g_array_index (filter->partners, guint64, number) == 0)
    return PLAIT_ROW_UNMATCHED;

  if (filter->plan.partners == PLAIT_PARTNERS_ONCE)
    g_array_index (filter->partners, guint64, number)--;
  return PLAIT_ROW_MATCHED;
}

/* @keys are NULL if there is a dry run. */
static gboolean
keep_rows (Filter *filter, const PlaitBatch *rows, const PlaitSpanList *keys, GError **error)
{
  g_autoptr (PlaitBatchBuilder) builder = plait_batch_builder_new (0);
  g_autofree guint *numbers = g_new (guint, rows->n_records);
  guint side = filter->request->side;

  if (keys != NULL)
    plait_names_find_many (filter->keys, keys->items, rows->n_records, numbers);
  for (guint i = 0; i < rows->n_records; i++)
    {
      PlaitSpan row = plait_batch_get (rows, i);
      PlaitRowFate fate = keys != NULL ? settle_row (filter, row, keys->items[i], numbers[i])
                                       : plait_dry_run_get_fate (filter->dry_run, side,
                                                                 filter->n_rows[side] + i);

      if (fate == filter->request->fate)
        plait_batch_builder_add (builder, row);
    }

  g_autoptr (PlaitBatch) kept = plait_batch_builder_finish (builder);

  filter->n_rows[side] += rows->n_records;
  return kept == NULL || plait_spool_append (filter->request->rows, kept, error);
}

static PlaitStep
keep_held_rows (Filter *filter, GError **error)
{
  guint side = filter->request->side;
  PlaitSpool *spool = plait_dry_run_get_rows (filter->dry_run, side);
  PlaitStep step = plait_dry_run_step (filter->dry_run, error);

  if (step != PLAIT_STEP_DONE || filter->n_rows[side] == plait_spool_get_n_records (spool))
    return step;

  g_autoptr (PlaitBatch) rows = plait_spool_read (spool, filter->n_rows[side], error);

  return rows != NULL && keep_rows (filter, rows, NULL, error) ? PLAIT_STEP_AGAIN
                                                               : PLAIT_STEP_FAILED;
}

static gboolean
add_rows (Filter *filter, guint side, PlaitBatch *rows, GError **error)
{
  if (filter->dry_run != NULL)
    return plait_dry_run_add_rows (filter->dry_run, side, rows, error);

  g_autoptr (PlaitSpanList) keys = plait_join_make_keys (&filter->plan, side, rows,
                                                         filter->n_rows[side]);

  if (side == filter->request->side)
    return keep_rows (filter, rows, keys, error);

  count_partners (filter, keys, rows->n_records);
  filter->n_rows[side] += rows->n_records;
  return TRUE;
}

static PlaitStep
filter_step (PlaitStage *stage, gpointer state, GError **error)
{
  Filter *filter = state;
  guint own = filter->request->side;
  guint side = plait_stage_input_ended (stage, !own) ? own : !own;
  g_autoptr (PlaitBatch) rows = NULL;
  PlaitStep step = plait_merge_take_rows (stage, filter->plan.sides[side].rows_path, side, &rows,
                                          error);

  if (rows != NULL)
    return add_rows (filter, side, rows, error) ? PLAIT_STEP_AGAIN : PLAIT_STEP_FAILED;
  if (step == PLAIT_STEP_DONE && side != own)
    return PLAIT_STEP_AGAIN;
  return step == PLAIT_STEP_DONE && filter->dry_run != NULL ? keep_held_rows (filter, error) : step;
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
    .state_size = sizeof (Filter),
    .start = filter_start,
    .step = filter_step,
    .clear = filter_clear,
  };
  Request request = { side, fate, rows };

  g_return_val_if_fail (side < PLAIT_N_SIDES && fate < PLAIT_N_ROW_FATES, FALSE);

  return plait_preview_examine (preview, id, (PlaitStandIn){ &behaviour, &request }, cancellable,
                                error);
}
