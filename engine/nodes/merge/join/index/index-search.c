#include "engine/nodes/merge/join/index/index-search.h"

#include "engine/base/fetch.h"
#include "engine/store/paged-rows.h"

#define NO_ROW G_MAXUINT32

/* A group has two marks: one of these, and whether its rows have been among several partners. */
enum
{
  VISITED_ONCE = 1,
  VISITED_AGAIN = 3,
};

typedef struct
{
  PlaitChosenGroup chosen;
  PlaitListExtent rest;
  guint32 row; /* The first of the rest, or NO_ROW. */
} Cursor;

typedef struct
{
  guint32 row;
  guint similarity;
} Partner;

/* A row of A has all the rows of a group for partners. */
typedef struct
{
  guint64 group;
  PlaitPairing first;
} Visit;

gboolean
plait_index_search_begin (PlaitPartnerSearch *search, GError **error)
{
  ((PlaitIndexSearch *) search)->finder = (PlaitIndexFinder *) search->finder;
  return TRUE;
}

void
plait_index_search_prepare (PlaitPartnerSearch *search)
{
  PlaitIndexSearch *self = (PlaitIndexSearch *) search;

  if (self->finder->type->make_tools != NULL)
    self->tools = self->finder->type->make_tools (self->finder);
  self->scratch = g_string_new (NULL);
  self->tester = plait_pair_tester_make (self->finder);
  self->cursors = g_array_new (FALSE, FALSE, sizeof (Cursor));
  self->partners = g_array_new (FALSE, FALSE, sizeof (Partner));
  self->partner = g_string_new (NULL);
  self->measure = g_string_new (NULL);
  self->pairings = g_array_new (FALSE, FALSE, sizeof (PlaitPairing));
  self->visits = g_array_new (FALSE, FALSE, sizeof (Visit));
}

void
plait_index_search_clear (PlaitPartnerSearch *search)
{
  PlaitIndexSearch *self = (PlaitIndexSearch *) search;

  if (self->scratch == NULL)
    return;

  if (self->tools != NULL)
    self->finder->type->free_tools (self->tools);
  g_string_free (self->scratch, TRUE);
  plait_pair_tester_clear (&self->tester);
  g_array_unref (self->cursors);
  g_array_unref (self->partners);
  g_string_free (self->partner, TRUE);
  g_string_free (self->measure, TRUE);
  g_array_unref (self->pairings);
  g_array_unref (self->visits);
}

static inline Cursor *
get_cursor (const PlaitIndexSearch *self, guint index)
{
  return &g_array_index (self->cursors, Cursor, index);
}

static inline void
set_cursor (const PlaitIndexSearch *self, Cursor *cursor, PlaitListExtent rest)
{
  cursor->rest = rest;
  cursor->row = rest.start < rest.end
                    ? plait_paged_array_get (self->finder->groups->bytes, rest.start)
                    : NO_ROW;
}

void
plait_index_search_fetch_groups (const PlaitIndexSearch *search, const guint64 *groups, guint count)
{
  const PlaitPagedLists *lists = search->finder->groups;
  const PlaitPagedLists *rows = &search->finder->sides[PLAIT_B].rows;
  guint32 firsts[PLAIT_FETCH_BURST];

  if (!plait_paged_lists_are_in_memory (lists) || !plait_paged_lists_are_in_memory (rows))
    return;

  for (guint i = 0; i < count; i++)
    plait_paged_lists_fetch (lists, groups[i]);
  for (guint i = 0; i < count; i++)
    firsts[i] = plait_paged_array_get (
        lists->bytes, plait_paged_lists_find (lists, groups[i], sizeof (guint32)).start);
  for (guint i = 0; i < count; i++)
    plait_paged_lists_fetch_list (rows, firsts[i]);
}

void
plait_index_search_add_group (PlaitIndexSearch *search, PlaitChosenGroup chosen)
{
  Cursor cursor = { .chosen = chosen };

  set_cursor (search, &cursor,
              plait_paged_lists_find (search->finder->groups, chosen.group, sizeof (guint32)));
  if (cursor.row != NO_ROW)
    g_array_append_val (search->cursors, cursor);
}

/* Takes the earliest row off the cursors. Its row is NO_ROW once there is none. */
static inline Partner
take_earliest (PlaitIndexSearch *self)
{
  Cursor *earliest = get_cursor (self, 0);

  for (guint i = 1; i < self->cursors->len; i++)
    if (get_cursor (self, i)->row < earliest->row)
      earliest = get_cursor (self, i);

  Partner partner = { earliest->row, earliest->chosen.similarity };

  set_cursor (self, earliest, (PlaitListExtent){ earliest->rest.start + 1, earliest->rest.end });
  return partner;
}

static void
list_partners (PlaitIndexSearch *self)
{
  for (Partner partner;
       self->tester.failure == NULL && (partner = take_earliest (self)).row != NO_ROW;)
    if (plait_pair_tester_test (&self->tester, partner.row))
      g_array_append_val (self->partners, partner);
}

