#include "engine/inspect/json-lines.h"

#define LINES_BETWEEN_MARKS 1024

/* Where a line starts. It holds offsets, since a row may be read into another place next time. */
typedef struct
{
  guint64 position;
  gsize offset;
  guint depth;
  gsize field_offset;
  gsize field_length;
} Mark;

void
plait_line_index_free (PlaitLineIndex *index)
{
  plait_claim_set (&index->claim, 0);
  plait_rows_unref (index->rows);
  g_array_unref (index->marks);
  g_free (index);
}

static gboolean
is_closing (char c)
{
  return c == '}' || c == ']';
}

/* Moves past a scalar, a bracket or an empty pair of them, and keeps count of the depth. */
static const char *
skip_token (const char *at, const char *end, guint *depth)
{
  if (*at == '"')
    {
      for (at++; *at != '"'; at++)
        at += *at == '\\';
      return at + 1;
    }

  if (*at == '{' || *at == '[')
    {
      if (is_closing (at[1]))
        return at + 2;
      ++*depth;
      return at + 1;
    }

  if (is_closing (*at))
    return at + 1;

  while (at < end && *at != ',' && !is_closing (*at))
    at++;
  return at;
}

/* Reads the line at @mark, and moves the mark to the next one, which may be in the next row. */
static PlaitJsonLine
take_line (const PlaitRow *row, Mark *mark)
{
  const char *end = plait_span_end (row->json);
  const char *start = row->json.data + mark->offset;
  const char *value = start;
  PlaitJsonLine line = { .position = mark->position, .row = row };
  const char *at;

  mark->depth -= is_closing (*start) ? 1 : 0;
  line.depth = mark->depth;

  at = skip_token (start, end, &mark->depth);
  if (at < end && *at == ':')
    {
      if (line.depth == 1)
        {
          mark->field_offset = mark->offset;
          mark->field_length = (gsize) (at - start);
        }
      value = at + 1;
      at = skip_token (value, end, &mark->depth);
    }
  at += at < end && *at == ',' ? 1 : 0;

  line.name = plait_span_between (start, value);
  line.value = plait_span_between (value, at);
  if (line.depth > 0 && mark->field_length > 0)
    line.field = (PlaitSpan){ row->json.data + mark->field_offset, mark->field_length };

  mark->offset = (gsize) (at - row->json.data);
  if (at == end)
    *mark = (Mark){ .position = mark->position + 1 };

  return line;
}

static void
add_row (PlaitLineIndex *index, guint64 position, const PlaitRow *row)
{
  Mark mark = { .position = position };

  while (mark.position == position)
    {
      PlaitJsonLine line;

      if (index->count++ % LINES_BETWEEN_MARKS == 0)
        g_array_append_val (index->marks, mark);

      line = take_line (row, &mark);
      index->width = MAX (index->width,
                          (gsize) line.depth * 2 + line.name.len + 1 + line.value.len);
    }
}

PlaitLineIndex *
plait_line_index_new (PlaitRows *rows,
                      const PlaitLineIndex *earlier,
                      GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (PlaitLineIndex) index = g_new0 (PlaitLineIndex, 1);
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (rows, cancellable);
  guint64 position = 0;

  index->rows = plait_rows_ref (rows);
  index->claim.budget = plait_rows_get_budget (rows);
  index->marks = g_array_new (FALSE, FALSE, sizeof (Mark));
  if (earlier != NULL)
    {
      g_array_append_vals (index->marks, earlier->marks->data, earlier->marks->len);
      index->count = earlier->count;
      index->width = earlier->width;
      position = plait_rows_get_count (earlier->rows);
    }

  for (; position < plait_rows_get_count (rows); position++)
    {
      PlaitRow row;

      if (!plait_row_reader_get (reader, position, &row, error))
        return NULL;
      add_row (index, position, &row);
    }

  plait_claim_set (&index->claim, index->marks->len * sizeof (Mark));
  return g_steal_pointer (&index);
}

gboolean
plait_line_index_read (const PlaitLineIndex *index,
                       guint64 first,
                       guint64 count,
                       PlaitJsonLineFunc func,
                       gpointer user_data,
                       GError **error)
{
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (index->rows, NULL);
  Mark mark;

  if (count == 0)
    return TRUE;

  mark = g_array_index (index->marks, Mark, first / LINES_BETWEEN_MARKS);
  for (guint64 number = first - first % LINES_BETWEEN_MARKS; number < first + count; number++)
    {
      PlaitJsonLine line;
      PlaitRow row;

      if (!plait_row_reader_get (reader, mark.position, &row, error))
        return FALSE;

      line = take_line (&row, &mark);
      if (number >= first)
        func (&line, user_data);
    }

  return TRUE;
}
