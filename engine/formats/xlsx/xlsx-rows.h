/* Reads a sheet's rows as its XML has them, before their values are given any meaning. */
#pragma once

#include "engine/formats/workbook/xml-cutter.h"
#include "engine/formats/xlsx/xlsx-xml.h"

/* What a cell's "t" attribute says. */
typedef enum
{
  PLAIT_XLSX_NUMBER,
  PLAIT_XLSX_SHARED,
  PLAIT_XLSX_BOOLEAN,
  PLAIT_XLSX_ISO_DATE,
  PLAIT_XLSX_TEXT,
} PlaitXlsxCellType;

typedef struct
{
  guint column; /* From 0. */
  PlaitXlsxCellType type;
  gboolean has_formula;
  guint64 style;
  PlaitSpan value; /* Absent if none is saved. */
} PlaitXlsxCell;

typedef struct
{
  guint64 number; /* From 1, or 0 if it only follows the row before. */
  gboolean is_hidden;
  PlaitXlsxCell *cells; /* From left to right. */
  guint n_cells;
} PlaitXlsxRow;

typedef gboolean (*PlaitXlsxRowFunc) (gpointer data, const PlaitXlsxRow *row, GError **error);

/* How to read rows, and what to do with each. */
typedef struct
{
  const PlaitXmlFrame *frame;
  gboolean takes_shortcuts;
  PlaitCellRows
      *keeper; /* Keeps the values that cannot point into the XML, and says when to stop. */
  PlaitXlsxRowFunc func;
  gpointer data;
} PlaitXlsxRowReader;

gboolean plait_xlsx_read_rows (const PlaitXlsxRowReader *reader, PlaitSpan xml, GError **error);

/* The shortcut that it takes. This moves @xml to the first row that it declines. */
gboolean plait_xlsx_scan_rows (const PlaitXlsxRowReader *reader, PlaitSpan *xml, GError **error);

static inline PlaitXlsxCellType
plait_xlsx_parse_cell_type (PlaitSpan type)
{
  if (type.len > 1)
    return PLAIT_XLSX_TEXT;

  switch (type.len > 0 ? type.data[0] : 'n')
    {
    case 'n':
      return PLAIT_XLSX_NUMBER;
    case 's':
      return PLAIT_XLSX_SHARED;
    case 'b':
      return PLAIT_XLSX_BOOLEAN;
    case 'd':
      return PLAIT_XLSX_ISO_DATE;
    default:
      return PLAIT_XLSX_TEXT;
    }
}
