/* Holds all the records, finds the cluster of each, and then sends them on in order. */
#include "engine/nodes/shape/dedupe/dedupe.h"

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/nodes/common/keyed-input.h"
#include "engine/nodes/shape/dedupe/fill.h"
#include "engine/nodes/shape/dedupe/linkage.h"
#include "engine/record/build.h"
#include "engine/run/steps.h"
#include "engine/store/paged-rows.h"

#define RECORDS_BETWEEN_CHECKS 4096

typedef struct
{
  PlaitStage *stage;
  PlaitDedupeKeep keep;
  char *field; /* For the cluster's number; NULL for none. */
  PlaitKeyedInput *input;
  PlaitLinkage *linkage; /* NULL for equal keys. */
  guint phase;

  PlaitPager *pager;
  PlaitPagedLists records;
  PlaitValueIndex *values;
  PlaitPagedArray *numbers; /* For each record, that of its cluster, from 1. */
  PlaitPagedLists members;  /* For each cluster, its records. */
  PlaitColumns *columns;
  guint64 n_sent;
} Clusters;

/* For the length of a job. */
typedef struct
{
  GString *duplicate;
  GString *merged;
  GString *filled;
} Scratch;

static PlaitSpanList *
make_keys (gconstpointer state, const PlaitBatch *batch)
{
  const Clusters *self = state;
  g_autoptr (PlaitSpanList) keys = plait_row_keys_encode (
      batch, self->input->paths, self->input->rules,
      self->linkage != NULL ? PLAIT_ROW_KEYS_PLAIN : PLAIT_ROW_KEYS_OR_WHOLE_ROW);

  return self->linkage != NULL ? plait_linkage_make_keys (self->linkage, batch, keys)
                               : g_steal_pointer (&keys);
}

static gboolean
add_key (Clusters *self, PlaitSpan key, guint32 number, GError **error)
{
  if (self->linkage != NULL)
    return plait_linkage_add (self->linkage, self->values, key, number, error);
  return plait_value_index_add (self->values, PLAIT_SPAN (""), key, PLAIT_SPAN (""), number, error);
}

static gboolean
hold (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  Clusters *self = state;

  if (self->linkage != NULL)
    plait_linkage_check (self->linkage, keyed->batch);
  if (!plait_paged_rows_add (&self->records, keyed->batch, error))
    return FALSE;

  for (guint i = 0; i < keyed->batch->n_records; i++)
    if (!plait_span_is_absent (keyed->keys->items[i]) &&
        !add_key (self, keyed->keys->items[i], (guint32) (keyed->first + i), error))
      return FALSE;
  return plait_pager_check (self->pager, error);
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  static const PlaitKeyedReader reader = { .make_keys = make_keys, .collect = hold };
  const PlaitConfig *config = plait_stage_get_config (stage);
  Clusters *self = state;

  self->stage = stage;
  self->keep = plait_config_get_choice (config, "keep");
  self->field = plait_config_dup_text (config, "cluster_field");
  self->input = plait_keyed_input_new (stage, 0, "by", &reader, self);
  self->pager = plait_pager_new (plait_stage_request_workspace (stage));
  self->records = plait_paged_lists_make (self->pager, TRUE);
  self->values = plait_value_index_new (self->pager);
  if (plait_config_is_set (config, "similar"))
    self->linkage = plait_linkage_new (stage, self->pager, &self->records);
  return TRUE;
}

static void
clear (gpointer state)
{
  Clusters *self = state;

  g_clear_pointer (&self->linkage, plait_linkage_free);
  plait_value_index_free (self->values);
  plait_pager_free (self->pager);
  plait_keyed_input_free (self->input);
  plait_columns_unref (self->columns);
  g_free (self->field);
}

static void
derive_columns (PlaitColumnFlow *flow)
{
  const char *field = ((const Clusters *) flow->state)->field;
  const PlaitColumns *input = flow->inputs[0];

  if (field == NULL || input == NULL)
    {
      plait_column_flow_keep (flow);
      return;
    }

  g_autoptr (GString) model = g_string_new (NULL);
  g_autoptr (GString) shape = g_string_new (NULL);
  g_autoptr (GString) number = g_string_new (NULL);

  plait_append (model, input->model);
  if (plait_columns_know_fields (input))
    plait_build_with_member (g_string_truncate (model, 0), input->model, plait_span_of_text (field),
                             PLAIT_SPAN ("null"));
  plait_column_type_append ((PlaitColumnType){ .kind = PLAIT_COLUMN_NUMBER }, number);
  plait_build_with_member (shape, input->types.shape, plait_span_of_text (field),
                           plait_span_of_string (number));

  g_autoptr (PlaitColumns) columns = plait_columns_new (plait_span_of_string (model),
                                                        input->complete);

  columns->settled = input->settled;
  columns->ordered = input->ordered;
  plait_columns_inherit_case_variants (columns, input);
  plait_columns_set_types (columns,
                           plait_types_reshape (input->types, plait_span_of_string (shape)));
  for (guint port = 0; port < flow->n_outputs; port++)
    flow->outputs[port] = plait_columns_ref (columns);
  flow->fails_input_rows = TRUE;
}

