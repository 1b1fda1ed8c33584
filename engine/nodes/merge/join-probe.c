/* Finds the partners of A's rows, and makes the joined rows. */
#include "engine/nodes/merge/join.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/nodes/merge/inputs.h"
#include "engine/record/build.h"
#include "engine/record/key.h"

/* A piece of work ends after this many pairs, so that a heavy key cannot hold up a cancel. */
#define PAIRS_PER_PIECE 16384

/* How many rows ahead of its use each link from a key to its partner's text is fetched. */
#define FETCH_AHEAD 6

typedef struct
{
  PlaitJoin *join;
  PlaitBatch *records;
  PlaitBatch *rows; /* NULL if the records hold none. */
  guint n_rows;
  GArray *ends;     /* Where each record's rows end, if they came from an array inside it. */
  guint64 position; /* Of the first row, in all of A. */

  /* Made by the first piece of work. */
  PlaitShaper *shaper;
  PlaitEvaluator *evaluator;
  guint *groups;
  gboolean *is_blank;
  GString *collected;

  /* Where it has got to. */
  guint n_opened; /* Records. */
  guint row;
  gboolean is_in_row;
  guint candidate; /* The next B row to try. */
  guint partner;   /* The one that was chosen or found last. */
  guint n_counted; /* Rows whose hits have been counted. */
  PlaitJoinSide counts;
} Probe;

static inline void
mark (PlaitIndexedRow *row, guint marks)
{
  /* Reading first keeps threads from fighting over a row that many match. */
  if (((guint) g_atomic_int_get (&row->marks) & marks) != marks)
    g_atomic_int_or (&row->marks, marks);
}

/* The caller has cited the rows of B. */
static inline void
add_pair (Probe *probe, PlaitSpan a, PlaitSpan b, PlaitOutput *output)
{
  PlaitPlacement *placement = probe->join->placement;

  plait_output_cite (output, PLAIT_A, probe->position + probe->row);
  plait_shaper_append (probe->shaper, plait_placement_begin_row (placement, output), a, b);
  plait_placement_end_row (placement, output);
}

static inline const PlaitRowGroup *
group_ahead (const Probe *probe, guint distance)
{
  guint row = probe->row + distance;

  if (row >= probe->n_rows || probe->groups[row] == PLAIT_NO_NAME)
    return NULL;
  return plait_row_index_get_group (&probe->join->index, probe->groups[row]);
}

/* GCC takes a function that only prefetches to do nothing, and drops the call unless it is inlined.
 */
G_ALWAYS_INLINE static inline void
fetch_ahead (const Probe *probe)
{
  const PlaitRowIndex *index = &probe->join->index;
  const PlaitRowGroup *middle = group_ahead (probe, 2 * FETCH_AHEAD);
  const PlaitRowGroup *near = group_ahead (probe, FETCH_AHEAD);

  __builtin_prefetch (group_ahead (probe, 3 * FETCH_AHEAD));
  if (middle != NULL)
    __builtin_prefetch (plait_row_index_get_row (index, middle->first));
  if (near != NULL)
    {
      PlaitSpan text = plait_row_index_get_row (index, near->first)->text;

      __builtin_prefetch (text.data);
      __builtin_prefetch (plait_span_end (text));
    }
}

static guint
candidate_by_position (const Probe *probe, PlaitSpan a)
{
  const PlaitJoin *join = probe->join;
  guint64 position = probe->position + probe->row;

  if (position >= join->index.rows->len || plait_join_plan_refuses (&join->plan, PLAIT_A, a))
    return PLAIT_NO_ROW;

  PlaitSpan b = plait_row_index_get_row (&join->index, (guint) position)->text;

  return plait_join_plan_refuses (&join->plan, PLAIT_B, b) ? PLAIT_NO_ROW : (guint) position;
}

static guint
first_unused_row (PlaitJoin *join, guint group)
{
  guint *row = &join->first_unused[group];

  while (*row != PLAIT_NO_ROW && plait_row_index_get_row (&join->index, *row)->marks != 0)
    *row = plait_row_index_get_row (&join->index, *row)->next;
  return *row;
}

