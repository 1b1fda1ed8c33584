#include "engine/nodes/merge/row-keys.h"

#define USUAL_KEY_BYTES 16

PlaitRowKeys *
plait_row_keys_new (const PlaitBatch *rows, const GPtrArray *paths, PlaitKeyRules rules)
{
  g_autoptr (PlaitKeyEncoder) encoder = plait_key_encoder_new (rules);
  PlaitRowKeys *row_keys = g_new (PlaitRowKeys, 1);
  PlaitSpan *keys = g_new (PlaitSpan, rows->n_records);
  GString *bytes = g_string_sized_new ((gsize) rows->n_records * USUAL_KEY_BYTES);
  gsize start = 0;

  for (guint i = 0; i < rows->n_records; i++)
    {
      gboolean is_filled = plait_key_encode_row (encoder, paths, plait_batch_get (rows, i), bytes);

      keys[i] = (PlaitSpan){ is_filled ? "" : NULL, bytes->len - start };
      start = bytes->len;
    }

  /* Only now have the bytes stopped moving. */
  start = 0;
  for (guint i = 0; i < rows->n_records; i++)
    {
      gsize length = keys[i].len;

      keys[i] = plait_span_is_absent (keys[i]) ? PLAIT_ABSENT
                                               : (PlaitSpan){ bytes->str + start, length };
      start += length;
    }

  *row_keys = (PlaitRowKeys){ keys, bytes };
  return row_keys;
}

void
plait_row_keys_free (PlaitRowKeys *keys)
{
  if (keys == NULL)
    return;

  g_free (keys->keys);
  g_string_free (keys->bytes, TRUE);
  g_free (keys);
}
