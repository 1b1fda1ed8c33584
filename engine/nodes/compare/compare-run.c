/* Holds B, streams A past it, and then sends the rows of B that were left. Rows are paired in
 * order on the scheduler's thread; jobs find how each pair differs. */
#include "engine/nodes/common/keyed-input.h"
#include "engine/nodes/common/row-index.h"
#include "engine/nodes/compare/compare.h"
#include "engine/nodes/compare/differ.h"
#include "engine/record/build.h"

/* The mark of a row of B that has a partner. */
#define PAIRED 1

enum
{
  INPUT_A,
  INPUT_B,
  N_INPUTS,
};

typedef struct
{
  PlaitKeyedInput *inputs[N_INPUTS];
  GPtrArray *skipped; /* The paths of the fields that are not compared. */
  gboolean has_read_b;

  PlaitNames *keys;    /* Of both inputs, numbered as the groups of @index are. */
  PlaitRowIndex index; /* B. A row leaves its group once it is paired. */
  guint n_swept;

  GArray *seen;             /* For each key, a guint8 with a bit for each input that has had it. */
  char *repeated[N_INPUTS]; /* The first key that each input repeats, as a message shows it. */
  GQueue paired;            /* Jobs that wait for a step to submit them. */
} Compare;

typedef struct
{
  const Compare *compare;
  PlaitBatch *batch;
  guint64 first;    /* The number of its first row. */
  guint partners[]; /* For each of its rows, a row of B or PLAIT_NO_ROW. */
} PairJob;

/* Returns the number of each row's key, for the caller to free, and notes any that repeats. */
static guint *
number_keys (Compare *compare, guint input, const PlaitKeyedBatch *keyed)
{
  guint *numbers = plait_keyed_batch_number (keyed, compare->keys);
  guint8 bit = (guint8) (1 << input);

  g_array_set_size (compare->seen, plait_names_get_count (compare->keys));
  for (guint i = 0; i < keyed->batch->n_records; i++)
    {
      if (numbers[i] == PLAIT_NO_NAME)
        continue;

      guint8 *seen = &g_array_index (compare->seen, guint8, numbers[i]);

      if ((*seen & bit) != 0 && compare->repeated[input] == NULL)
        compare->repeated[input] = plait_key_describe (keyed->input->paths,
                                                       plait_batch_get (keyed->batch, i));
      *seen |= bit;
    }

  return numbers;
}

static gboolean
hold_b (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  Compare *compare = state;
  g_autofree guint *numbers = number_keys (compare, INPUT_B, keyed);

  plait_row_index_add (&compare->index, keyed->batch, numbers,
                       plait_names_get_count (compare->keys));
  return TRUE;
}

static gboolean
pair_a (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  Compare *compare = state;
  g_autofree guint *numbers = number_keys (compare, INPUT_A, keyed);
  PairJob *job = g_malloc0 (sizeof (PairJob) + keyed->batch->n_records * sizeof (guint));

  job->compare = compare;
  job->batch = plait_batch_ref (keyed->batch);
  job->first = keyed->first;
  for (guint i = 0; i < keyed->batch->n_records; i++)
    {
      gboolean is_in_b = numbers[i] < compare->index.groups->len;

      job->partners[i] = is_in_b ? plait_row_index_get_group (&compare->index, numbers[i])->first
                                 : PLAIT_NO_ROW;
      if (job->partners[i] != PLAIT_NO_ROW)
        plait_row_index_pop (&compare->index, numbers[i])->marks = PAIRED;
    }

  g_queue_push_tail (&compare->paired, job);
  return TRUE;
}

static void
send_changed (const GPtrArray *paths, PlaitSpan row, PlaitSpan changes, PlaitOutput *output)
{
  GString *out = g_string_append (plait_output_begin (output, PLAIT_COMPARE_CHANGED), "{\"key\":");

  plait_key_append_fields (out, paths, paths, row);
  plait_build_member (out, PLAIT_SPAN ("\"changes\""), changes);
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

      plait_output_cite (output, INPUT_A, job->first + i);
      if (job->partners[i] == PLAIT_NO_ROW)
        {
          plait_output_add (output, PLAIT_COMPARE_ONLY_A, row);
          continue;
        }

      PlaitSpan partner = plait_row_index_get_row (&job->compare->index, job->partners[i])->text;
      PlaitSpan changes = plait_differ_compare (differ, row, partner);

      plait_output_cite (output, INPUT_B, job->partners[i]);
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
  compare->keys = plait_names_new ();
  plait_row_index_init (&compare->index);
  compare->seen = g_array_new (FALSE, TRUE, sizeof (guint8));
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

  while (compare->n_swept < compare->index.rows->len)
    {
      if (plait_output_is_full (output))
        return PLAIT_STEP_AGAIN;

      guint number = compare->n_swept++;
      const PlaitIndexedRow *row = plait_row_index_get_row (&compare->index, number);

      if (row->marks == PAIRED)
        continue;

      plait_output_cite (output, INPUT_B, number);
      plait_output_add (output, PLAIT_COMPARE_ONLY_B, row->text);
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
  g_clear_pointer (&compare->keys, plait_names_free);
  plait_row_index_clear (&compare->index);
  g_clear_pointer (&compare->seen, g_array_unref);
}

const PlaitBehaviour plait_compare_behaviour = { sizeof (Compare), start, step, clear };
