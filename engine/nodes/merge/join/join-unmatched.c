/* The rows that a join finds no partner for: kept, failed with their reason, or dropped. */
#include "engine/nodes/merge/join/join.h"

#include "engine/base/message.h"

static char *
explain (const PlaitJoinPlan *plan, guint side, PlaitSpan row, gboolean is_blank)
{
  if (!is_blank)
    return plan->matcher->explain_unmatched (plan, side, row);
  return g_strdup_printf (
      plan->match == PLAIT_MATCH_EXACT
          ? _ ("The key of this row of %s is blank, so it matches nothing.")
          : _ ("This row of %s is blank where it is compared, so it matches nothing."),
      side == PLAIT_A ? "A" : "B");
}

static void
count_malformed (PlaitRowTally *tally, const GError *fault)
{
  PlaitJoinSide *counts = &tally->counts;

  if (tally->malformed.count++ == 0)
    {
      tally->malformed.first = counts->matched + counts->unmatched + counts->blank_keys;
      tally->malformed.fault = g_strdup (fault->message);
    }
  counts->unmatched++;
}

void
plait_join_take_tally (PlaitJoin *join, guint side, PlaitRowTally *tally)
{
  PlaitMalformedRows *total = &join->malformed[side];

  if (total->count == 0)
    {
      total->first = join->report->sides[side].rows + tally->malformed.first;
      total->fault = g_steal_pointer (&tally->malformed.fault);
    }

  if (join->report->first_unmatched == NULL)
    join->report->first_unmatched = g_steal_pointer (&tally->first_unmatched);
  g_clear_pointer (&tally->first_unmatched, g_free);

  total->count += tally->malformed.count;
  g_free (tally->malformed.fault);
  tally->malformed = (PlaitMalformedRows){ 0 };
  plait_join_side_take (&join->report->sides[side], &tally->counts);
}

static void
warn_of_side (const PlaitJoin *join, guint side)
{
  const PlaitMalformedRows *rows = &join->malformed[side];
  g_autofree char *count = plait_count_to_text (rows->count);
  g_autofree char *number = plait_count_to_text (rows->first + 1);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text,
                   /* Translators: a count, and then A or B. */
                   ngettext ("%s row of %s is malformed, so it fails and is not in the result.",
                             "%s rows of %s are malformed, so they fail and are not in the result.",
                             rows->count),
                   count, side == PLAIT_A ? "A" : "B");
  if (side == PLAIT_B && join->plan.match == PLAIT_MATCH_NEAREST)
    g_string_append_printf (text, " %s",
                            _ ("Rows of A may have matched a value that is further off."));

  /* Translators: a row's number, and then sentences on what is wrong with it. */
  g_string_append_printf (g_string_append_c (text, ' '), _ ("Row %s: %s"), number, rows->fault);
  plait_stage_warn (join->stage, "%s", text->str);
}

void
plait_join_warn_of_malformed (const PlaitJoin *join)
{
  const PlaitJoinPlan *plan = &join->plan;

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    if (join->malformed[side].count > 0 &&
        (plan->matcher->check_row != NULL ||
         plan->sides[side].unmatched_fate == PLAIT_UNMATCHED_KEPT))
      warn_of_side (join, side);
}

void
plait_join_settle_unmatched_row (const PlaitJoin *join,
                                 PlaitShaper *shaper,
                                 guint side,
                                 PlaitSpan row,
                                 gboolean is_blank,
                                 PlaitRowTally *tally,
                                 PlaitOutput *output)
{
  const PlaitJoinPlan *plan = &join->plan;
  PlaitReason reason = is_blank ? PLAIT_REASON_BLANK_KEY : plan->matcher->unmatched_reason;
  PlaitUnmatchedFate fate = plan->sides[side].unmatched_fate;
  g_autoptr (GError) fault = NULL;

  if (is_blank && !plait_join_check_row (plan, side, row, &fault))
    {
      count_malformed (tally, fault);
      PlaitNote note = plait_note_of_error (PLAIT_REASON_MALFORMED, side, fault);

      plait_output_fail (output, row, &note);
      return;
    }

  if (side == PLAIT_A && !is_blank && tally->first_unmatched == NULL)
    tally->first_unmatched = explain (plan, side, row, FALSE);

  if (is_blank)
    tally->counts.blank_keys++;
  else
    tally->counts.unmatched++;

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
                                     ? explain (plan, side, row, is_blank)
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
  PlaitRowTally tally;
} Sweep;

static gboolean
sweep_work (gpointer data, PlaitOutput *output)
{
  Sweep *sweep = data;
  const PlaitJoin *join = sweep->join;
  const PlaitMarks *marks = join->finder->marks;
  g_autoptr (PlaitShaper) shaper = plait_shaper_new (&join->plan, join->layout);

  for (; sweep->next < sweep->rows->n_records && !plait_output_is_full (output); sweep->next++)
    {
      PlaitMark mark = plait_marks_get (marks, sweep->first + sweep->next);

      sweep->tally.counts.matched += mark == PLAIT_MARK_USED || mark == PLAIT_MARK_MATCHED;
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
                                         mark == PLAIT_MARK_KEYLESS, &sweep->tally, output);
    }

  return sweep->next < sweep->rows->n_records;
}

static gboolean
sweep_collect (gpointer data, PlaitOutput *output, GError **error)
{
  Sweep *sweep = data;

  plait_join_take_tally (sweep->join, PLAIT_B, &sweep->tally);
  return TRUE;
}

static void
sweep_free (gpointer data)
{
  Sweep *sweep = data;

  plait_batch_unref (sweep->rows);
  g_free (sweep->tally.malformed.fault);
  g_free (sweep);
}

static const PlaitJobType sweep_types[] = {
  { .work = sweep_work, .collect = sweep_collect, .free = sweep_free },
  { .work = sweep_work, .collect = sweep_collect, .free = sweep_free, .in_turn = TRUE },
};

PlaitStep
plait_join_sweep (PlaitJoin *join, PlaitStage *stage, GError **error)
{
  if (join->n_rows == join->finder->n_rows)
    return plait_stage_settle (stage);

  Sweep sweep = { join, join->finder->type->read_b (join->finder, join->n_rows, error),
                  .first = join->n_rows };

  if (sweep.rows == NULL)
    return PLAIT_STEP_FAILED;

  join->n_rows += sweep.rows->n_records;
  plait_stage_submit (stage, &sweep_types[plait_placement_gathers (join->placement)],
                      g_memdup2 (&sweep, sizeof sweep), plait_batch_get_lines (sweep.rows).len);
  return PLAIT_STEP_AGAIN;
}
