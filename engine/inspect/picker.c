#include "engine/inspect/picker.h"

/* Small, since showing one row reads its whole batch. */
#define BATCH_BYTES ((gsize) 64 << 10)

struct _PlaitRowPicker
{
  PlaitRows *rows;
  PlaitPickOrder order;
  PlaitSpool *picks;
  PlaitBatchBuilder *builder;
};

PlaitRowPicker *
plait_row_picker_new (PlaitRows *rows, PlaitPickOrder order)
{
  PlaitRowPicker *picker = g_new (PlaitRowPicker, 1);

  *picker = (PlaitRowPicker){ rows, order, plait_spool_new_cache (plait_rows_get_budget (rows)),
                              plait_batch_builder_new (0) };
  return picker;
}

void
plait_row_picker_free (PlaitRowPicker *picker)
{
  plait_spool_unref (picker->picks);
  plait_batch_builder_free (picker->builder);
  g_free (picker);
}

static gboolean
flush (PlaitRowPicker *picker, GError **error)
{
  g_autoptr (PlaitBatch) batch = plait_batch_builder_finish (picker->builder);

  return batch == NULL || plait_spool_append (picker->picks, batch, error);
}

gboolean
plait_row_picker_add (PlaitRowPicker *picker, const PlaitRow *row, GError **error)
{
  PlaitBatchBuilder *builder = picker->builder;
  gboolean copies = picker->order == PLAIT_PICK_IN_ANY_ORDER;
  char index[sizeof "18446744073709551615 "];

  g_snprintf (index, sizeof index, "%" G_GUINT64_FORMAT " ", row->index);
  g_string_append (builder->text, index);
  plait_batch_builder_add (builder, copies ? row->json : PLAIT_ABSENT);
  if (copies && row->note.reason != PLAIT_REASON_NONE)
    plait_batch_builder_add_note (builder, &row->note);

  return builder->text->len < BATCH_BYTES || flush (picker, error);
}

PlaitRows *
plait_row_picker_finish (PlaitRowPicker *picker, GError **error)
{
  return flush (picker, error) ? plait_rows_select (picker->rows, picker->picks) : NULL;
}
