#include "engine/inspect/picker.h"

/* Small, since showing one row reads its whole batch. */
#define BATCH_BYTES ((gsize) 64 << 10)

typedef struct
{
  PlaitSpool *spool;
  PlaitBatchBuilder *builder;
} List;

struct _PlaitRowPicker
{
  PlaitRows *rows;
  List indexes;
  List copies; /* Both are NULL for rows that come in order. */
};

static List
make_list (PlaitBudget *budget)
{
  return (List){ plait_spool_new_cache (budget), plait_batch_builder_new (0) };
}

static void
clear_list (List *list)
{
  g_clear_pointer (&list->spool, plait_spool_unref);
  plait_batch_builder_free (list->builder);
}

/* Spools what has been built, if it comes to @least bytes. */
static gboolean
flush_list (List *list, gsize least, GError **error)
{
  if (list->builder == NULL || list->builder->text->len < least)
    return TRUE;

  g_autoptr (PlaitBatch) batch = plait_batch_builder_finish (list->builder);

  return plait_spool_append (list->spool, batch, error);
}

static gboolean
flush (PlaitRowPicker *picker, gsize least, GError **error)
{
  return flush_list (&picker->indexes, least, error) && flush_list (&picker->copies, least, error);
}

PlaitRowPicker *
plait_row_picker_new (PlaitRows *rows, PlaitPickOrder order)
{
  PlaitRowPicker *picker = g_new0 (PlaitRowPicker, 1);

  picker->rows = rows;
  picker->indexes = make_list (plait_rows_get_budget (rows));
  if (order == PLAIT_PICK_IN_ANY_ORDER)
    picker->copies = make_list (plait_rows_get_budget (rows));
  return picker;
}

void
plait_row_picker_free (PlaitRowPicker *picker)
{
  clear_list (&picker->indexes);
  clear_list (&picker->copies);
  g_free (picker);
}

gboolean
plait_row_picker_add (PlaitRowPicker *picker, const PlaitRow *row, GError **error)
{
  char index[sizeof "18446744073709551615"];

  g_snprintf (index, sizeof index, "%" G_GUINT64_FORMAT, row->index);
  plait_batch_builder_add (picker->indexes.builder, plait_span_of_text (index));

  if (picker->copies.builder != NULL)
    {
      plait_batch_builder_add (picker->copies.builder, row->json);
      if (row->note.reason != PLAIT_REASON_NONE)
        plait_batch_builder_add_note (picker->copies.builder, &row->note);
    }

  return flush (picker, BATCH_BYTES, error);
}

PlaitRows *
plait_row_picker_finish (PlaitRowPicker *picker, GError **error)
{
  if (!flush (picker, 1, error))
    return NULL;
  return plait_rows_select (picker->rows, picker->indexes.spool, picker->copies.spool);
}