static void
keep_only (PlaitIndexSearch *self, Partner partner)
{
  g_array_set_size (self->partners, 0);
  if (partner.row != NO_ROW)
    g_array_append_val (self->partners, partner);
}

static Partner
find_first_free (PlaitIndexSearch *self)
{
  PlaitFreeRows *free_rows = &self->finder->free_rows;
  Partner partner;

  for (guint i = 0; i < self->cursors->len; i++)
    set_cursor (self, get_cursor (self, i),
                plait_free_rows_find (free_rows, get_cursor (self, i)->chosen.group));

  do
    partner = take_earliest (self);
  while (partner.row != NO_ROW && self->tester.failure == NULL &&
         !(plait_free_rows_has (free_rows, partner.row) &&
           plait_pair_tester_test (&self->tester, partner.row)));
  return partner;
}

static Partner
find_last (const PlaitIndexSearch *self)
{
  Partner last = { 0, 0 };

  for (guint i = 0; i < self->cursors->len; i++)
    {
      const Cursor *cursor = get_cursor (self, i);
      guint32 row = plait_paged_array_get (self->finder->groups->bytes, cursor->rest.end - 1);

      if (row >= last.row)
        last = (Partner){ row, cursor->chosen.similarity };
    }

  return last;
}

/* Only testing each row tells which are partners. */
static void
filter_groups (PlaitIndexSearch *self)
{
  PlaitPartners wanted = self->base.finder->plan->partners;

  list_partners (self);
  if (self->tester.failure != NULL || self->partners->len == 0)
    return;

  const Partner *partners = &g_array_index (self->partners, Partner, 0);
  guint count = self->partners->len;

  self->base.n_partners = count;
  for (guint i = 0; i < count; i++)
    g_array_append_vals (
        self->pairings,
        &(PlaitPairing){ self->base.row, partners[i].row, partners[0].row, count > 1 }, 1);
  if (wanted == PLAIT_PARTNERS_FIRST || wanted == PLAIT_PARTNERS_LAST)
    keep_only (self, partners[wanted == PLAIT_PARTNERS_LAST ? count - 1 : 0]);
}

/* Whether a visit to @group could tell anything new of its rows. Only the first two can, and the
 * first in which they are among several. Marks only grow, so asking early leaves nothing out. */
static inline gboolean
tells_more (const PlaitIndexFinder *finder, guint64 group, gboolean is_one_of_several)
{
  return plait_marks_get (&finder->visits, 2 * group) != VISITED_AGAIN ||
         (is_one_of_several && !plait_marks_get (&finder->visits, 2 * group + 1));
}

/* Every row is a partner, so those that are passed over need not be looked at. */
static void
take_groups (PlaitIndexSearch *self)
{
  PlaitPartners wanted = self->base.finder->plan->partners;

  for (guint i = 0; i < self->cursors->len; i++)
    self->base.n_partners += get_cursor (self, i)->rest.end - get_cursor (self, i)->rest.start;

  for (guint i = 0; i < self->cursors->len; i++)
    {
      Visit visit = { get_cursor (self, i)->chosen.group,
                      { self->base.row, .first_of_key = get_cursor (self, 0)->row,
                        .is_one_of_several = self->base.n_partners > 1 } };

      if (tells_more (self->finder, visit.group, self->base.n_partners > 1))
        g_array_append_val (self->visits, visit);
    }

  if (wanted == PLAIT_PARTNERS_FIRST)
    keep_only (self, take_earliest (self));
  else if (wanted == PLAIT_PARTNERS_LAST)
    keep_only (self, find_last (self));
  else if (wanted != PLAIT_PARTNERS_ONCE)
    list_partners (self);
}

static void
take_assignment (PlaitIndexSearch *self)
{
  PlaitAssignment assignment =
      plait_index_finder_get_assignment (self->finder, self->base.first + self->base.row);

  /* Testing the pair again gives its failure. */
  if (assignment.has_failed)
    plait_pair_tester_test (&self->tester, assignment.b - 1);
  else if (assignment.b != 0)
    keep_only (self, (Partner){ assignment.b - 1, assignment.similarity });
}

static void
find_partners (PlaitIndexSearch *self)
{
  const PlaitJoinPlan *plan = self->base.finder->plan;

  self->finder->type->choose (self, &self->key);
  if (self->cursors->len == 0 || self->tester.failure != NULL)
    return;

  if (!plait_join_plan_takes_first_free (plan))
    (plan->where != NULL ? filter_groups : take_groups) (self);
  if (plan->partners == PLAIT_PARTNERS_ONCE)
    keep_only (self, find_first_free (self));
}

