/* Holds B, streams A past it, and then sends the rows of B that were left. Rows are paired in
 * order on the scheduler's thread; jobs find how each pair differs. */
#include "engine/nodes/common/keyed-input.h"
#include "engine/nodes/common/lookup/matches.h"
#include "engine/nodes/common/repeats.h"
#include "engine/nodes/compare/changed-columns.h"
#include "engine/nodes/compare/compare.h"
#include "engine/nodes/compare/differ.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/graph.h"
#include "engine/pipeline/params.h"

/* A job ends with the row that takes its partners past this. */
#define PARTNER_BYTES ((gsize) 512 << 10)

/* A batch of A whose rows are being given their partners. */
typedef struct
{
  PlaitBatch *rows; /* NULL if there is none. */
  PlaitMatches *matches;
  guint next;
} Pairing;

typedef struct
{
  PlaitKeyedInput *inputs[PLAIT_N_SIDES];
  GPtrArray *skipped; /* The paths of the fields that are not compared. */
  PlaitDifferPlan plan;
  gboolean has_columns; /* In the plan, which jobs may now be reading. */

  PlaitLookup *b;
  gboolean is_resolved;
  GQueue paired; /* Jobs that wait for a step to submit them. */
  Pairing pairing;
  guint64 n_paired;
  guint64 n_swept;

  /* The rows of A from @first_held on, where they cannot be paired or judged as they come. */
  PlaitSpool *held;
  guint64 first_held;

  PlaitRepeats *repeats_in_a;    /* NULL once one has been found, or none can be. */
  char *repeated[PLAIT_N_SIDES]; /* The first key that each input repeats, as a message shows it. */
} Compare;

typedef struct
{
  guint64 number;
  PlaitSpan text; /* Absent for a row that has none. */
} Partner;

typedef struct
{
  const Compare *compare;
  PlaitBatch *batch;
  guint64 first; /* The number of its first row. */
  gsize partner_bytes;
  GStringChunk *copies; /* Of the partners, if B has spilled. */
  Partner partners[];   /* For each of its rows. */
} PairJob;

static gboolean
hold_b (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  return plait_lookup_add (((Compare *) state)->b, keyed->batch, keyed->keys->items, error);
}

static Partner
take_partner (PairJob *job, const PlaitCandidate *candidate)
{
  Partner partner = { candidate->number, candidate->text };

  plait_marks_add (plait_lookup_get_marks (job->compare->b), partner.number, PLAIT_MARK_USED);
  job->partner_bytes += partner.text.len;
  if (job->copies != NULL)
    partner.text.data = g_string_chunk_insert_len (job->copies, partner.text.data,
                                                   (gssize) partner.text.len);
  return partner;
}

static void
pairing_clear (Pairing *pairing)
{
  g_clear_pointer (&pairing->rows, plait_batch_unref);
  g_clear_pointer (&pairing->matches, plait_matches_free);
}

/* Once B has spilled, it has had the @keys already. */
static gboolean
begin_pairing (Compare *compare, PlaitBatch *rows, const PlaitSpan *keys, GError **error)
{
  PlaitMatches *matches = plait_matches_take (compare->b, rows->n_records, error);

  if (matches == NULL)
    return FALSE;

  plait_matches_find (matches, keys);
  compare->pairing = (Pairing){ plait_batch_ref (rows), matches, 0 };
  return TRUE;
}

/* Makes one job. */
static gboolean
pair_some (Compare *compare, GError **error)
{
  Pairing *pairing = &compare->pairing;
  guint n_left = pairing->rows->n_records - pairing->next;
  PairJob *job = g_malloc0 (sizeof (PairJob) + n_left * sizeof (Partner));
  g_auto (PlaitCandidate) candidate = { 0 };
  guint count = 0;

  *job = (PairJob){ compare, .first = compare->n_paired };
  if (plait_lookup_has_spilled (compare->b))
    job->copies = g_string_chunk_new (plait_batch_get_lines (pairing->rows).len);

  for (; count < n_left && job->partner_bytes < PARTNER_BYTES && candidate.error == NULL; count++)
    {
      plait_candidate_start_unused (&candidate, pairing->matches, pairing->next + count);
      if (!plait_span_is_absent (candidate.text))
        job->partners[count] = take_partner (job, &candidate);
    }

  job->batch = plait_batch_slice (pairing->rows, pairing->next, count);
  g_queue_push_tail (&compare->paired, job);
  compare->n_paired += count;
  pairing->next += count;
  if (candidate.error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&candidate.error));
      return FALSE;
    }

  if (count == n_left)
    pairing_clear (pairing);
  return TRUE;
}

