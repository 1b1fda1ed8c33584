/* A place is a row's number in the index, or else where its entry starts. */
#include "engine/nodes/common/lookup/lookup-private.h"

#include "engine/base/fetch.h"

/* A window starts small, as only a row or two may be wanted, and doubles as it is read through. */
#define FIRST_WINDOW_BYTES ((gsize) 1 << 10)
#define MAX_WINDOW_BYTES ((gsize) 64 << 10)

void
plait_candidate_clear (PlaitCandidate *candidate)
{
  if (candidate->window != NULL)
    g_string_free (candidate->window, TRUE);
  g_clear_error (&candidate->error);
}

static gboolean
load_window (PlaitCandidate *candidate, gsize size)
{
  PlaitLookup *lookup = candidate->matches->lookup;

  if (candidate->window == NULL)
    candidate->window = g_string_new (NULL);

  g_string_set_size (candidate->window, (gsize) MIN (size, candidate->end - candidate->place));
  candidate->window_start = candidate->place;
  return candidate->error == NULL &&
         !g_cancellable_set_error_if_cancelled (lookup->workspace->cancellable,
                                                &candidate->error) &&
         plait_spill_file_read (lookup->large_groups, candidate->place, candidate->window->str,
                                candidate->window->len, &candidate->error);
}

/* Returns the bytes of the file from the cursor's place on, at least @size of them if the group has
 * that many, or NULL after a fault. */
static const char *
look_at_file (PlaitCandidate *candidate, gsize size)
{
  gsize held = candidate->window != NULL && candidate->error == NULL ? candidate->window->len : 0;
  guint64 offset = candidate->place - candidate->window_start;
  gboolean goes_on = held > 0 && candidate->place >= candidate->window_start && offset <= held;
  gsize usual = goes_on ? CLAMP (2 * held, FIRST_WINDOW_BYTES, MAX_WINDOW_BYTES)
                        : FIRST_WINDOW_BYTES;

  if (goes_on && offset + MIN (size, candidate->end - candidate->place) <= held)
    return candidate->window->str + offset;
  return load_window (candidate, MAX (size, usual)) ? candidate->window->str : NULL;
}

static void
read_entry (PlaitCandidate *candidate)
{
  const char *start = candidate->is_filed ? look_at_file (candidate, PLAIT_ENTRY_MAX_HEAD)
                                          : candidate->matches->bytes->str + candidate->place;
  PlaitEntry entry;

  if (start == NULL)
    return;

  gsize size = (gsize) (plait_entry_read (start, &entry) - start);

  if (candidate->is_filed && (start = look_at_file (candidate, size)) == NULL)
    return;

  candidate->text = (PlaitSpan){ start + size - entry.value.len, entry.value.len };
  candidate->number = entry.number;
  candidate->next = candidate->place + size;
}

void
plait_candidate_go_to (PlaitCandidate *candidate, guint64 place)
{
  const PlaitLookup *lookup = candidate->matches->lookup;

  candidate->place = place;
  candidate->text = PLAIT_ABSENT;
  if (place == candidate->end)
    return;

  if (lookup->index == NULL)
    {
      read_entry (candidate);
      return;
    }

  const PlaitIndexedRow *row = plait_row_index_get_row (lookup->index, (guint) place);

  candidate->text = (PlaitSpan){ row->text, row->length };
  candidate->number = place;
  candidate->next = lookup->mode == PLAIT_LOOKUP_FIRST ? PLAIT_NO_ROW : row->next;
}

void
plait_candidate_advance (PlaitCandidate *candidate)
{
  plait_candidate_go_to (candidate, candidate->next);
}

static inline guint
get_first (const PlaitMatches *matches, guint row)
{
  return row < matches->count ? matches->firsts[row] : PLAIT_NO_ROW;
}

/* Asks for the text of the matches of the burst that starts at @row, and the rows of the next. */
G_ALWAYS_INLINE static inline void
fetch_burst (const PlaitMatches *matches, guint row)
{
  const PlaitRowIndex *index = matches->lookup->index;

  for (guint i = row; i < row + PLAIT_FETCH_BURST; i++)
    if (get_first (matches, i + PLAIT_FETCH_BURST) != PLAIT_NO_ROW)
      __builtin_prefetch (
          plait_row_index_get_row (index, get_first (matches, i + PLAIT_FETCH_BURST)));

  for (guint i = row; i < row + PLAIT_FETCH_BURST; i++)
    if (get_first (matches, i) != PLAIT_NO_ROW)
      {
        const PlaitIndexedRow *match = plait_row_index_get_row (index, get_first (matches, i));

        plait_fetch ((PlaitSpan){ match->text, match->length });
      }
}

/* Returns the place of the first row. */
static inline guint64
select_row (PlaitCandidate *candidate, const PlaitMatches *matches, guint row)
{
  candidate->matches = matches;
  if (matches->answers == NULL)
    {
      if (row % PLAIT_FETCH_BURST == 0)
        fetch_burst (matches, row);
      candidate->end = PLAIT_NO_ROW;
      return matches->firsts[row];
    }

  candidate->is_filed = (matches->answers[row].flags & PLAIT_ANSWER_IS_FILED) != 0;
  candidate->end = matches->answers[row].rows.end;
  return matches->answers[row].rows.start;
}

void
plait_candidate_start (PlaitCandidate *candidate, const PlaitMatches *matches, guint row)
{
  plait_candidate_go_to (candidate, select_row (candidate, matches, row));
}

/* Returns the place where it stops. */
static guint64
skip_used (PlaitCandidate *candidate, guint64 from)
{
  const PlaitMarks *marks = &candidate->matches->lookup->marks;

  plait_candidate_go_to (candidate, from);
  while (!plait_span_is_absent (candidate->text) &&
         plait_marks_get (marks, candidate->number) == PLAIT_MARK_USED)
    plait_candidate_advance (candidate);
  return candidate->place;
}

static guint *
find_first_unused_row (PlaitLookup *lookup, guint group)
{
  if (lookup->first_unused == NULL)
    {
      lookup->first_unused = g_new (guint, lookup->index->groups->len);
      for (guint i = 0; i < lookup->index->groups->len; i++)
        lookup->first_unused[i] = plait_row_index_get_first (lookup->index, i);
    }

  return &lookup->first_unused[group];
}

/* The table's keys are extents: from where a group starts, which is what they are found by, to its
 * first unused row. */
static guint64 *
find_first_unused_entry (PlaitLookup *lookup, guint64 start)
{
  PlaitExtent *used = g_hash_table_lookup (lookup->first_unused_filed, &start);

  if (used == NULL)
    {
      used = g_memdup2 (&(PlaitExtent){ start, start }, sizeof *used);
      g_hash_table_add (lookup->first_unused_filed, used);
    }

  return &used->end;
}

/* Remembering how far it got keeps a large group from being walked again for each row. */
void
plait_candidate_start_unused (PlaitCandidate *candidate, PlaitMatches *matches, guint row)
{
  guint64 start = select_row (candidate, matches, row);

  if (matches->answers == NULL && start != PLAIT_NO_ROW)
    {
      guint *first = find_first_unused_row (matches->lookup, matches->groups[row]);

      *first = (guint) skip_used (candidate, *first);
    }
  else if (candidate->is_filed)
    {
      guint64 *first = find_first_unused_entry (matches->lookup, start);

      *first = skip_used (candidate, *first);
    }
  else
    skip_used (candidate, start);
}
