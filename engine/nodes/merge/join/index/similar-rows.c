#include "engine/nodes/merge/join/index/similar-rows.h"

#include "engine/nodes/merge/join/index/similar-private.h"
#include "engine/store/paged-rows.h"

G_STATIC_ASSERT (PLAIT_MAX_SIMILAR_ROWS == PLAIT_MAX_RATED);

static gboolean
group_has_row (const PlaitPagedLists *groups, guint32 group, guint32 row)
{
  PlaitListExtent rows = plait_paged_lists_find (groups, group, sizeof (guint32));

  while (rows.end - rows.start > 1)
    {
      guint64 middle = rows.start + (rows.end - rows.start) / 2;

      *(plait_paged_array_get (groups->bytes, middle) <= row ? &rows.start : &rows.end) = middle;
    }

  return rows.start < rows.end && plait_paged_array_get (groups->bytes, rows.start) == row;
}

/* A row that has lost its best text in pairing off may have been given another. */
static void
follow_assignment (const PlaitIndexFinder *finder,
                   guint64 a,
                   const PlaitRating *rating,
                   PlaitSimilarRows *found)
{
  PlaitAssignment assignment = plait_index_finder_get_assignment (finder, a);
  guint place = 0;

  found->is_matched = assignment.b != 0 && !assignment.has_failed && found->count > 0;
  if (!found->is_matched)
    return;

  /* An equal text may be none of those that were rated, and then takes the place of the last. */
  while (place + 1 < found->count &&
         !group_has_row (finder->groups, rating->texts[place].rank, assignment.b - 1))
    place++;

  memmove (found->rows + 1, found->rows, place * sizeof (PlaitSimilarRow));
  found->rows[0] = (PlaitSimilarRow){ assignment.b - 1, assignment.similarity };
}

PlaitSimilarRows
plait_similar_finder_list (const PlaitFinder *finder, guint64 a)
{
  const PlaitIndexFinder *self = (const PlaitIndexFinder *) finder;
  const PlaitSimilar *similar = self->state;
  guint32 rank = plait_paged_array_get (similar->ranks_of_a, a);
  PlaitRating rating = rank != 0 ? plait_similar_read_rating (similar, rank - 1)
                                 : (PlaitRating){ .count = 0 };
  PlaitSimilarRows found = { .count = rating.count, .is_accepted = rating.is_accepted };

  for (guint i = 0; i < rating.count; i++)
    found.rows[i] = (PlaitSimilarRow){ plait_value_index_get_first_item (
                                           self->sides[PLAIT_B].values, rating.texts[i].rank),
                                       plait_rated_score_to_similarity (rating.texts[i].score) };

  found.is_matched = found.count > 0 && (int) found.rows[0].similarity >= finder->threshold;
  if (self->assignments != NULL)
    follow_assignment (self, a, &rating, &found);
  return found;
}

char *
plait_similar_finder_dup_values (const PlaitFinder *finder, guint side, guint64 row)
{
  const PlaitPagedLists *rows = &((const PlaitIndexFinder *) finder)->sides[side].rows;
  g_autoptr (GString) scratch = g_string_new (NULL);
  GString *values = g_string_new (NULL);

  plait_decision_append_values (values, plait_join_plan_get_decided (finder->plan, side),
                                plait_paged_rows_get (rows, row, scratch));
  return g_string_free (values, FALSE);
}

gboolean
plait_similar_finder_check (const PlaitFinder *finder, GError **error)
{
  return plait_pager_check (((const PlaitIndexFinder *) finder)->pager, error);
}
