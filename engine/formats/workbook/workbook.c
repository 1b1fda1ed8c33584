#include "engine/formats/workbook/workbook.h"

void
plait_workbook_init (PlaitWorkbook *book, const PlaitWorkbookType *type)
{
  book->type = type;
  book->sheets = g_array_new (FALSE, FALSE, sizeof (PlaitSheetEntry));
  book->charts = g_ptr_array_new_with_free_func (g_free);
  book->named_areas = g_array_new (FALSE, FALSE, sizeof (PlaitNamedArea));
}

void
plait_workbook_clear (PlaitWorkbook *book)
{
  for (guint i = 0; i < book->sheets->len; i++)
    g_free (g_array_index (book->sheets, PlaitSheetEntry, i).name);
  for (guint i = 0; i < book->named_areas->len; i++)
    g_free (g_array_index (book->named_areas, PlaitNamedArea, i).name);
  g_array_unref (book->sheets);
  g_ptr_array_unref (book->charts);
  g_array_unref (book->named_areas);
}
