#include "engine/nodes/merge/join/hash/hash-finder.h"

#include "engine/nodes/merge/join/hash/join-filter.h"

typedef struct
{
  PlaitPartnerSearch base;
  PlaitMatches *matches;
  PlaitJoinFilter *filter; /* NULL without a condition. */

  /* Of the present row. */
  PlaitCandidate candidate;
  gboolean is_tried; /* The candidate has had its turn. */
  gboolean has_partner;
  gboolean is_filtering;
  guint n_tried; /* Of the partners that the filter has left. */

  /* What waits to be collected. */
  guint n_counted;  /* Rows whose asking has been counted. */
  GArray *pairings; /* Of PlaitPairing, under a condition. */
  guint64 n_tests;
} Search;

/* With a condition, only trying every row tells those that were passed over from unmatched ones. */
static PlaitLookupMode
choose_lookup_mode (const PlaitJoinPlan *plan)
{
  if (plan->where == NULL && plan->partners == PLAIT_PARTNERS_FIRST)
    return PLAIT_LOOKUP_FIRST;
  if (plan->where == NULL && plan->partners == PLAIT_PARTNERS_LAST)
    return PLAIT_LOOKUP_LAST;
  return PLAIT_LOOKUP_ALL;
}

static void
init (PlaitFinder *finder)
{
  PlaitHashFinder *self = (PlaitHashFinder *) finder;

  self->lookup = plait_lookup_new (finder->stage, choose_lookup_mode (finder->plan));
  finder->marks = plait_lookup_get_marks (self->lookup);
  finder->reads_a = plait_join_plan_checks_cardinality (finder->plan);
}

static void
clear (PlaitFinder *finder)
{
  PlaitHashFinder *self = (PlaitHashFinder *) finder;

  plait_lookup_free (self->lookup);
}

static gboolean
add (PlaitFinder *finder, guint side, PlaitBatch *rows, const PlaitSpanList *keys, GError **error)
{
  PlaitLookup *lookup = ((PlaitHashFinder *) finder)->lookup;

  if (side == PLAIT_A)
    return plait_lookup_ask (lookup, keys->items, rows->n_records, error);
  if (!plait_lookup_add (lookup, rows, keys->items, error))
    return FALSE;

  finder->n_rows = plait_lookup_get_n_rows (lookup);
  finder->takes_a = plait_lookup_has_spilled (lookup);
  return TRUE;
}

static PlaitStep
resolve (PlaitFinder *finder, PlaitSpool *records_of_a, GError **error)
{
  PlaitHashFinder *self = (PlaitHashFinder *) finder;
  PlaitStep outcome = self->is_resolved ? PLAIT_STEP_DONE
                                        : plait_lookup_resolve (self->lookup, finder->stage, error);

  self->is_resolved = outcome == PLAIT_STEP_DONE;
  if (!self->is_resolved || !finder->reads_a)
    return outcome;
  return plait_hash_finder_check_cardinality (self, records_of_a, error);
}

static PlaitBatch *
read_b (PlaitFinder *finder, guint64 first, GError **error)
{
  return plait_lookup_read_rows (((PlaitHashFinder *) finder)->lookup, first, error);
}

static gboolean
begin_search (PlaitPartnerSearch *search, GError **error)
{
  Search *self = (Search *) search;

  self->matches = plait_matches_take (((PlaitHashFinder *) search->finder)->lookup,
                                      search->rows->n_records, error);
  return self->matches != NULL;
}

static void
clear_search (PlaitPartnerSearch *search)
{
  Search *self = (Search *) search;

  plait_candidate_clear (&self->candidate);
  g_clear_pointer (&self->matches, plait_matches_free);
  g_clear_pointer (&self->filter, plait_join_filter_free);
  g_clear_pointer (&self->pairings, g_array_unref);
}

static void
prepare (PlaitPartnerSearch *search)
{
  Search *self = (Search *) search;

  plait_matches_find (self->matches, search->keys->items);
  if (search->finder->plan->where == NULL)
    return;

  self->filter = plait_join_filter_new (search->finder->plan, search->finder->marks);
  self->pairings = g_array_new (FALSE, FALSE, sizeof (PlaitPairing));
}

static inline gboolean
pairs_off (const Search *self)
{
  return self->base.finder->plan->partners == PLAIT_PARTNERS_ONCE;
}

static void
start_row (PlaitPartnerSearch *search)
{
  Search *self = (Search *) search;

  if (self->filter != NULL ? plait_join_plan_takes_first_free (search->finder->plan)
                           : pairs_off (self))
    plait_candidate_start_unused (&self->candidate, self->matches, search->row);
  else
    plait_candidate_start (&self->candidate, self->matches, search->row);

  self->is_tried = self->has_partner = FALSE;
  self->is_filtering = self->filter != NULL;
  if (self->is_filtering)
    plait_join_filter_start (self->filter, plait_batch_get (search->rows, search->row),
                             &self->candidate);
}

