#include "engine/nodes/shape/window/held-results.h"

#include "engine/store/sorter.h"

struct _PlaitHeldResults
{
  guint n_parts;
  GMutex lock;         /* For the next, while results are added. */
  PlaitSorter *sorter; /* A key counts parts, with the highest byte first. */
  guint64 n_read;
};

PlaitHeldResults *
plait_held_results_new (const PlaitWorkspace *workspace, guint n_parts)
{
  PlaitHeldResults *held = g_new0 (PlaitHeldResults, 1);

  held->n_parts = n_parts;
  held->sorter = plait_sorter_new (workspace, FALSE);
  g_mutex_init (&held->lock);
  return held;
}

void
plait_held_results_free (PlaitHeldResults *held)
{
  plait_sorter_free (held->sorter);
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
  char count[PLAIT_ENTRY_MAX_HEAD];

  /* An entry's value follows its key, and the two are taken together. */
  plait_entry_append (
      found, &(PlaitEntry){
                 number * held->n_parts + part,
                 plait_span_between (count, part == 0 ? plait_count_write (count, number) : count),
                 results });
}

gboolean
plait_held_results_add (PlaitHeldResults *held, GString *found, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&held->lock);
  PlaitEntry entry;

  for (const char *at = found->str; at < found->str + found->len;)
    {
      at = plait_entry_read (at, &entry);

      guint64 key = GUINT64_TO_BE (entry.number);

      if (!plait_sorter_add (held->sorter, (PlaitSpan){ (const char *) &key, sizeof key },
                             plait_span_between (entry.key.data, at), error))
        return FALSE;
    }

  g_string_truncate (found, 0);
  return TRUE;
}

gboolean
plait_held_results_sort (gpointer held, GError **error)
{
  return plait_sorter_finish (((PlaitHeldResults *) held)->sorter, error);
}

gboolean
plait_held_results_read (PlaitHeldResults *held, GString *out, GError **error)
{
  PlaitEntry entry;

  for (guint part = 0; part < held->n_parts; part++)
    {
      if (!plait_sorter_get (held->sorter, held->n_read++, &entry))
        return plait_sorter_check (held->sorter, error);
      plait_append (out, entry.value);
    }

  return TRUE;
}
