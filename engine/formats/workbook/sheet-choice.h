/* Which sheets of a workbook a source reads, and which cells of each. */
#pragma once

#include "engine/formats/workbook/area.h"

typedef struct
{
  guint sheet;
  PlaitArea area;
  gboolean is_range;           /* The area was asked for, and is not simply the whole sheet. */
  const PlaitNamedArea *named; /* What gave the area its name, or NULL. It is the workbook's. */
  gboolean counts_outside;     /* The rows that have cells outside the area are counted. */
} PlaitSheetChoice;

/* Returns an array of at least one PlaitSheetChoice, for the caller to unref. @sheet and @range are
 * the settings, or NULL. No error's sentences name the file. */
GArray *plait_workbook_choose (const PlaitWorkbook *book,
                               const char *sheet,
                               const char *range,
                               GError **error);

/* The names of the visible sheets and then the hidden ones, and those of the tables and ranges.
 * The caller frees them. */
GStrv plait_workbook_dup_sheet_names (const PlaitWorkbook *book);
GStrv plait_workbook_dup_area_names (const PlaitWorkbook *book);

static inline const PlaitSheetEntry *
plait_workbook_get_entry (const PlaitWorkbook *book, guint index)
{
  return &g_array_index (book->sheets, PlaitSheetEntry, index);
}