static void
go_to_next_partner (Search *self)
{
  const GArray *partners = self->filter->partners;

  self->candidate.text = PLAIT_ABSENT;
  if (self->n_tried < partners->len)
    plait_candidate_go_to (&self->candidate,
                           g_array_index (partners, PlaitPassedRow, self->n_tried++).place);
  else
    self->is_filtering = self->filter->has_more;
}

/* Returns whether the row's next partners are now known, and the candidate is at the first. */
static gboolean
filter_partners (Search *self, gboolean is_in_turn, guint *n_left)
{
  const GArray *partners = self->filter->partners;
  guint n_before = *n_left;
  gboolean are_known = plait_join_filter_continue (self->filter, &self->candidate, is_in_turn,
                                                   n_left);

  self->n_tests += n_before - *n_left;
  if (!are_known)
    return FALSE;

  for (guint i = 0; i < partners->len; i++)
    {
      PlaitPairing pairing = { self->base.row, g_array_index (partners, PlaitPassedRow, i).number,
                               self->filter->first_of_key, self->filter->has_several };

      g_array_append_val (self->pairings, pairing);
    }

  self->base.failure = self->filter->error;
  self->is_filtering = FALSE;
  self->n_tried = 0;
  if (self->candidate.error == NULL)
    go_to_next_partner (self);
  return TRUE;
}

static inline void
move_on (Search *self)
{
  self->is_tried = FALSE;
  if (self->filter != NULL)
    go_to_next_partner (self);
  else if (self->has_partner && pairs_off (self))
    self->candidate.text = PLAIT_ABSENT;
  else
    plait_candidate_advance (&self->candidate);
}

static inline gboolean
is_taken (const Search *self)
{
  return pairs_off (self) &&
         (self->has_partner ||
          plait_marks_get (self->base.finder->marks, self->candidate.number) == PLAIT_MARK_USED);
}

static PlaitSearchStep
next (PlaitPartnerSearch *search, gboolean is_in_turn, guint *n_left)
{
  Search *self = (Search *) search;

  do
    {
      if (self->is_tried)
        move_on (self);
      if (self->is_filtering && !filter_partners (self, is_in_turn, n_left))
        return PLAIT_SEARCH_PAUSED;
      if (plait_span_is_absent (self->candidate.text))
        {
          search->error = g_steal_pointer (&self->candidate.error);
          return PLAIT_SEARCH_ENDED;
        }
      if (*n_left == 0)
        return PLAIT_SEARCH_PAUSED;

      --*n_left;
      self->is_tried = TRUE;
    }
  while (is_taken (self));

  self->has_partner = TRUE;
  search->partner.row = self->candidate.text;
  search->partner.number = self->candidate.number;
  return PLAIT_SEARCH_FOUND;
}

static void
count_asks (Search *self)
{
  const PlaitPartnerSearch *search = &self->base;

  for (; self->n_counted < search->row; self->n_counted++)
    if (plait_matches_count_ask (self->matches, self->n_counted) &&
        plait_matches_has_several (self->matches, self->n_counted))
      plait_pairings_note_many_to_many (&search->finder->pairings,
                                        plait_batch_get (search->rows, self->n_counted));
}

static gboolean
collect (PlaitPartnerSearch *search, GError **error)
{
  Search *self = (Search *) search;
  PlaitHashFinder *finder = (PlaitHashFinder *) search->finder;

  if (self->filter == NULL)
    {
      /* Where B repeats no key, no row is passed over and no key is many-to-many. */
      if (plait_lookup_get_first_repeat (finder->lookup) != PLAIT_NO_NUMBER)
        count_asks (self);
      return TRUE;
    }

  plait_partner_search_count_tests (search, self->n_tests);
  self->n_tests = 0;
  plait_pairings_make_room (&finder->base.pairings, finder->base.n_rows);
  for (guint i = 0; i < self->pairings->len; i++)
    if (!plait_pairings_add (&finder->base.pairings, search->rows,
                             &g_array_index (self->pairings, PlaitPairing, i), error))
      return FALSE;

  g_array_set_size (self->pairings, 0);
  return TRUE;
}

const PlaitFinderType plait_hash_finder = {
  .size = sizeof (PlaitHashFinder),
  .init = init,
  .clear = clear,
  .add = add,
  .resolve = resolve,
  .read_b = read_b,
  .search_size = sizeof (Search),
  .begin_search = begin_search,
  .clear_search = clear_search,
  .prepare = prepare,
  .start_row = start_row,
  .next = next,
  .collect = collect,
};