static void
note_repeated_key (Compare *compare, guint input, PlaitSpan row)
{
  compare->repeated[input] = plait_key_describe (compare->inputs[input]->paths, row);
}

static gboolean
look_for_repeat (Compare *compare, const PlaitKeyedBatch *keyed, GError **error)
{
  if (!plait_repeats_add (compare->repeats_in_a, keyed->keys->items, keyed->batch->n_records,
                          error))
    return FALSE;

  const PlaitRepeat *repeat = plait_repeats_get_earliest (compare->repeats_in_a);

  if (repeat != NULL)
    {
      note_repeated_key (compare, PLAIT_A,
                         plait_batch_get (keyed->batch, (guint) (repeat->row - keyed->first)));
      g_clear_pointer (&compare->repeats_in_a, plait_repeats_free);
    }

  return TRUE;
}

static gboolean
take_a (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  Compare *compare = state;
  gboolean has_spilled = plait_lookup_has_spilled (compare->b);

  if (compare->repeats_in_a != NULL && !look_for_repeat (compare, keyed, error))
    return FALSE;

  if (!has_spilled &&
      (compare->repeats_in_a == NULL || plait_repeats_keeps_up (compare->repeats_in_a)))
    compare->first_held += keyed->batch->n_records;
  else if (!plait_spool_append (compare->held, keyed->batch, error))
    return FALSE;

  if (has_spilled)
    return plait_lookup_ask (compare->b, keyed->keys->items, keyed->batch->n_records, error);

  gboolean is_sound = begin_pairing (compare, keyed->batch, keyed->keys->items, error);

  while (is_sound && compare->pairing.rows != NULL)
    is_sound = pair_some (compare, error);
  return is_sound;
}

static gboolean
send_pairs (gpointer data, PlaitOutput *output)
{
  const PairJob *job = data;
  g_autoptr (PlaitDiffer) differ = plait_differ_new (&job->compare->plan);

  for (guint i = 0; i < job->batch->n_records; i++)
    {
      PlaitSpan row = plait_batch_get (job->batch, i);

      plait_output_cite (output, PLAIT_A, job->first + i);
      if (plait_span_is_absent (job->partners[i].text))
        {
          plait_output_add (output, PLAIT_COMPARE_ONLY_A, row);
          continue;
        }

      PlaitSpan changes = plait_differ_compare (differ, row, job->partners[i].text);

      plait_output_cite (output, PLAIT_B, job->partners[i].number);
      if (plait_span_is_absent (changes))
        plait_output_add (output, PLAIT_COMPARE_SAME, row);
      else
        plait_output_add (output, PLAIT_COMPARE_CHANGED, changes);
    }

  return FALSE;
}

static void
pair_job_free (gpointer data)
{
  PairJob *job = data;

  plait_batch_unref (job->batch);
  g_clear_pointer (&job->copies, g_string_chunk_free);
  g_free (job);
}

static gboolean
reads_cells (const PlaitPipeline *pipeline, const PlaitNode *node)
{
  if (node->type == NULL || node->type->reads_cells == NULL || node->bypass)
    return FALSE;

  g_autofree char *setting = plait_config_dup_text (&node->config, "path");
  g_autofree char *path = setting != NULL ? plait_pipeline_resolve_path (
                                                plait_node_get_home (node, pipeline), setting, NULL)
                                          : NULL;

  return node->type->reads_cells (node, path);
}