static inline guint
first_candidate (const Probe *probe, PlaitSpan a)
{
  const PlaitJoinPlan *plan = &probe->join->plan;
  guint group = probe->groups[probe->row];

  if (plan->method == PLAIT_MERGE_POSITION_JOIN)
    return candidate_by_position (probe, a);
  if (group == PLAIT_NO_NAME)
    return PLAIT_NO_ROW;
  if (plan->partners == PLAIT_PARTNERS_ONCE)
    return first_unused_row (probe->join, group);
  if (plan->partners == PLAIT_PARTNERS_LAST && plan->where == NULL)
    return plait_row_index_get_group (&probe->join->index, group)->last;
  return plait_row_index_get_group (&probe->join->index, group)->first;
}

static gboolean
meets_condition (Probe *probe, PlaitSpan a, PlaitSpan b, PlaitOutput *output)
{
  const PlaitJoinPlan *plan = &probe->join->plan;
  GError *error = NULL;
  gboolean holds = plait_expression_holds (plan->where, probe->evaluator, a, b, &error);

  if (error != NULL)
    {
      g_autofree char *key = plait_key_describe (plan->sides[PLAIT_A].keys, a);

      g_prefix_error (&error, _ ("The “where” condition fails for the key %s. "), key);
      plait_output_take_error (output, error);
    }

  return holds;
}

static void
collect_partner (Probe *probe, PlaitSpan b, PlaitOutput *output)
{
  GError *error = NULL;

  if (probe->partner == PLAIT_NO_ROW)
    g_string_assign (probe->collected, "[");
  plait_build_element (probe->collected, b);

  if (probe->collected->len > PLAIT_MAX_RECORD_BYTES)
    {
      plait_set_record_size_error (&error);
      plait_output_take_error (output, error);
    }
}

static inline void
try_candidate (Probe *probe, PlaitSpan a, PlaitOutput *output)
{
  const PlaitJoinPlan *plan = &probe->join->plan;
  guint number = probe->candidate;
  PlaitIndexedRow *b = plait_row_index_get_row (&probe->join->index, number);

  probe->candidate = b->next;
  if (plan->partners == PLAIT_PARTNERS_ONCE && b->marks != 0)
    return;
  if (plan->where != NULL && !meets_condition (probe, a, b->text, output))
    return;

  gboolean takes_every = plan->partners == PLAIT_PARTNERS_ALL ||
                         plan->partners == PLAIT_PARTNERS_COLLECT;

  mark (b, takes_every ? PLAIT_MARK_MATCHED | PLAIT_MARK_USED : PLAIT_MARK_MATCHED);
  if (takes_every)
    plait_output_cite (output, PLAIT_B, number);
  if (plan->partners == PLAIT_PARTNERS_ALL)
    add_pair (probe, a, b->text, output);
  else if (plan->partners == PLAIT_PARTNERS_COLLECT)
    collect_partner (probe, b->text, output);

  if (plan->partners != PLAIT_PARTNERS_FIRST || probe->partner == PLAIT_NO_ROW)
    probe->partner = number;

  /* With a condition, only trying the rest tells rows that were passed over from unmatched ones. */
  if (plan->partners == PLAIT_PARTNERS_ONCE ||
      (plan->partners == PLAIT_PARTNERS_FIRST && plan->where == NULL))
    probe->candidate = PLAIT_NO_ROW;
}

static inline void
finish_row (Probe *probe, PlaitSpan a, PlaitOutput *output)
{
  PlaitJoin *join = probe->join;

  if (probe->partner == PLAIT_NO_ROW)
    {
      plait_output_cite (output, PLAIT_A, probe->position + probe->row);
      plait_join_settle_lone_row (join, probe->shaper, PLAIT_A, a, probe->is_blank[probe->row],
                                  &probe->counts, output);
      return;
    }

  probe->counts.matched++;
  if (join->plan.partners == PLAIT_PARTNERS_COLLECT)
    add_pair (probe, a, plait_span_of_string (g_string_append_c (probe->collected, ']')), output);
  else if (join->plan.partners != PLAIT_PARTNERS_ALL)
    {
      PlaitIndexedRow *b = plait_row_index_get_row (&join->index, probe->partner);

      mark (b, PLAIT_MARK_USED);
      plait_output_cite (output, PLAIT_B, probe->partner);
      add_pair (probe, a, b->text, output);
    }
}

/* Opens each record whose rows start here, those without any included. */
static void
open_records (Probe *probe, PlaitOutput *output)
{
  while (probe->n_opened < probe->ends->len &&
         (probe->n_opened == 0 ||
          g_array_index (probe->ends, guint, probe->n_opened - 1) == probe->row))
    plait_placement_open (probe->join->placement, output, probe->records, probe->n_opened++);
}

