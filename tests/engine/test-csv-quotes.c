/* Rows are found on one thread and split on others. The two must agree, whatever the quotes are and
 * however the bytes arrive. */
#include "engine/formats/csv/csv-cells.h"

#include "engine/formats/read-buffer.h"

#define N_SEEDS 3000

#define PICK(rand, list) (list)[g_rand_int_range (rand, 0, G_N_ELEMENTS (list))]

static GString *
make_text (GRand *rand, char separator)
{
  static const char *const pieces[] = { "\"", "\"", "\"", "\"\"", "\\", "\\\"", " ",   "=",
                                        "a",  "b",  "é",  "\n",   "\n", "\r",   "\r\n" };
  GString *text = g_string_new (NULL);

  for (int count = g_rand_int_range (rand, 0, 40); count > 0; count--)
    if (g_rand_int_range (rand, 0, 4) == 0)
      g_string_append_c (text, separator);
    else
      g_string_append (text, PICK (rand, pieces));
  return text;
}

static char *
copy_padded (const char *start, gsize length)
{
  return memcpy (g_malloc0 (length + PLAIT_READ_BUFFER_PADDING), start, length);
}

/* As for a reader, nothing counts after a cell that may be backslashed. Returns FALSE at one. */
static gboolean
list_cells (PlaitSpan text, PlaitCsvDialect dialect, GString *list)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitCsvCursor cursor = plait_csv_cursor_make (text, dialect, FALSE, scratch);

  while (cursor.at < cursor.end)
    {
      PlaitCellKind kind = plait_csv_read_cell (&cursor);

      if (kind == PLAIT_CELL_BACKSLASHED)
        return FALSE;
      g_string_append_printf (list, "%d<%.*s>%s", MAX (kind, PLAIT_CELL_OTHER),
                              (int) cursor.cell.len, cursor.cell.data,
                              cursor.row_end != NULL ? "\n" : "");
    }

  return TRUE;
}

static void
list_cells_in_chunks (PlaitSpan text, PlaitCsvDialect dialect, gsize step, GString *list)
{
  PlaitCsvBounds bounds = { 0 };
  gsize start = 0;

  for (gsize read = step; start < text.len; read += step)
    {
      gsize length = MIN (read, text.len) - start;
      g_autofree char *buffer = copy_padded (text.data + start, length);

      if (read <= text.len)
        length = plait_csv_bounds_find (&bounds, (PlaitSpan){ buffer, length }, dialect);
      if (!list_cells ((PlaitSpan){ buffer, length }, dialect, list))
        return;
      if (length > 0)
        bounds = (PlaitCsvBounds){ 0 };
      start += length;
    }
}

static void
test_chunks (gconstpointer separators)
{
  for (guint seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      PlaitCsvDialect dialect = {
        .separator = ((const char *) separators)[seed % strlen (separators)],
        .escape = MAX (g_rand_int_range (rand, -2, PLAIT_ESCAPE_BACKSLASH + 1), 0),
        .is_tsv = g_rand_boolean (rand),
        .width = g_rand_int_range (rand, 0, 4),
      };
      g_autoptr (GString) text = make_text (rand, dialect.separator);
      g_autofree char *padded = copy_padded (text->str, text->len);
      g_autoptr (GString) whole = g_string_new (NULL);

      list_cells ((PlaitSpan){ padded, text->len }, dialect, whole);
      for (gsize step = 1; step < text->len; step += 1 + step / 3)
        {
          g_autoptr (GString) chunked = g_string_new (NULL);

          list_cells_in_chunks (plait_span_of_string (text), dialect, step, chunked);
          g_assert_cmpstr (chunked->str, ==, whole->str);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/csv-quotes/commas", ",", test_chunks);
  g_test_add_data_func ("/csv-quotes/tabs", "\t", test_chunks);
  g_test_add_data_func ("/csv-quotes/odd-separators", " =\\\n", test_chunks);
  return g_test_run ();
}
