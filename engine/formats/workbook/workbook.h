/* A workbook, whatever its format: its sheets, its named cells, and the rows of each sheet. No
 * error's sentences name the file. */
#pragma once

#include "engine/formats/format.h"
#include "engine/formats/workbook/cell-census.h"

static inline gboolean
plait_area_holds (const PlaitArea *area, guint64 row, guint column)
{
  return row >= area->first_row && row <= area->last_row && column >= area->first_column &&
         column <= area->last_column;
}

typedef struct
{
  char *name;
  gboolean is_hidden;
} PlaitSheetEntry;

/* A table that the workbook declares, or a named range. */
typedef struct
{
  char *name;
  guint sheet;
  PlaitArea area; /* With any header and totals. */
  gboolean is_table;
  guint n_header_rows;
  guint n_totals_rows;
} PlaitNamedArea;

/* A format's own workbook starts with this. It owns all that it points to. */
typedef struct
{
  const PlaitWorkbookType *type;
  GArray *sheets;      /* Of PlaitSheetEntry: those that have cells, and not charts. */
  GPtrArray *charts;   /* The names of the other sheets. */
  GArray *named_areas; /* Of PlaitNamedArea. */
} PlaitWorkbook;

/* Make and free its lists, with their names. */
void plait_workbook_init (PlaitWorkbook *book, const PlaitWorkbookType *type);
void plait_workbook_clear (PlaitWorkbook *book);

/* A format's own open sheet starts with this. */
typedef struct
{
  PlaitWorkbook *book;
  GArray *merged_areas; /* Of PlaitArea. It is whole once the sheet is prepared. */

  /* Its reader sets this. Cells outside it are not noted, and may be left out if none is merged. */
  PlaitArea wanted;

  /* Whole once the sheet is prepared. NULL in a format whose pieces are quick to decode. */
  PlaitCellCensus *census;
} PlaitSheet;

/* What a piece of a sheet holds besides its filled rows. */
typedef struct
{
  guint64 n_uncalculated; /* Formulas that have no saved result, and so are empty. */

  /* Its reader sets these, of the rows that have cells outside a declared table. */
  guint64 n_outside;
  guint64 last_outside_line;
} PlaitSheetNotes;

struct _PlaitWorkbookType
{
  /* @bytes must outlive the workbook, and the workbook its sheets. */
  PlaitWorkbook *(*open) (PlaitSpan bytes, GError **error);
  void (*free) (PlaitWorkbook *book);

  /* Does a little of what it takes to know the sheets and named areas, until PLAIT_READ_END. NULL
   * if they are known once it is open. */
  PlaitRead (*load) (PlaitWorkbook *book, GError **error);

  /* Whether the sheet may have values: new workbooks often come with empty sheets. */
  gboolean (*may_have_values) (PlaitWorkbook *book, guint index);

  PlaitSheet *(*open_sheet) (PlaitWorkbook *book, guint index, GError **error);
  void (*free_sheet) (PlaitSheet *sheet);

  /* Does a little of what must come before the first row, until PLAIT_READ_END. */
  PlaitRead (*prepare) (PlaitSheet *sheet, GError **error);

  /* Does a little work. With PLAIT_READ_SOME it may give the next @piece, which holds whole rows in
   * the format's own terms, in about @size bytes. The caller unrefs it. */
  PlaitRead (*cut) (PlaitSheet *sheet, gsize size, GBytes **piece, GError **error);

  /* Makes the next piece the first again. */
  gboolean (*rewind) (PlaitSheet *sheet, GError **error);

  /* Adds the rows of @piece to @rows, and to the counts of @notes. It runs on any thread, and may
   * get a piece more than once. It should stop once @rows has enough. The cells last while @rows,
   * @piece and @sheet do. */
  gboolean (*decode) (const PlaitSheet *sheet,
                      GBytes *piece,
                      PlaitCellRows *rows,
                      PlaitSheetNotes *notes,
                      GError **error);
};
