/* Enforces a join's cardinality. Without a condition the keys are checked before any row is made;
 * with one, the partners are checked as they are found. */
#include "engine/nodes/merge/join/join.h"

#include "engine/base/error.h"
#include "engine/nodes/merge/inputs.h"
#include "engine/record/key.h"

/* The marks of a row of B among the pairings. */
enum
{
  HAS_PARTNER = 1 << 0,
  SHARES_PARTNER = 1 << 1, /* A row of A that it is a partner of has others too. */
};

typedef struct
{
  const PlaitJoinPlan *plan;
  PlaitBatch *rows;
  guint64 first;
  PlaitMatches *matches;
} Check;

static gboolean
refuse_repeat (const PlaitJoinPlan *plan, PlaitSpan a, guint side, GError **error)
{
  g_autofree char *key = plait_key_describe (plan->sides[PLAIT_A].keys, a);

  return plait_set_error (
      error, PLAIT_ERROR_DATA,
      plan->where == NULL
          ? _ ("The key %s repeats in input %s, which the ‘cardinality’ setting rules out. Remove "
               "the repeats, add a key field, or loosen that setting.")
          : _ ("Under the key %s, several rows of %s meet the condition for one row of the other "
               "input, which the ‘cardinality’ setting rules out. Narrow ‘where’, remove the "
               "repeats, or loosen that setting."),
      key, side == PLAIT_A ? "A" : "B");
}

static gboolean
check_work (gpointer data, PlaitOutput *output)
{
  const Check *check = data;
  g_autoptr (PlaitSpanList) keys = plait_join_make_keys (check->plan, PLAIT_A, check->rows,
                                                         check->first);

  plait_matches_find (check->matches, keys->items);
  return FALSE;
}

static gboolean
check_collect (gpointer data, PlaitOutput *output, GError **error)
{
  const Check *check = data;
  const PlaitSidePlan *sides = check->plan->sides;

  for (guint i = 0; i < check->rows->n_records; i++)
    {
      gboolean breaks_a = sides[PLAIT_A].must_be_unique &&
                          plait_matches_count_ask (check->matches, i);
      gboolean breaks_b = sides[PLAIT_B].must_be_unique &&
                          plait_matches_has_several (check->matches, i);

      if (breaks_a || breaks_b)
        return refuse_repeat (check->plan, plait_batch_get (check->rows, i),
                              breaks_a ? PLAIT_A : PLAIT_B, error);
    }

  return TRUE;
}

static void
check_free (gpointer data)
{
  Check *check = data;

  plait_batch_unref (check->rows);
  plait_matches_free (check->matches);
  g_free (check);
}

static gboolean
submit_check (PlaitJoin *join, PlaitStage *stage, GError **error)
{
  static const PlaitJobType check_type = { check_work, check_collect, check_free, FALSE };
  g_autoptr (PlaitBatch) records = plait_spool_read (join->looked_at, join->n_records, error);
  g_autoptr (PlaitBatch) rows = NULL;

  if (records == NULL || !plait_merge_unnest (join->plan.sides[PLAIT_A].rows_path, PLAIT_A, records,
                                              &rows, NULL, error))
    return FALSE;

  join->n_records += records->n_records;
  if (rows == NULL)
    return TRUE;

  Check check = { &join->plan, rows, join->n_rows,
                  plait_matches_take (join->b, rows->n_records, error) };

  if (check.matches == NULL)
    return FALSE;

  join->n_rows += rows->n_records;
  plait_batch_ref (rows);
  plait_stage_submit (stage, &check_type, g_memdup2 (&check, sizeof check),
                      plait_batch_get_lines (rows).len);
  return TRUE;
}

PlaitStep
plait_join_check_cardinality (PlaitJoin *join, PlaitStage *stage, GError **error)
{
  if (!plait_join_plan_checks_cardinality (&join->plan))
    return PLAIT_STEP_DONE;
  if (join->n_records < plait_spool_get_n_records (join->looked_at))
    return submit_check (join, stage, error) ? PLAIT_STEP_AGAIN : PLAIT_STEP_FAILED;
  if (plait_stage_has_jobs (stage))
    return PLAIT_STEP_WAIT;

  plait_lookup_rewind (join->b);
  return PLAIT_STEP_DONE;
}

void
plait_join_note_many_to_many (PlaitJoin *join, PlaitSpan a)
{
  if (join->n_many_to_many++ == 0)
    join->many_to_many_key = plait_key_describe (join->plan.sides[PLAIT_A].keys, a);
}

gboolean
plait_join_count_pairings (PlaitJoin *join,
                           const PlaitBatch *rows,
                           const GArray *pairings,
                           GError **error)
{
  const PlaitSidePlan *sides = join->plan.sides;

  if (pairings->len == 0)
    return TRUE;

  plait_marks_make_room (&join->pairings, plait_lookup_get_n_rows (join->b));
  plait_marks_make_room (&join->counted_keys, plait_lookup_get_n_rows (join->b));
  for (guint i = 0; i < pairings->len; i++)
    {
      const PlaitPairing *pairing = &g_array_index (pairings, PlaitPairing, i);
      PlaitSpan a = plait_batch_get (rows, pairing->a);
      guint before = plait_marks_get (&join->pairings, pairing->b);
      guint now = before | HAS_PARTNER | (pairing->is_one_of_several ? SHARES_PARTNER : 0);

      if (sides[PLAIT_A].must_be_unique && before != 0)
        return refuse_repeat (&join->plan, a, PLAIT_A, error);
      if (sides[PLAIT_B].must_be_unique && pairing->is_one_of_several)
        return refuse_repeat (&join->plan, a, PLAIT_B, error);

      plait_marks_add (&join->pairings, pairing->b, now);
      if (before == 0 || !(now & SHARES_PARTNER) ||
          plait_marks_get (&join->counted_keys, pairing->first_of_key))
        continue;

      plait_marks_add (&join->counted_keys, pairing->first_of_key, TRUE);
      plait_join_note_many_to_many (join, a);
    }

  return TRUE;
}