/* Whether any node upstream of @input reads a table. */
static gboolean
comes_from_table (PlaitStage *stage, guint input)
{
  const PlaitPipeline *pipeline = plait_stage_get_pipeline (stage);
  const GPtrArray *wires = plait_stage_get_node (stage)->wires;

  for (guint i = 0; i < wires->len; i++)
    {
      const PlaitWire *wire = wires->pdata[i];

      if (!g_str_equal (wire->input, plait_stage_get_input_name (stage, input)))
        continue;

      g_autoptr (GPtrArray) upstream = plait_graph_list_upstream (pipeline, wire->from_node);

      for (guint j = 0; j < upstream->len; j++)
        if (reads_cells (pipeline, upstream->pdata[j]))
          return TRUE;
    }

  return FALSE;
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  static const PlaitKeyedReader a_reader = { .collect = take_a };
  static const PlaitKeyedReader b_reader = { .collect = hold_b };
  const PlaitConfig *config = plait_stage_get_config (stage);
  Compare *compare = state;

  compare->inputs[PLAIT_A] = plait_keyed_input_new (stage, PLAIT_A, "keys_a", &a_reader, compare);
  compare->inputs[PLAIT_B] = plait_keyed_input_new (stage, PLAIT_B, "keys_b", &b_reader, compare);
  compare->skipped = plait_stage_dup_paths (stage, PLAIT_A, config, "ignore");
  for (guint i = 0; i < compare->skipped->len; i++)
    plait_stage_use_path (stage, PLAIT_B, compare->skipped->pdata[i]);

  compare->plan.skipped = compare->skipped;
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      compare->plan.keys[side] = compare->inputs[side]->paths;
      compare->plan.is_table[side] = comes_from_table (stage, side);
    }

  compare->b = plait_lookup_new (stage, PLAIT_LOOKUP_ALL);
  compare->held = plait_spool_new (plait_stage_get_budget (stage));
  compare->repeats_in_a = plait_repeats_new (stage, PLAIT_KEEP_FIRST);
  return TRUE;
}

static void
derive_columns (PlaitColumnFlow *flow)
{
  const Compare *compare = flow->state;

  flow->outputs[PLAIT_COMPARE_CHANGED] =
      plait_compare_make_changed_columns (compare->inputs[PLAIT_A]->paths, flow->inputs);
  flow->outputs[PLAIT_COMPARE_SAME] = plait_columns_ref (flow->inputs[PLAIT_A]);
  flow->outputs[PLAIT_COMPARE_ONLY_A] = plait_columns_ref (flow->inputs[PLAIT_A]);
  flow->outputs[PLAIT_COMPARE_ONLY_B] = plait_columns_ref (flow->inputs[PLAIT_B]);
  flow->fails_input_rows = TRUE;
}

/* The phases. Each returns PLAIT_STEP_DONE once it is over, and on every later call. */

static PlaitStep
resolve (Compare *compare, PlaitStage *stage, GError **error)
{
  PlaitStep outcome = compare->is_resolved ? PLAIT_STEP_DONE
                                           : plait_lookup_resolve (compare->b, stage, error);

  compare->is_resolved = outcome == PLAIT_STEP_DONE;
  return outcome;
}

static PlaitStep
read_b (Compare *compare, PlaitStage *stage, GError **error)
{
  PlaitStep outcome = plait_keyed_input_read (compare->inputs[PLAIT_B], stage, error);

  if (outcome != PLAIT_STEP_DONE || plait_lookup_has_spilled (compare->b))
    return outcome;
  return resolve (compare, stage, error);
}

static PlaitStep
read_a (Compare *compare, PlaitStage *stage, GError **error)
{
  return plait_keyed_input_read (compare->inputs[PLAIT_A], stage, error);
}

static PlaitStep
settle_repeats (Compare *compare, PlaitStage *stage, GError **error)
{
  if (compare->repeats_in_a == NULL)
    return PLAIT_STEP_DONE;

  PlaitStep outcome = plait_repeats_settle (compare->repeats_in_a, stage, error);

  if (outcome != PLAIT_STEP_DONE)
    return outcome;

  const PlaitRepeat *repeat = plait_repeats_get_earliest (compare->repeats_in_a);

  if (repeat != NULL)
    {
      g_autoptr (PlaitBatch) rows = plait_spool_read (compare->held,
                                                      repeat->row - compare->first_held, error);

      if (rows == NULL)
        return PLAIT_STEP_FAILED;
      note_repeated_key (compare, PLAIT_A, plait_batch_get (rows, 0));
    }

  g_clear_pointer (&compare->repeats_in_a, plait_repeats_free);
  return PLAIT_STEP_DONE;
}

