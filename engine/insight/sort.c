#include "engine/insight/sort.h"

#include "engine/record/order.h"

typedef struct
{
  GString *bytes;   /* All of the keys, end to end. */
  GArray *spans;    /* Only their lengths are set until the bytes have stopped moving. */
  guint64 *indexes; /* Of the row that each belongs to. */
} Keys;

static void
clear_keys (Keys *keys)
{
  g_string_free (keys->bytes, TRUE);
  g_array_unref (keys->spans);
  g_free (keys->indexes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Keys, clear_keys)

static GArray *
order_indexes (Keys *keys)
{
  PlaitSpan *spans = &g_array_index (keys->spans, PlaitSpan, 0);
  GArray *sorted = g_array_sized_new (FALSE, FALSE, sizeof (guint64), keys->spans->len);
  g_autofree gsize *order = NULL;
  const char *at = keys->bytes->str;

  for (guint i = 0; i < keys->spans->len; i++)
    {
      spans[i].data = at;
      at += spans[i].len;
    }

  order = plait_order_sort_keys (spans, keys->spans->len, NULL);
  for (guint i = 0; i < keys->spans->len; i++)
    g_array_append_val (sorted, keys->indexes[order[i]]);

  return sorted;
}

PlaitRows *
plait_sort_rows (PlaitRows *rows,
                 PlaitColumnList *columns,
                 guint column,
                 gboolean descending,
                 GCancellable *cancellable,
                 GError **error)
{
  guint64 count = plait_rows_get_count (rows);
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (rows, cancellable);
  g_autoptr (PlaitSplitter) splitter = plait_splitter_new (columns);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_auto (Keys) keys = {
    .bytes = g_string_new (NULL),
    .spans = g_array_sized_new (FALSE, FALSE, sizeof (PlaitSpan), (guint) count + 1),
    .indexes = g_new (guint64, count),
  };

  for (guint64 position = 0; position < count; position++)
    {
      gsize start = keys.bytes->len;
      PlaitSpan key = { 0 };
      PlaitRow row;

      if (!plait_row_reader_get (reader, position, &row, error))
        return NULL;

      plait_order_append_key (plait_splitter_split (splitter, &row)[column], descending, scratch,
                              keys.bytes);
      key.len = keys.bytes->len - start;
      g_array_append_val (keys.spans, key);
      keys.indexes[position] = row.index;
    }

  return plait_rows_select (rows, order_indexes (&keys));
}
