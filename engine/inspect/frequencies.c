/* Values are counted in a table. One that outgrows its share of memory is emptied into a sorter,
 * which brings each value's counts together again. */
#include "engine/inspect/frequencies.h"

#include "engine/record/names.h"
#include "engine/store/sorter.h"

/* Emptying a larger table would keep a cancel waiting. */
#define MAX_TABLE_BYTES ((guint64) 64 << 20)

struct _PlaitFrequencies
{
  const PlaitWorkspace *workspace;
  PlaitNames *values;
  GArray *times;       /* A guint64 for each of @values. */
  PlaitSorter *sorter; /* NULL until the table has been emptied. */
};

PlaitFrequencies *
plait_frequencies_new (const PlaitWorkspace *workspace)
{
  PlaitFrequencies *counts = g_new0 (PlaitFrequencies, 1);

  counts->workspace = workspace;
  counts->values = plait_names_new ();
  counts->times = g_array_new (FALSE, TRUE, sizeof (guint64));
  return counts;
}

void
plait_frequencies_free (PlaitFrequencies *counts)
{
  plait_names_free (counts->values);
  g_array_unref (counts->times);
  g_clear_pointer (&counts->sorter, plait_sorter_free);
  g_free (counts);
}

static gboolean
empty_table (PlaitFrequencies *counts, GError **error)
{
  if (counts->sorter == NULL)
    counts->sorter = plait_sorter_new (counts->workspace, TRUE);

  for (guint i = 0; i < counts->times->len; i++)
    {
      char count[PLAIT_ENTRY_MAX_HEAD];
      char *end = plait_count_write (count, g_array_index (counts->times, guint64, i));
      PlaitSpan key = plait_names_get (counts->values, i);

      /* With its NUL, which JSON never holds, no key is the start of another. */
      key.len++;
      if (!plait_sorter_add (counts->sorter, key, plait_span_between (count, end), error))
        return FALSE;
    }

  g_array_set_size (counts->times, 0);
  plait_names_free (counts->values);
  counts->values = plait_names_new ();
  return TRUE;
}

gboolean
plait_frequencies_add (PlaitFrequencies *counts, PlaitSpan value, GError **error)
{
  guint number = plait_names_add (counts->values, value);

  if (number == counts->times->len)
    g_array_set_size (counts->times, number + 1);
  g_array_index (counts->times, guint64, number)++;

  guint64 size = plait_names_get_size (counts->values) + counts->times->len * sizeof (guint64);

  return size <= MIN (counts->workspace->share, MAX_TABLE_BYTES) || empty_table (counts, error);
}

static gboolean
drain_sorter (PlaitFrequencies *counts, PlaitCountedFunc func, gpointer user_data, GError **error)
{
  g_autoptr (GString) key = g_string_new (NULL);
  guint64 place = 0;
  PlaitEntry entry;

  if (!empty_table (counts, error) || !plait_sorter_finish (counts->sorter, error))
    return FALSE;

  for (gboolean has_entry = plait_sorter_get (counts->sorter, place, &entry); has_entry;)
    {
      plait_append (g_string_truncate (key, 0), entry.key);

      PlaitCounted sum = { { key->str, key->len - 1 }, 0, entry.number };
      guint64 count;

      while (has_entry && plait_span_equal (entry.key, plait_span_of_string (key)))
        {
          plait_count_read (entry.value.data, &count);
          sum.count += count;
          has_entry = plait_sorter_get (counts->sorter, ++place, &entry);
        }
      func (&sum, user_data);
    }

  return plait_sorter_check (counts->sorter, error);
}

gboolean
plait_frequencies_drain (PlaitFrequencies *counts,
                         PlaitCountedFunc func,
                         gpointer user_data,
                         GError **error)
{
  if (counts->sorter != NULL)
    return drain_sorter (counts, func, user_data, error);

  for (guint i = 0; i < counts->times->len; i++)
    func (&(PlaitCounted){ plait_names_get (counts->values, i),
                           g_array_index (counts->times, guint64, i), i },
          user_data);
  return TRUE;
}
