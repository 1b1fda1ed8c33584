#include "engine/nodes/merge/join/join-screen.h"

#include <glib/gi18n.h>

PlaitScreen *
plait_screen_new (const PlaitJoinPlan *plan, const PlaitMarks *marks)
{
  PlaitScreen *screen = g_new (PlaitScreen, 1);

  *screen = (PlaitScreen){
    .partners = g_array_new (FALSE, FALSE, sizeof (PlaitPartner)),
    .plan = plan,
    .marks = marks,
    .evaluator = plait_evaluator_new (),
  };
  return screen;
}

void
plait_screen_free (PlaitScreen *screen)
{
  g_array_unref (screen->partners);
  g_clear_error (&screen->error);
  plait_evaluator_free (screen->evaluator);
  g_free (screen);
}

gboolean
plait_screen_takes_first_free (const PlaitScreen *screen)
{
  return screen->plan->partners == PLAIT_PARTNERS_ONCE &&
         !plait_join_plan_has_cardinality (screen->plan);
}

void
plait_screen_start (PlaitScreen *screen, PlaitSpan a, const PlaitCandidate *candidate)
{
  g_array_set_size (screen->partners, 0);
  g_clear_error (&screen->error);
  screen->first_of_key = candidate->number;
  plait_evaluator_set_record (screen->evaluator, a);
}

gboolean
plait_screen_go_on (PlaitScreen *screen, PlaitCandidate *candidate, guint *n_left)
{
  gboolean takes_first_free = plait_screen_takes_first_free (screen);

  for (; !plait_span_is_absent (candidate->text); plait_candidate_advance (candidate))
    {
      if (*n_left == 0)
        return FALSE;

      --*n_left;
      if (takes_first_free && plait_marks_get (screen->marks, candidate->number) == PLAIT_MARK_USED)
        continue;

      plait_evaluator_set_b (screen->evaluator, candidate->text);
      if (plait_expression_holds (screen->plan->where, screen->evaluator, &screen->error))
        g_array_append_vals (screen->partners,
                             &(PlaitPartner){ candidate->number, candidate->place }, 1);

      if (screen->error != NULL || (takes_first_free && screen->partners->len > 0))
        break;
    }

  if (screen->error != NULL)
    {
      g_prefix_error (&screen->error, "%s ", _ ("The ‘where’ condition fails for this row of A."));
      g_array_set_size (screen->partners, 0);
    }
  return TRUE;
}
