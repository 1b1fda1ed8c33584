/* Finds the partners of A's rows, and makes the joined rows. */
#include "engine/nodes/merge/join/join.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/nodes/merge/inputs.h"
#include "engine/nodes/merge/join/join-filter.h"
#include "engine/record/build.h"

/* A piece of work ends after this many pairs, so that a heavy key cannot hold up a cancel. */
#define PAIRS_PER_PIECE 16384

typedef struct
{
  guint64 row;
  PlaitMark mark;
} Marking;

typedef struct
{
  PlaitJoin *join;
  PlaitBatch *records;
  PlaitBatch *rows; /* NULL if the records hold none. */
  guint n_rows;
  GArray *ends;     /* Where each record's rows end, if they came from an array inside it. */
  guint64 position; /* Of the first row, in all of A. */
  PlaitMatches *matches;

  /* Made by the first piece of work. */
  PlaitShaper *shaper;
  PlaitJoinFilter *filter; /* NULL without a condition. */
  PlaitSpanList *keys;

  /* Where it has got to. */
  guint n_opened; /* Records. */
  guint row;
  gboolean is_in_row;
  gboolean is_filtering;
  guint n_tried;            /* Of the partners that the filter has left. */
  PlaitCandidate candidate; /* The next B row to try. */
  guint64 partner;          /* The one that was found last, or PLAIT_NO_NUMBER. */
  GString *held;            /* The partners that are collected, or the last so far. */

  /* What waits to be collected. Marking there keeps threads from fighting over the marks. */
  Marking *markings;
  guint n_markings;
  guint n_counted;  /* Rows whose asking has been counted. */
  GArray *pairings; /* Of PlaitPairing, under a condition. */
  PlaitJoinSide counts;
  guint n_pairs;
} Probe;

static inline void
mark (Probe *probe, guint64 row, PlaitMark mark)
{
  if (probe->join->plan.partners == PLAIT_PARTNERS_ONCE)
    plait_marks_add (plait_lookup_get_marks (probe->join->b), row, mark);
  else
    probe->markings[probe->n_markings++] = (Marking){ row, mark };
}

/* The caller has cited the rows of B. */
static inline void
add_pair (Probe *probe, PlaitSpan a, PlaitSpan b, PlaitOutput *output)
{
  plait_output_cite (output, PLAIT_A, probe->position + probe->row);
  plait_shaper_send (probe->shaper, probe->join->placement, a, b, PLAIT_ABSENT, output);
  probe->n_pairs++;
}

static void
collect_partner (Probe *probe, PlaitSpan b, PlaitOutput *output)
{
  GError *error = NULL;

  if (probe->partner == PLAIT_NO_NUMBER)
    g_string_assign (probe->held, "[");
  plait_build_element (probe->held, b);

  if (probe->held->len > PLAIT_MAX_RECORD_BYTES)
    {
      plait_set_record_size_error (&error);
      plait_output_take_error (output, error);
    }
}

static inline void
take_partner (Probe *probe, PlaitSpan a, PlaitOutput *output)
{
  PlaitPartners partners = probe->join->plan.partners;
  const PlaitCandidate *b = &probe->candidate;
  gboolean is_used = partners != PLAIT_PARTNERS_LAST &&
                     (partners != PLAIT_PARTNERS_FIRST || probe->partner == PLAIT_NO_NUMBER);

  mark (probe, b->number, is_used ? PLAIT_MARK_USED : PLAIT_MARK_MATCHED);
  if (is_used)
    plait_output_cite (output, PLAIT_B, b->number);

  if (partners == PLAIT_PARTNERS_COLLECT)
    collect_partner (probe, b->text, output);
  else if (partners == PLAIT_PARTNERS_LAST)
    plait_append (g_string_truncate (probe->held, 0), b->text);
  else if (is_used)
    add_pair (probe, a, b->text, output);
  probe->partner = b->number;
}

static void
go_to_next_partner (Probe *probe)
{
  const GArray *partners = probe->filter->partners;

  probe->candidate.text = PLAIT_ABSENT;
  if (probe->n_tried < partners->len)
    plait_candidate_go_to (&probe->candidate,
                           g_array_index (partners, PlaitPartner, probe->n_tried++).place);
  else
    probe->is_filtering = probe->filter->has_more;
}

static inline void
try_candidate (Probe *probe, PlaitSpan a, PlaitOutput *output)
{
  PlaitCandidate *b = &probe->candidate;
  gboolean pairs_off = probe->join->plan.partners == PLAIT_PARTNERS_ONCE;

  if (!pairs_off ||
      (probe->partner == PLAIT_NO_NUMBER &&
       plait_marks_get (plait_lookup_get_marks (probe->join->b), b->number) != PLAIT_MARK_USED))
    take_partner (probe, a, output);

  if (probe->filter != NULL)
    go_to_next_partner (probe);
  else if (pairs_off && probe->partner != PLAIT_NO_NUMBER)
    b->text = PLAIT_ABSENT;
  else
    plait_candidate_advance (b);
}