static void
prepare (Probe *probe)
{
  const PlaitJoin *join = probe->join;

  probe->shaper = plait_shaper_new (&join->plan, join->layout);
  probe->collected = g_string_new (NULL);
  probe->is_blank = g_new (gboolean, probe->n_rows);
  if (join->plan.where != NULL)
    probe->evaluator = plait_evaluator_new ();
  if (probe->rows != NULL)
    probe->groups = plait_join_find_groups (join, probe->rows, probe->is_blank);
}

static gboolean
probe_work (gpointer data, PlaitOutput *output)
{
  Probe *probe = data;
  guint pairs_left = PAIRS_PER_PIECE;

  if (probe->shaper == NULL)
    prepare (probe);

  for (open_records (probe, output); probe->row < probe->n_rows; open_records (probe, output))
    {
      PlaitSpan a = plait_batch_get (probe->rows, probe->row);

      if (!probe->is_in_row)
        {
          fetch_ahead (probe);
          probe->candidate = first_candidate (probe, a);
          probe->partner = PLAIT_NO_ROW;
          probe->is_in_row = TRUE;
        }

      for (; probe->candidate != PLAIT_NO_ROW; pairs_left--)
        {
          if (pairs_left == 0 || plait_output_is_full (output))
            return TRUE;
          try_candidate (probe, a, output);
        }

      if (plait_output_is_full (output))
        return TRUE;
      finish_row (probe, a, output);
      probe->is_in_row = FALSE;
      probe->row++;
    }

  /* The last record stays open only if rows of B may yet join it. */
  if (probe->ends->len > 0 && probe->join->plan.sides[PLAIT_B].lone_fate != PLAIT_LONE_KEPT)
    plait_placement_close (probe->join->placement, output);
  return FALSE;
}

static gboolean
probe_collect (gpointer data, PlaitOutput *output, GError **error)
{
  Probe *probe = data;
  PlaitJoin *join = probe->join;

  plait_join_side_take (&join->counts[PLAIT_A], &probe->counts);
  for (; probe->n_counted < probe->row; probe->n_counted++)
    {
      guint group = probe->groups[probe->n_counted];

      if (group == PLAIT_NO_NAME || !plait_join_count_hit (join, group) ||
          !plait_join_repeats_in_b (join, group) || join->n_many_to_many++ > 0)
        continue;

      join->many_to_many_key = plait_key_describe (join->plan.sides[PLAIT_A].keys,
                                                   plait_batch_get (probe->rows, probe->n_counted));
    }

  return TRUE;
}

static void
probe_free (gpointer data)
{
  Probe *probe = data;

  plait_batch_unref (probe->records);
  g_clear_pointer (&probe->rows, plait_batch_unref);
  g_array_unref (probe->ends);
  plait_shaper_free (probe->shaper);
  g_clear_pointer (&probe->evaluator, plait_evaluator_free);
  g_free (probe->groups);
  g_free (probe->is_blank);
  if (probe->collected != NULL)
    g_string_free (probe->collected, TRUE);
  g_free (probe);
}

static const PlaitJobType probe_types[] = {
  { .work = probe_work, .collect = probe_collect, .free = probe_free },
  { .work = probe_work, .collect = probe_collect, .free = probe_free, .in_turn = TRUE },
};

gboolean
plait_join_submit_probe (PlaitJoin *join, PlaitStage *stage, PlaitBatch *records, GError **error)
{
  gboolean in_turn = join->plan.partners == PLAIT_PARTNERS_ONCE ||
                     plait_placement_gathers (join->placement);
  Probe *probe = g_new0 (Probe, 1);

  probe->join = join;
  probe->records = plait_batch_ref (records);
  probe->ends = g_array_new (FALSE, FALSE, sizeof (guint));
  if (!plait_merge_unnest (join->plan.sides[PLAIT_A].rows_path, PLAIT_A, records, &probe->rows,
                           probe->ends, error))
    {
      probe_free (probe);
      return FALSE;
    }

  plait_stage_note_rows (stage, PLAIT_A, probe->ends);
  probe->n_rows = probe->rows != NULL ? probe->rows->n_records : 0;
  probe->position = join->n_probed;
  join->n_probed += probe->n_rows;
  plait_stage_submit (stage, &probe_types[in_turn], probe, plait_batch_get_lines (records).len);
  return TRUE;
}
