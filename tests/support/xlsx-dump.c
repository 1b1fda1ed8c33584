#include "tests/support/xlsx-dump.h"

#include <stdint.h>

#include "engine/formats/workbook/area.h"
#include "engine/formats/xlsx/xlsx.h"

#define PORTABLE "PLAIT_DEBUG_PORTABLE"

static void
append_area (GString *out, PlaitArea area)
{
  g_autofree char *first = plait_cell_to_address (area.first_row, area.first_column);
  g_autofree char *last = plait_cell_to_address (area.last_row, area.last_column);

  g_string_append_printf (out, "%s:%s", first, last);
}

static void
append_names (GString *out, const PlaitWorkbook *book)
{
  for (guint i = 0; i < book->named_areas->len; i++)
    {
      const PlaitNamedArea *named = &g_array_index (book->named_areas, PlaitNamedArea, i);

      g_string_append_printf (out, "%s is %s!", named->name,
                              g_array_index (book->sheets, PlaitSheetEntry, named->sheet).name);
      append_area (out, named->area);
      if (named->is_table)
        g_string_append_printf (out, " with %u header and %u totals", named->n_header_rows,
                                named->n_totals_rows);
      g_string_append_c (out, '\n');
    }
}

/* As in B2=text, B2=number 5 or B2=date 2026-11-30 as d-mmm. */
static void
append_cell (GString *out, guint64 line, const PlaitFilledCell *cell)
{
  static const char *const types[] = { "", "number ", "date ", "boolean " };
  g_autofree char *address = plait_cell_to_address (line, cell->column);

  g_string_append_printf (out, "%s=%s", address, types[cell->type]);
  plait_append (out, cell->value);
  if (cell->format != NULL)
    g_string_append_printf (out, " as %s", cell->format);
}

static void
append_rows (GString *out, const PlaitCellRows *rows)
{
  for (guint i = 0; i < rows->rows->len; i++)
    {
      const PlaitCellRow *row = plait_cell_rows_get (rows, i);

      for (guint j = 0; j < row->n_cells; j++)
        append_cell (g_string_append (out, j > 0 ? "|" : ""), row->line,
                     plait_cell_rows_get_cells (rows, row) + j);
      g_string_append (out, row->is_hidden ? " hidden\n" : "\n");
    }
}

static gboolean
append_pieces (GString *out, PlaitSheet *sheet, gsize size)
{
  const PlaitWorkbookType *type = sheet->book->type;
  PlaitSheetNotes notes = { 0 };
  PlaitRead result = PLAIT_READ_SOME;

  while (result == PLAIT_READ_SOME)
    {
      g_autoptr (PlaitCellRows) rows = plait_cell_rows_new ();
      g_autoptr (GBytes) piece = NULL;

      result = type->cut (sheet, size, &piece, NULL);
      if (piece != NULL && !type->decode (sheet, piece, rows, &notes, NULL))
        return FALSE;
      append_rows (out, rows);
    }

  if (notes.n_uncalculated > 0)
    g_string_append_printf (out, "%ju uncalculated\n", (uintmax_t) notes.n_uncalculated);
  return result == PLAIT_READ_END;
}

static gboolean
append_sheet (GString *out, PlaitSheet *sheet, gsize size)
{
  const PlaitWorkbookType *type = sheet->book->type;
  g_autoptr (GBytes) first_piece = NULL;
  PlaitRead result;

  do
    result = type->prepare (sheet, NULL);
  while (result == PLAIT_READ_SOME);

  if (result == PLAIT_READ_FAILED ||
      type->cut (sheet, size, &first_piece, NULL) == PLAIT_READ_FAILED ||
      !type->rewind (sheet, NULL) || !append_pieces (out, sheet, size))
    return FALSE;

  for (guint i = 0; i < sheet->merged_areas->len; i++)
    {
      append_area (out, g_array_index (sheet->merged_areas, PlaitArea, i));
      g_string_append (out, " merged\n");
    }

  return TRUE;
}

static char *
dump (GBytes *packed, gsize size)
{
  const PlaitWorkbookType *type = &plait_xlsx_workbook_type;
  PlaitSpan bytes = { g_bytes_get_data (packed, NULL), g_bytes_get_size (packed) };
  PlaitWorkbook *book = type->open (bytes, NULL);
  PlaitSheet *sheet = book != NULL ? type->open_sheet (book, 0, NULL) : NULL;
  GString *out = g_string_new (NULL);

  if (sheet != NULL)
    append_names (out, book);
  if (sheet == NULL || !append_sheet (out, sheet, size))
    g_string_assign (out, "error");

  g_clear_pointer (&sheet, type->free_sheet);
  g_clear_pointer (&book, type->free);
  return g_string_free (out, FALSE);
}

char *
plait_xlsx_dump (GBytes *packed)
{
  char *whole = dump (packed, 1 << 20);
  g_autofree char *in_pieces = dump (packed, 1);

  g_setenv (PORTABLE, "1", TRUE);
  g_autofree char *portable = dump (packed, 100);
  g_unsetenv (PORTABLE);

  g_assert_cmpstr (in_pieces, ==, whole);
  g_assert_cmpstr (portable, ==, whole);
  return whole;
}
