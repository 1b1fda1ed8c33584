#include "engine/inspect/detail.h"

#include "engine/record/build.h"

void
plait_detail_free (PlaitDetail *detail)
{
  g_array_unref (detail->fields);
  g_free (detail);
}

static void
clear_field (gpointer data)
{
  PlaitDetailField *field = data;

  g_free (field->name);
  g_free (field->text);
}

/* A NUL would end the text early, so it becomes the replacement character. */
static char *
dup_displayable (PlaitSpan text)
{
  return g_utf8_make_valid (text.len > 0 ? text.data : "", (gssize) text.len);
}

static char *
spell_value (PlaitSpan value)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) scratch = g_string_new (NULL);

  if (plait_json_kind (value) == PLAIT_KIND_TEXT || value.len > PLAIT_MAX_DETAIL_BYTES)
    plait_append (text, plait_json_text (value, scratch));
  else if (!plait_span_is_absent (value))
    plait_build_pretty (text, value, 0);

  if (text->len > PLAIT_MAX_DETAIL_BYTES)
    {
      const char *cut = g_utf8_prev_char (text->str + PLAIT_MAX_DETAIL_BYTES);

      g_string_append (g_string_truncate (text, (gsize) (cut - text->str)), "…");
    }

  return dup_displayable (plait_span_of_string (text));
}

static void
add_fields (PlaitDetail *detail,
            const PlaitColumnList *columns,
            const PlaitSpan *cells,
            gboolean notes)
{
  for (guint i = 0; i < plait_column_list_get_count (columns); i++)
    {
      const PlaitColumn *column = plait_column_list_get (columns, i);
      PlaitDetailField field = { .is_note = notes, .kind = plait_json_kind (cells[i]) };

      if (column->is_note != notes)
        continue;

      field.name = g_strdup (column->name);
      field.text = spell_value (cells[i]);
      g_array_append_val (detail->fields, field);
    }
}

PlaitDetail *
plait_detail_new (const PlaitListing *listing, guint64 line, GError **error)
{
  g_autoptr (PlaitRows) rows = plait_listing_select (listing, line, line, error);
  g_autoptr (PlaitSplitter) splitter = plait_splitter_new (listing->columns);
  g_autoptr (PlaitRowReader) reader = rows != NULL ? plait_row_reader_new (rows, NULL) : NULL;
  const PlaitSpan *cells;
  PlaitDetail *detail;
  PlaitRow row;

  if (reader == NULL || !plait_row_reader_get (reader, 0, &row, error))
    return NULL;

  detail = g_new0 (PlaitDetail, 1);
  detail->number = row.index + 1;
  detail->fields = g_array_new (FALSE, FALSE, sizeof (PlaitDetailField));
  g_array_set_clear_func (detail->fields, clear_field);

  cells = plait_splitter_split (splitter, &row);
  add_fields (detail, listing->columns, cells, TRUE);
  add_fields (detail, listing->columns, cells, FALSE);

  return detail;
}

char *
plait_detail_dup_value (const PlaitListing *listing, guint64 line, guint column, GError **error)
{
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (listing->rows, NULL);
  g_autoptr (PlaitSplitter) splitter = plait_splitter_new (listing->columns);
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitSpan value;
  PlaitRow row;

  g_return_val_if_fail (listing->lines == NULL && column < plait_listing_get_n_columns (listing),
                        NULL);

  if (!plait_row_reader_get (reader, line, &row, error))
    return NULL;

  value = plait_splitter_split (splitter, &row)[column];
  return dup_displayable (plait_span_is_absent (value) ? value : plait_json_text (value, scratch));
}
