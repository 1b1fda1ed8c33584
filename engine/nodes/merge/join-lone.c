/* The rows that a join finds no partner for: kept, failed with their reason, or dropped. */
#include "engine/nodes/merge/join.h"

#include "engine/record/key.h"

#define ROWS_PER_SWEEP 4096
#define USUAL_ROW_BYTES 64

void
plait_join_side_take (PlaitJoinSide *total, PlaitJoinSide *part)
{
  total->matched += part->matched;
  total->unmatched += part->unmatched;
  total->blank_keys += part->blank_keys;
  total->rows = total->matched + total->unmatched + total->blank_keys;
  *part = (PlaitJoinSide){ 0 };
}

static char *
explain_no_match (const PlaitJoinPlan *plan, guint side, PlaitSpan row)
{
  g_autofree char *key = plait_key_describe (plan->sides[side].keys, row);
  const char *other = side == PLAIT_A ? "B" : "A";

  if (plan->partners == PLAIT_PARTNERS_ONCE)
    return g_strdup_printf (_ ("No row of %s with the key %s is left to pair with."), other, key);
  if (plan->where != NULL)
    return g_strdup_printf (_ ("No row of %s has the key %s and meets the condition."), other, key);
  return g_strdup_printf (_ ("No row of %s has the key %s."), other, key);
}

static char *
explain (const PlaitJoinPlan *plan, guint side, PlaitSpan row, PlaitReason reason)
{
  const char *input = side == PLAIT_A ? "A" : "B";

  if (reason == PLAIT_REASON_NO_MATCH)
    return explain_no_match (plan, side, row);
  if (reason == PLAIT_REASON_BLANK_KEY)
    return g_strdup_printf (_ ("The key of this row of %s is blank, so it matches nothing."),
                            input);
  if (reason == PLAIT_REASON_UNPAIRED)
    return g_strdup (_ ("The other input has no usable row in this position."));
  if (plait_join_plan_is_flat (plan))
    return g_strdup_printf (_ ("This row of %s is a single value, so it has no fields to merge."),
                            input);
  return g_strdup (_ ("This row of A is not an object, so B cannot be nested in it."));
}

static const char *
explain_drop (PlaitReason reason)
{
  if (reason == PLAIT_REASON_BLANK_KEY)
    return N_ ("Its key is blank, so it matches nothing, and the join drops such rows.");
  return N_ ("It has no partner in the other input, and the join drops such rows.");
}

static PlaitReason
find_reason (const PlaitJoinPlan *plan, guint side, PlaitSpan row, gboolean is_blank)
{
  if (plait_join_plan_refuses (plan, side, row))
    return PLAIT_REASON_MALFORMED;
  if (plan->method == PLAIT_MERGE_POSITION_JOIN)
    return PLAIT_REASON_UNPAIRED;
  return is_blank ? PLAIT_REASON_BLANK_KEY : PLAIT_REASON_NO_MATCH;
}

void
plait_join_settle_lone_row (const PlaitJoin *join,
                            PlaitShaper *shaper,
                            guint side,
                            PlaitSpan row,
                            gboolean is_blank,
                            PlaitJoinSide *counts,
                            PlaitOutput *output)
{
  const PlaitJoinPlan *plan = &join->plan;
  PlaitReason reason = find_reason (plan, side, row, is_blank);
  PlaitLoneFate fate = reason == PLAIT_REASON_MALFORMED ? PLAIT_LONE_FAILS
                                                        : plan->sides[side].lone_fate;

  if (reason == PLAIT_REASON_BLANK_KEY)
    counts->blank_keys++;
  else
    counts->unmatched++;

  if (fate == PLAIT_LONE_DROPPED)
    plait_output_drop (output, 1, explain_drop (reason));
  else if (fate == PLAIT_LONE_KEPT)
    {
      plait_shaper_append (shaper, plait_placement_begin_row (join->placement, output),
                           side == PLAIT_A ? row : PLAIT_ABSENT,
                           side == PLAIT_B ? row : PLAIT_ABSENT);
      plait_placement_end_row (join->placement, output);
    }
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
  guint next;
  guint end;
  PlaitJoinSide counts;
} Sweep;

/* Without a condition, a probe that wants only the first or last partner never visits the rest. */
static gboolean
was_passed_over (const PlaitJoin *join, const PlaitIndexedRow *row)
{
  const PlaitJoinPlan *plan = &join->plan;
  gboolean skips = plan->partners == PLAIT_PARTNERS_FIRST || plan->partners == PLAIT_PARTNERS_LAST;

  if (skips && plan->where == NULL)
    return row->group != PLAIT_NO_NAME && join->hits[row->group] > 0;
  return (row->marks & PLAIT_MARK_MATCHED) != 0;
}

static gboolean
sweep_work (gpointer data, PlaitOutput *output)
{
  Sweep *sweep = data;
  const PlaitJoin *join = sweep->join;
  g_autoptr (PlaitShaper) shaper = plait_shaper_new (&join->plan, join->layout);

  for (; sweep->next < sweep->end && !plait_output_is_full (output); sweep->next++)
    {
      const PlaitIndexedRow *row = plait_row_index_get_row (&join->index, sweep->next);

      if ((row->marks & PLAIT_MARK_USED) != 0)
        {
          sweep->counts.matched++;
          continue;
        }

      plait_output_cite (output, PLAIT_B, sweep->next);
      if (was_passed_over (join, row))
        {
          sweep->counts.matched++;
          plait_output_drop (
              output, 1,
              N_ ("It matches, but the join takes only one partner for each row of A, and chose another."));
        }
      else
        plait_join_settle_lone_row (join, shaper, PLAIT_B, row->text, row->group == PLAIT_NO_NAME,
                                    &sweep->counts, output);
    }

  return sweep->next < sweep->end;
}

static gboolean
sweep_collect (gpointer data, PlaitOutput *output, GError **error)
{
  Sweep *sweep = data;

  plait_join_side_take (&sweep->join->counts[PLAIT_B], &sweep->counts);
  return TRUE;
}

static const PlaitJobType sweep_types[] = {
  { .work = sweep_work, .collect = sweep_collect, .free = g_free },
  { .work = sweep_work, .collect = sweep_collect, .free = g_free, .in_turn = TRUE },
};

gboolean
plait_join_submit_sweep (PlaitJoin *join, PlaitStage *stage)
{
  guint count = MIN (join->index.rows->len - join->n_swept, ROWS_PER_SWEEP);

  if (count == 0)
    return FALSE;

  Sweep *sweep = g_new (Sweep, 1);

  *sweep = (Sweep){ .join = join, .next = join->n_swept, .end = join->n_swept + count };
  join->n_swept += count;
  plait_stage_submit (stage, &sweep_types[plait_placement_gathers (join->placement)], sweep,
                      (gsize) count * USUAL_ROW_BYTES);
  return TRUE;
}
