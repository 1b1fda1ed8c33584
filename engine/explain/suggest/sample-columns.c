#include "engine/explain/suggest/sample-columns.h"

#include "engine/base/limits.h"
#include "engine/explain/suggest/key-names.h"
#include "engine/record/key.h"

#define MAX_CELLS 200000
#define MAX_DEPTH 3

/* Nobody matches on anything longer. */
#define MAX_VALUE_BYTES 200

typedef struct
{
  PlaitSampleColumns *result;
  PlaitKeyEncoder *encoder;
  PlaitNames *values;
  PlaitNames *places; /* Of the fields, numbered as the columns are. */
  GString *place;     /* The names on the way to the value at hand, as a JSON array left open. */
  GString *key;
  guint n_cells;
} Splitter;

static void
column_free (gpointer data)
{
  PlaitSampleColumn *column = data;

  g_free (column->path);
  g_strfreev (column->words);
  g_array_unref (column->cells);
  g_free (column);
}

static PlaitSampleColumn *
column_new (const char *place)
{
  g_autofree char *names = g_strconcat (place, "]", NULL);
  PlaitSampleColumn *column = g_new0 (PlaitSampleColumn, 1);
  GString *path = g_string_new (NULL);

  for (PlaitJsonIter iter = plait_json_iter (plait_span_of_text (names));
       plait_json_iter_next (&iter);)
    {
      g_autofree char *name = plait_json_dup_text (iter.value);
      g_autofree char *step = plait_path_quote_name (name);

      g_string_append_printf (path, "%s%s", path->len > 0 ? "." : "", step);
    }

  column->path = g_string_free (path, FALSE);
  column->words = plait_key_name_split (column->path);
  column->cells = g_array_new (FALSE, FALSE, sizeof (PlaitSampleCell));
  return column;
}

static void
add_cell (Splitter *splitter, PlaitSpan value)
{
  GPtrArray *columns = splitter->result->columns;
  PlaitSpan place = plait_span_of_string (splitter->place);

  if (value.len > MAX_VALUE_BYTES ||
      !plait_key_encode_value (splitter->encoder, value, g_string_truncate (splitter->key, 0)))
    return;

  /* No path can name such a field. */
  if (strstr (place.data, "\\u0000") != NULL)
    return;

  guint number = columns->len < PLAIT_MAX_COLUMNS ? plait_names_add (splitter->places, place)
                                                  : plait_names_find (splitter->places, place);

  if (number == PLAIT_NO_NAME)
    return;
  if (number == columns->len)
    g_ptr_array_add (columns, column_new (splitter->place->str));

  PlaitSampleColumn *column = columns->pdata[number];
  PlaitSampleCell cell = { splitter->result->n_rows,
                           plait_names_add (splitter->values,
                                            plait_span_of_string (splitter->key)) };

  g_array_append_val (column->cells, cell);
  plait_value_looks_add (&column->looks, value);
}

static void
split (Splitter *splitter, PlaitSpan container, guint depth)
{
  PlaitJsonIter iter = plait_json_iter (container);
  gsize length = splitter->place->len;

  for (guint i = 0; i < PLAIT_MAX_COLUMNS && plait_json_iter_next (&iter); i++)
    {
      PlaitKind kind = plait_json_kind (iter.value);

      if (depth > 1)
        g_string_append_c (splitter->place, ',');
      if (iter.has_names)
        plait_append (splitter->place, iter.name);
      else
        g_string_append_printf (splitter->place, "%u", i);

      splitter->n_cells++;
      if (kind == PLAIT_KIND_OBJECT && depth < MAX_DEPTH && splitter->n_cells < MAX_CELLS)
        split (splitter, iter.value, depth + 1);
      else if (kind == PLAIT_KIND_TEXT || kind == PLAIT_KIND_NUMBER)
        add_cell (splitter, iter.value);
      g_string_truncate (splitter->place, length);
    }
}

static void
finish_columns (const GPtrArray *columns, guint n_values)
{
  g_autofree const PlaitSampleColumn **last_seen_in = g_new0 (const PlaitSampleColumn *, n_values);

  for (guint i = 0; i < columns->len; i++)
    {
      PlaitSampleColumn *column = columns->pdata[i];

      for (guint j = 0; j < column->cells->len; j++)
        {
          guint value = g_array_index (column->cells, PlaitSampleCell, j).value;

          column->n_distinct += last_seen_in[value] != column;
          last_seen_in[value] = column;
        }

      plait_value_looks_finish (&column->looks, column->n_distinct);
    }
}

PlaitSampleColumns *
plait_sample_columns_new (const PlaitSample *sample, PlaitKeyRules rules, PlaitNames *values)
{
  PlaitSampleColumns *result = g_new0 (PlaitSampleColumns, 1);
  g_autoptr (PlaitKeyEncoder) encoder = plait_key_encoder_new (rules & ~PLAIT_KEY_BLANKS);
  g_autoptr (PlaitNames) places = plait_names_new ();
  g_autoptr (GString) place = g_string_new ("[");
  g_autoptr (GString) key = g_string_new (NULL);
  Splitter splitter = { result, encoder, values, places, place, key, 0 };

  result->sample = sample;
  result->words = plait_key_name_split (sample->name);
  result->columns = g_ptr_array_new_with_free_func (column_free);

  for (guint i = 0; i < sample->batches->len; i++)
    {
      const PlaitBatch *rows = sample->batches->pdata[i];

      for (guint j = 0; j < rows->n_records && splitter.n_cells < MAX_CELLS; j++, result->n_rows++)
        split (&splitter, plait_batch_get (rows, j), 1);
    }

  result->is_cut = sample->is_full || result->n_rows < sample->n_rows;
  finish_columns (result->columns, plait_names_get_count (values));
  return result;
}

void
plait_sample_columns_free (PlaitSampleColumns *columns)
{
  g_strfreev (columns->words);
  g_ptr_array_unref (columns->columns);
  g_free (columns);
}
