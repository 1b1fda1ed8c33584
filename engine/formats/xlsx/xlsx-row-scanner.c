/* The shortcut through rows that are written in the usual way. */
#include "engine/formats/xlsx/xlsx-rows.h"

#include "engine/base/limits.h"
#include "engine/formats/workbook/xml-scanner.h"

typedef struct
{
  PlaitXmlScanner xml;
  PlaitCellRows *keeper;
  GString *scratch;
  PlaitXlsxRow row;
  guint room; /* For cells. */
} Scanner;

/* Takes @opening, then letters and digits, then a quote. It does not move if it declines, and
 * returns an absent span. */
G_ALWAYS_INLINE static inline PlaitSpan
take_attribute (PlaitXmlScanner *xml, PlaitSpan opening)
{
  const char *start = xml->at;

  if (!plait_xml_take (xml, opening))
    return PLAIT_ABSENT;

  const char *at = xml->at;
  while (at < xml->end && g_ascii_isalnum (*at))
    at++;

  gboolean is_closed = at < xml->end && *at == '"';
  xml->at = is_closed ? at + 1 : start;
  return is_closed ? plait_span_between (start + opening.len, at) : PLAIT_ABSENT;
}

static gboolean
take_formula (Scanner *scanner)
{
  PlaitXmlScanner *xml = &scanner->xml;
  PlaitXmlTag tag;
  PlaitSpan text;

  return plait_xml_take_attributes (xml, &tag) &&
         (tag.is_empty ||
          (plait_xml_take_text (xml, scanner->scratch, &text) && PLAIT_XML_TAKE_END (xml, "f")));
}

static gboolean
take_value (Scanner *scanner, PlaitSpan *value)
{
  PlaitXmlScanner *xml = &scanner->xml;

  if (PLAIT_XML_TAKE_START (xml, "v>"))
    return plait_xml_take_text (xml, scanner->scratch, value) && PLAIT_XML_TAKE_END (xml, "v");
  if (PLAIT_XML_TAKE_START (xml, "is>"))
    return plait_xml_take_string (xml, scanner->scratch, value) && PLAIT_XML_TAKE_END (xml, "is");

  if (PLAIT_XML_TAKE_START (xml, "v/>") || PLAIT_XML_TAKE_START (xml, "v />"))
    *value = PLAIT_SPAN ("");
  return TRUE;
}

static gboolean
take_content (Scanner *scanner, PlaitXlsxCell *cell)
{
  PlaitXmlScanner *xml = &scanner->xml;

  plait_xml_take_space (xml);
  cell->has_formula = PLAIT_XML_TAKE_START (xml, "f");
  if ((cell->has_formula && !(take_formula (scanner) && plait_xml_take_space (xml))) ||
      !take_value (scanner, &cell->value) || cell->value.len > PLAIT_XLSX_MAX_CELL_BYTES)
    return FALSE;

  if (cell->value.data == scanner->scratch->str)
    cell->value = plait_cell_rows_keep_text (scanner->keeper, cell->value);
  return plait_xml_take_space (xml) && PLAIT_XML_TAKE_END (xml, "c");
}

/* @next is the column after that of the cell before. */
static gboolean
take_cell (Scanner *scanner, guint next, PlaitXlsxCell *cell)
{
  PlaitXmlScanner *xml = &scanner->xml;
  guint stated = plait_cell_parse_column (take_attribute (xml, PLAIT_SPAN (" r=\"")));
  PlaitSpan type = take_attribute (xml, PLAIT_SPAN (" t=\""));
  PlaitSpan style = take_attribute (xml, PLAIT_SPAN (" s=\""));

  if (plait_span_is_absent (type))
    type = take_attribute (xml, PLAIT_SPAN (" t=\""));

  *cell = (PlaitXlsxCell){
    .column = stated > 0 ? stated - 1 : next,
    .type = plait_xlsx_parse_cell_type (type),
    .style = style.len > 0 ? plait_xml_parse_count (style, 0) : 0,
  };
  if (cell->column < next || cell->column >= PLAIT_MAX_COLUMNS)
    return FALSE;

  if (plait_xml_take (xml, PLAIT_SPAN (">")))
    return take_content (scanner, cell);
  return plait_xml_take_space (xml) && plait_xml_take (xml, PLAIT_SPAN ("/>"));
}

static gboolean
take_cells (Scanner *scanner)
{
  PlaitXlsxRow *row = &scanner->row;

  for (guint next = 0;
       plait_xml_take_space (&scanner->xml) && PLAIT_XML_TAKE_START (&scanner->xml, "c");)
    {
      if (row->n_cells == scanner->room)
        {
          scanner->room = scanner->room * 2 + 16;
          row->cells = g_renew (PlaitXlsxCell, row->cells, scanner->room);
        }

      if (!take_cell (scanner, next, &row->cells[row->n_cells]))
        return FALSE;
      next = row->cells[row->n_cells++].column + 1;
    }

  return PLAIT_XML_TAKE_END (&scanner->xml, "row");
}

static gboolean
take_row (Scanner *scanner)
{
  PlaitXlsxRow *row = &scanner->row;
  PlaitXmlTag tag;

  if (!PLAIT_XML_TAKE_START (&scanner->xml, "row") ||
      !plait_xml_take_attributes (&scanner->xml, &tag))
    return FALSE;

  *row = (PlaitXlsxRow){ .cells = row->cells };
  for (guint i = 0; i < tag.n_attributes; i++)
    if (plait_span_equal (tag.attributes[i].name, PLAIT_SPAN ("r")))
      row->number = plait_xml_parse_count (tag.attributes[i].value, 0);
    else if (plait_span_equal (tag.attributes[i].name, PLAIT_SPAN ("hidden")))
      row->is_hidden = plait_xlsx_is_true (tag.attributes[i].value);

  return tag.is_empty || take_cells (scanner);
}

gboolean
plait_xlsx_scan_rows (const PlaitXlsxRowReader *reader, PlaitSpan *xml, GError **error)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  Scanner scanner = {
    .xml = { xml->data, plait_span_end (*xml), plait_span_of_text (reader->frame->prefix) },
    .keeper = reader->keeper,
    .scratch = scratch,
  };
  gboolean is_fine = TRUE;

  while (is_fine && !plait_cell_rows_has_enough (reader->keeper))
    {
      plait_xml_take_space (&scanner.xml);
      *xml = plait_span_between (scanner.xml.at, scanner.xml.end);
      if (!take_row (&scanner))
        break;
      is_fine = reader->func (reader->data, &scanner.row, error);
    }

  g_free (scanner.row.cells);
  return is_fine;
}
