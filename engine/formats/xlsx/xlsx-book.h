/* A workbook's table of contents: its sheets, and what their cells refer to. */
#pragma once

#include "engine/formats/xlsx/xlsx-values.h"
#include "engine/formats/xlsx/xml-part.h"

/* It owns all that it points to. */
typedef struct
{
  zip_t *archive;
  gsize archive_size;
  GPtrArray *sheet_names; /* Ends in NULL. Only those that have cells, and not charts. */
  GPtrArray *sheet_paths;
  char *strings_path; /* NULL if it shares no strings. */
  GArray *styles;     /* The PlaitXlsxStyle of each cell format. */
  gboolean from_1904;
} PlaitXlsxBook;

/* @bytes must outlive the book. The error's sentences do not name the file. */
PlaitXlsxBook *plait_xlsx_book_open (PlaitSpan bytes, GError **error);
void plait_xlsx_book_free (PlaitXlsxBook *book);

/* The path of the sheet @name, in any letter case, or for NULL of the first. */
const char *
plait_xlsx_book_find_sheet (const PlaitXlsxBook *book, const char *name, GError **error);

/* Whether a sheet after the first may have values: new workbooks often come with empty ones. */
gboolean plait_xlsx_book_has_more_data (const PlaitXlsxBook *book);

/* Sets the error for a part that cannot be read, and returns FALSE. */
gboolean plait_xlsx_set_damaged (GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitXlsxBook, plait_xlsx_book_free)
