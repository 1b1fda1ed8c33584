#include "engine/inspect/page.h"

#include "engine/base/message.h"
#include "engine/inspect/search.h"

#define MAX_COPIED_BYTES 1000
#define VISIBLE_SPACE "␣"

typedef struct
{
  PlaitPage *page;
  PlaitSearch *search; /* NULL if there is none. */
} Filler;

void
plait_page_free (PlaitPage *page)
{
  plait_listing_unref (page->listing);
  g_array_unref (page->numbers);
  g_array_unref (page->cells);
  g_free (page);
}

static gboolean
has_line (const PlaitPage *page, guint64 line)
{
  return line >= page->area.first_line && line < page->area.first_line + page->area.n_lines;
}

const PlaitCell *
plait_page_get_cell (const PlaitPage *page, guint64 line, guint column)
{
  const PlaitPageArea *area = &page->area;

  if (!has_line (page, line) || column < area->first_column ||
      column >= area->first_column + area->n_columns)
    return NULL;

  return &g_array_index (page->cells, PlaitCell,
                         (line - area->first_line) * area->n_columns + column - area->first_column);
}

guint64
plait_page_get_number (const PlaitPage *page, guint64 line)
{
  return has_line (page, line)
             ? g_array_index (page->numbers, guint64, line - page->area.first_line)
             : 0;
}

static void
append_escaped (GString *out, PlaitSpan text)
{
  g_autofree char *escaped = plait_message_shorten (text, PLAIT_MAX_CELL_CHARACTERS);

  g_string_append (out, escaped);
}

static void
append_spaces (GString *out, const char *start, const char *end)
{
  for (glong i = MIN (g_utf8_strlen (start, end - start), PLAIT_MAX_CELL_CHARACTERS); i > 0; i--)
    g_string_append (out, VISIBLE_SPACE);
}

/* A no-break space is as invisible as a plain one. */
static gboolean
is_space (const char *character, const char *end)
{
  gunichar c = character != NULL ? g_utf8_get_char_validated (character, end - character) : 0;

  return g_unichar_validate (c) && g_unichar_type (c) == G_UNICODE_SPACE_SEPARATOR;
}

/* Spaces at the ends are the commonest reason why keys that look alike do not match. */
char *
plait_cell_spell (PlaitSpan value)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitSpan text = plait_span_is_absent (value) ? PLAIT_SPAN ("")
                                                : plait_json_text (value, scratch);
  const char *start = text.data;
  const char *end = plait_span_end (text);
  GString *out = g_string_new (NULL);

  while (start < end && is_space (start, end))
    start = g_utf8_next_char (start);
  while (start < end && is_space (g_utf8_find_prev_char (start, end), end))
    end = g_utf8_find_prev_char (start, end);

  append_spaces (out, text.data, start);
  append_escaped (out, plait_span_between (start, end));
  append_spaces (out, end, plait_span_end (text));

  return g_string_free (out, FALSE);
}

static void
add_cell (Filler *filler, PlaitSpan value, PlaitCell cell)
{
  cell.kind = plait_json_kind (value);
  cell.found = filler->search != NULL && plait_search_finds (filler->search, value);
  g_array_append_val (filler->page->cells, cell);
}

static char *
dup_short (PlaitSpan value)
{
  return !plait_span_is_absent (value) && value.len <= MAX_COPIED_BYTES ? plait_span_dup (value)
                                                                        : NULL;
}

static gboolean
fill_from_table (Filler *filler, GError **error)
{
  const PlaitListing *listing = filler->page->listing;
  const PlaitPageArea *area = &filler->page->area;
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (listing->rows, NULL);
  g_autoptr (PlaitSplitter) splitter = plait_splitter_new (listing->columns);

  for (guint line = 0; line < area->n_lines; line++)
    {
      const PlaitSpan *values;
      guint64 number;
      PlaitRow row;

      if (!plait_row_reader_get (reader, area->first_line + line, &row, error))
        return FALSE;

      number = row.index + 1;
      g_array_append_val (filler->page->numbers, number);

      values = plait_splitter_split (splitter, &row) + area->first_column;
      for (guint i = 0; i < area->n_columns; i++)
        add_cell (filler, values[i],
                  (PlaitCell){ .text = plait_cell_spell (values[i]),
                               .json = dup_short (values[i]),
                               .input = PLAIT_NO_INPUT });
    }

  return TRUE;
}

static PlaitSpan
get_scalar (const PlaitJsonLine *line)
{
  PlaitSpan value = line->value;

  value.len -= value.data[value.len - 1] == ',' ? 1 : 0;
  return strchr ("{}[]", value.data[0]) == NULL ? value : PLAIT_ABSENT;
}

static void
add_json_line (const PlaitJsonLine *line, gpointer user_data)
{
  Filler *filler = user_data;
  g_autoptr (GString) scratch = g_string_new (NULL);
  GString *text = g_string_new (NULL);
  guint64 number = line->name.data == line->row->json.data ? line->row->index + 1 : 0;
  PlaitCell cell = { .input = PLAIT_NO_INPUT };

  g_string_printf (text, "%*s", (int) line->depth * 2, "");
  append_escaped (text, line->name);
  if (line->name.len > 0)
    g_string_append_c (text, ' ');
  cell.name_bytes = text->len;
  append_escaped (text, line->value);
  cell.text = g_string_free (text, FALSE);

  if (!plait_span_is_absent (line->field))
    cell.input = plait_origins_find (filler->page->listing->origins,
                                     plait_json_text (line->field, scratch));

  g_array_append_val (filler->page->numbers, number);
  add_cell (filler, get_scalar (line), cell);
}

static void
clear_cell (gpointer cell)
{
  g_free (((PlaitCell *) cell)->text);
  g_free (((PlaitCell *) cell)->json);
}

static PlaitPageArea
fit_area (const PlaitListing *listing, PlaitPageArea area)
{
  guint64 n_lines = plait_listing_get_n_lines (listing);
  guint n_columns = plait_listing_get_n_columns (listing);

  if (listing->lines != NULL)
    area = (PlaitPageArea){ area.first_line, area.n_lines, 0, 1 };

  area.first_line = MIN (area.first_line, n_lines);
  area.n_lines = (guint) MIN (area.n_lines, n_lines - area.first_line);
  area.first_column = MIN (area.first_column, n_columns);
  area.n_columns = MIN (area.n_columns, n_columns - area.first_column);

  return area;
}

PlaitPage *
plait_page_new (PlaitListing *listing, PlaitPageArea area, GError **error)
{
  g_autoptr (PlaitPage) page = g_new0 (PlaitPage, 1);
  g_autoptr (PlaitSearch) search = NULL;
  Filler filler = { .page = page };
  gboolean filled;

  page->listing = plait_listing_ref (listing);
  page->area = fit_area (listing, area);
  page->numbers = g_array_new (FALSE, FALSE, sizeof (guint64));
  page->cells = g_array_new (FALSE, FALSE, sizeof (PlaitCell));
  g_array_set_clear_func (page->cells, clear_cell);
  if (listing->query.search != NULL)
    filler.search = search = plait_search_new (listing->query.search);

  if (listing->lines != NULL)
    filled = plait_line_index_read (listing->lines, page->area.first_line, page->area.n_lines,
                                    add_json_line, &filler, error);
  else
    filled = fill_from_table (&filler, error);

  return filled ? g_steal_pointer (&page) : NULL;
}
