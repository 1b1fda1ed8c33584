#include "engine/formats/csv/csv-watch.h"

#include "engine/formats/csv/csv-list.h"
#include "engine/formats/csv/formula.h"
#include "engine/formats/signature.h"
#include "engine/record/key-rules.h"

void
plait_csv_watch_init (PlaitCsvWatch *watch, const PlaitTableLayout *table, PlaitCsvDialect dialect)
{
  *watch = (PlaitCsvWatch){ table, .is_on = table->watches_gaps };
  if (!table->skips_repeats)
    return;

  /* Before the first name may come empty cells, any kind of space, quotes and their like, or the
   * byte order mark of a file that was joined on. */
  for (guint byte = 0; byte < G_N_ELEMENTS (watch->may_start_header); byte++)
    watch->may_start_header[byte] = !g_ascii_isgraph (byte) || byte == (guchar) dialect.separator ||
                                    strchr ("\"='\\", (int) byte) != NULL;

  for (guint i = 0; i < table->top.n_header_rows; i++)
    {
      const PlaitSampledRow *row = &table->sample->rows[table->top.header + i];
      const char *name = row->n_cells > 0 ? row->cells[0].text.data : "";

      watch->may_start_header[(guchar) name[*name == '"']] = TRUE;
    }
}

static gboolean
may_repeat (const PlaitTableLayout *table, PlaitCsvCursor cursor)
{
  guint column = 0;

  for (plait_csv_read_cell (&cursor);
       plait_text_trim (cursor.cell).len == 0 && cursor.row_end == NULL; column++)
    plait_csv_read_cell (&cursor);
  return plait_table_layout_may_repeat (
      table, column,
      cursor.dialect.unwraps_formulas ? plait_formula_unprotect (cursor.cell) : cursor.cell);
}

gboolean
plait_csv_watch_look (const PlaitCsvWatch *watch,
                      PlaitChunk *chunk,
                      PlaitCsvCursor *cursor,
                      PlaitParsedChunk *parsed)
{
  PlaitCsvCursor ahead = *cursor;

  if (strncmp (ahead.at, PLAIT_UTF8_MARK, strlen (PLAIT_UTF8_MARK)) == 0)
    ahead.at += strlen (PLAIT_UTF8_MARK);
  if (!(watch->is_on && plait_table_watch_is_alert (&parsed->watch)) &&
      !may_repeat (watch->table, ahead))
    return FALSE;

  g_autoptr (PlaitCellRows) rows = plait_cell_rows_new ();
  plait_chunk_skip_to (chunk, cursor->at);
  PlaitPlace place = chunk->place;
  if (plait_csv_list_row (&ahead, &place, rows) == NULL ||
      !plait_table_watch_show (&parsed->watch, watch->table, rows, 0))
    return FALSE;

  *cursor = ahead;
  parsed->dropped++;
  return TRUE;
}
