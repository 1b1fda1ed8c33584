#include "engine/nodes/common/lookup/lookup-private.h"

static PlaitRowAnswer
keep_answer (PlaitMatches *matches, PlaitSpan written)
{
  PlaitRowAnswer answer = { .rows.start = matches->bytes->len, .flags = (guint8) written.data[0] };
  PlaitSpan rest = { written.data + 1, written.len - 1 };

  if ((answer.flags & PLAIT_ANSWER_IS_FILED) != 0)
    memcpy (&answer.rows, rest.data, sizeof answer.rows);
  else
    {
      plait_append (matches->bytes, rest);
      answer.rows.end = matches->bytes->len;
    }

  return answer;
}

static gboolean
take_answers (PlaitMatches *matches, guint64 first, GError **error)
{
  PlaitMerger *merger = matches->lookup->merger;
  const PlaitEntry *entry;

  matches->answers = g_new0 (PlaitRowAnswer, matches->count);
  matches->bytes = g_string_new (NULL);
  while ((entry = plait_merger_peek (merger)) != NULL && entry->number < first + matches->count)
    {
      matches->answers[entry->number - first] = keep_answer (matches, entry->value);
      plait_merger_advance (merger);
    }

  return plait_merger_check (merger, error);
}

static void
take_own_groups (PlaitMatches *matches, guint first)
{
  PlaitLookup *lookup = matches->lookup;

  for (guint i = 0; i < matches->count; i++)
    {
      gboolean opens = lookup->next_group < lookup->index->groups->len &&
                       plait_row_index_get_first (lookup->index, lookup->next_group) == first + i;

      matches->groups[i] = opens ? lookup->next_group++ : PLAIT_NO_NAME;
      matches->firsts[i] = opens ? first + i : PLAIT_NO_ROW;
    }
}

PlaitMatches *
plait_matches_take (PlaitLookup *lookup, guint count, GError **error)
{
  g_autoptr (PlaitMatches) matches = g_new0 (PlaitMatches, 1);
  guint64 first = lookup->n_answered;

  matches->lookup = lookup;
  matches->count = count;
  lookup->n_answered += count;
  if (lookup->index == NULL)
    return take_answers (matches, first, error) ? g_steal_pointer (&matches) : NULL;

  matches->groups = g_new (guint, count);
  matches->firsts = g_new (guint, count);
  if (lookup->mode == PLAIT_LOOKUP_GROUPS)
    take_own_groups (matches, (guint) first);
  return g_steal_pointer (&matches);
}

void
plait_matches_free (PlaitMatches *matches)
{
  if (matches->bytes != NULL)
    g_string_free (matches->bytes, TRUE);
  g_free (matches->answers);
  g_free (matches->groups);
  g_free (matches->firsts);
  g_free (matches);
}

void
plait_matches_find (PlaitMatches *matches, const PlaitSpan *keys)
{
  const PlaitRowIndex *index = matches->lookup->index;

  if (index == NULL)
    return;

  plait_names_find_many (index->keys, keys, matches->count, matches->groups);
  for (guint i = 0; i < matches->count; i++)
    {
      guint group = matches->groups[i];

      if (group == PLAIT_NO_NAME)
        matches->firsts[i] = PLAIT_NO_ROW;
      else if (matches->lookup->mode == PLAIT_LOOKUP_LAST)
        matches->firsts[i] = plait_row_index_get_group (index, group)->last;
      else
        matches->firsts[i] = plait_row_index_get_first (index, group);
    }
}

gboolean
plait_matches_has_several (const PlaitMatches *matches, guint row)
{
  const PlaitRowIndex *index = matches->lookup->index;

  if (index == NULL)
    return (matches->answers[row].flags & PLAIT_ANSWER_HAS_SEVERAL) != 0;
  if (matches->groups[row] == PLAIT_NO_NAME)
    return FALSE;

  const PlaitRowGroup *group = plait_row_index_get_group (index, matches->groups[row]);

  return group->first != group->last;
}

static void
mark_group (PlaitLookup *lookup, guint group)
{
  for (guint row = plait_row_index_get_first (lookup->index, group); row != PLAIT_NO_ROW;
       row = plait_row_index_get_row (lookup->index, row)->next)
    plait_marks_add (&lookup->marks, row, PLAIT_MARK_MATCHED);
}

gboolean
plait_matches_count_ask (PlaitMatches *matches, guint row)
{
  PlaitLookup *lookup = matches->lookup;

  if (lookup->index == NULL)
    return (matches->answers[row].flags & PLAIT_ANSWER_IS_SECOND) != 0;

  guint group = matches->groups[row];

  if (group == PLAIT_NO_NAME || lookup->n_asks[group] == 2)
    return FALSE;
  if (lookup->n_asks[group] == 0 &&
      (lookup->mode == PLAIT_LOOKUP_FIRST || lookup->mode == PLAIT_LOOKUP_LAST))
    mark_group (lookup, group);
  return ++lookup->n_asks[group] == 2;
}
