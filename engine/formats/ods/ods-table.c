#include "engine/formats/ods/ods-table.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"

/* As many as LibreOffice's largest sheets have. */
#define MAX_ROWS ((guint64) 1 << 24)
#define MAX_CELL_BYTES ((gsize) 16 << 20)

/* What a cell counts as besides its value. It is less than the XML of any cell, so only repeats
 * can pass the limit. */
#define CELL_BYTES 16

typedef enum
{
  IN_SHEET,
  IN_ROW,
  IN_CELL,
  IN_PARAGRAPH,
} Place;

struct _PlaitOdsTable
{
  PlaitOdsStyles *styles;
  guint64 room;
  const char *excess; /* The message for the limit that has been passed, or NULL. */

  PlaitOdsRows *rows;
  GArray *column_formats; /* Of Columns, from left to right. */
  Place place;

  guint64 line;
  guint64 n_lines; /* How often the row is repeated. */
  gboolean is_hidden;
  const PlaitOdsFormat *row_format;
  guint64 row_bytes;
  guint next_columns;

  guint64 column;
  guint64 n_columns;
  guint64 rows_spanned;
  guint64 columns_spanned;
  PlaitOdsCell cell;
};

/* Neighbours whose cells have one format unless they say otherwise. */
typedef struct
{
  guint64 end;
  const PlaitOdsFormat *format;
} Columns;

PlaitOdsTable *
plait_ods_table_new (PlaitOdsStyles *styles, guint64 max_bytes)
{
  PlaitOdsTable *table = g_new0 (PlaitOdsTable, 1);

  table->styles = styles;
  table->room = max_bytes;
  table->column_formats = g_array_new (FALSE, FALSE, sizeof (Columns));
  table->cell.value = g_string_new (NULL);
  return table;
}

void
plait_ods_table_free (PlaitOdsTable *table)
{
  g_array_unref (table->column_formats);
  g_string_free (table->cell.value, TRUE);
  g_free (table);
}

void
plait_ods_table_begin (PlaitOdsTable *table, PlaitOdsRows *rows)
{
  table->rows = rows;
  table->line = 1;
  g_array_set_size (table->column_formats, 0);
}

gboolean
plait_ods_table_check (const PlaitOdsTable *table, GError **error)
{
  return table->excess == NULL || plait_set_error (error, PLAIT_ERROR_LIMIT, "%s", table->excess);
}

/* Any count past the last row is as good as another, and this keeps sums from overflowing. */
static guint64
get_count (const PlaitXmlElement *element, const char *attribute)
{
  PlaitSpan digits = plait_xml_get (element, attribute);
  guint64 count = plait_xml_parse_count (digits, digits.len > 0 ? G_MAXUINT64 : 1);

  return CLAMP (count, 1, MAX_ROWS + 1);
}

static const PlaitOdsFormat *
get_format (PlaitOdsTable *table, const PlaitXmlElement *element, const char *attribute)
{
  return plait_ods_styles_find_format (table->styles, plait_xml_get (element, attribute));
}

static void
add_columns (PlaitOdsTable *table, const PlaitXmlElement *element)
{
  GArray *formats = table->column_formats;
  guint64 start = formats->len > 0 ? g_array_index (formats, Columns, formats->len - 1).end : 0;
  Columns columns = { start + get_count (element, "number-columns-repeated"),
                      get_format (table, element, "default-cell-style-name") };

  if (start < PLAIT_MAX_COLUMNS)
    g_array_append_val (formats, columns);
}

static gboolean
start_in_sheet (PlaitOdsTable *table, const PlaitXmlElement *element)
{
  static const char *const groups[] = { "table-rows",
                                        "table-header-rows",
                                        "table-row-group",
                                        "table-columns",
                                        "table-header-columns",
                                        "table-column-group",
                                        NULL };

  if (g_str_equal (element->name, "table-column"))
    add_columns (table, element);
  if (!g_str_equal (element->name, "table-row"))
    return g_strv_contains (groups, element->name);

  PlaitSpan visibility = plait_xml_get (element, "visibility");
  table->is_hidden = visibility.len > 0 && !plait_span_equal (visibility, PLAIT_SPAN ("visible"));
  table->n_lines = get_count (element, "number-rows-repeated");
  table->row_format = get_format (table, element, "default-cell-style-name");
  table->row_bytes = table->column = table->next_columns = 0;
  table->place = IN_ROW;
  return TRUE;
}

static const PlaitOdsFormat *
find_cell_format (PlaitOdsTable *table, const PlaitXmlElement *element)
{
  const PlaitOdsFormat *own = get_format (table, element, "style-name");

  if (own != NULL || table->row_format != NULL)
    return own != NULL ? own : table->row_format;

  for (; table->next_columns < table->column_formats->len; table->next_columns++)
    if (g_array_index (table->column_formats, Columns, table->next_columns).end > table->column)
      return g_array_index (table->column_formats, Columns, table->next_columns).format;

  return NULL;
}

/* What a covered cell holds cannot be seen. */
static gboolean
start_in_row (PlaitOdsTable *table, const PlaitXmlElement *element)
{
  table->n_columns = get_count (element, "number-columns-repeated");
  if (!g_str_equal (element->name, "table-cell"))
    {
      table->column += g_str_equal (element->name, "covered-table-cell") ? table->n_columns : 0;
      return FALSE;
    }

  table->rows_spanned = get_count (element, "number-rows-spanned");
  table->columns_spanned = get_count (element, "number-columns-spanned");
  plait_ods_cell_start (&table->cell, element, find_cell_format (table, element));
  table->place = IN_CELL;
  return TRUE;
}

