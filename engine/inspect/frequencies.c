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
  guint64 first_rank;  /* That of the first of @values. */
  PlaitSorter *sorter; /* NULL until the table has been emptied. */
};

/* Adds up the entries of one value after another. */
typedef struct
{
  PlaitCountedFunc func;
  gpointer user_data;
  GString *key;
  PlaitCounted sum;
} Adder;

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
    counts->sorter = plait_sorter_new (counts->workspace);

  for (guint i = 0; i < counts->times->len; i++)
    {
      char count[PLAIT_ENTRY_MAX_HEAD];
      char *end = plait_count_write (count, g_array_index (counts->times, guint64, i));
      PlaitEntry entry = { counts->first_rank + i, plait_names_get (counts->values, i),
                           plait_span_between (count, end) };

      /* With its NUL, which JSON never holds, no key is the start of another. */
      entry.key.len++;
      if (!plait_sorter_add (counts->sorter, &entry, error))
        return FALSE;
    }

  counts->first_rank += counts->times->len;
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

static void
give_sum (const Adder *adder)
{
  if (adder->sum.count > 0)
    adder->func (&adder->sum, adder->user_data);
}

static gboolean
add_entry (const PlaitEntry *entry, gpointer data, GError **error)
{
  Adder *adder = data;
  guint64 count;

  if (!plait_span_equal (entry->key, plait_span_of_string (adder->key)))
    {
      give_sum (adder);
      plait_append (g_string_truncate (adder->key, 0), entry->key);
      adder->sum = (PlaitCounted){ { adder->key->str, adder->key->len - 1 }, 0, entry->number };
    }

  plait_count_read (entry->value.data, &count);
  adder->sum.count += count;
  return TRUE;
}

static gboolean
drain_sorter (PlaitFrequencies *counts, PlaitCountedFunc func, gpointer user_data, GError **error)
{
  g_autoptr (GString) key = g_string_new (NULL);
  Adder adder = { .func = func, .user_data = user_data, .key = key };

  if (!empty_table (counts, error) ||
      !plait_sorter_drain (counts->sorter, add_entry, &adder, error))
    return FALSE;

  give_sum (&adder);
  return TRUE;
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
