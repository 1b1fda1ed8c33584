#include "engine/io/buffered-writer.h"

/* gzip is fed blocks of this size, so that its output does not depend on how the bytes came. */
#define BLOCK_BYTES ((gsize) 64 << 10)

struct _PlaitBufferedWriter
{
  PlaitFileTarget *target;
  GConverter *gzip; /* NULL if it does not pack. */
  GString *block;   /* Less than a block, which waits for more. */
  GString *held;    /* Ready for the target, from @sent on. */
  gsize sent;
};

PlaitBufferedWriter *
plait_buffered_writer_new (PlaitFileTarget *target, gboolean gzip)
{
  PlaitBufferedWriter *buffered = g_new0 (PlaitBufferedWriter, 1);

  buffered->target = target;
  buffered->block = g_string_new (NULL);
  buffered->held = g_string_new (NULL);
  if (gzip)
    buffered->gzip = G_CONVERTER (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1));
  return buffered;
}

void
plait_buffered_writer_free (PlaitBufferedWriter *buffered)
{
  g_clear_object (&buffered->gzip);
  g_string_free (buffered->block, TRUE);
  g_string_free (buffered->held, TRUE);
  g_free (buffered);
}

gboolean
plait_buffered_writer_must_wait (PlaitBufferedWriter *buffered, GError **error)
{
  PlaitSpan rest = { buffered->held->str + buffered->sent, buffered->held->len - buffered->sent };

  if (!plait_file_target_write (buffered->target, &rest, error))
    return FALSE;

  if (rest.len == 0)
    g_string_truncate (buffered->held, 0);
  buffered->sent = buffered->held->len - rest.len;
  return rest.len > 0 || plait_file_target_get_fd (buffered->target) < 0;
}

static gboolean
send_bytes (PlaitBufferedWriter *buffered, PlaitSpan bytes, GError **error)
{
  if (buffered->held->len == 0 && !plait_file_target_write (buffered->target, &bytes, error))
    return FALSE;

  plait_append (buffered->held, bytes);
  return TRUE;
}

static gboolean
send_packed (PlaitBufferedWriter *buffered, PlaitSpan bytes, gboolean is_last, GError **error)
{
  g_autofree char *packed = g_malloc (BLOCK_BYTES);
  GConverterResult result = G_CONVERTER_CONVERTED;

  while (is_last ? result != G_CONVERTER_FINISHED : bytes.len > 0)
    {
      gsize used;
      gsize made;

      result = g_converter_convert (buffered->gzip, bytes.data, bytes.len, packed, BLOCK_BYTES,
                                    is_last ? G_CONVERTER_INPUT_AT_END : G_CONVERTER_NO_FLAGS,
                                    &used, &made, error);
      if (result == G_CONVERTER_ERROR || !send_bytes (buffered, (PlaitSpan){ packed, made }, error))
        return FALSE;
      bytes = plait_span_between (bytes.data + used, plait_span_end (bytes));
    }

  return TRUE;
}

static gboolean
send_block (PlaitBufferedWriter *buffered, gboolean is_last, GError **error)
{
  PlaitSpan block = plait_span_of_string (buffered->block);
  gboolean sent = buffered->gzip != NULL ? send_packed (buffered, block, is_last, error)
                                         : send_bytes (buffered, block, error);

  g_string_truncate (buffered->block, 0);
  return sent;
}

gboolean
plait_buffered_writer_write (PlaitBufferedWriter *buffered, PlaitSpan bytes, GError **error)
{
  if (buffered->gzip == NULL &&
      (bytes.len >= BLOCK_BYTES / 2 || plait_file_target_is_direct (buffered->target)))
    return send_block (buffered, FALSE, error) && send_bytes (buffered, bytes, error);

  while (bytes.len > 0)
    {
      gsize part = MIN (bytes.len, BLOCK_BYTES - buffered->block->len);

      plait_append (buffered->block, (PlaitSpan){ bytes.data, part });
      bytes = plait_span_between (bytes.data + part, plait_span_end (bytes));
      if (buffered->block->len == BLOCK_BYTES && !send_block (buffered, FALSE, error))
        return FALSE;
    }

  return TRUE;
}

gboolean
plait_buffered_writer_finish (PlaitBufferedWriter *buffered, GError **error)
{
  return send_block (buffered, TRUE, error);
}
