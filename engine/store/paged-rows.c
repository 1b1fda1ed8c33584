#include "engine/store/paged-rows.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"

#define READ_BYTES ((gsize) 128 << 10)

gboolean
plait_paged_rows_add (PlaitPagedLists *rows, const PlaitBatch *batch, GError **error)
{
  if (rows->count + batch->n_records > PLAIT_MAX_INDEXED_ROWS)
    {
      g_autofree char *limit = plait_count_to_text (PLAIT_MAX_INDEXED_ROWS);

      return plait_set_error (error, PLAIT_ERROR_LIMIT,
                              _ ("An input has more than %s rows, which is too many to match in "
                                 "this way. Divide it, and match a part at a time."),
                              limit);
    }

  for (guint i = 0; i < batch->n_records; i++)
    plait_paged_lists_add (rows, plait_batch_get (batch, i));
  return TRUE;
}

PlaitBatch *
plait_paged_rows_read (const PlaitPagedLists *rows, guint64 first)
{
  g_return_val_if_fail (first < rows->count, NULL);

  g_autoptr (PlaitBatchBuilder) builder = plait_batch_builder_new (0);
  g_autoptr (GString) scratch = g_string_new (NULL);

  for (guint64 number = first; number < rows->count && builder->text->len < READ_BYTES; number++)
    plait_batch_builder_add (builder, plait_paged_rows_get (rows, number, scratch));
  return plait_batch_builder_finish (builder);
}
