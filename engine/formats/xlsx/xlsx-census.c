#include "engine/formats/xlsx/xlsx-census.h"

#include "engine/formats/workbook/xml-scanner.h"

static inline PlaitCellType
foresee_type (PlaitXlsxCellType type, PlaitShownAs shown_as)
{
  if (type == PLAIT_XLSX_NUMBER)
    return shown_as == PLAIT_SHOWN_AS_NUMBER   ? PLAIT_CELL_TYPE_NUMBER
           : shown_as == PLAIT_SHOWN_AS_PADDED ? PLAIT_CELL_TYPE_TEXT
                                               : PLAIT_CELL_TYPE_DATE;
  return type == PLAIT_XLSX_ISO_DATE  ? PLAIT_CELL_TYPE_DATE
         : type == PLAIT_XLSX_BOOLEAN ? PLAIT_CELL_TYPE_BOOLEAN
                                      : PLAIT_CELL_TYPE_TEXT;
}

static inline void
count_cell (const PlaitXlsxCensusTaker *taker, guint64 line, const PlaitXlsxCell *cell)
{
  PlaitXlsxStyle style = plait_xlsx_book_get_style (taker->book, cell->style);

  plait_cell_census_add_cell (taker->census, line, cell->column,
                              foresee_type (cell->type, style.shown_as), style.code);
}

gboolean
plait_xlsx_count_cells (gpointer data, const PlaitXlsxRow *row, GError **error)
{
  PlaitXlsxCensusTaker *taker = data;

  taker->row_number = row->number > 0 ? row->number : taker->row_number + 1;
  for (guint i = 0; i < row->n_cells; i++)
    if (row->cells[i].has_formula || !plait_span_is_absent (row->cells[i].value))
      count_cell (taker, taker->row_number, &row->cells[i]);

  return TRUE;
}

/* Digits, and the quote after them. */
static inline gboolean
take_count (PlaitXmlScanner *xml, guint64 *count)
{
  const char *at = xml->at;
  guint64 value = 0;

  for (; at < xml->end && *at >= '0' && *at <= '9'; at++)
    value = value * 10 + (guint64) (*at - '0');

  *count = value;
  xml->at = at;
  return plait_xml_take (xml, PLAIT_SPAN ("\""));
}

static inline gboolean
take_type (PlaitXmlScanner *xml, PlaitXlsxCellType *type)
{
  const char *start = xml->at;
  const char *at = start;

  while (at < xml->end && g_ascii_isalpha (*at))
    at++;

  *type = plait_xlsx_parse_cell_type (plait_span_between (start, at));
  xml->at = at;
  return plait_xml_take (xml, PLAIT_SPAN ("\""));
}

/* All of a cell's start tag that follows its name. */
static inline gboolean
skim_cell (const PlaitXlsxCensusTaker *taker, PlaitXmlScanner *xml)
{
  PlaitXlsxCell cell = { 0 };
  PlaitSpan address;
  guint64 line;

  if (!plait_xml_take (xml, PLAIT_SPAN (" r=\"")))
    return FALSE;

  address = plait_span_between (xml->at, xml->end);
  cell.column = plait_column_letters_take (&address) - 1;
  xml->at = address.data;

  gboolean is_usual = cell.column < PLAIT_MAX_COLUMNS && take_count (xml, &line);
  while (is_usual && !plait_xml_take (xml, PLAIT_SPAN (">")))
    if (plait_xml_take (xml, PLAIT_SPAN (" s=\"")))
      is_usual = take_count (xml, &cell.style);
    else if (plait_xml_take (xml, PLAIT_SPAN (" t=\"")))
      is_usual = take_type (xml, &cell.type);
    else
      return plait_xml_take_space (xml) && plait_xml_take (xml, PLAIT_SPAN ("/>"));

  if (is_usual && plait_xml_take_space (xml) && !plait_xml_take (xml, PLAIT_SPAN ("</")))
    count_cell (taker, line, &cell);
  return is_usual;
}

/* Whether the "c" at @at is the name in a start tag. @start is that of a row. */
static inline gboolean
names_cell (const char *start, const char *at)
{
  if (at[1] > ' ' && at[1] != '>')
    return FALSE;
  if (at[-1] == ':')
    for (at--; at - 1 > start && g_ascii_isalnum (at[-1]);)
      at--;
  return at[-1] == '<';
}

/* Brackets are everywhere, so this searches for the name, and then looks around it. */
gboolean
plait_xlsx_skim_cells (const PlaitXlsxCensusTaker *taker, PlaitSpan rows)
{
  PlaitXmlScanner xml = { rows.data + 1, plait_span_end (rows), PLAIT_ABSENT };
  const char *name;

  while ((name = memchr (xml.at, 'c', (gsize) (xml.end - xml.at))) != NULL && name + 1 < xml.end)
    {
      xml.at = name + 1;
      if ((plait_xml_take (&xml, PLAIT_SPAN ("><c")) || names_cell (rows.data, name)) &&
          !skim_cell (taker, &xml))
        return FALSE;
    }

  return TRUE;
}
