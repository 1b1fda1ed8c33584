#include "engine/nodes/merge/inputs.h"

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/pipeline/offers.h"
#include "engine/record/record-text.h"

const char *const plait_merge_rows_settings[] = { "rows_a", "rows_b" };

PlaitPath *
plait_merge_dup_rows_path (const PlaitConfig *config, guint side)
{
  return plait_config_dup_path (config, plait_merge_rows_settings[side]);
}

static GStrv
list_arrays (PlaitSpan record)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  PlaitJsonIter iter = plait_json_iter (record);

  for (guint count = 0; count < 10 && iter.has_names && plait_json_iter_next (&iter);)
    if (plait_json_kind (iter.value) == PLAIT_KIND_ARRAY)
      {
        g_autofree char *name = plait_json_dup_text (iter.name);

        g_strv_builder_add (names, name);
        count++;
      }

  return g_strv_builder_end (names);
}

static void
set_no_array_error (const PlaitPath *path, guint side, PlaitSpan record, GError **error)
{
  const char *input = side == PLAIT_A ? "A" : "B";
  g_auto (GStrv) arrays = list_arrays (record);
  g_autofree char *offered = plait_message_list ((const char *const *) arrays);
  g_autofree char *wanted = plait_message_excerpt (plait_span_of_text (path->text));
  g_autofree char *shown = plait_record_mention (record);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GPtrArray) answers = NULL;

  for (guint i = 0; arrays[i] != NULL; i++)
    g_ptr_array_add (paths, plait_path_quote_name (arrays[i]));

  if (arrays[0] != NULL)
    plait_set_error (
        error, PLAIT_ERROR_DATA,
        _ ("A record of input %s has no array at “%s”. Set ‘%s’ to one that it has: %s."), input,
        wanted, plait_merge_rows_settings[side], offered);
  else
    plait_set_error (
        error, PLAIT_ERROR_DATA,
        _ ("A record of input %s has no array at “%s”. If each record is a row, leave ‘%s’ empty. "
           "The record: %s"),
        input, wanted, plait_merge_rows_settings[side], shown);

  plait_offer_to_read (&answers, plait_merge_rows_settings[side],
                       (const char *const *) paths->pdata);
  plait_error_add_answers (error, answers);
}

gboolean
plait_merge_unnest (const PlaitPath *path,
                    guint side,
                    PlaitBatch *records,
                    PlaitBatch **rows,
                    GArray *ends,
                    GError **error)
{
  if (path == NULL)
    {
      *rows = plait_batch_ref (records);
      return TRUE;
    }

  g_autoptr (PlaitBatchBuilder) builder = plait_batch_builder_new (0);

  for (guint i = 0; i < records->n_records; i++)
    {
      PlaitSpan array = plait_path_read (path, plait_batch_get (records, i));

      if (plait_json_kind (array) != PLAIT_KIND_ARRAY)
        {
          set_no_array_error (path, side, plait_batch_get (records, i), error);
          return FALSE;
        }

      for (PlaitJsonIter iter = plait_json_iter (array); plait_json_iter_next (&iter);)
        plait_batch_builder_add (builder, iter.value);
      if (ends != NULL)
        g_array_append_val (ends, builder->n_records);
    }

  *rows = plait_batch_builder_finish (builder);
  return TRUE;
}

PlaitStep
plait_merge_take_rows (PlaitStage *stage,
                       const PlaitPath *path,
                       guint side,
                       PlaitBatch **rows,
                       GError **error)
{
  g_autoptr (PlaitBatch) records = plait_stage_take (stage, side);

  if (records == NULL)
    return plait_stage_wait_or_finish (stage, side);

  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (guint));

  if (!plait_merge_unnest (path, side, records, rows, ends, error))
    return PLAIT_STEP_FAILED;

  plait_stage_note_rows (stage, side, ends);
  return PLAIT_STEP_AGAIN;
}

gboolean
plait_merge_await_columns (PlaitStage *stage)
{
  if (plait_stage_input_is_live (stage, PLAIT_A) || plait_stage_input_is_live (stage, PLAIT_B))
    return TRUE;

  gboolean has_a = plait_stage_await_input (stage, PLAIT_A);

  return plait_stage_await_input (stage, PLAIT_B) && has_a;
}

void
plait_merge_unite_columns (PlaitColumnFlow *flow)
{
  flow->outputs[0] = plait_columns_ref (flow->inputs[0]);
  for (guint input = 1; input < flow->n_inputs; input++)
    {
      g_autoptr (PlaitColumns) so_far = flow->outputs[0];

      flow->outputs[0] = plait_columns_union (so_far, flow->inputs[input]);
    }
}

PlaitColumns *
plait_merge_dup_row_columns (PlaitColumns *records, const PlaitPath *path)
{
  return path != NULL ? plait_columns_new_for_elements (records, path)
                      : plait_columns_ref (records);
}

void
plait_merge_pass_failure_columns (PlaitStage *stage)
{
  for (guint input = 0; input < plait_stage_get_n_inputs (stage); input++)
    {
      g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, input);

      plait_stage_set_failure_columns (stage, input, columns);
    }
}

PlaitSpan
plait_cursor_peek (PlaitCursor *cursor, PlaitStage *stage, guint input)
{
  if (cursor->batch == NULL)
    cursor->batch = plait_stage_take (stage, input);
  return cursor->batch != NULL ? plait_batch_get (cursor->batch, cursor->next) : PLAIT_ABSENT;
}

void
plait_cursor_advance (PlaitCursor *cursor)
{
  cursor->number++;
  if (++cursor->next == cursor->batch->n_records)
    plait_cursor_clear (cursor);
}

void
plait_cursor_clear (PlaitCursor *cursor)
{
  g_clear_pointer (&cursor->batch, plait_batch_unref);
  cursor->next = 0;
}
