#include "engine/nodes/merge/join/join-finder.h"

#include "engine/base/message.h"
#include "engine/nodes/merge/join/join-advice.h"

/* A run that has made this many may go on for long, so its advice cannot wait for the report. */
#define TESTS_BEFORE_ALERT 10000000

PlaitFinder *
plait_finder_new (const PlaitJoinPlan *plan, PlaitStage *stage)
{
  const PlaitFinderType *type = plan->matcher->index != NULL ? &plait_index_finder
                                                             : &plait_hash_finder;
  PlaitFinder *finder = g_malloc0 (type->size);

  *finder = (PlaitFinder){ type, plan, stage, .threshold = PLAIT_NO_THRESHOLD,
                           .pairings = plait_pairings_make (plan, plait_stage_get_budget (stage)) };
  type->init (finder);
  return finder;
}

void
plait_finder_free (PlaitFinder *finder)
{
  finder->type->clear (finder);
  plait_pairings_clear (&finder->pairings);
  g_free (finder->advice);
  g_free (finder);
}

void
plait_finder_weigh_tests (PlaitFinder *finder, guint64 n_rows_of_a, guint64 n_tests)
{
  if (finder->advice == NULL && plait_join_tests_too_many (n_rows_of_a + finder->n_rows, n_tests))
    finder->advice = plait_join_advise_on_where (finder->plan);
}

void
plait_finder_finish (PlaitFinder *finder)
{
  if (finder->type->finish != NULL)
    finder->type->finish (finder);
  if (finder->advice != NULL)
    plait_stage_warn (finder->stage, "%s", finder->advice);
  plait_pairings_warn (&finder->pairings, finder->stage);
}

PlaitPartnerSearch *
plait_partner_search_new (PlaitFinder *finder, PlaitBatch *rows, guint64 first, GError **error)
{
  g_autoptr (PlaitPartnerSearch) search = g_malloc0 (finder->type->search_size);

  *search = (PlaitPartnerSearch){ .finder = finder, .rows = rows, .first = first };
  return finder->type->begin_search (search, error) ? g_steal_pointer (&search) : NULL;
}

void
plait_partner_search_free (PlaitPartnerSearch *search)
{
  search->finder->type->clear_search (search);
  g_clear_pointer (&search->keys, plait_span_list_free);
  g_clear_error (&search->error);
  g_free (search);
}

void
plait_partner_search_prepare (PlaitPartnerSearch *search)
{
  search->keys = plait_join_make_keys (search->finder->plan, PLAIT_A, search->rows, search->first);
  search->finder->type->prepare (search);
}

void
plait_partner_search_count_tests (const PlaitPartnerSearch *search, guint64 n_tests)
{
  PlaitFinder *finder = search->finder;

  finder->n_tests += n_tests;
  plait_finder_weigh_tests (finder, search->first + search->row, finder->n_tests);
  if (finder->advice == NULL || finder->has_alerted || finder->n_tests < TESTS_BEFORE_ALERT)
    return;

  plait_stage_alert (finder->stage, finder->advice);
  finder->has_alerted = TRUE;
}

void
plait_join_place_failure (GError **failure, PlaitSpan b)
{
  g_autofree char *shown = plait_message_excerpt (b);
  g_autofree char *place = g_strdup_printf (
      _ ("The ‘where’ condition fails for this row of A with the row %s of B."), shown);

  g_prefix_error (failure, "%s ", place);
}
