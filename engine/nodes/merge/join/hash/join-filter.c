#include "engine/nodes/merge/join/hash/join-filter.h"

#include "engine/nodes/merge/join/join-finder.h"

/* Those past this many are tested a second time, when their turn comes. */
#define MAX_PARTNERS 4096

PlaitJoinFilter *
plait_join_filter_new (const PlaitJoinPlan *plan, const PlaitMarks *marks)
{
  PlaitJoinFilter *filter = g_new (PlaitJoinFilter, 1);

  *filter = (PlaitJoinFilter){
    .partners = g_array_new (FALSE, FALSE, sizeof (PlaitPassedRow)),
    .plan = plan,
    .marks = marks,
    .evaluator = plait_evaluator_new (),
  };
  return filter;
}

void
plait_join_filter_free (PlaitJoinFilter *filter)
{
  g_array_unref (filter->partners);
  g_clear_error (&filter->error);
  plait_evaluator_free (filter->evaluator);
  g_free (filter);
}

void
plait_join_filter_start (PlaitJoinFilter *filter, PlaitSpan a, const PlaitCandidate *candidate)
{
  g_array_set_size (filter->partners, 0);
  g_clear_error (&filter->error);
  filter->has_several = filter->has_more = filter->is_tested = FALSE;
  filter->first_of_key = candidate->number;
  plait_evaluator_set_record (filter->evaluator, a);
}

static void
add_partner (PlaitJoinFilter *filter, const PlaitCandidate *candidate)
{
  filter->has_several |= filter->partners->len > 0;
  if (filter->partners->len < MAX_PARTNERS)
    {
      g_array_append_vals (filter->partners,
                           &(PlaitPassedRow){ candidate->number, candidate->place }, 1);
    }
  else if (!filter->has_more)
    {
      filter->has_more = TRUE;
      filter->next_place = candidate->place;
    }
}

gboolean
plait_join_filter_continue (PlaitJoinFilter *filter,
                            PlaitCandidate *candidate,
                            gboolean is_in_turn,
                            guint *n_left)
{
  gboolean takes_first_free = plait_join_plan_takes_first_free (filter->plan);

  plait_evaluator_set_in_turn (filter->evaluator, is_in_turn);
  if (filter->is_tested && filter->has_more)
    {
      g_array_set_size (filter->partners, 0);
      filter->has_more = FALSE;
      plait_candidate_go_to (candidate, filter->next_place);
    }

  for (; !plait_span_is_absent (candidate->text); plait_candidate_advance (candidate))
    {
      if (*n_left == 0)
        return FALSE;

      --*n_left;
      if (takes_first_free && plait_marks_get (filter->marks, candidate->number) == PLAIT_MARK_USED)
        continue;

      plait_evaluator_set_b (filter->evaluator, candidate->text);
      if (plait_expression_holds (filter->plan->where, filter->evaluator, &filter->error))
        add_partner (filter, candidate);

      if (plait_error_puts_off (filter->error))
        {
          g_clear_error (&filter->error);
          return FALSE;
        }

      if (filter->error != NULL || (takes_first_free && filter->partners->len > 0) ||
          (filter->is_tested && filter->has_more))
        break;
    }

  filter->is_tested = TRUE;
  if (filter->error != NULL)
    {
      plait_join_place_failure (&filter->error, candidate->text);
      g_array_set_size (filter->partners, 0);
      filter->has_more = FALSE;
    }
  return TRUE;
}
