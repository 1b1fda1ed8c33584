#include "engine/nodes/common/row-keys.h"

PlaitSpanList *
plait_row_keys_encode (const PlaitBatch *rows,
                       const GPtrArray *paths,
                       PlaitKeyRules rules,
                       PlaitRowKeysFlags flags)
{
  g_autoptr (PlaitKeyEncoder) encoder = plait_key_encoder_new (rules);
  PlaitSpanList *keys = plait_span_list_new (rows->n_records);
  gboolean is_whole = paths->len == 0 && (flags & PLAIT_ROW_KEYS_OR_WHOLE_ROW) != 0;

  for (guint i = 0; i < rows->n_records; i++)
    {
      PlaitSpan row = plait_batch_get (rows, i);
      gboolean is_filled = is_whole ? plait_key_encode_value (encoder, row, keys->bytes)
                                    : plait_key_encode_row (encoder, paths, row, keys->bytes);

      if (is_filled || (flags & PLAIT_ROW_KEYS_BLANKS_MATCH) != 0)
        plait_span_list_end_item (keys);
      else
        plait_span_list_skip_item (keys);
    }

  return keys;
}
