/* Jobs make a sort key for each record, one job sorts each run, and further jobs walk the result.
 * A sort key is the partition's key, the order's, and then the length of the first. */
#include "engine/nodes/common/sorted-input.h"

#include "engine/nodes/common/idle-field.h"
#include "engine/nodes/common/keyed-input.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/record/numeric-text.h"
#include "engine/record/order.h"
#include "engine/store/sorter.h"

/* About how much each job walks. */
#define WALK_BYTES ((gsize) 256 << 10)

typedef struct
{
  PlaitPath *path;
  PlaitTypedField column;
  gboolean descending;
  gint seen; /* Atomic: some record had it. */
} Field;

struct _PlaitSortedInput
{
  PlaitKeyedInput *keyed;
  gboolean has_partitions;
  Field *fields; /* Of the order, up to one with no path. */
  PlaitSortedFunc func;
  gconstpointer state;
  gboolean has_begun;

  PlaitSorter *sorter;
  guint64 n_records;
  gsize n_bytes; /* Of the present run. */
  gboolean is_full;
  gboolean is_read;
  guint64 n_walked; /* Or given to a job that will. */
  GArray *gaps;     /* In a trace: for each record that failed, how many were held before it. */
};

const PlaitSetting plait_order_field_settings[] = {
  {
      .name = "field",
      .kind = PLAIT_SETTING_PATH,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Field"),
      .help = N_ ("Numbers come first, by value, then other text. Blanks always come last."),
  },
  {
      .name = "descending",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("Descending"),
      .help = N_ ("Put the greatest value first."),
      .default_json = "false",
  },
  { .name = NULL },
};

/* Returns the first field whose value could be two numbers, or NULL. */
static inline const Field *
append_order (Field *fields, PlaitTree *record, GString *scratch, GString *key)
{
  for (Field *field = fields; field->path != NULL; field++)
    {
      PlaitSpan value = plait_tree_read (record, field->path);

      if (!plait_span_is_absent (value) && !g_atomic_int_get (&field->seen))
        g_atomic_int_set (&field->seen, TRUE);
      if (!plait_order_append_key (value, &field->column.type, field->descending, scratch, key))
        return field;
    }

  return NULL;
}

/* That of a record which fails is absent. */
static PlaitSpanList *
make_keys (gconstpointer state, const PlaitBatch *batch)
{
  const PlaitSortedInput *input = state;
  g_autoptr (PlaitKeyEncoder) encoder = plait_key_encoder_new (input->keyed->rules);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (PlaitTree) tree = plait_tree_new ();
  PlaitSpanList *keys = plait_span_list_new (batch->n_records);

  for (guint i = 0; i < batch->n_records; i++)
    {
      PlaitSpan record = plait_batch_get (batch, i);
      gsize start = keys->bytes->len;

      if (input->has_partitions)
        plait_key_encode_row (encoder, input->keyed->paths, record, keys->bytes);

      gsize length = keys->bytes->len - start;

      plait_tree_set_record (tree, record);
      if (append_order (input->fields, tree, scratch, keys->bytes) != NULL)
        {
          plait_span_list_skip_item (keys);
          continue;
        }

      if (input->has_partitions)
        plait_append (keys->bytes, (PlaitSpan){ (const char *) &length, sizeof length });
      plait_span_list_end_item (keys);
    }

  return keys;
}

static PlaitSpan
get_partition_key (const PlaitEntry *entry)
{
  PlaitSpan key = entry->key;

  memcpy (&key.len, plait_span_end (entry->key) - sizeof key.len, sizeof key.len);
  return key;
}

static void
fail_record (PlaitSortedInput *input, PlaitSpan record, PlaitOutput *output)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GString) key = g_string_new (NULL);
  g_autoptr (PlaitTree) tree = plait_tree_new ();
  g_autoptr (GError) error = NULL;

  plait_tree_set_record (tree, record);

  const Field *field = append_order (input->fields, tree, scratch, key);

  plait_set_two_numbers_error (&error, plait_tree_read (tree, field->path), &field->column);
  plait_output_fail_expression (output, record, error);
}

static void
hold_batch (PlaitSortedInput *input, PlaitBatch *batch, const PlaitSpanList *keys)
{
  input->n_records += batch->n_records;
  input->n_bytes += plait_batch_get_lines (batch).len;
  input->is_full |= !plait_sorter_add_batch (input->sorter, batch, keys);
}

