/* A pivot is a group whose tallies are its cells. Its columns are known once the input has ended.
 */
#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/nodes/common/aggregate/groups.h"
#include "engine/nodes/common/numbered-field.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/nodes/shape/pivot/headings.h"
#include "engine/nodes/shape/pivot/pivot.h"
#include "engine/record/build.h"
#include "engine/run/steps.h"

/* Each column has a copy of the cells' shape, which may be that of a whole record. */
#define MAX_SHAPE_BYTES (16 << 20)

typedef struct
{
  PlaitKeyedInput *input;
  GStrv key_names;
  GPtrArray *names_from; /* One path. */
  PlaitKeyCheck *names_check;
  PlaitHeadings *headings;

  PlaitAggregates aggregates; /* One. */
  gboolean takes_only;        /* A cell may have one record. */
  char *fill;                 /* As JSON. */

  PlaitGroups *groups;
  guint phase;
} Pivot;

typedef struct
{
  PlaitAggregateValues *values;
  PlaitSpanList *names; /* The key of each record's column. */
} Prepared;

static gpointer
prepare_batch (gconstpointer state, const PlaitBatch *batch)
{
  const Pivot *pivot = state;
  Prepared *prepared = g_new (Prepared, 1);

  *prepared = (Prepared){ plait_aggregate_values_prepare (&pivot->aggregates, batch),
                          plait_row_keys_encode (batch, pivot->names_from, 0,
                                                 PLAIT_ROW_KEYS_BLANKS_MATCH) };
  return prepared;
}

static void
prepared_free (gpointer data)
{
  Prepared *prepared = data;

  plait_aggregate_values_free (prepared->values);
  plait_span_list_free (prepared->names);
  g_free (prepared);
}

static gboolean
collect_batch (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  Pivot *pivot = state;
  Prepared *prepared = keyed->prepared;
  const PlaitAggregateValues *values =
      plait_aggregate_values_settle (&prepared->values, &pivot->aggregates, keyed->batch);
  g_autofree guint *columns = g_new (guint, keyed->batch->n_records);
  PlaitGroupRows rows = {
    keyed->batch,      keyed->first, values, keyed->batch->n_records, .keys = keyed->keys->items,
    .columns = columns
  };

  plait_key_check_add (pivot->names_check, keyed->batch);
  plait_aggregate_values_fail (values, keyed, output);
  for (guint i = 0; i < rows.count; i++)
    if (values->errors[i] != NULL)
      prepared->names->items[i] = PLAIT_ABSENT;

  return plait_headings_add (pivot->headings, keyed->batch, prepared->names->items, columns,
                             error) &&
         plait_groups_add (pivot->groups, &rows, output, error);
}

/* Returns the values of @head as a list for a message, which the caller frees. */
static char *
list_values (PlaitSpan head)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  for (PlaitJsonIter iter = plait_json_iter (head); plait_json_iter_next (&iter);)
    g_ptr_array_add (values, plait_json_dup_text (iter.value));
  return plait_message_list ((const char *const *) values->pdata);
}

static gboolean
refuse_cell (PlaitSpan head, PlaitSpan name, GError **error)
{
  g_autofree char *row = plait_json_has_members (head) ? list_values (head) : NULL;
  g_autofree char *text = plait_json_dup_text (name);
  g_autofree char *column = plait_message_excerpt (plait_span_of_text (text));
  g_autofree char *cause =
      row != NULL
          ? g_strdup_printf (_ ("More than one record belongs in the column “%s” of the row %s."),
                             column, row)
          : g_strdup_printf (_ ("More than one record belongs in the column “%s”."), column);

  plait_set_error (
      error, PLAIT_ERROR_DATA, "%s %s", cause,
      _ ("Set ‘op’ to say what to make of them, such as ‘sum’ or ‘first’, or add a field to ‘by’ that tells them apart."));
  plait_error_add_answer (error, _ ("Add Them Up"), "{\"op\":\"sum\"}");
  plait_error_add_answer (error, _ ("Count Them"), "{\"op\":\"count\"}");
  plait_error_add_answer (error, _ ("List Them"), "{\"op\":\"join\"}");
  return FALSE;
}