/* Returns FALSE if the row is put off. */
static gboolean
settle_row (PlaitIndexSearch *self, gboolean is_in_turn)
{
  PlaitSpan key = self->base.keys->items[self->base.row];

  self->a = plait_batch_get (self->base.rows, self->base.row);
  self->base.n_partners = self->n_given = self->cursors->len = self->partners->len = 0;
  plait_pair_tester_start (&self->tester, self->a, is_in_turn);
  if (!plait_span_is_absent (key))
    {
      plait_entry_read (key.data, &self->key);
      (self->finder->assignments != NULL ? take_assignment : find_partners) (self);
    }

  self->base.failure = self->tester.failure;
  if (self->base.failure != NULL)
    self->partners->len = 0;
  if (self->base.failure != NULL || self->base.finder->plan->partners == PLAIT_PARTNERS_ONCE)
    self->base.n_partners = self->partners->len;
  return !plait_error_puts_off (self->base.failure);
}

void
plait_index_search_start_row (PlaitPartnerSearch *search)
{
  PlaitIndexSearch *self = (PlaitIndexSearch *) search;

  self->is_settled = FALSE;
  if (search->row % PLAIT_FETCH_BURST == 0 && self->finder->type->look_ahead != NULL &&
      self->finder->assignments == NULL)
    self->finder->type->look_ahead (self,
                                    MIN (search->rows->n_records - search->row, PLAIT_FETCH_BURST));
}

static void
give (PlaitIndexSearch *self, Partner partner)
{
  self->base.partner.number = partner.row;
  self->base.partner.row = plait_paged_rows_get (&self->finder->sides[PLAIT_B].rows, partner.row,
                                                 self->partner);
  if (self->base.finder->plan->measure == NULL)
    return;

  self->finder->type->measure (self, partner.similarity, g_string_truncate (self->measure, 0));
  self->base.partner.measure = plait_span_of_string (self->measure);
}

/* Tests are not counted, since a row is not left half tested. They watch for a cancel. */
PlaitSearchStep
plait_index_search_next (PlaitPartnerSearch *search, gboolean is_in_turn, guint *n_left)
{
  PlaitIndexSearch *self = (PlaitIndexSearch *) search;
  const guint most_waiting = 1 << 16;

  if (!self->is_settled &&
      (self->pairings->len + self->visits->len > most_waiting || !settle_row (self, is_in_turn)))
    return PLAIT_SEARCH_PAUSED;

  self->is_settled = TRUE;
  if (self->n_given == self->partners->len)
    return PLAIT_SEARCH_ENDED;
  if (*n_left == 0)
    return PLAIT_SEARCH_PAUSED;

  --*n_left;
  give (self, g_array_index (self->partners, Partner, self->n_given++));
  return PLAIT_SEARCH_FOUND;
}

static gboolean
count_pairing (PlaitIndexSearch *self, const PlaitPairing *pairing, GError **error)
{
  PlaitFinder *finder = self->base.finder;

  if (finder->plan->partners != PLAIT_PARTNERS_ONCE)
    plait_marks_add (finder->marks, pairing->b, PLAIT_MARK_MATCHED);
  return plait_pairings_add (&finder->pairings, self->base.rows, pairing, error);
}

static gboolean
count_visit (PlaitIndexSearch *self, const Visit *visit, GError **error)
{
  PlaitIndexFinder *finder = self->finder;
  guint visits = plait_marks_get (&finder->visits, 2 * visit->group);
  PlaitPairing pairing = visit->first;

  if (!tells_more (finder, visit->group, pairing.is_one_of_several))
    return TRUE;

  PlaitListExtent rows = plait_paged_lists_find (finder->groups, visit->group, sizeof (guint32));

  plait_marks_add (&finder->visits, 2 * visit->group, visits == 0 ? VISITED_ONCE : VISITED_AGAIN);
  plait_marks_add (&finder->visits, 2 * visit->group + 1, (guint) pairing.is_one_of_several);
  for (guint64 place = rows.start; place < rows.end; place++)
    {
      pairing.b = plait_paged_array_get (finder->groups->bytes, place);
      if (!count_pairing (self, &pairing, error))
        return FALSE;
    }

  return TRUE;
}

gboolean
plait_index_search_collect (PlaitPartnerSearch *search, GError **error)
{
  PlaitIndexSearch *self = (PlaitIndexSearch *) search;

  if (!plait_pager_check (self->finder->pager, error))
    return FALSE;

  plait_partner_search_count_tests (search, self->tester.n_tests - self->n_counted_tests);
  self->n_counted_tests = self->tester.n_tests;

  for (guint i = 0; i < self->pairings->len; i++)
    if (!count_pairing (self, &g_array_index (self->pairings, PlaitPairing, i), error))
      return FALSE;
  for (guint i = 0; i < self->visits->len; i++)
    if (!count_visit (self, &g_array_index (self->visits, Visit, i), error))
      return FALSE;

  g_array_set_size (self->pairings, 0);
  g_array_set_size (self->visits, 0);
  return TRUE;
}
