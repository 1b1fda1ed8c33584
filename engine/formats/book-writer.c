#include "engine/formats/book-writer.h"

#include "engine/formats/tabular/table-settings.h"

const PlaitSetting plait_book_write_settings[] = {
  PLAIT_INCLUDE_SETTINGS (plait_table_write_settings),
  {
      .name = "sheet",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Sheet"),
      .group = N_ ("Workbook"),
      .help = N_ ("The sheet’s name. Sinks that name the same file and different sheets write one "
                  "workbook."),
      .default_json = "\"Sheet1\"",
  },
  {
      .name = "sheet_order",
      .kind = PLAIT_SETTING_COUNT,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Sheet order"),
      .group = N_ ("Workbook"),
      .help = N_ ("Sheets with lower numbers come first. Those with the same number go by name."),
      .default_help = N_ ("After the numbered sheets"),
  },
  {
      .name = "replace_workbook",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("Replace the whole workbook"),
      .group = N_ ("Workbook"),
      .help = N_ ("Replaces a workbook of several sheets even if some of them are then lost."),
      .default_json = "false",
  },
  { .name = NULL },
};

gpointer
plait_writer_survey (const PlaitWriter *writer, PlaitWriting *out, GError **error)
{
  g_autofree PlaitSpan *cells = g_new (PlaitSpan, plait_table_get_n_columns (writer->table));
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GString) no_text = g_string_new (NULL);

  out->cells = cells;
  out->scratch = scratch;
  out->text = no_text;
  out->fit = PLAIT_FIT_WHOLE;

  g_autofree gpointer survey = writer->format->writer->book->survey (writer, out, error);

  out->text = NULL;
  if (out->fit != PLAIT_FIT_WHOLE && !plait_table_refuse_record (out->record, out->fit, error))
    return NULL;
  return g_steal_pointer (&survey);
}
