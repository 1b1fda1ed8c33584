/* An open xlsx workbook: its sheets, and what their cells refer to. */
#pragma once

#include "engine/formats/workbook/number-format.h"
#include "engine/formats/workbook/workbook.h"
#include "engine/formats/xlsx/xlsx-package.h"
#include "engine/formats/xlsx/xlsx-strings.h"

/* The number format of a cell's style. */
typedef struct
{
  const char *code; /* NULL for General. */
  PlaitShownAs shown_as;
} PlaitXlsxStyle;

/* It owns all that it points to. */
typedef struct
{
  PlaitWorkbook base;
  PlaitArchive *archive;
  GPtrArray *sheet_paths;
  PlaitXlsxStrings *strings;
  GArray *styles;      /* Of PlaitXlsxStyle. */
  GStringChunk *codes; /* Those of the styles that are not built in. */
  gboolean from_1904;
  gboolean asks_for_recalculation;
  gboolean takes_shortcuts; /* PLAIT_DEBUG_PORTABLE leaves all the XML to libxml2. */
  guint n_peeks;            /* Steps taken to see whether sheets have values. */
} PlaitXlsxBook;

static inline PlaitXlsxStyle
plait_xlsx_book_get_style (const PlaitXlsxBook *book, guint64 index)
{
  return index < book->styles->len ? g_array_index (book->styles, PlaitXlsxStyle, index)
                                   : (PlaitXlsxStyle){ NULL, PLAIT_SHOWN_AS_NUMBER };
}

/* The steps of opening it, in their order. Each reads the part at @path into @book. */

/* Its sheets and named ranges, and how it counts. @links are the part's own. */
gboolean plait_xlsx_read_contents (PlaitXlsxBook *book,
                                   PlaitXlsxPackage *package,
                                   const char *path,
                                   const GArray *links,
                                   GError **error);

gboolean plait_xlsx_read_styles (PlaitXlsxBook *book,
                                 PlaitXlsxPackage *package,
                                 const char *path,
                                 GError **error);
