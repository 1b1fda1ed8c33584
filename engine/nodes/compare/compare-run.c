/* Holds B, streams A past it, and then sends the rows of B that were left. Rows are paired in
 * order on the scheduler's thread; jobs find how each pair differs. */
#include "engine/nodes/common/keyed-input.h"
#include "engine/nodes/compare/compare.h"
#include "engine/nodes/compare/differ.h"
#include "engine/record/build.h"

#define NO_ROW G_MAXUINT

enum
{
  INPUT_A,
  INPUT_B,
  N_INPUTS,
};

typedef struct
{
  PlaitSpan record; /* Absent once it has been paired. */
  guint next;       /* The next row of B with its key. */
} Row;

typedef struct
{
  guint first; /* Its rows of B that have no partner yet. */
  guint last;
  gboolean seen[N_INPUTS];
} Key;

typedef struct
{
  PlaitKeyedInput *inputs[N_INPUTS];
  GPtrArray *skipped; /* The paths of the fields that are not compared. */
  gboolean has_read_b;

  GPtrArray *batches; /* They own the records of @rows. */
  GArray *rows;
  guint n_swept;

  PlaitNames *key_numbers;
  GArray *keys;
  char *repeated[N_INPUTS]; /* The first key that each input repeats, as a message shows it. */
  GQueue paired;            /* Jobs that wait for a step to submit them. */
} Compare;

typedef struct
{
  const Compare *compare;
  PlaitBatch *batch;
  PlaitSpan partners[]; /* For each of its rows; absent for one that has none. */
} PairJob;

/* Keys are numbered as they are first seen, so a new one has the next number. */
static Key *
meet_key (Compare *compare, guint input, guint number, PlaitSpan record)
{
  Key unseen = { .first = NO_ROW, .last = NO_ROW };

  if (number == PLAIT_NO_NAME)
    return NULL;
  if (number == compare->keys->len)
    g_array_append_val (compare->keys, unseen);

  Key *key = &g_array_index (compare->keys, Key, number);

  if (key->seen[input] && compare->repeated[input] == NULL)
    compare->repeated[input] = plait_key_describe (compare->inputs[input]->paths, record);
  key->seen[input] = TRUE;
  return key;
}

static gboolean
hold_b (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  Compare *compare = state;
  g_autofree guint *numbers = plait_keyed_batch_number (keyed, compare->key_numbers);

  g_ptr_array_add (compare->batches, plait_batch_ref (keyed->batch));
  for (guint i = 0; i < keyed->batch->n_records; i++)
    {
      Row row = { plait_batch_get (keyed->batch, i), NO_ROW };
      Key *key = meet_key (compare, INPUT_B, numbers[i], row.record);
      guint index = compare->rows->len;

      g_array_append_val (compare->rows, row);
      if (key == NULL)
        continue;

      if (key->first == NO_ROW)
        key->first = index;
      else
        g_array_index (compare->rows, Row, key->last).next = index;
      key->last = index;
    }

  return TRUE;
}

static gboolean
pair_a (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  Compare *compare = state;
  g_autofree guint *numbers = plait_keyed_batch_number (keyed, compare->key_numbers);
  PairJob *job = g_malloc0 (sizeof (PairJob) + keyed->batch->n_records * sizeof (PlaitSpan));

  job->compare = compare;
  job->batch = plait_batch_ref (keyed->batch);
  for (guint i = 0; i < keyed->batch->n_records; i++)
    {
      Key *key = meet_key (compare, INPUT_A, numbers[i], plait_batch_get (keyed->batch, i));

      if (key == NULL || key->first == NO_ROW)
        continue;

      Row *row = &g_array_index (compare->rows, Row, key->first);

      job->partners[i] = row->record;
      row->record = PLAIT_ABSENT;
      key->first = row->next;
    }

  g_queue_push_tail (&compare->paired, job);
  return TRUE;
}

static void
send_changed (const GPtrArray *paths, PlaitSpan row, PlaitSpan changes, PlaitOutput *output)
{
  GString *out = g_string_append (plait_output_begin (output, PLAIT_COMPARE_CHANGED), "{\"key\":{");

  for (guint i = 0; i < paths->len; i++)
    {
      const PlaitPath *path = g_ptr_array_index (paths, i);
      PlaitSpan value = plait_path_read (path, row);

      if (plait_span_is_absent (value))
        continue;

      plait_build_name (out, path->whole_name);
      plait_append (out, value);
    }

  plait_append (g_string_append (out, "},\"changes\":"), changes);
  g_string_append_c (out, '}');
  plait_output_end (output, PLAIT_COMPARE_CHANGED);
}

