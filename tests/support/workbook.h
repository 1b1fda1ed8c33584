/* Packs XML into a workbook, the way that other programs might. */
#pragma once

#include "engine/base/span.h"

/* Each is what stands inside an element, and may be NULL. */
typedef struct
{
  const char *prolog;     /* Before the first sheet's root. */
  const char *rows;       /* In sheetData of the first sheet, "Data". */
  const char *after_rows; /* In that sheet, after sheetData. */
  const char *table;      /* All of a part that declares a table on that sheet. */
  const char *contents;   /* In workbook, after sheets. */
  const char *other_rows; /* Adds a second sheet, "R&D". */
  const char *strings;    /* In sst. */
  const char *styles;     /* In styleSheet. */
  gboolean from_1904;
} PlaitWorkbookParts;

/* The same for an OpenDocument spreadsheet. No name needs its prefix. */
typedef struct
{
  const char *sheets;       /* In spreadsheet. */
  const char *styles;       /* In the content's automatic-styles. */
  const char *named_styles; /* In the styles of styles.xml. */
  const char *manifest;
} PlaitOdsParts;

/* A file in a zip archive. A list of them ends with one that has no path. */
typedef struct
{
  const char *path;
  PlaitSpan bytes;
} PlaitZipPart;

/* The caller unrefs each. */
GBytes *plait_zip_pack (const PlaitZipPart *parts);
GBytes *plait_workbook_pack (const PlaitWorkbookParts *parts);
GBytes *plait_ods_pack (const PlaitOdsParts *parts);
