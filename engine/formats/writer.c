#include "engine/formats/writer.h"

/* A few records can make a long output, if they are deeply nested or the table is wide. */
#define ENOUGH_BYTES ((gsize) 4 << 20)

PlaitWriter *
plait_writer_new (const PlaitConfig *config,
                  const PlaitTable *table,
                  PlaitWritten *out,
                  GError **error)
{
  const PlaitFormat *format = plait_config_get_format (config);
  g_autoptr (PlaitWriter) writer = NULL;

  g_return_val_if_fail (format->writer != NULL && format->is_table == (table != NULL), NULL);

  writer = g_new (PlaitWriter, 1);
  *writer = (PlaitWriter){ format, g_malloc0 (format->writer->state_size), .table = table };
  if (format->writer->start != NULL && !format->writer->start (writer, config, out, error))
    return NULL;
  return g_steal_pointer (&writer);
}

void
plait_writer_free (PlaitWriter *writer)
{
  if (writer->format->writer->clear != NULL)
    writer->format->writer->clear (writer->state);
  g_free (writer->state);
  g_free (writer);
}

gboolean
plait_writer_add (const PlaitWriter *writer,
                  const PlaitBatch *batch,
                  guint64 n_before,
                  guint *index,
                  PlaitWritten *out,
                  GError **error)
{
  const PlaitTable *table = writer->table;
  g_autofree PlaitSpan *cells = g_new (PlaitSpan,
                                       table != NULL ? plait_table_get_n_columns (table) : 0);
  g_autoptr (GString) scratch = g_string_new (NULL);

  out->cells = cells;
  out->limit = plait_span_end (plait_batch_get_lines (batch));
  out->scratch = scratch;
  for (; *index < batch->n_records && out->text->len < ENOUGH_BYTES; ++*index)
    {
      out->record = plait_batch_get (batch, *index);
      out->number = n_before + *index;
      if (table != NULL && !plait_table_split (table, out->record, cells, scratch))
        return plait_table_refuse_record (out->record, error);
      if (!writer->format->writer->write (writer, out, error))
        return FALSE;
    }

  return TRUE;
}

gpointer
plait_writer_pack (gpointer writer, GError **error)
{
  g_autoptr (PlaitWriter) self = writer;

  g_return_val_if_fail (self->format->writer->pack != NULL, NULL);

  return self->format->writer->pack (self->state, error);
}