static inline void
start_row (Probe *probe, PlaitSpan a)
{
  if (probe->filter != NULL ? plait_join_filter_takes_first_free (probe->filter)
                            : probe->join->plan.partners == PLAIT_PARTNERS_ONCE)
    plait_candidate_start_unused (&probe->candidate, probe->matches, probe->row);
  else
    plait_candidate_start (&probe->candidate, probe->matches, probe->row);

  probe->partner = PLAIT_NO_NUMBER;
  probe->is_in_row = TRUE;
  probe->is_filtering = probe->filter != NULL;
  if (probe->is_filtering)
    plait_join_filter_start (probe->filter, a, &probe->candidate);
}

/* Returns whether the row's next partners are now known, and the candidate is at the first. */
static gboolean
filter_partners (Probe *probe, gboolean is_in_turn, guint *pairs_left)
{
  const GArray *partners = probe->filter->partners;

  if (!plait_join_filter_continue (probe->filter, &probe->candidate, is_in_turn, pairs_left))
    return FALSE;

  for (guint i = 0; i < partners->len; i++)
    {
      PlaitPairing pairing = { probe->row, g_array_index (partners, PlaitPartner, i).number,
                               probe->filter->first_of_key, probe->filter->has_several };

      g_array_append_val (probe->pairings, pairing);
    }

  probe->is_filtering = FALSE;
  probe->n_tried = 0;
  if (probe->candidate.error == NULL)
    go_to_next_partner (probe);
  return TRUE;
}

static void
finish_unmatched_row (Probe *probe, PlaitSpan a, PlaitOutput *output)
{
  plait_output_cite (output, PLAIT_A, probe->position + probe->row);
  if (probe->filter != NULL && probe->filter->error != NULL)
    {
      probe->counts.unmatched++;
      plait_output_fail_expression (output, a, probe->filter->error);
      return;
    }

  plait_join_settle_unmatched_row (probe->join, probe->shaper, PLAIT_A, a,
                                   plait_span_is_absent (probe->keys->items[probe->row]),
                                   &probe->counts, output);
}