static PlaitStep
pair_held (Compare *compare, PlaitStage *stage, GError **error)
{
  if (compare->pairing.rows != NULL)
    return pair_some (compare, error) ? PLAIT_STEP_AGAIN : PLAIT_STEP_FAILED;
  if (!plait_lookup_has_spilled (compare->b) || plait_spool_is_drained (compare->held))
    return PLAIT_STEP_DONE;

  g_autoptr (PlaitBatch) rows = plait_spool_take (compare->held, error);

  return rows != NULL && begin_pairing (compare, rows, NULL, error) ? PLAIT_STEP_AGAIN
                                                                    : PLAIT_STEP_FAILED;
}

static PlaitStep
sweep_b (Compare *compare, PlaitStage *stage, GError **error)
{
  if (compare->n_swept == plait_lookup_get_n_rows (compare->b))
    return PLAIT_STEP_DONE;

  g_autoptr (PlaitBatch) rows = plait_lookup_read_rows (compare->b, compare->n_swept, error);
  PlaitOutput *output = plait_stage_get_output (stage);

  for (guint i = 0; rows != NULL && i < rows->n_records; i++, compare->n_swept++)
    {
      if (compare->n_swept == plait_lookup_get_first_repeat (compare->b))
        note_repeated_key (compare, PLAIT_B, plait_batch_get (rows, i));
      if (plait_marks_get (plait_lookup_get_marks (compare->b), compare->n_swept) ==
          PLAIT_MARK_USED)
        continue;

      plait_output_cite (output, PLAIT_B, compare->n_swept);
      plait_output_add (output, PLAIT_COMPARE_ONLY_B, plait_batch_get (rows, i));
    }

  return rows != NULL ? PLAIT_STEP_AGAIN : PLAIT_STEP_FAILED;
}

static void
warn_of_repeats (const Compare *compare, PlaitStage *stage)
{
  for (guint input = 0; input < PLAIT_N_SIDES; input++)
    if (compare->repeated[input] != NULL)
      /* Translators: the editor puts the port's label, "A" or "B", for ‘%s’. */
      plait_stage_warn (
          stage,
          _ ("Input ‘%s’ has repeated keys, such as %s, so their rows were paired in order. Add "
             "fields to the key to tell them apart."),
          plait_stage_get_input_name (stage, input), compare->repeated[input]);
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  static PlaitStep (*const phases[]) (Compare *, PlaitStage *, GError **) = {
    read_b, read_a, settle_repeats, resolve, pair_held, sweep_b,
  };
  static const PlaitJobType pair_job = { .work = send_pairs, .free = pair_job_free };
  Compare *compare = state;
  PairJob *job = g_queue_pop_head (&compare->paired);

  if (job != NULL)
    {
      for (guint side = 0; !compare->has_columns && side < PLAIT_N_SIDES; side++)
        compare->plan.columns[side] = plait_stage_dup_input_columns (stage, side);
      compare->has_columns = TRUE;
      plait_stage_submit (stage, &pair_job, job,
                          plait_batch_get_lines (job->batch).len + job->partner_bytes);
      return PLAIT_STEP_AGAIN;
    }

  for (guint i = 0; i < G_N_ELEMENTS (phases); i++)
    {
      PlaitStep outcome = phases[i](compare, stage, error);

      if (outcome != PLAIT_STEP_DONE)
        return outcome;
    }

  warn_of_repeats (compare, stage);
  return PLAIT_STEP_DONE;
}

static void
clear (gpointer state)
{
  Compare *compare = state;

  for (guint input = 0; input < PLAIT_N_SIDES; input++)
    {
      g_clear_pointer (&compare->inputs[input], plait_keyed_input_free);
      g_free (compare->repeated[input]);
      plait_columns_unref (compare->plan.columns[input]);
    }

  pairing_clear (&compare->pairing);
  g_queue_clear_full (&compare->paired, pair_job_free);
  g_clear_pointer (&compare->skipped, g_ptr_array_unref);
  plait_lookup_free (compare->b);
  plait_spool_unref (compare->held);
  g_clear_pointer (&compare->repeats_in_a, plait_repeats_free);
}

const PlaitBehaviour plait_compare_behaviour = { sizeof (Compare), start, step, clear,
                                                 derive_columns };
