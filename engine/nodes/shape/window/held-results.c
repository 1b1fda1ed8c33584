/* An entry's number is its place among all parts of all records. While the entries fit in memory
 * they stay where they are, and an index finds them. Otherwise the sorter puts them in order. */
#include "engine/nodes/shape/window/held-results.h"

#include "engine/base/arena.h"
#include "engine/base/fetch.h"
#include "engine/store/sorter.h"

struct _PlaitHeldResults
{
  const PlaitWorkspace *workspace;
  guint n_parts;
  guint64 next; /* In the index or the sorter. */

  GMutex lock; /* For the rest, while results are added. */
  PlaitClaim claim;
  PlaitArena copies;
  GArray *runs; /* The spans of entries in those. */
  guint64 n_places;
  const char **index; /* NULL where a record has failed, or was not held. */

  PlaitSorter *sorter; /* NULL while they fit. */
};

PlaitHeldResults *
plait_held_results_new (const PlaitWorkspace *workspace, guint n_parts)
{
  PlaitHeldResults *held = g_new0 (PlaitHeldResults, 1);

  held->workspace = workspace;
  held->n_parts = n_parts;
  held->claim.budget = workspace->budget;
  held->runs = g_array_new (FALSE, FALSE, sizeof (PlaitSpan));
  g_mutex_init (&held->lock);
  return held;
}

static void
release_copies (PlaitHeldResults *held)
{
  plait_arena_clear (&held->copies);
  held->copies = (PlaitArena){ 0 };
  g_array_set_size (held->runs, 0);
  plait_claim_set (&held->claim, 0);
}

void
plait_held_results_free (PlaitHeldResults *held)
{
  release_copies (held);
  g_array_unref (held->runs);
  g_free (held->index);
  g_clear_pointer (&held->sorter, plait_sorter_free);
  g_mutex_clear (&held->lock);
  g_free (held);
}

void
plait_held_results_note (const PlaitHeldResults *held,
                         GString *found,
                         guint64 number,
                         guint part,
                         PlaitSpan results)
{
  plait_entry_append (found, &(PlaitEntry){ number * held->n_parts + part, .value = results });
}

static gboolean
sort_entries (PlaitSorter *sorter, PlaitSpan entries, GError **error)
{
  PlaitEntry entry;

  for (const char *at = entries.data, *end; at < plait_span_end (entries); at = end)
    {
      end = plait_entry_read (at, &entry);

      guint64 key = GUINT64_TO_BE (entry.number);

      if (!plait_sorter_add (sorter, (PlaitSpan){ (const char *) &key, sizeof key },
                             plait_span_between (at, end), error))
        return FALSE;
    }

  return TRUE;
}

/* Returns whether they fit, with their share of the index. */
static gboolean
keep_entries (PlaitHeldResults *held, PlaitSpan entries)
{
  PlaitSpan copy = {
    memcpy (plait_arena_take (&held->copies, entries.len), entries.data, entries.len), entries.len
  };
  PlaitEntry entry;

  g_array_append_val (held->runs, copy);
  for (const char *at = entries.data; at < plait_span_end (entries);)
    {
      at = plait_entry_read (at, &entry);
      held->n_places = MAX (held->n_places, entry.number + 1);
    }

  return plait_workspace_claim (held->workspace, &held->claim,
                                held->copies.size + held->runs->len * sizeof copy +
                                    held->n_places * sizeof *held->index);
}

static gboolean
move_to_sorter (PlaitHeldResults *held, GError **error)
{
  gboolean is_moved = TRUE;

  held->sorter = plait_sorter_new (held->workspace, FALSE);
  for (guint i = 0; is_moved && i < held->runs->len; i++)
    is_moved = sort_entries (held->sorter, g_array_index (held->runs, PlaitSpan, i), error);
  release_copies (held);
  return is_moved;
}

gboolean
plait_held_results_add (PlaitHeldResults *held, GString *found, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&held->lock);
  PlaitSpan entries = plait_span_of_string (found);
  gboolean is_added = held->sorter != NULL ? sort_entries (held->sorter, entries, error)
                                           : entries.len == 0 || keep_entries (held, entries) ||
                                                 move_to_sorter (held, error);

  g_string_truncate (found, 0);
  return is_added;
}

gboolean
plait_held_results_sort (gpointer data, GError **error)
{
  PlaitHeldResults *held = data;
  PlaitEntry entry;

  if (held->sorter != NULL)
    return plait_sorter_finish (held->sorter, error);

  held->index = g_new0 (const char *, held->n_places + PLAIT_FETCH_BURST);
  for (guint i = 0; i < held->runs->len; i++)
    {
      PlaitSpan run = g_array_index (held->runs, PlaitSpan, i);

      for (const char *at = run.data, *end; at < plait_span_end (run); at = end)
        {
          end = plait_entry_read (at, &entry);
          held->index[entry.number] = at;
        }
    }

  return TRUE;
}

/* Returns where the next entry starts, or NULL on a fault of the sorter. */
static const char *
find_next (PlaitHeldResults *held)
{
  PlaitEntry sorted;

  if (held->sorter != NULL)
    return plait_sorter_get (held->sorter, held->next++, &sorted) ? sorted.value.data : NULL;

  while (held->index[held->next] == NULL)
    held->next++;
  for (guint i = 0; held->next % PLAIT_FETCH_BURST == 0 && i < PLAIT_FETCH_BURST; i++)
    __builtin_prefetch (held->index[held->next + i]);
  return held->index[held->next++];
}

gboolean
plait_held_results_read (PlaitHeldResults *held, GString *out, GError **error)
{
  char count[PLAIT_ENTRY_MAX_HEAD];
  PlaitEntry entry;

  for (guint part = 0; part < held->n_parts; part++)
    {
      const char *at = find_next (held);

      if (at == NULL)
        return plait_sorter_check (held->sorter, error);

      plait_entry_read (at, &entry);
      if (part == 0)
        plait_append (out, plait_span_between (
                               count, plait_count_write (count, entry.number / held->n_parts)));
      plait_append (out, entry.value);
    }

  return TRUE;
}