static inline void
finish_row (Probe *probe, PlaitSpan a, PlaitOutput *output)
{
  PlaitJoin *join = probe->join;

  if (probe->partner == PLAIT_NO_NUMBER)
    {
      finish_unmatched_row (probe, a, output);
      return;
    }

  probe->counts.matched++;
  if (join->plan.partners == PLAIT_PARTNERS_COLLECT)
    add_pair (probe, a, plait_span_of_string (g_string_append_c (probe->held, ']')), output);
  else if (join->plan.partners == PLAIT_PARTNERS_LAST)
    {
      mark (probe, probe->partner, PLAIT_MARK_USED);
      plait_output_cite (output, PLAIT_B, probe->partner);
      add_pair (probe, a, plait_span_of_string (probe->held), output);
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
  probe->held = g_string_new (NULL);
  probe->markings = g_new (Marking, PAIRS_PER_PIECE + (gsize) probe->n_rows);
  probe->pairings = g_array_new (FALSE, FALSE, sizeof (PlaitPairing));
  if (join->plan.where != NULL)
    probe->filter = plait_join_filter_new (&join->plan, plait_lookup_get_marks (join->b));
  if (probe->rows == NULL)
    return;

  probe->keys = plait_join_make_keys (&join->plan, PLAIT_A, probe->rows, probe->position);
  plait_matches_find (probe->matches, probe->keys->items);
}

static gboolean
probe_work (gpointer data, PlaitOutput *output)
{
  Probe *probe = data;
  gboolean is_in_turn = plait_output_is_in_turn (output);
  guint pairs_left = PAIRS_PER_PIECE;

  if (probe->shaper == NULL)
    prepare (probe);

  for (open_records (probe, output); probe->row < probe->n_rows; open_records (probe, output))
    {
      PlaitSpan a = plait_batch_get (probe->rows, probe->row);

      if (!probe->is_in_row)
        start_row (probe, a);
      if (probe->is_filtering && !filter_partners (probe, is_in_turn, &pairs_left))
        return TRUE;

      for (; !plait_span_is_absent (probe->candidate.text); pairs_left--)
        {
          if (pairs_left == 0 || plait_output_is_full (output))
            return TRUE;
          try_candidate (probe, a, output);
        }

      if (probe->candidate.error != NULL)
        plait_output_take_error (output, g_steal_pointer (&probe->candidate.error));
      if (plait_output_is_full (output))
        return TRUE;
      if (probe->is_filtering)
        continue;

      finish_row (probe, a, output);
      probe->is_in_row = FALSE;
      probe->row++;
    }

  /* The last record stays open only if rows of B may yet join it. */
  if (probe->ends->len > 0 &&
      probe->join->plan.sides[PLAIT_B].unmatched_fate != PLAIT_UNMATCHED_KEPT)
    plait_placement_close (probe->join->placement, output);
  return FALSE;
}

static void
count_asks (Probe *probe)
{
  for (; probe->n_counted < probe->row; probe->n_counted++)
    if (plait_matches_count_ask (probe->matches, probe->n_counted) &&
        plait_matches_has_several (probe->matches, probe->n_counted))
      plait_join_note_many_to_many (probe->join, plait_batch_get (probe->rows, probe->n_counted));
}

/* A forecast would read A twice, so a run tells of an explosion as it begins. */
static void
watch_for_explosion (Probe *probe)
{
  PlaitJoin *join = probe->join;
  guint64 rows_of_a = probe->position + MIN (probe->row + 1, probe->n_rows);

  join->n_pairs += probe->n_pairs;
  probe->n_pairs = 0;
  if (join->has_exploded || join->many_to_many_key == NULL || !join->plan.matcher->is_keyed ||
      !plait_join_explodes (rows_of_a + plait_lookup_get_n_rows (join->b), join->n_pairs))
    return;

  g_autofree char *warning = g_strdup_printf (
      ngettext ("This join is exploding: it has made %lu row already, since keys such as %s repeat "
                "in both inputs. If that is not meant, stop the run and add a key field.",
                "This join is exploding: it has made %lu rows already, since keys such as %s "
                "repeat in both inputs. If that is not meant, stop the run and add a key field.",
                (gulong) join->n_pairs),
      (gulong) join->n_pairs, join->many_to_many_key);
  plait_stage_alert (join->stage, warning);
  join->has_exploded = TRUE;
}

static gboolean
probe_collect (gpointer data, PlaitOutput *output, GError **error)
{
  Probe *probe = data;
  PlaitJoin *join = probe->join;
  PlaitMarks *marks = plait_lookup_get_marks (join->b);

  for (guint i = 0; i < probe->n_markings; i++)
    plait_marks_add (marks, probe->markings[i].row, probe->markings[i].mark);
  probe->n_markings = 0;

  if (!plait_join_count_pairings (join, probe->rows, probe->pairings, error))
    return FALSE;
  g_array_set_size (probe->pairings, 0);

  /* Where B repeats no key, no row is passed over and no key is many-to-many. */
  if (plait_lookup_get_first_repeat (join->b) != PLAIT_NO_NUMBER)
    {
      if (probe->filter == NULL)
        count_asks (probe);
      watch_for_explosion (probe);
    }
  plait_join_side_take (&join->counts[PLAIT_A], &probe->counts);
  return TRUE;
}

static void
probe_free (gpointer data)
{
  Probe *probe = data;

  plait_batch_unref (probe->records);
  g_clear_pointer (&probe->rows, plait_batch_unref);
  g_array_unref (probe->ends);
  plait_candidate_clear (&probe->candidate);
  g_clear_pointer (&probe->matches, plait_matches_free);
  g_clear_pointer (&probe->shaper, plait_shaper_free);
  g_clear_pointer (&probe->filter, plait_join_filter_free);
  g_clear_pointer (&probe->pairings, g_array_unref);
  g_clear_pointer (&probe->keys, plait_span_list_free);
  if (probe->held != NULL)
    g_string_free (probe->held, TRUE);
  g_free (probe->markings);
  g_free (probe);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Probe, probe_free)

static const PlaitJobType probe_types[] = {
  { .work = probe_work, .collect = probe_collect, .free = probe_free },
  { .work = probe_work, .collect = probe_collect, .free = probe_free, .in_turn = TRUE },
};

gboolean
plait_join_submit_probe (PlaitJoin *join, PlaitStage *stage, PlaitBatch *records, GError **error)
{
  gboolean in_turn = join->plan.partners == PLAIT_PARTNERS_ONCE ||
                     plait_placement_gathers (join->placement);
  g_autoptr (Probe) probe = g_new0 (Probe, 1);

  probe->join = join;
  probe->records = plait_batch_ref (records);
  probe->ends = g_array_new (FALSE, FALSE, sizeof (guint));
  if (!plait_merge_unnest (join->plan.sides[PLAIT_A].rows_path, PLAIT_A, records, &probe->rows,
                           probe->ends, error))
    return FALSE;

  plait_stage_note_rows (stage, PLAIT_A, probe->ends);
  probe->n_rows = probe->rows != NULL ? probe->rows->n_records : 0;
  probe->position = join->n_rows;
  probe->matches = plait_matches_take (join->b, probe->n_rows, error);
  if (probe->matches == NULL)
    return FALSE;

  join->n_rows += probe->n_rows;
  plait_stage_submit (stage, &probe_types[in_turn], g_steal_pointer (&probe),
                      plait_batch_get_lines (records).len);
  return TRUE;
}