static gboolean
finish_values (gpointer state, GError **error)
{
  return plait_value_index_finish (((Clusters *) state)->values, error);
}

/* Each record's rank is replaced by its cluster's number. Returns how many there are. */
static guint32
number_clusters (Clusters *self)
{
  g_autoptr (PlaitPagedArray) by_rank =
      plait_paged_array_new (self->pager, self->values->values.count * sizeof (guint32), FALSE);
  guint32 count = 0;

  self->numbers = plait_value_index_rank_items (self->values, self->records.count);
  for (guint32 record = 0; record < self->records.count; record++)
    {
      guint32 rank = plait_paged_array_get (self->numbers, record);

      if (record % RECORDS_BETWEEN_CHECKS == 0 && plait_pager_has_stopped (self->pager))
        break;
      if (rank-- == 0)
        {
          plait_paged_array_set (self->numbers, record, ++count);
          continue;
        }

      rank = self->linkage != NULL ? plait_linkage_find (self->linkage, rank) : rank;
      if (plait_paged_array_get (by_rank, rank) == 0)
        plait_paged_array_set (by_rank, rank, ++count);
      plait_paged_array_set (self->numbers, record, plait_paged_array_get (by_rank, rank));
    }

  return count;
}

static void
file_members (Clusters *self)
{
  for (guint32 record = 0; record < self->records.count; record++)
    {
      if (record % RECORDS_BETWEEN_CHECKS == 0 && plait_pager_has_stopped (self->pager))
        break;
      plait_paged_lists_file (&self->members, plait_paged_array_get (self->numbers, record),
                              &record, sizeof record);
    }
}

static gboolean
list_members (gpointer state, GError **error)
{
  Clusters *self = state;

  self->members = plait_paged_lists_plan (self->pager, (guint64) number_clusters (self) + 1);
  file_members (self);
  plait_paged_lists_lay_out (&self->members);
  file_members (self);
  return plait_pager_check (self->pager, error);
}

/* It cites each duplicate that gives it something. */
static PlaitSpan
merge (const Clusters *self,
       PlaitSpan record,
       PlaitListExtent members,
       Scratch *scratch,
       PlaitOutput *output)
{
  PlaitSpan model = self->columns != NULL && self->columns->ordered ? self->columns->model
                                                                    : PLAIT_ABSENT;

  for (guint64 place = members.start + 1;
       place < members.end && !plait_pager_has_stopped (self->pager); place++)
    {
      guint32 number = plait_paged_array_get (self->members.bytes, place);

      if (!plait_fill_blanks (g_string_truncate (scratch->filled, 0), record,
                              plait_paged_rows_get (&self->records, number, scratch->duplicate),
                              model))
        continue;

      plait_output_cite (output, 0, number);
      plait_append (g_string_truncate (scratch->merged, 0), plait_span_of_string (scratch->filled));
      record = plait_span_of_string (scratch->merged);
    }

  return record;
}

static gboolean
refuse_field (const char *field, GError **error)
{
  g_autofree char *name = plait_message_excerpt (plait_span_of_text (field));

  return plait_set_error (
      error, PLAIT_ERROR_DATA,
      _ ("The records have a field “%s” already. Give another name in ‘cluster_field’."), name);
}

/* A row of cells gains a cell. */
static gboolean
append_numbered (GString *out, PlaitSpan record, const char *field, guint32 number, GError **error)
{
  PlaitKind kind = plait_json_kind (record);

  if (kind != PLAIT_KIND_OBJECT && kind != PLAIT_KIND_ARRAY)
    return plait_set_error (
        error, PLAIT_ERROR_DATA,
        _ ("A record is a single value, so it cannot gain a field. Leave ‘cluster_field’ empty."));
  if (!plait_span_is_absent (plait_json_member (record, plait_span_of_text (field))))
    return refuse_field (field, error);

  plait_append (out, (PlaitSpan){ record.data, record.len - 1 });
  if (kind == PLAIT_KIND_OBJECT)
    plait_build_name (out, field);
  else
    plait_build_comma (out);
  g_string_append_printf (out, "%u%c", number, record.data[record.len - 1]);
  return TRUE;
}

