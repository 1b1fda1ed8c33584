#include "engine/formats/xlsx/xlsx-rows.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"

typedef struct
{
  const PlaitXlsxRowReader *reader;
  GError *error;

  gboolean in_row;
  PlaitXlsxRow row;
  GArray *cells;

  gboolean in_cell;
  PlaitXlsxCell cell;
  gboolean has_value;
  gboolean in_value;
  GString *value;
} Parser;

static void
start_row (Parser *parser, const PlaitXmlElement *element)
{
  if (parser->in_row)
    plait_archive_set_damaged (&parser->error);

  parser->in_row = TRUE;
  parser->row.number = plait_xml_parse_count (plait_xml_get (element, "r"), 0);
  parser->row.is_hidden = plait_xlsx_is_true (plait_xml_get (element, "hidden"));
  g_array_set_size (parser->cells, 0);
}

static void
end_row (Parser *parser)
{
  parser->in_row = FALSE;
  parser->row.cells = (PlaitXlsxCell *) (gpointer) parser->cells->data;
  parser->row.n_cells = parser->cells->len;
  parser->reader->func (parser->reader->data, &parser->row, &parser->error);
}

static void
start_cell (Parser *parser, const PlaitXmlElement *element)
{
  guint next = parser->cells->len > 0 ? parser->cell.column + 1 : 0;
  guint stated = plait_cell_parse_column (plait_xml_get (element, "r"));

  parser->cell = (PlaitXlsxCell){
    .column = stated > 0 ? stated - 1 : next,
    .type = plait_xlsx_parse_cell_type (plait_xml_get (element, "t")),
    .style = plait_xml_parse_count (plait_xml_get (element, "s"), 0),
  };

  if (!parser->in_row || parser->in_cell || parser->cell.column < next)
    plait_archive_set_damaged (&parser->error);
  else if (parser->cell.column >= PLAIT_MAX_COLUMNS)
    plait_set_error (&parser->error, PLAIT_ERROR_LIMIT,
                     _ ("The sheet has more than the limit of 16,384 columns, which is more "
                        "than a spreadsheet holds. Export the data as JSON."));

  parser->in_cell = TRUE;
  parser->has_value = FALSE;
}

static void
end_cell (Parser *parser)
{
  parser->in_cell = FALSE;
  if (parser->has_value)
    parser->cell.value = plait_cell_rows_keep_text (parser->reader->keeper,
                                                    plait_span_of_string (parser->value));
  g_array_append_val (parser->cells, parser->cell);
}

static void
on_start (gpointer data, const PlaitXmlElement *element)
{
  Parser *parser = data;
  const char *name = element->name;

  if (parser->error != NULL)
    return;

  parser->in_value = g_str_equal (name, "v") || g_str_equal (name, "t");
  if (g_str_equal (name, "v") || g_str_equal (name, "is"))
    {
      /* Some programs write the text in both. */
      g_string_truncate (parser->value, 0);
      parser->has_value = TRUE;
    }
  else if (g_str_equal (name, "c"))
    start_cell (parser, element);
  else if (g_str_equal (name, "row"))
    start_row (parser, element);
  else if (g_str_equal (name, "f"))
    parser->cell.has_formula = TRUE;
}

static void
on_end (gpointer data, const char *name)
{
  Parser *parser = data;

  parser->in_value = FALSE;
  if (parser->error == NULL && g_str_equal (name, "c"))
    end_cell (parser);
  else if (parser->error == NULL && g_str_equal (name, "row"))
    end_row (parser);
}

static void
on_text (gpointer data, PlaitSpan text)
{
  Parser *parser = data;

  if (parser->in_value && parser->error == NULL)
    plait_xlsx_append_cell_text (parser->value, text, &parser->error);
}

static gboolean
parse_rows (const PlaitXlsxRowReader *reader, PlaitSpan xml, GError **error)
{
  static const PlaitXmlHandler handler = { on_start, on_end, on_text, plait_xlsx_skipped_elements };
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (PlaitXlsxCell));
  g_autoptr (GString) value = g_string_new (NULL);
  Parser parser = { .reader = reader, .cells = cells, .value = value };
  gboolean is_well_formed = plait_xml_frame_parse (reader->frame, xml, &handler, &parser);

  if (parser.error == NULL)
    return is_well_formed || plait_archive_set_damaged (error);

  g_propagate_error (error, parser.error);
  return FALSE;
}

gboolean
plait_xlsx_read_rows (const PlaitXlsxRowReader *reader, PlaitSpan xml, GError **error)
{
  if (reader->takes_shortcuts && !plait_xlsx_scan_rows (reader, &xml, error))
    return FALSE;
  return xml.len == 0 || plait_cell_rows_has_enough (reader->keeper) ||
         parse_rows (reader, xml, error);
}
