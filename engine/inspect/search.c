#include "engine/inspect/search.h"

#include "engine/inspect/picker.h"
#include "engine/record/json.h"
#include "engine/record/key-rules.h"

struct _PlaitSearch
{
  char *folded;
  GString *scratch;
};

PlaitSearch *
plait_search_new (const char *text)
{
  PlaitSearch *search = g_new0 (PlaitSearch, 1);

  search->scratch = g_string_new (NULL);
  search->folded = plait_span_dup (
      plait_key_rules_apply (PLAIT_KEY_IGNORE_CASE, plait_span_of_text (text), search->scratch));

  return search;
}

void
plait_search_free (PlaitSearch *search)
{
  g_free (search->folded);
  g_string_free (search->scratch, TRUE);
  g_free (search);
}

static gboolean
finds_in_text (PlaitSearch *search, PlaitSpan text)
{
  PlaitSpan folded = plait_key_rules_apply (PLAIT_KEY_IGNORE_CASE, text, search->scratch);

  return memmem (folded.data, folded.len, search->folded, strlen (search->folded)) != NULL;
}

gboolean
plait_search_finds (PlaitSearch *search, PlaitSpan value)
{
  return !plait_span_is_absent (value) &&
         finds_in_text (search, plait_json_text (value, search->scratch));
}

/* Most rows can be passed over whole. Escapes and notes hold text that their JSON does not show. */
static gboolean
may_find_in_row (PlaitSearch *search, const PlaitRow *row)
{
  return row->note.reason != PLAIT_REASON_NONE ||
         memchr (row->json.data, '\\', row->json.len) != NULL || finds_in_text (search, row->json);
}

static gboolean
finds_in_cells (PlaitSearch *search, const PlaitSpan *cells, guint count)
{
  for (guint i = 0; i < count; i++)
    if (plait_search_finds (search, cells[i]))
      return TRUE;

  return FALSE;
}

PlaitRows *
plait_search_rows (PlaitRows *rows,
                   PlaitColumnList *columns,
                   const char *text,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (PlaitSearch) search = plait_search_new (text);
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (rows, cancellable);
  g_autoptr (PlaitSplitter) splitter = plait_splitter_new (columns);
  g_autoptr (PlaitRowPicker) found = plait_row_picker_new (rows, PLAIT_PICK_IN_ORDER);
  guint n_columns = plait_column_list_get_count (columns);

  for (guint64 position = 0; position < plait_rows_get_count (rows); position++)
    {
      PlaitRow row;

      if (!plait_row_reader_get (reader, position, &row, error))
        return NULL;

      if (may_find_in_row (search, &row) &&
          finds_in_cells (search, plait_splitter_split (splitter, &row), n_columns) &&
          !plait_row_picker_add (found, &row, error))
        return NULL;
    }

  return plait_row_picker_finish (found, error);
}