static void
hold_all_but (PlaitSortedInput *input,
              const PlaitKeyedBatch *keyed,
              guint n_failed,
              PlaitOutput *output)
{
  g_autoptr (PlaitBatchBuilder) kept = plait_batch_builder_new (0);
  g_autoptr (PlaitSpanList) keys = plait_span_list_new (keyed->batch->n_records - n_failed);

  for (guint i = 0; i < keyed->batch->n_records; i++)
    {
      guint64 n_held = input->n_records + kept->n_records;

      if (!plait_span_is_absent (keyed->keys->items[i]))
        {
          plait_batch_builder_add (kept, plait_batch_get (keyed->batch, i));
          plait_append (keys->bytes, keyed->keys->items[i]);
          plait_span_list_end_item (keys);
          continue;
        }

      if (plait_output_is_traced (output))
        g_array_append_val (input->gaps, n_held);
      plait_output_cite (output, 0, keyed->first + i);
      fail_record (input, plait_batch_get (keyed->batch, i), output);
    }

  g_autoptr (PlaitBatch) batch = plait_batch_builder_finish (kept);

  if (batch != NULL)
    hold_batch (input, batch, keys);
}

static gboolean
hold (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  PlaitSortedInput *input = state;
  guint n_failed = 0;

  for (guint i = 0; i < keyed->batch->n_records; i++)
    n_failed += plait_span_is_absent (keyed->keys->items[i]);

  if (n_failed == 0)
    hold_batch (input, keyed->batch, keyed->keys);
  else
    hold_all_but (input, keyed, n_failed, output);
  return TRUE;
}

PlaitSortedInput *
plait_sorted_input_new (PlaitStage *stage,
                        const char *by,
                        const char *order,
                        PlaitSortedFunc func,
                        gconstpointer state)
{
  static const PlaitKeyedReader reader = { .make_keys = make_keys, .collect = hold };
  g_autoptr (GArray) items = plait_config_dup_items (plait_stage_get_config (stage), order);
  PlaitSortedInput *input = g_new (PlaitSortedInput, 1);

  *input = (PlaitSortedInput){
    .keyed = plait_keyed_input_new (stage, 0, by, &reader, input),
    .has_partitions = by != NULL,
    .fields = g_new0 (Field, items->len + 1),
    .func = func,
    .state = state,
    .sorter = plait_sorter_new (plait_stage_request_workspace (stage), by != NULL),
    .gaps = g_array_new (FALSE, FALSE, sizeof (guint64)),
  };

  for (guint i = 0; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);

      input->fields[i].path = plait_stage_dup_path (stage, 0, item, "field");
      input->fields[i].descending = plait_config_get_flag (item, "descending");
    }

  return input;
}

void
plait_sorted_input_free (PlaitSortedInput *input)
{
  for (Field *field = input->fields; field->path != NULL; field++)
    plait_path_free (field->path);

  g_free (input->fields);
  g_array_unref (input->gaps);
  plait_keyed_input_free (input->keyed);
  plait_sorter_free (input->sorter);
  g_free (input);
}

static gboolean
sort_run (gpointer data, PlaitOutput *output)
{
  const PlaitSortedInput *input = data;
  GError *error = NULL;

  if (!(input->is_read ? plait_sorter_finish : plait_sorter_spill) (input->sorter, &error))
    plait_output_take_error (output, error);
  return FALSE;
}

/* Call with no jobs left. Later ones are collected after it, so it has the sorter to itself. */
static PlaitStep
submit_sort (PlaitSortedInput *input, PlaitStage *stage)
{
  static const PlaitJobType sort_job = { .work = sort_run };

  plait_stage_submit (stage, &sort_job, input, input->n_bytes);
  input->is_full = FALSE;
  if (!input->is_read)
    input->n_bytes = 0;
  return PLAIT_STEP_AGAIN;
}

/* The number on the input of the record that was held as number @held. */
static guint64
find_input_number (const GArray *gaps, guint64 held)
{
  guint low = 0;

  for (guint high = gaps->len; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (gaps, guint64, middle) <= held)
        low = middle + 1;
      else
        high = middle;
    }

  return held + low;
}

gboolean
plait_sorted_cursor_next (PlaitSortedCursor *cursor, PlaitOutput *output)
{
  PlaitEntry entry;

  if (cursor->next == cursor->end || plait_output_is_full (output) ||
      !plait_sorter_get (cursor->input->sorter, cursor->next, &entry))
    return FALSE;

  if (cursor->input->has_partitions)
    {
      PlaitSpan key = get_partition_key (&entry);

      if (!plait_span_equal (key, plait_span_of_string (cursor->partition)))
        {
          plait_append (g_string_truncate (cursor->partition, 0), key);
          cursor->next_position = 0;
        }
      cursor->position = cursor->next_position++;
    }

  /* Copied in two steps: one wide read of the new entry would stall behind the output's writes. */
  cursor->record.data = entry.value.data;
  if (cursor->position == 0 && cursor->carried->len > 0)
    g_string_truncate (cursor->carried, 0);
  cursor->record.len = entry.value.len;
  cursor->next++;
  if (plait_output_is_traced (output))
    plait_output_cite (output, 0, find_input_number (cursor->input->gaps, entry.number));
  return TRUE;
}

