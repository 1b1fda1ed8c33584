/* Without a condition, the keys alone say whether a join keeps to its cardinality. */
#include "engine/nodes/merge/inputs.h"
#include "engine/nodes/merge/join/hash/hash-finder.h"

typedef struct
{
  const PlaitFinder *finder;
  PlaitBatch *rows;
  guint64 first;
  PlaitMatches *matches;
} Check;

static gboolean
check_work (gpointer data, PlaitOutput *output)
{
  const Check *check = data;
  g_autoptr (PlaitSpanList) keys = plait_join_make_keys (check->finder->plan, PLAIT_A, check->rows,
                                                         check->first);

  plait_matches_find (check->matches, keys->items);
  return FALSE;
}

static gboolean
check_collect (gpointer data, PlaitOutput *output, GError **error)
{
  const Check *check = data;
  const PlaitSidePlan *sides = check->finder->plan->sides;

  for (guint i = 0; i < check->rows->n_records; i++)
    {
      gboolean breaks_a = sides[PLAIT_A].must_be_unique &&
                          plait_matches_count_ask (check->matches, i);
      gboolean breaks_b = sides[PLAIT_B].must_be_unique &&
                          plait_matches_has_several (check->matches, i);

      if (breaks_a || breaks_b)
        return plait_pairings_refuse (&check->finder->pairings, plait_batch_get (check->rows, i),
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
submit_check (PlaitHashFinder *finder, PlaitSpool *spool, GError **error)
{
  static const PlaitJobType check_type = { check_work, check_collect, check_free, FALSE };
  g_autoptr (PlaitBatch) records = plait_spool_read (spool, finder->n_checked_records, error);
  g_autoptr (PlaitBatch) rows = NULL;

  if (records == NULL || !plait_merge_unnest (finder->base.plan->sides[PLAIT_A].rows_path, PLAIT_A,
                                              records, &rows, NULL, error))
    return FALSE;

  finder->n_checked_records += records->n_records;
  if (rows == NULL)
    return TRUE;

  Check check = { &finder->base, rows, finder->n_checked_rows,
                  plait_matches_take (finder->lookup, rows->n_records, error) };

  if (check.matches == NULL)
    return FALSE;

  finder->n_checked_rows += rows->n_records;
  plait_batch_ref (rows);
  plait_stage_submit (finder->base.stage, &check_type, g_memdup2 (&check, sizeof check),
                      plait_batch_get_lines (rows).len);
  return TRUE;
}

PlaitStep
plait_hash_finder_check_cardinality (PlaitHashFinder *finder, PlaitSpool *records, GError **error)
{
  if (finder->n_checked_records < plait_spool_get_n_records (records))
    return submit_check (finder, records, error) ? PLAIT_STEP_AGAIN : PLAIT_STEP_FAILED;
  if (plait_stage_has_jobs (finder->base.stage))
    return PLAIT_STEP_WAIT;

  plait_lookup_rewind (finder->lookup);
  return PLAIT_STEP_DONE;
}