static gboolean
is_paragraph (const char *name)
{
  return g_str_equal (name, "p") || g_str_equal (name, "h");
}

static gboolean
start_in_cell (PlaitOdsTable *table, const PlaitXmlElement *element)
{
  if (!is_paragraph (element->name))
    return g_str_equal (element->name, "list") || g_str_equal (element->name, "list-item");

  plait_ods_cell_start_paragraph (&table->cell);
  table->place = IN_PARAGRAPH;
  return TRUE;
}

static gboolean
has_room_in_cell (PlaitOdsTable *table, guint64 bytes)
{
  if (table->cell.value->len + bytes > MAX_CELL_BYTES)
    table->excess = _ ("A cell of the workbook is longer than the limit of 16 MiB. Shorten it, or "
                       "export the data as CSV.");
  return table->excess == NULL;
}

void
plait_ods_table_add_text (PlaitOdsTable *table, PlaitSpan text)
{
  if (table->place == IN_PARAGRAPH && has_room_in_cell (table, text.len))
    plait_ods_cell_add_text (&table->cell, text);
}

static void
add_spaces (PlaitOdsTable *table, guint64 count)
{
  if (table->cell.has_value || !has_room_in_cell (table, count))
    return;

  g_autofree char *spaces = g_strnfill (count, ' ');
  plait_ods_cell_add_text (&table->cell, (PlaitSpan){ spaces, count });
}

/* The text of a comment or of a drawn shape is in paragraphs of its own. */
static gboolean
start_in_paragraph (PlaitOdsTable *table, const PlaitXmlElement *element)
{
  static const char *const asides[] = { "annotation", "note", "frame", "ruby-text", "desc", NULL };

  if (g_str_equal (element->name, "s"))
    add_spaces (table, get_count (element, "c"));
  else if (g_str_equal (element->name, "tab"))
    plait_ods_table_add_text (table, PLAIT_SPAN ("\t"));
  else if (g_str_equal (element->name, "line-break"))
    plait_ods_table_add_text (table, PLAIT_SPAN ("\n"));
  return !is_paragraph (element->name) && !g_strv_contains (asides, element->name);
}

gboolean
plait_ods_table_start (PlaitOdsTable *table, const PlaitXmlElement *element)
{
  static gboolean (*const starts[]) (PlaitOdsTable *, const PlaitXmlElement *) = {
    [IN_SHEET] = start_in_sheet,
    [IN_ROW] = start_in_row,
    [IN_CELL] = start_in_cell,
    [IN_PARAGRAPH] = start_in_paragraph,
  };

  return table->excess == NULL && starts[table->place](table, element);
}

static gboolean
take_room (PlaitOdsTable *table)
{
  guint64 bytes = (table->cell.value->len + CELL_BYTES) * table->n_columns;

  table->row_bytes += bytes;
  if (table->column + table->n_columns > PLAIT_MAX_COLUMNS ||
      table->line + table->n_lines - 1 > MAX_ROWS)
    table->excess = _ ("A sheet has a value past the limit of 16,777,216 rows and 16,384 columns. "
                       "Export the data as CSV.");
  else if (bytes > table->room / table->n_lines || table->row_bytes > PLAIT_MAX_RECORD_BYTES)
    table->excess = _ ("The workbook’s repeated cells make more than the limit of 200 times its "
                       "size. Clear the rows and columns that are filled to the end of a sheet.");
  else
    table->room -= bytes * table->n_lines;
  return table->excess == NULL;
}

static void
add_merged_areas (PlaitOdsTable *table)
{
  for (guint64 line = table->line; line < table->line + table->n_lines; line++)
    for (guint64 column = table->column; column < table->column + table->n_columns; column++)
      {
        PlaitArea area = { line, MIN (line + table->rows_spanned - 1, MAX_ROWS), (guint) column,
                           (guint) MIN (column + table->columns_spanned, PLAIT_MAX_COLUMNS) - 1 };

        g_array_append_val (table->rows->merged_areas, area);
      }
}

static void
end_cell (PlaitOdsTable *table)
{
  const PlaitOdsCell *cell = &table->cell;

  if ((cell->value->len > 0 || plait_ods_cell_is_uncalculated (cell)) && take_room (table))
    {
      plait_ods_rows_add_cell (table->rows,
                               &(PlaitFilledCell){ .column = (guint) table->column,
                                                   .type = cell->type,
                                                   .value = plait_span_of_string (cell->value),
                                                   .format = cell->format },
                               (guint) table->n_columns);
      if (table->rows_spanned > 1 || table->columns_spanned > 1)
        add_merged_areas (table);
    }

  table->column += table->n_columns;
  table->place = IN_ROW;
}

void
plait_ods_table_end (PlaitOdsTable *table, const char *name)
{
  if (table->place == IN_PARAGRAPH && is_paragraph (name))
    table->place = IN_CELL;
  else if (table->place == IN_CELL && g_str_equal (name, "table-cell"))
    end_cell (table);
  else if (table->place == IN_ROW)
    {
      plait_ods_rows_end_row (table->rows, (guint) table->line, (guint) table->n_lines,
                              table->is_hidden);
      table->line += table->n_lines;
      table->place = IN_SHEET;
    }
}
