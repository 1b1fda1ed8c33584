#include "engine/nodes/shape/window/window-fields.h"

#include "engine/base/span-list.h"
#include "engine/nodes/common/item-list.h"
#include "engine/record/build.h"
#include "engine/store/entry.h"

struct _PlaitWindowFields
{
  const PlaitWindowPlan *plan;
  GPtrArray *paths; /* In the order of the setting, each of one name. */
  GPtrArray *names; /* The same as JSON, if no record can have any of them; or else NULL. */
};

typedef struct
{
  const PlaitWindowFields *fields;
  PlaitBatch *records;
  GString *results;
  guint next;
  const char *at; /* In the results. */
} SendJob;

PlaitWindowFields *
plait_window_fields_new (PlaitStage *stage, const PlaitWindowPlan *plan)
{
  g_auto (GStrv) names = plait_config_dup_item_texts (plait_stage_get_config (stage),
                                                      "calculations", "name");
  PlaitWindowFields *fields = g_new (PlaitWindowFields, 1);

  *fields = (PlaitWindowFields){ plan,
                                 g_ptr_array_new_with_free_func ((GDestroyNotify) plait_path_free),
                                 NULL };
  for (guint i = 0; names[i] != NULL; i++)
    g_ptr_array_add (fields->paths, plait_path_new_for_name (names[i]));
  return fields;
}

void
plait_window_fields_free (PlaitWindowFields *fields)
{
  g_ptr_array_unref (fields->paths);
  g_clear_pointer (&fields->names, g_ptr_array_unref);
  g_free (fields);
}

/* Appends @object with each field set to its one of @values. All are found before any is added, so
 * that no result is taken for another. */
static void
append_edited (const PlaitWindowFields *fields,
               PlaitTree *tree,
               PlaitSpan object,
               const PlaitSpan *values,
               GString *out)
{
  g_autofree PlaitTreeItem **found = g_new (PlaitTreeItem *, fields->paths->len);

  plait_tree_set_record (tree, object);
  for (guint i = 0; i < fields->paths->len; i++)
    found[i] = plait_tree_find (tree, fields->paths->pdata[i]);

  for (guint i = 0; i < fields->paths->len; i++)
    {
      const PlaitPath *path = fields->paths->pdata[i];
      PlaitSpan value = values[fields->plan->indexes[i]];

      if (found[i] != NULL)
        plait_tree_set_value (tree, found[i], value);
      else
        plait_tree_add (tree, plait_tree_get_root (tree), NULL, path->steps[0].name, value);
    }

  plait_tree_append (tree, out);
}

PlaitColumns *
plait_window_fields_derive (const PlaitWindowFields *fields, const PlaitColumns *input)
{
  const PlaitAggregates *aggregates = &fields->plan->aggregates;
  g_autoptr (PlaitTypeIndex) index = plait_columns_index_types (input);
  g_autoptr (PlaitSpanList) values = plait_span_list_new (aggregates->count);
  g_autoptr (PlaitTree) tree = plait_tree_new ();
  g_autoptr (GString) shape = g_string_new (NULL);
  g_autoptr (GString) model = g_string_new (NULL);
  gboolean is_flat = plait_columns_are_flat (input);

  for (guint i = 0; i < aggregates->count; i++)
    {
      plait_aggregate_append_shape (&aggregates->items[i], index, values->bytes);
      plait_span_list_end_item (values);
      is_flat &= !plait_aggregate_may_give_objects (&aggregates->items[i], input);
    }

  if (plait_json_kind (index->types.shape) == PLAIT_KIND_OBJECT)
    append_edited (fields, tree, index->types.shape, values->items, shape);
  else
    plait_append (shape, index->types.shape);

  PlaitTypes types = plait_types_reshape (index->types, plait_span_of_string (shape));

  if (!plait_columns_know_fields (input))
    return plait_columns_new_of_types (types);

  for (guint i = 0; i < aggregates->count; i++)
    values->items[i] = PLAIT_SPAN ("null");
  append_edited (fields, tree, input->model, values->items, model);

  PlaitColumns *output = plait_columns_new (plait_span_of_string (model), is_flat);

  plait_columns_set_types (output, types);
  output->settled = input->settled;
  output->ordered = input->ordered;
  plait_columns_add_case_variants (output, output->model, output->model);
  return output;
}

void
plait_window_fields_fit (PlaitWindowFields *fields, PlaitStage *stage)
{
  g_autoptr (PlaitColumns) input = plait_stage_dup_input_columns (stage, 0);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (PlaitTree) model = plait_tree_new ();

  if (input == NULL || !input->settled)
    return;

  plait_tree_set_record (model, input->model);
  for (guint i = 0; i < fields->paths->len; i++)
    {
      PlaitPath *path = fields->paths->pdata[i];
      const PlaitTreeItem *column = plait_tree_find (model, path);
      g_autofree char *name = column != NULL
                                  ? plait_json_dup_text (plait_tree_item_get_name (column))
                                  : NULL;

      /* A row that lacks the column gains that very field, in the column's letter case. */
      if (name == NULL)
        g_ptr_array_add (names, plait_build_quote (path->whole_name));
      else
        {
          fields->paths->pdata[i] = plait_path_new_for_name (name);
          plait_path_free (path);
        }
    }

  plait_columns_fit_paths (input, fields->paths);
  if (input->complete && names->len == fields->paths->len)
    fields->names = g_steal_pointer (&names);
}

static void
append_lengthened (const PlaitWindowFields *fields,
                   PlaitSpan object,
                   const PlaitSpan *values,
                   GString *out)
{
  plait_append (out, (PlaitSpan){ object.data, object.len - 1 });
  for (guint i = 0; i < fields->names->len; i++)
    plait_build_member (out, plait_span_of_text (fields->names->pdata[i]),
                        values[fields->plan->indexes[i]]);
  g_string_append_c (out, '}');
}

static gboolean
send_records (gpointer data, PlaitOutput *output)
{
  SendJob *job = data;
  const PlaitWindowFields *fields = job->fields;
  const char *end = job->results->str + job->results->len;
  g_autofree PlaitSpan *values = g_new0 (PlaitSpan, fields->plan->count);
  g_autoptr (PlaitTree) tree = plait_tree_new ();
  guint64 number;

  for (; job->next < job->records->n_records && !plait_output_is_full (output); job->next++)
    {
      PlaitSpan record = plait_batch_get (job->records, job->next);

      job->at = plait_count_read (job->at, &number);
      for (guint i = 0; i < fields->plan->count; job->at += values[i++].len + 1)
        values[i] = plait_span_between (job->at, memchr (job->at, '\n', (gsize) (end - job->at)));

      if (fields->names != NULL)
        append_lengthened (fields, record, values, plait_output_begin (output, 0));
      else
        append_edited (fields, tree, record, values, plait_output_begin (output, 0));
      plait_output_cite (output, 0, number);
      plait_output_end (output, 0);
    }

  return job->next < job->records->n_records;
}

static void
send_job_free (gpointer data)
{
  SendJob *job = data;

  plait_batch_unref (job->records);
  g_string_free (job->results, TRUE);
  g_free (job);
}

void
plait_window_fields_send (const PlaitWindowFields *fields,
                          PlaitStage *stage,
                          PlaitBatch *records,
                          GString *results)
{
  static const PlaitJobType send_job = { .work = send_records, .free = send_job_free };
  SendJob job = { fields, plait_batch_ref (records), results, 0, results->str };

  plait_stage_submit (stage, &send_job, g_memdup2 (&job, sizeof job),
                      plait_batch_get_lines (records).len + results->len);
}
