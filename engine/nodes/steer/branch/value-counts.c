#include "engine/nodes/steer/branch/value-counts.h"

#include "engine/record/build.h"
#include "engine/record/key.h"
#include "engine/record/names.h"

typedef struct
{
  char *value;
  guint64 count;
} Entry;

struct _PlaitValueCounts
{
  PlaitKeyEncoder *encoder;
  GString *key;
  PlaitNames *keys;
  GArray *entries; /* By the number of their key. */
};

static void
entry_clear (gpointer entry)
{
  g_free (((Entry *) entry)->value);
}

PlaitValueCounts *
plait_value_counts_new (void)
{
  PlaitValueCounts *counts = g_new0 (PlaitValueCounts, 1);

  counts->encoder = plait_key_encoder_new (0);
  counts->key = g_string_new (NULL);
  counts->keys = plait_names_new ();
  counts->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_array_set_clear_func (counts->entries, entry_clear);
  return counts;
}

void
plait_value_counts_free (PlaitValueCounts *counts)
{
  plait_key_encoder_free (counts->encoder);
  g_string_free (counts->key, TRUE);
  plait_names_free (counts->keys);
  g_array_unref (counts->entries);
  g_free (counts);
}

void
plait_value_counts_add (PlaitValueCounts *counts, PlaitSpan value)
{
  if (!plait_key_encode_value (counts->encoder, value, g_string_truncate (counts->key, 0)))
    plait_append (counts->key, value);

  guint number = plait_names_add (counts->keys, plait_span_of_string (counts->key));

  if (number == counts->entries->len)
    g_array_append_vals (counts->entries, &(Entry){ plait_span_dup (value), 0 }, 1);
  g_array_index (counts->entries, Entry, number).count++;
}

void
plait_value_counts_append (const PlaitValueCounts *counts, GString *out)
{
  g_string_append_c (out, '[');
  for (guint i = 0; i < counts->entries->len; i++)
    {
      const Entry *entry = &g_array_index (counts->entries, Entry, i);

      plait_build_element (out, PLAIT_SPAN ("{\"value\":"));
      g_string_append (out, entry->value);
      plait_build_count_member (out, "count", entry->count);
      g_string_append_c (out, '}');
    }
  g_string_append_c (out, ']');
}
