#include "engine/io/outflow.h"

/* gzip is fed blocks of this size, so that its output does not depend on how the bytes came. */
#define BLOCK_BYTES ((gsize) 64 << 10)

struct _PlaitOutflow
{
  PlaitTarget *target;
  GConverter *gzip; /* NULL if it does not pack. */
  GString *block;   /* Less than a block, which waits for more. */
  GString *held;    /* Ready for the target, from @sent on. */
  gsize sent;
};

PlaitOutflow *
plait_outflow_new (PlaitTarget *target, gboolean gzip)
{
  PlaitOutflow *outflow = g_new0 (PlaitOutflow, 1);

  outflow->target = target;
  outflow->block = g_string_new (NULL);
  outflow->held = g_string_new (NULL);
  if (gzip)
    outflow->gzip = G_CONVERTER (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1));
  return outflow;
}

void
plait_outflow_free (PlaitOutflow *outflow)
{
  g_clear_object (&outflow->gzip);
  g_string_free (outflow->block, TRUE);
  g_string_free (outflow->held, TRUE);
  g_free (outflow);
}

gboolean
plait_outflow_is_backed_up (const PlaitOutflow *outflow)
{
  return outflow->held->len > 0 || plait_target_get_fd (outflow->target) < 0;
}

gboolean
plait_outflow_flush (PlaitOutflow *outflow, GError **error)
{
  PlaitSpan rest = { outflow->held->str + outflow->sent, outflow->held->len - outflow->sent };

  if (!plait_target_write (outflow->target, &rest, error))
    return FALSE;

  if (rest.len == 0)
    g_string_truncate (outflow->held, 0);
  outflow->sent = outflow->held->len - rest.len;
  return TRUE;
}

static gboolean
send_bytes (PlaitOutflow *outflow, PlaitSpan bytes, GError **error)
{
  if (outflow->held->len == 0 && !plait_target_write (outflow->target, &bytes, error))
    return FALSE;

  plait_append (outflow->held, bytes);
  return TRUE;
}

static gboolean
send_packed (PlaitOutflow *outflow, PlaitSpan bytes, gboolean is_last, GError **error)
{
  g_autofree char *packed = g_malloc (BLOCK_BYTES);
  GConverterResult result = G_CONVERTER_CONVERTED;

  while (is_last ? result != G_CONVERTER_FINISHED : bytes.len > 0)
    {
      gsize used;
      gsize made;

      result = g_converter_convert (outflow->gzip, bytes.data, bytes.len, packed, BLOCK_BYTES,
                                    is_last ? G_CONVERTER_INPUT_AT_END : G_CONVERTER_NO_FLAGS,
                                    &used, &made, error);
      if (result == G_CONVERTER_ERROR || !send_bytes (outflow, (PlaitSpan){ packed, made }, error))
        return FALSE;
      bytes = plait_span_between (bytes.data + used, plait_span_end (bytes));
    }

  return TRUE;
}

static gboolean
send_block (PlaitOutflow *outflow, gboolean is_last, GError **error)
{
  PlaitSpan block = plait_span_of_string (outflow->block);
  gboolean sent = outflow->gzip != NULL ? send_packed (outflow, block, is_last, error)
                                        : send_bytes (outflow, block, error);

  g_string_truncate (outflow->block, 0);
  return sent;
}

gboolean
plait_outflow_write (PlaitOutflow *outflow, PlaitSpan bytes, GError **error)
{
  if (outflow->gzip == NULL &&
      (bytes.len >= BLOCK_BYTES / 2 || plait_target_is_direct (outflow->target)))
    return send_block (outflow, FALSE, error) && send_bytes (outflow, bytes, error);

  while (bytes.len > 0)
    {
      gsize part = MIN (bytes.len, BLOCK_BYTES - outflow->block->len);

      plait_append (outflow->block, (PlaitSpan){ bytes.data, part });
      bytes = plait_span_between (bytes.data + part, plait_span_end (bytes));
      if (outflow->block->len == BLOCK_BYTES && !send_block (outflow, FALSE, error))
        return FALSE;
    }

  return TRUE;
}

gboolean
plait_outflow_finish (PlaitOutflow *outflow, GError **error)
{
  return send_block (outflow, TRUE, error);
}
