/* Packs XML into a workbook, the way that other programs might. */
#pragma once

#include <glib.h>

/* Each is what stands inside an element, and may be NULL. */
typedef struct
{
  const char *prolog;     /* Before the first sheet's root. */
  const char *rows;       /* In sheetData of the first sheet, "Data". */
  const char *other_rows; /* Adds a second sheet, "R&D". */
  const char *strings;    /* In sst. */
  const char *styles;     /* In styleSheet. */
  gboolean from_1904;
} PlaitWorkbookParts;

/* The caller unrefs it. */
GBytes *plait_workbook_pack (const PlaitWorkbookParts *parts);
