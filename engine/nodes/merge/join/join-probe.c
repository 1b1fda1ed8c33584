/* Has the partners of A's rows found, chooses among them, and makes the joined rows. */
#include "engine/nodes/merge/join/join.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/nodes/merge/inputs.h"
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
  PlaitBatch *rows; /* NULL if the records hold none, and so is the search. */
  guint n_rows;
  GArray *ends; /* Where each record's rows end, if they came from an array inside it. */
  PlaitPartnerSearch *search;
  PlaitShaper *shaper; /* Made by the first piece of work. */

  /* Where it has got to. */
  guint n_opened; /* Records. */
  guint row;
  gboolean is_in_row;
  guint64 partner; /* The one that was found last, or PLAIT_NO_NUMBER. */
  GString *held;   /* The partners that are collected, or the last so far. */
  GString *held_measure;

  /* What waits to be collected. Marking there keeps threads from fighting over the marks. */
  Marking *markings;
  guint n_markings;
  PlaitRowTally tally;
  guint n_pairs;
} Probe;

static inline void
mark (Probe *probe, guint64 row, PlaitMark mark)
{
  if (probe->join->plan.partners == PLAIT_PARTNERS_ONCE)
    plait_marks_add (probe->join->finder->marks, row, mark);
  else
    probe->markings[probe->n_markings++] = (Marking){ row, mark };
}

/* The caller has cited the rows of B. */
static inline void
add_pair (Probe *probe, PlaitSpan a, PlaitSpan b, PlaitSpan measure, PlaitOutput *output)
{
  plait_output_cite (output, PLAIT_A, probe->search->first + probe->row);
  plait_shaper_send (probe->shaper, probe->join->placement, a, b, measure, output);
  probe->n_pairs++;
}

static void
hold (Probe *probe, PlaitSpan text, PlaitSpan measure)
{
  plait_append (g_string_truncate (probe->held, 0), text);
  plait_append (g_string_truncate (probe->held_measure, 0), measure);
}

static void
add_held_pair (Probe *probe, PlaitSpan a, PlaitOutput *output)
{
  add_pair (probe, a, plait_span_of_string (probe->held),
            probe->held_measure->len > 0 ? plait_span_of_string (probe->held_measure)
                                         : PLAIT_ABSENT,
            output);
}

static void
collect_partner (Probe *probe, const PlaitPartner *b, PlaitOutput *output)
{
  GError *error = NULL;

  if (probe->partner == PLAIT_NO_NUMBER)
    hold (probe, PLAIT_SPAN ("["), b->measure);
  plait_build_element (probe->held, b->row);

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
  const PlaitPartner *b = &probe->search->partner;
  gboolean is_used = partners != PLAIT_PARTNERS_LAST &&
                     (partners != PLAIT_PARTNERS_FIRST || probe->partner == PLAIT_NO_NUMBER);

  mark (probe, b->number, is_used ? PLAIT_MARK_USED : PLAIT_MARK_MATCHED);
  if (is_used)
    plait_output_cite (output, PLAIT_B, b->number);

  if (partners == PLAIT_PARTNERS_COLLECT)
    collect_partner (probe, b, output);
  else if (partners == PLAIT_PARTNERS_LAST)
    hold (probe, b->row, b->measure);
  else if (is_used)
    add_pair (probe, a, b->row, b->measure, output);
  probe->partner = b->number;
}