static void
send_record (const Clusters *self,
             PlaitSpan record,
             guint64 position,
             Scratch *scratch,
             PlaitOutput *output)
{
  guint32 number = plait_paged_array_get (self->numbers, position);
  PlaitListExtent members = plait_paged_lists_find (&self->members, number, sizeof (guint32));
  guint64 kept = self->keep == PLAIT_DEDUPE_KEEP_LAST ? members.end - 1 : members.start;
  gboolean is_kept = plait_paged_array_get (self->members.bytes, kept) == position;
  guint port = is_kept ? PLAIT_DEDUPE_SUCCESS : PLAIT_DEDUPE_DUPLICATES;
  GError *error = NULL;

  plait_output_cite (output, 0, position);
  if (is_kept && self->keep == PLAIT_DEDUPE_KEEP_MERGED)
    record = merge (self, record, members, scratch, output);

  if (self->field == NULL)
    plait_output_add (output, port, record);
  else if (append_numbered (plait_output_begin (output, port), record, self->field, number, &error))
    plait_output_end (output, port);
  else
    {
      plait_output_cancel (output, port);
      plait_output_take_error (output, error);
    }
}

static guint
send_records (gconstpointer state,
              PlaitBatch *batch,
              guint64 number,
              guint first,
              PlaitOutput *output)
{
  const Clusters *self = state;
  g_autoptr (GString) duplicate = g_string_new (NULL);
  g_autoptr (GString) merged = g_string_new (NULL);
  g_autoptr (GString) filled = g_string_new (NULL);
  GError *error = NULL;
  guint next = first;

  for (; next < batch->n_records && !plait_output_is_full (output); next++)
    send_record (self, plait_batch_get (batch, next), number + next,
                 &(Scratch){ duplicate, merged, filled }, output);
  if (!plait_pager_check (self->pager, &error))
    plait_output_take_error (output, error);
  return next;
}

static PlaitStep
read_records (Clusters *self, GError **error)
{
  PlaitStep outcome = plait_keyed_input_read (self->input, self->stage, error);

  if (outcome != PLAIT_STEP_DONE)
    return outcome;

  self->columns = plait_stage_dup_input_columns (self->stage, 0);
  if (self->field != NULL && self->columns != NULL &&
      !plait_span_is_absent (
          plait_json_member (self->columns->model, plait_span_of_text (self->field))) &&
      !refuse_field (self->field, error))
    return PLAIT_STEP_FAILED;

  plait_stage_submit_task (self->stage, finish_values, self, (gsize) self->records.bytes->size);
  return PLAIT_STEP_DONE;
}

static PlaitStep
settle (Clusters *self, GError **error)
{
  return plait_stage_settle (self->stage);
}

static PlaitStep
link_texts (Clusters *self, GError **error)
{
  return self->linkage != NULL ? plait_linkage_step (self->linkage, self->values, error)
                               : PLAIT_STEP_DONE;
}

static PlaitStep
begin_to_list (Clusters *self, GError **error)
{
  plait_stage_submit_task (self->stage, list_members, self, (gsize) self->records.bytes->size);
  return PLAIT_STEP_DONE;
}

static PlaitStep
send_all (Clusters *self, GError **error)
{
  if (self->n_sent == self->records.count)
    return PLAIT_STEP_DONE;

  g_autoptr (PlaitBatch) batch = plait_paged_rows_read (&self->records, self->n_sent);

  if (!plait_pager_check (self->pager, error))
    return PLAIT_STEP_FAILED;

  plait_stage_submit_map (self->stage, batch, self->n_sent, send_records, self);
  self->n_sent += batch->n_records;
  return PLAIT_STEP_AGAIN;
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  static PlaitStep (*const phases[]) (Clusters *, GError **) = {
    read_records, settle, link_texts, begin_to_list, settle, send_all,
  };
  Clusters *self = state;

  return PLAIT_STEP_THROUGH (phases, &self->phase, self, error);
}

const PlaitBehaviour plait_clusters_behaviour = { sizeof (Clusters), start, step, clear,
                                                  derive_columns };
