#include "engine/inspect/sort.h"

#include "engine/inspect/picker.h"
#include "engine/record/order.h"
#include "engine/store/sorter.h"

/* A row is sorted as its index, its reason, the rest of its note if it has one, and its JSON. */
static PlaitSpan
pack_row (const PlaitRow *row, GString *out)
{
  char counts[2 * PLAIT_ENTRY_MAX_HEAD];
  char *end = plait_count_write (plait_count_write (counts, row->index), row->note.reason);

  if (row->note.reason != PLAIT_REASON_NONE)
    end = plait_count_write (plait_count_write (end, row->note.input), row->note.origin);

  plait_append (g_string_truncate (out, 0), plait_span_between (counts, end));
  if (row->note.reason != PLAIT_REASON_NONE)
    plait_append (out, (PlaitSpan){ row->note.message, strlen (row->note.message) + 1 });
  plait_append (out, row->json);

  return plait_span_of_string (out);
}

static gboolean
pick_packed_row (PlaitRowPicker *picker, PlaitSpan packed, GError **error)
{
  PlaitRow row = { 0 };
  guint64 reason;
  guint64 input;
  const char *at = plait_count_read (plait_count_read (packed.data, &row.index), &reason);

  if (reason != PLAIT_REASON_NONE)
    {
      row.note.message = plait_count_read (plait_count_read (at, &input), &row.note.origin);
      row.note.reason = (PlaitReason) reason;
      row.note.input = (guint) input;
      at = row.note.message + strlen (row.note.message) + 1;
    }

  row.json = plait_span_between (at, plait_span_end (packed));
  return plait_row_picker_add (picker, &row, error);
}

PlaitRows *
plait_sort_rows (PlaitRows *rows,
                 PlaitColumnList *columns,
                 guint column,
                 gboolean descending,
                 GCancellable *cancellable,
                 GError **error)
{
  PlaitWorkspace workspace = plait_rows_make_workspace (rows, cancellable);
  g_autoptr (PlaitSorter) sorter = plait_sorter_new (&workspace, FALSE);
  g_autoptr (PlaitRowPicker) picker = plait_row_picker_new (rows, PLAIT_PICK_IN_ANY_ORDER);
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (rows, cancellable);
  g_autoptr (PlaitSplitter) splitter = plait_splitter_new (columns);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GString) key = g_string_new (NULL);
  PlaitOrderFlags flags = PLAIT_ORDER_ALPHABETICAL | (descending ? PLAIT_ORDER_DESCENDING : 0);
  PlaitEntry entry;

  for (guint64 position = 0; position < plait_rows_get_count (rows); position++)
    {
      PlaitRow row;

      if (!plait_row_reader_get (reader, position, &row, error))
        return NULL;

      plait_order_append_key (plait_splitter_split (splitter, &row)[column],
                              &plait_column_list_get (columns, column)->type, flags, scratch,
                              g_string_truncate (key, 0));
      if (!plait_sorter_add (sorter, plait_span_of_string (key), pack_row (&row, scratch), error))
        return NULL;
    }

  if (!plait_sorter_finish (sorter, error))
    return NULL;

  for (guint64 place = 0; plait_sorter_get (sorter, place, &entry); place++)
    if (!pick_packed_row (picker, entry.value, error))
      return NULL;
  return plait_sorter_check (sorter, error) ? plait_row_picker_finish (picker, error) : NULL;
}