/* It moves a copy of the cursor, which shares no cache line with another thread's. */
static gboolean
walk (gpointer data, PlaitOutput *output)
{
  PlaitSortedCursor *saved = data;
  PlaitSortedCursor cursor = *saved;
  GError *error = NULL;

  cursor.input->func (cursor.input->state, &cursor, output);
  *saved = cursor;
  if (!plait_sorter_check (cursor.input->sorter, &error))
    plait_output_take_error (output, error);
  return cursor.next < cursor.end;
}

static void
cursor_free (gpointer data)
{
  g_string_free (((PlaitSortedCursor *) data)->partition, TRUE);
  g_string_free (((PlaitSortedCursor *) data)->carried, TRUE);
  g_free (data);
}

/* Returns the place after the partition that @place is in. */
static guint64
find_partition_end (const PlaitSortedInput *input, guint64 place)
{
  guint64 end = input->n_records;
  PlaitEntry own;
  PlaitEntry other;

  if (!input->has_partitions || !plait_sorter_get (input->sorter, place, &own))
    return place + 1;

  while (end - place > 1)
    {
      guint64 middle = place + (end - place) / 2;

      if (plait_sorter_get (input->sorter, middle, &other) &&
          plait_span_equal (get_partition_key (&own), get_partition_key (&other)))
        place = middle;
      else
        end = middle;
    }

  return end;
}

/* What has spilled can be read only in turn, so one job walks it all, an output at a time. */
static PlaitStep
submit_walk (PlaitSortedInput *input, PlaitStage *stage)
{
  static const PlaitJobType shared_job = { .work = walk, .free = cursor_free };
  static const PlaitJobType merging_job = { .work = walk, .free = cursor_free, .in_turn = TRUE };
  gboolean has_spilled = plait_sorter_has_spilled (input->sorter);
  PlaitSortedCursor cursor = { .carried = g_string_new (NULL),
                               .input = input,
                               .next = input->n_walked,
                               .end = input->n_records,
                               .partition = g_string_new (NULL) };

  if (!has_spilled)
    {
      guint64 last = cursor.next + WALK_BYTES / (input->n_bytes / input->n_records);

      cursor.end = find_partition_end (input, MIN (last, input->n_records - 1));
    }

  input->n_walked = cursor.end;
  plait_stage_submit (stage, has_spilled ? &merging_job : &shared_job,
                      g_memdup2 (&cursor, sizeof cursor), MIN (input->n_bytes, WALK_BYTES));
  return input->n_walked < input->n_records ? PLAIT_STEP_AGAIN : PLAIT_STEP_DONE;
}

static PlaitStep
begin (PlaitSortedInput *input, PlaitStage *stage)
{
  if (!plait_stage_await_input (stage, 0))
    return PLAIT_STEP_WAIT;

  g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, 0);
  g_autoptr (PlaitTypeIndex) types = plait_columns_index_types (columns);

  for (Field *field = input->fields; field->path != NULL; field++)
    field->column = (PlaitTypedField){
      field->path->text, plait_column_type_parse (plait_type_index_find (types, field->path))
    };
  input->has_begun = TRUE;
  return PLAIT_STEP_AGAIN;
}

PlaitStep
plait_sorted_input_step (PlaitSortedInput *input, PlaitStage *stage, GError **error)
{
  if (!input->has_begun)
    return begin (input, stage);
  if (input->n_walked > 0)
    return submit_walk (input, stage);
  if ((input->is_full || input->is_read) && plait_stage_has_jobs (stage))
    return PLAIT_STEP_WAIT;
  if (input->is_read)
    return submit_walk (input, stage);
  if (input->is_full)
    return submit_sort (input, stage);

  PlaitStep reading = plait_keyed_input_read (input->keyed, stage, error);

  if (reading != PLAIT_STEP_DONE || input->n_records == 0)
    return reading;

  for (const Field *field = input->fields; field->path != NULL; field++)
    if (!field->seen)
      plait_stage_warn_of_idle_field (stage, field->path);

  input->is_read = TRUE;
  return submit_sort (input, stage);
}
