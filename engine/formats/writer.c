#include "engine/formats/writer.h"

PlaitWriter *
plait_writer_new (const PlaitConfig *config,
                  const PlaitTable *table,
                  const PlaitColumns *columns,
                  PlaitWriting *out,
                  GError **error)
{
  const PlaitFormat *format = plait_config_get_format (config);

  g_return_val_if_fail (format->writer != NULL && format->is_table == (table != NULL), NULL);

  g_autoptr (PlaitWriter) writer = g_new (PlaitWriter, 1);
  *writer = (PlaitWriter){ format, g_malloc0 (format->writer->state_size), .table = table };
  if (table != NULL)
    writer->types = plait_table_dup_types (table, columns);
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
  g_free (writer->types);
  g_free (writer);
}

gboolean
plait_writer_add (const PlaitWriter *writer, PlaitWriting *out, GError **error)
{
  const PlaitTable *table = writer->table;
  g_autofree PlaitSpan *cells = g_new (PlaitSpan,
                                       table != NULL ? plait_table_get_n_columns (table) : 0);
  g_autoptr (GString) scratch = g_string_new (NULL);

  out->cells = cells;
  out->scratch = scratch;
  out->fit = PLAIT_FIT_WHOLE;
  return writer->format->writer->write (writer, out, error) &&
         (out->fit == PLAIT_FIT_WHOLE || plait_table_refuse_record (out->record, out->fit, error));
}

void
plait_writer_count (PlaitWriter *writer, const PlaitWriting *out)
{
  writer->n_altered += out->n_altered;
}
