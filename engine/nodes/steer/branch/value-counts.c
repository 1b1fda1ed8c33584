#include "engine/nodes/steer/branch/value-counts.h"

#include "engine/record/batch.h"
#include "engine/record/build.h"
#include "engine/record/key.h"
#include "engine/record/names.h"

struct _PlaitValueCounts
{
  PlaitKeyEncoder *encoder;
  GString *key;
  PlaitNames *keys;
  PlaitBatchBuilder *values; /* By the number of their key, */
  GArray *times;             /* as is this guint64 for each. */
};

PlaitValueCounts *
plait_value_counts_new (void)
{
  PlaitValueCounts *counts = g_new0 (PlaitValueCounts, 1);

  counts->encoder = plait_key_encoder_new (0);
  counts->key = g_string_new (NULL);
  counts->keys = plait_names_new ();
  counts->values = plait_batch_builder_new (0);
  counts->times = g_array_new (FALSE, TRUE, sizeof (guint64));
  return counts;
}

void
plait_value_counts_free (PlaitValueCounts *counts)
{
  plait_key_encoder_free (counts->encoder);
  g_string_free (counts->key, TRUE);
  plait_names_free (counts->keys);
  plait_batch_builder_free (counts->values);
  g_array_unref (counts->times);
  g_free (counts);
}

void
plait_value_counts_add (PlaitValueCounts *counts, PlaitSpan value)
{
  if (!plait_key_encode_value (counts->encoder, value, g_string_truncate (counts->key, 0)))
    plait_append (counts->key, value);

  guint number = plait_names_add (counts->keys, plait_span_of_string (counts->key));

  if (number == counts->times->len)
    plait_batch_builder_add (counts->values, value);
  g_array_index (g_array_set_size (counts->times, counts->values->n_records), guint64, number)++;
}

void
plait_value_counts_append (const PlaitValueCounts *counts, GString *out)
{
  g_string_append_c (out, '[');
  for (guint i = 0; i < counts->times->len; i++)
    {
      plait_build_element (out, PLAIT_SPAN ("{\"value\":"));
      plait_append (out, plait_batch_builder_get (counts->values, i));
      plait_build_count_member (out, "count", g_array_index (counts->times, guint64, i));
      g_string_append_c (out, '}');
    }
  g_string_append_c (out, ']');
}
