/* The rows that a join finds no partner for: kept, failed with their reason, or dropped. */
#include "engine/nodes/merge/join/join.h"

static char *
explain (const PlaitJoinPlan *plan, guint side, PlaitSpan row, PlaitReason reason)
{
  const char *input = side == PLAIT_A ? "A" : "B";

  if (reason == PLAIT_REASON_BLANK_KEY)
    return g_strdup_printf (_ ("The key of this row of %s is blank, so it matches nothing."),
                            input);
  if (reason != PLAIT_REASON_MALFORMED)
    return plan->matcher->explain_unmatched (plan, side, row);
  if (plait_join_plan_is_flat (plan))
    return g_strdup_printf (_ ("This row of %s is a single value, so it has no fields to merge."),
                            input);
  return g_strdup (_ ("This row of A is not an object, so B cannot be nested in it."));
}

void
plait_join_settle_unmatched_row (const PlaitJoin *join,
                                 PlaitShaper *shaper,
                                 guint side,
                                 PlaitSpan row,
                                 gboolean is_blank,
                                 PlaitJoinSide *counts,
                                 PlaitOutput *output)
{
  const PlaitJoinPlan *plan = &join->plan;
  PlaitReason reason = is_blank ? PLAIT_REASON_BLANK_KEY : plan->matcher->unmatched_reason;
  PlaitUnmatchedFate fate = plan->sides[side].unmatched_fate;

  if (plait_join_plan_refuses (plan, side, row))
    {
      reason = PLAIT_REASON_MALFORMED;
      fate = PLAIT_UNMATCHED_FAILS;
    }

  if (reason == PLAIT_REASON_BLANK_KEY)
    counts->blank_keys++;
  else
    counts->unmatched++;

  if (fate == PLAIT_UNMATCHED_DROPPED)
    plait_output_drop (
        output, 1,
        is_blank ? N_ ("Its key is blank, so it matches nothing, and the join drops such rows.")
                 : N_ ("It has no partner in the other input, and the join drops such rows."));
  else if (fate == PLAIT_UNMATCHED_KEPT)
    plait_shaper_send (shaper, join->placement, side == PLAIT_A ? row : PLAIT_ABSENT,
                       side == PLAIT_B ? row : PLAIT_ABSENT, PLAIT_ABSENT, output);
  else
    {
      g_autofree char *message = plait_output_wants_message (output)
                                     ? explain (plan, side, row, reason)
                                     : NULL;
      PlaitNote note = { .reason = reason,
                         .input = side,
                         .message = message != NULL ? message : "" };

      plait_output_fail (output, row, &note);
    }
}

typedef struct
{
  PlaitJoin *join;
  PlaitBatch *rows;
  guint64 first;
  guint next;
  PlaitJoinSide counts;
} Sweep;

static gboolean
sweep_work (gpointer data, PlaitOutput *output)
{
  Sweep *sweep = data;
  const PlaitJoin *join = sweep->join;
  const PlaitMarks *marks = plait_lookup_get_marks (join->b);
  g_autoptr (PlaitShaper) shaper = plait_shaper_new (&join->plan, join->layout);

  for (; sweep->next < sweep->rows->n_records && !plait_output_is_full (output); sweep->next++)
    {
      PlaitMark mark = plait_marks_get (marks, sweep->first + sweep->next);

      sweep->counts.matched += mark == PLAIT_MARK_USED || mark == PLAIT_MARK_MATCHED;
      if (mark == PLAIT_MARK_USED)
        continue;

      plait_output_cite (output, PLAIT_B, sweep->first + sweep->next);
      if (mark == PLAIT_MARK_MATCHED)
        plait_output_drop (output, 1,
                           N_ ("It matches, but the join takes only one partner for each row of A, "
                               "and chose another."));
      else
        plait_join_settle_unmatched_row (join, shaper, PLAIT_B,
                                         plait_batch_get (sweep->rows, sweep->next),
                                         mark == PLAIT_MARK_KEYLESS, &sweep->counts, output);
    }

  return sweep->next < sweep->rows->n_records;
}

static gboolean
sweep_collect (gpointer data, PlaitOutput *output, GError **error)
{
  Sweep *sweep = data;

  plait_join_side_take (&sweep->join->counts[PLAIT_B], &sweep->counts);
  return TRUE;
}

static void
sweep_free (gpointer data)
{
  Sweep *sweep = data;

  plait_batch_unref (sweep->rows);
  g_free (sweep);
}

static const PlaitJobType sweep_types[] = {
  { .work = sweep_work, .collect = sweep_collect, .free = sweep_free },
  { .work = sweep_work, .collect = sweep_collect, .free = sweep_free, .in_turn = TRUE },
};

PlaitStep
plait_join_sweep (PlaitJoin *join, PlaitStage *stage, GError **error)
{
  if (join->n_rows == plait_lookup_get_n_rows (join->b))
    return plait_stage_settle (stage);

  Sweep sweep = { join, plait_lookup_read_rows (join->b, join->n_rows, error),
                  .first = join->n_rows };

  if (sweep.rows == NULL)
    return PLAIT_STEP_FAILED;

  join->n_rows += sweep.rows->n_records;
  plait_stage_submit (stage, &sweep_types[plait_placement_gathers (join->placement)],
                      g_memdup2 (&sweep, sizeof sweep), plait_batch_get_lines (sweep.rows).len);
  return PLAIT_STEP_AGAIN;
}
