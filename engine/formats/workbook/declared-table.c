#include "engine/formats/workbook/declared-table.h"

#include "engine/base/message.h"
#include "engine/pipeline/offers.h"

static GPtrArray *
list_tables (const PlaitWorkbook *book, guint sheet)
{
  GPtrArray *tables = g_ptr_array_new ();

  for (guint i = 0; i < book->named_areas->len; i++)
    {
      PlaitNamedArea *named = &g_array_index (book->named_areas, PlaitNamedArea, i);

      if (named->is_table && named->sheet == sheet && named->n_header_rows > 0)
        g_ptr_array_add (tables, named);
    }

  return tables;
}

static gboolean
ask_which (const PlaitReader *reader, const GPtrArray *tables, GError **error)
{
  g_autofree const char **names = g_new0 (const char *, tables->len + 1);

  for (guint i = 0; i < tables->len; i++)
    names[i] = ((const PlaitNamedArea *) tables->pdata[i])->name;

  g_autofree char *list = plait_message_list (names);
  g_autoptr (GPtrArray) answers = NULL;

  plait_reader_set_error (reader, error, PLAIT_ERROR_DATA, 0,
                          _ ("The sheet has several tables: %s. Set ‘range’ to one of them, or "
                             "choose rows with ‘header_row’ and ‘last_row’."),
                          list);
  plait_offer_to_read (&answers, "range", names);
  plait_error_add_answers (error, answers);
  return FALSE;
}

gboolean
plait_declared_table_apply (const PlaitReader *reader,
                            const PlaitWorkbook *book,
                            PlaitSheetChoice *choice,
                            PlaitTableSettings *settings,
                            PlaitSkippedRows *skipped,
                            GError **error)
{
  const PlaitNamedArea *table = choice->named;

  if (settings->header_row > 0 || settings->last_row > 0)
    return TRUE;

  if (!choice->is_range)
    {
      g_autoptr (GPtrArray) tables = list_tables (book, choice->sheet);

      if (tables->len > 1)
        return ask_which (reader, tables, error);
      table = tables->len > 0 ? tables->pdata[0] : NULL;
    }
  if (table == NULL || !table->is_table)
    return TRUE;

  *choice = (PlaitSheetChoice){ choice->sheet, table->area, TRUE, table,
                                .counts_outside = !choice->is_range };
  skipped->table_name = table->name;
  settings->is_declared = TRUE;
  if (table->n_header_rows > 0)
    settings->header_row = table->area.first_row;
  if (table->n_totals_rows > 0 && settings->footer_rows < 0 &&
      table->n_totals_rows <= table->area.last_row - table->area.first_row)
    {
      settings->last_row = table->area.last_row - table->n_totals_rows;
      settings->footer_rows = 0;
      skipped->total_line = settings->last_row + 1;
    }

  return TRUE;
}