static void
finish_unmatched_row (Probe *probe, PlaitSpan a, PlaitOutput *output)
{
  const PlaitPartnerSearch *search = probe->search;

  plait_output_cite (output, PLAIT_A, search->first + probe->row);
  if (search->failure != NULL)
    {
      probe->tally.counts.unmatched++;
      plait_output_fail_expression (output, a, search->failure);
      return;
    }

  plait_join_settle_unmatched_row (probe->join, probe->shaper, PLAIT_A, a,
                                   plait_span_is_absent (search->keys->items[probe->row]),
                                   &probe->tally, output);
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

  probe->tally.counts.matched++;
  if (join->plan.partners == PLAIT_PARTNERS_COLLECT)
    {
      g_string_append_c (probe->held, ']');
      add_held_pair (probe, a, output);
    }
  else if (join->plan.partners == PLAIT_PARTNERS_LAST)
    {
      mark (probe, probe->partner, PLAIT_MARK_USED);
      plait_output_cite (output, PLAIT_B, probe->partner);
      add_held_pair (probe, a, output);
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
  probe->shaper = plait_shaper_new (&probe->join->plan, probe->join->layout);
  probe->held = g_string_new (NULL);
  probe->held_measure = g_string_new (NULL);
  probe->markings = g_new (Marking, PAIRS_PER_PIECE + (gsize) probe->n_rows);
  if (probe->search != NULL)
    plait_partner_search_prepare (probe->search);
}

/* Returns whether it got to the end of the row. */
static inline gboolean
work_on_row (Probe *probe, gboolean is_in_turn, guint *pairs_left, PlaitOutput *output)
{
  const PlaitFinderType *type = probe->join->finder->type;
  PlaitPartnerSearch *search = probe->search;
  PlaitSpan a = plait_batch_get (probe->rows, probe->row);
  PlaitSearchStep step = PLAIT_SEARCH_PAUSED;

  if (!probe->is_in_row)
    {
      probe->is_in_row = TRUE;
      probe->partner = PLAIT_NO_NUMBER;
      type->start_row (search);
    }

  while (!plait_output_is_full (output) &&
         (step = type->next (search, is_in_turn, pairs_left)) == PLAIT_SEARCH_FOUND)
    take_partner (probe, a, output);

  if (search->error != NULL)
    plait_output_take_error (output, g_steal_pointer (&search->error));
  else if (step == PLAIT_SEARCH_ENDED)
    {
      finish_row (probe, a, output);
      probe->is_in_row = FALSE;
      search->row = ++probe->row;
    }

  return !probe->is_in_row;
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
    if (!work_on_row (probe, is_in_turn, &pairs_left, output))
      return TRUE;

  /* The last record stays open only if rows of B may yet join it. */
  if (probe->ends->len > 0 &&
      probe->join->plan.sides[PLAIT_B].unmatched_fate != PLAIT_UNMATCHED_KEPT)
    plait_placement_close (probe->join->placement, output);
  return FALSE;
}

/* A forecast would read A twice, so a run tells of an explosion as it begins. */
static void
watch_for_explosion (Probe *probe)
{
  PlaitJoin *join = probe->join;
  const char *key = join->finder->pairings.many_to_many_key;
  guint64 rows_of_a = probe->search->first + MIN (probe->row + 1, probe->n_rows);

  join->n_pairs += probe->n_pairs;
  probe->n_pairs = 0;
  if (join->has_exploded || key == NULL || !join->plan.matcher->is_keyed ||
      !plait_join_explodes (rows_of_a + join->finder->n_rows, join->n_pairs))
    return;

  g_autofree char *warning = g_strdup_printf (
      ngettext ("This join is exploding: it has made %lu row already, since keys such as %s repeat "
                "in both inputs. If that is not meant, stop the run and add a key field.",
                "This join is exploding: it has made %lu rows already, since keys such as %s "
                "repeat in both inputs. If that is not meant, stop the run and add a key field.",
                (gulong) join->n_pairs),
      (gulong) join->n_pairs, key);
  plait_stage_alert (join->stage, warning);
  join->has_exploded = TRUE;
}

static gboolean
probe_collect (gpointer data, PlaitOutput *output, GError **error)
{
  Probe *probe = data;
  PlaitFinder *finder = probe->join->finder;

  if (probe->search == NULL)
    return TRUE;

  for (guint i = 0; i < probe->n_markings; i++)
    plait_marks_add (finder->marks, probe->markings[i].row, probe->markings[i].mark);
  probe->n_markings = 0;

  if (!finder->type->collect (probe->search, error))
    return FALSE;

  watch_for_explosion (probe);
  plait_join_take_tally (probe->join, PLAIT_A, &probe->tally);
  return TRUE;
}

static void
probe_free (gpointer data)
{
  Probe *probe = data;

  g_clear_pointer (&probe->search, plait_partner_search_free);
  plait_batch_unref (probe->records);
  g_clear_pointer (&probe->rows, plait_batch_unref);
  g_array_unref (probe->ends);
  if (probe->shaper != NULL)
    {
      plait_shaper_free (probe->shaper);
      g_string_free (probe->held, TRUE);
      g_string_free (probe->held_measure, TRUE);
    }
  g_free (probe->markings);
  g_free (probe->tally.malformed.fault);
  g_free (probe->tally.first_unmatched);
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
  if (probe->rows != NULL)
    {
      probe->n_rows = probe->rows->n_records;
      probe->search = plait_partner_search_new (join->finder, probe->rows, join->n_rows, error);
      if (probe->search == NULL)
        return FALSE;
    }

  join->n_rows += probe->n_rows;
  plait_stage_submit (stage, &probe_types[in_turn], g_steal_pointer (&probe),
                      plait_batch_get_lines (records).len);
  return TRUE;
}
