#include "engine/nodes/merge/wide-row.h"

#include "engine/record/build.h"

/* Only tables are sure to hold no objects, which a table sink would spread over more columns. */
static gboolean
has_only_tables (PlaitStage *stage)
{
  for (guint input = 0; input < plait_stage_get_n_inputs (stage); input++)
    {
      g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, input);

      if (columns == NULL || !columns->complete || plait_model_is_nested (columns->model))
        return FALSE;
    }

  return TRUE;
}

PlaitSpanList *
plait_wide_layout_new (PlaitStage *stage, const PlaitNames *names, PlaitTypes types)
{
  PlaitSpanList *layout = plait_span_list_new (plait_names_get_count (names));
  g_autoptr (GString) model = g_string_new ("{");

  for (guint i = 0; i < layout->count; i++)
    {
      plait_build_text (layout->bytes, plait_names_get (names, i));
      plait_span_list_end_item (layout);
      plait_build_name_span (model, plait_names_get (names, i));
      g_string_append (model, "null");
    }
  g_string_append_c (model, '}');

  g_autoptr (PlaitColumns) columns = has_only_tables (stage)
                                         ? plait_columns_new (plait_span_of_string (model), TRUE)
                                         : plait_columns_new_of_types (types);

  plait_columns_set_types (columns, types);
  plait_stage_set_columns (stage, 0, columns);
  return layout;
}

PlaitWideRow *
plait_wide_row_new (const PlaitSpanList *layout)
{
  PlaitWideRow *row = g_malloc0 (sizeof *row + layout->count * sizeof (PlaitSpan));

  row->layout = layout;
  row->name = g_string_new (NULL);
  return row;
}

void
plait_wide_row_free (PlaitWideRow *row)
{
  g_string_free (row->name, TRUE);
  g_free (row);
}

void
plait_wide_row_fill (PlaitWideRow *row,
                     PlaitSpan object,
                     const PlaitNames *names,
                     const guint *columns)
{
  for (PlaitJsonIter iter = plait_json_iter (object); plait_json_iter_next (&iter);)
    {
      guint number = plait_names_find (names, plait_json_text (iter.name, row->name));
      guint column = columns != NULL ? columns[number] : number;

      if (column != PLAIT_NO_NAME)
        row->values[column] = iter.value;
    }
}

void
plait_wide_row_send (PlaitWideRow *row, PlaitOutput *output)
{
  GString *out = plait_output_begin (output, 0);

  g_string_append_c (out, '{');
  for (guint column = 0; column < row->layout->count; column++)
    {
      PlaitSpan value = row->values[column];

      plait_build_member (out, row->layout->items[column],
                          plait_span_is_absent (value) ? PLAIT_SPAN ("null") : value);
      row->values[column] = PLAIT_ABSENT;
    }
  g_string_append_c (out, '}');
  plait_output_end (output, 0);
}

void
plait_wide_row_refuse (PlaitOutput *output, PlaitSpan record, guint input)
{
  PlaitNote note = {
    .reason = PLAIT_REASON_MALFORMED,
    .input = input,
    .message = _ ("The record is not an object, so it has no columns."),
  };

  plait_output_fail (output, record, &note);
}