static gboolean
write_row (gconstpointer state,
           const PlaitGroupTable *table,
           guint row,
           PlaitTallyScratch *scratch,
           GString *out,
           GError **error)
{
  const Pivot *pivot = state;
  const PlaitHeadings *headings = pivot->headings;
  g_autofree const PlaitTally **cells = g_new0 (const PlaitTally *, headings->count);
  PlaitSpan head = plait_batch_builder_get (table->heads, row);
  PlaitSpan fill = plait_span_of_text (pivot->fill);
  gsize start = out->len;

  for (PlaitTallyIter iter = plait_tally_iter (table, row); plait_tally_iter_next (&iter);)
    cells[headings->places[iter.slot]] = iter.tally;

  plait_build_contents (g_string_append_c (out, '{'), head);
  for (guint place = 0; place < headings->count; place++)
    {
      PlaitSpan name = plait_batch_builder_get (headings->names, place);

      if (cells[place] != NULL && cells[place]->count > 1 && pivot->takes_only)
        return refuse_cell (head, name, error);

      plait_build_member (out, name, cells[place] == NULL ? fill : PLAIT_SPAN (""));
      if (cells[place] != NULL)
        plait_tally_append_result (cells[place], pivot->aggregates.items, scratch, out);
      if (out->len - start > PLAIT_MAX_RECORD_BYTES)
        {
          plait_set_record_size_error (error);
          return FALSE;
        }
    }

  g_string_append_c (out, '}');
  return TRUE;
}

static gboolean
work_out_fill (Pivot *pivot, PlaitStage *stage, GError **error)
{
  g_autoptr (PlaitExpression) fill = NULL;
  g_autoptr (PlaitEvaluator) evaluator = plait_evaluator_new ();

  if (!plait_stage_compile (stage, plait_stage_get_config (stage), "fill", &fill, error))
    return FALSE;

  pivot->fill = plait_span_dup (fill != NULL ? plait_expression_evaluate (fill, evaluator, error)
                                             : PLAIT_SPAN ("null"));
  return pivot->fill != NULL;
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  static const PlaitKeyedReader reader = {
    .flags = PLAIT_ROW_KEYS_BLANKS_MATCH,
    .prepare = prepare_batch,
    .free_prepared = prepared_free,
    .collect = collect_batch,
  };
  Pivot *pivot = state;
  const PlaitConfig *config = plait_stage_get_config (stage);
  int choice = plait_config_get_choice (config, "op");

  pivot->input = plait_keyed_input_new (stage, 0, "by", &reader, pivot);
  pivot->key_names = plait_groups_name_keys (pivot->input->paths);
  pivot->names_from = plait_stage_dup_paths (stage, 0, config, "names_from");
  pivot->names_check = plait_key_check_new_for_fields (pivot->names_from, "in", "names_from");
  pivot->headings = plait_headings_new (pivot->names_from->pdata[0],
                                        (const char *const *) pivot->key_names);
  pivot->takes_only = choice == 0;
  plait_aggregates_init (&pivot->aggregates, stage, 1);

  PlaitGroupPlan plan = {
    .aggregates = &pivot->aggregates,
    .keys = pivot->input->paths,
    .key_names = (const char *const *) pivot->key_names,
    .is_cross_tab = TRUE,
    .write = write_row,
    .state = pivot,
  };

  pivot->groups = plait_groups_new (stage, &plan);
  return plait_aggregate_read (pivot->aggregates.items,
                               pivot->takes_only ? PLAIT_AGGREGATE_FIRST
                                                 : (PlaitAggregateOp) (choice - 1),
                               stage, config, error) &&
         work_out_fill (pivot, stage, error);
}