static gboolean
send_pairs (gpointer data, PlaitOutput *output)
{
  const PairJob *job = data;
  g_autoptr (PlaitDiffer)
      differ = plait_differ_new (job->compare->inputs[INPUT_A]->paths,
                                 job->compare->inputs[INPUT_B]->paths, job->compare->skipped);

  for (guint i = 0; i < job->batch->n_records; i++)
    {
      PlaitSpan row = plait_batch_get (job->batch, i);

      if (plait_span_is_absent (job->partners[i]))
        {
          plait_output_add (output, PLAIT_COMPARE_ONLY_A, row);
          continue;
        }

      PlaitSpan changes = plait_differ_compare (differ, row, job->partners[i]);

      if (plait_span_is_absent (changes))
        plait_output_add (output, PLAIT_COMPARE_SAME, row);
      else
        send_changed (job->compare->inputs[INPUT_A]->paths, row, changes, output);
    }

  return FALSE;
}

static void
pair_job_free (gpointer data)
{
  PairJob *job = data;

  plait_batch_unref (job->batch);
  g_free (job);
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  static const PlaitKeyedReader read_a = { .collect = pair_a };
  static const PlaitKeyedReader read_b = { .collect = hold_b };
  const PlaitConfig *config = plait_stage_get_config (stage);
  Compare *compare = state;

  compare->inputs[INPUT_A] = plait_keyed_input_new (stage, INPUT_A, "keys_a", &read_a, compare);
  compare->inputs[INPUT_B] = plait_keyed_input_new (stage, INPUT_B, "keys_b", &read_b, compare);
  compare->skipped = plait_config_dup_paths (config, "ignore");
  compare->batches = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_batch_unref);
  compare->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  compare->key_numbers = plait_names_new ();
  compare->keys = g_array_new (FALSE, FALSE, sizeof (Key));
  return TRUE;
}

static void
pass_columns (PlaitStage *stage)
{
  g_autoptr (PlaitColumns) a = plait_stage_dup_input_columns (stage, INPUT_A);
  g_autoptr (PlaitColumns) b = plait_stage_dup_input_columns (stage, INPUT_B);

  plait_stage_set_columns (stage, PLAIT_COMPARE_SAME, a);
  plait_stage_set_columns (stage, PLAIT_COMPARE_ONLY_A, a);
  plait_stage_set_columns (stage, PLAIT_COMPARE_ONLY_B, b);
  plait_stage_set_failure_columns (stage, INPUT_A, a);
}

static PlaitStep
finish (Compare *compare, PlaitStage *stage)
{
  PlaitOutput *output = plait_stage_get_output (stage);

  while (compare->n_swept < compare->rows->len)
    {
      if (plait_output_is_full (output))
        return PLAIT_STEP_AGAIN;

      PlaitSpan record = g_array_index (compare->rows, Row, compare->n_swept++).record;

      if (!plait_span_is_absent (record))
        plait_output_add (output, PLAIT_COMPARE_ONLY_B, record);
    }

  for (guint input = 0; input < N_INPUTS; input++)
    if (compare->repeated[input] != NULL)
      plait_stage_warn (stage,
                        _ ("Input “%s” has repeated keys, such as %s, so their rows were paired in "
                           "order. Add fields to the key to tell them apart."),
                        plait_stage_get_input_name (stage, input), compare->repeated[input]);
  return PLAIT_STEP_DONE;
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  static const PlaitJobType pair_job = { .work = send_pairs, .free = pair_job_free };
  Compare *compare = state;
  PairJob *job = g_queue_pop_head (&compare->paired);

  if (job != NULL)
    {
      plait_stage_submit (stage, &pair_job, job, plait_batch_get_lines (job->batch).len);
      return PLAIT_STEP_AGAIN;
    }

  if (!compare->has_read_b)
    {
      PlaitStep reading_b = plait_keyed_input_read (compare->inputs[INPUT_B], stage, error);

      if (reading_b != PLAIT_STEP_DONE)
        return reading_b;
      compare->has_read_b = TRUE;
    }

  if (!plait_stage_await_input (stage, INPUT_A))
    return PLAIT_STEP_WAIT;

  pass_columns (stage);

  PlaitStep reading_a = plait_keyed_input_read (compare->inputs[INPUT_A], stage, error);

  return reading_a == PLAIT_STEP_DONE ? finish (compare, stage) : reading_a;
}

static void
clear (gpointer state)
{
  Compare *compare = state;

  for (guint input = 0; input < N_INPUTS; input++)
    {
      g_clear_pointer (&compare->inputs[input], plait_keyed_input_free);
      g_free (compare->repeated[input]);
    }

  g_queue_clear_full (&compare->paired, pair_job_free);
  g_clear_pointer (&compare->skipped, g_ptr_array_unref);
  g_clear_pointer (&compare->batches, g_ptr_array_unref);
  g_clear_pointer (&compare->rows, g_array_unref);
  g_clear_pointer (&compare->key_numbers, plait_names_free);
  g_clear_pointer (&compare->keys, g_array_unref);
}

const PlaitBehaviour plait_compare_behaviour = { sizeof (Compare), start, step, clear };