static GString *
make_cell_shape (const Pivot *pivot, PlaitTypeIndex *input)
{
  GString *shape = g_string_new (NULL);

  plait_aggregate_append_shape (pivot->aggregates.items, input, shape);
  if (shape->len * pivot->headings->count > MAX_SHAPE_BYTES)
    return g_string_assign (shape, PLAIT_MIXED_LEAF);

  PlaitColumnType type = plait_column_type_parse (plait_span_of_string (shape));

  if (type.kind > PLAIT_COLUMN_TEXT && pivot->fill[0] == '"')
    {
      type.has_stray_text = TRUE;
      plait_column_type_append (type, g_string_truncate (shape, 0));
    }

  return shape;
}

static PlaitColumns *
make_columns (const Pivot *pivot, const PlaitColumns *input)
{
  g_autoptr (PlaitTypeIndex) types = plait_columns_index_types (input);
  g_autoptr (GString) shape = g_string_new ("{");
  g_autoptr (GString) cell = make_cell_shape (pivot, types);
  gboolean is_flat = plait_groups_are_flat (pivot->groups, input) && pivot->fill[0] != '{';

  for (guint i = 0; i < pivot->input->paths->len; i++)
    {
      plait_build_name (shape, pivot->key_names[i]);
      plait_append (shape, plait_type_index_find (types, pivot->input->paths->pdata[i]));
    }

  for (guint place = 0; place < pivot->headings->count; place++)
    plait_build_member (shape, plait_batch_builder_get (pivot->headings->names, place),
                        plait_span_of_string (cell));

  PlaitColumns *columns = plait_columns_new_flat (
      plait_types_reshape (types->types, plait_span_of_string (g_string_append_c (shape, '}'))),
      is_flat);

  columns->settled = columns->ordered = TRUE;
  plait_columns_add_case_variants (columns, columns->model, columns->model);
  return columns;
}

static PlaitStep
begin (Pivot *pivot, PlaitStage *stage, GError **error)
{
  if (!plait_stage_await_input (stage, 0))
    return PLAIT_STEP_WAIT;

  g_autoptr (PlaitColumns) input = plait_stage_dup_input_columns (stage, 0);

  plait_stage_set_failure_columns (stage, 0, input);
  plait_aggregates_fit (&pivot->aggregates, stage);
  return PLAIT_STEP_DONE;
}

static PlaitStep
read_input (Pivot *pivot, PlaitStage *stage, GError **error)
{
  return plait_keyed_input_read (pivot->input, stage, error);
}

static PlaitStep
arrange_columns (Pivot *pivot, PlaitStage *stage, GError **error)
{
  g_autoptr (PlaitColumns) input = plait_stage_dup_input_columns (stage, 0);
  PlaitColumnType type = plait_columns_get_type (input, pivot->names_from->pdata[0]);

  if (!plait_key_check_finish (pivot->names_check, input, error))
    return PLAIT_STEP_FAILED;

  plait_aggregates_warn (&pivot->aggregates, stage);
  plait_headings_arrange (pivot->headings, &type);
  if (pivot->headings->clash != NULL)
    plait_stage_warn_of_numbered_field (stage, plait_span_of_text (pivot->headings->clash));

  g_autoptr (PlaitColumns) columns = make_columns (pivot, input);

  plait_stage_set_columns (stage, 0, columns);
  return PLAIT_STEP_DONE;
}

static PlaitStep
send_rows (Pivot *pivot, PlaitStage *stage, GError **error)
{
  return plait_groups_send (pivot->groups, stage, error);
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  static PlaitStep (*const phases[]) (
      Pivot *, PlaitStage *, GError **) = { begin, read_input, arrange_columns, send_rows };
  Pivot *pivot = state;

  return PLAIT_STEP_THROUGH (phases, &pivot->phase, pivot, stage, error);
}

static void
clear (gpointer state)
{
  Pivot *pivot = state;

  plait_groups_free (pivot->groups);
  plait_aggregates_clear (&pivot->aggregates);
  g_free (pivot->fill);
  plait_headings_free (pivot->headings);
  plait_key_check_free (pivot->names_check);
  g_ptr_array_unref (pivot->names_from);
  g_strfreev (pivot->key_names);
  plait_keyed_input_free (pivot->input);
}

const PlaitBehaviour plait_pivot_behaviour = { sizeof (Pivot), start, step, clear, NULL };
