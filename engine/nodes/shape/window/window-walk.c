/* A sorted row is its record's number, and then an entry for each calculation. The entry's number
 * is 0 if the value is absent, and otherwise one more than its classes. */
#include "engine/nodes/shape/window/window-walk.h"

#include "engine/nodes/common/sorted-walk.h"
#include "engine/store/tape.h"

/* How much a thread gathers before it hands it on. */
#define GATHERED_BYTES (64 << 10)

struct _PlaitWindowWalk
{
  const PlaitWorkspace *workspace;
  const PlaitWindowPlan *plan;
  PlaitHeldResults *held;
  PlaitSortedWalk sorted;
  GString *row;
};

/* One job's way through its partitions. */
typedef struct
{
  const PlaitWindowWalk *walk;
  PlaitCalculationState *states;
  PlaitTallyScratch scratch;
  GString *results;
  GString *found;
  GString *last_key;

  /* The numbers of the partition's records that wait for a later one. */
  guint64 count;      /* Of its records so far. */
  GArray **behind;    /* For each "next", a ring of those within its reach. */
  GString *waiting;   /* As counts: all of them, if a result is over all, */
  PlaitTape *earlier; /* and NULL, or those that came before, in entries of many. */
} Walker;

static gboolean
note (Walker *walker, guint64 number, guint part, GError **error)
{
  plait_held_results_note (walker->walk->held, walker->found, number, part,
                           plait_span_of_string (walker->results));
  return walker->found->len < GATHERED_BYTES ||
         plait_held_results_add (walker->walk->held, walker->found, error);
}

static gboolean
note_next (Walker *walker, guint next, guint64 number, PlaitSpan value, GError **error)
{
  plait_append (g_string_truncate (walker->results, 0), value);
  g_string_append_c (walker->results, '\n');
  return note (walker, number, 1 + next, error);
}

/* Gives @value to the record that is a whole reach behind the record @number. */
static gboolean
pass_back (Walker *walker, guint next, guint64 number, PlaitSpan value, GError **error)
{
  const PlaitWindowPlan *plan = walker->walk->plan;
  guint64 reach = plan->calculations[plan->n_back + next].reach;
  GArray *ring = walker->behind[next];

  if (walker->count < reach)
    {
      g_array_append_val (ring, number);
      return TRUE;
    }

  guint64 *slot = &g_array_index (ring, guint64, walker->count % reach);
  guint64 earlier = *slot;

  *slot = number;
  return note_next (walker, next, earlier, value, error);
}

static gboolean
await_end (Walker *walker, guint64 number, GError **error)
{
  char count[PLAIT_ENTRY_MAX_HEAD];

  plait_append (walker->waiting, plait_span_between (count, plait_count_write (count, number)));
  if (walker->waiting->len < GATHERED_BYTES)
    return TRUE;

  if (walker->earlier == NULL)
    {
      g_autoptr (PlaitSpillFile) file = plait_spill_file_new (walker->walk->workspace->budget);

      walker->earlier = plait_tape_new (walker->walk->workspace, file);
    }

  gboolean is_written = plait_tape_append (
      walker->earlier, &(PlaitEntry){ .value = plait_span_of_string (walker->waiting) }, error);

  g_string_truncate (walker->waiting, 0);
  return is_written;
}

static gboolean
take_row (Walker *walker, const PlaitSortedCursor *cursor, GError **error)
{
  const PlaitWindowPlan *plan = walker->walk->plan;
  PlaitNeighbour neighbour = { .position = cursor->position };
  guint64 number;
  const char *at = plait_count_read (cursor->record.data, &number);

  neighbour.is_tied = plan->has_order &&
                      plait_span_equal (cursor->key, plait_span_of_string (walker->last_key));
  plait_append (g_string_truncate (walker->last_key, 0), cursor->key);
  g_string_truncate (walker->results, 0);
  if (plan->n_back == 0 && !note (walker, number, 0, error))
    return FALSE;

  for (guint i = 0; i < plan->count; i++)
    {
      PlaitEntry entry;

      at = plait_entry_read (at, &entry);
      neighbour.value = entry.number > 0 ? entry.value : PLAIT_ABSENT;
      neighbour.classes = entry.number > 0 ? entry.number - 1 : 0;
      if (!plait_calculation_advance (&plan->calculations[i], &walker->states[i], &neighbour,
                                      &walker->scratch, walker->results, error))
        return FALSE;

      g_string_append_c (walker->results, '\n');
      if (i + 1 == plan->n_back && !note (walker, number, 0, error))
        return FALSE;
      if (plan->calculations[i].kind == PLAIT_CALCULATE_NEXT &&
          !pass_back (walker, i - plan->n_back, number, entry.value, error))
        return FALSE;
    }

  walker->count++;
  return plan->n_back + plan->n_next == plan->count || await_end (walker, number, error);
}

/* Gives the walker's results to each of @numbers, as their last part. */
static gboolean
give_totals (Walker *walker, PlaitSpan numbers, GError **error)
{
  guint64 number;

  for (const char *at = numbers.data; at < plait_span_end (numbers);)
    {
      at = plait_count_read (at, &number);
      if (!note (walker, number, 1 + walker->walk->plan->n_next, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
give_totals_from_tape (Walker *walker, GError **error)
{
  g_autoptr (PlaitTape) tape = g_steal_pointer (&walker->earlier);
  g_auto (PlaitTapeReader) reader = { .tape = tape };
  gboolean is_sound = plait_tape_finish (tape, error);
  PlaitEntry entry;

  while (is_sound && plait_tape_read (&reader, &entry))
    is_sound = give_totals (walker, entry.value, error);
  return is_sound && plait_tape_reader_check (&reader, error);
}

static void
forget_partition (Walker *walker)
{
  const PlaitWindowPlan *plan = walker->walk->plan;

  for (guint i = 0; i < plan->count; i++)
    plait_calculation_reset (&plan->calculations[i], &walker->states[i]);
  for (guint i = 0; i < plan->n_next; i++)
    g_array_set_size (walker->behind[i], 0);
  g_string_truncate (walker->waiting, 0);
  walker->count = 0;
}

static gboolean
end_partition (Walker *walker, GError **error)
{
  const PlaitWindowPlan *plan = walker->walk->plan;

  for (guint next = 0; next < plan->n_next; next++)
    for (guint i = 0; i < walker->behind[next]->len; i++)
      if (!note_next (walker, next, g_array_index (walker->behind[next], guint64, i),
                      PLAIT_SPAN ("null"), error))
        return FALSE;

  g_string_truncate (walker->results, 0);
  for (guint i = plan->n_back + plan->n_next; i < plan->count; i++)
    {
      plait_tally_append_result (&walker->states[i].tally, plan->calculations[i].aggregate,
                                 &walker->scratch, walker->results);
      g_string_append_c (walker->results, '\n');
    }

  if ((walker->earlier != NULL && !give_totals_from_tape (walker, error)) ||
      !give_totals (walker, plait_span_of_string (walker->waiting), error))
    return FALSE;

  forget_partition (walker);
  return TRUE;
}

static void
walker_init (Walker *walker, const PlaitWindowWalk *walk)
{
  *walker = (Walker){
    .walk = walk,
    .states = g_new0 (PlaitCalculationState, walk->plan->count),
    .results = g_string_new (NULL),
    .found = g_string_new (NULL),
    .last_key = g_string_new (NULL),
    .behind = g_new (GArray *, walk->plan->n_next),
    .waiting = g_string_new (NULL),
  };
  plait_tally_scratch_init (&walker->scratch);
  for (guint i = 0; i < walk->plan->n_next; i++)
    walker->behind[i] = g_array_new (FALSE, FALSE, sizeof (guint64));
}

static void
walker_clear (Walker *walker)
{
  forget_partition (walker);
  for (guint i = 0; i < walker->walk->plan->n_next; i++)
    g_array_unref (walker->behind[i]);
  g_free (walker->behind);
  g_free (walker->states);
  plait_tally_scratch_clear (&walker->scratch);
  g_string_free (walker->results, TRUE);
  g_string_free (walker->found, TRUE);
  g_string_free (walker->last_key, TRUE);
  g_string_free (walker->waiting, TRUE);
  g_clear_pointer (&walker->earlier, plait_tape_free);
}

static void
walk_partitions (gconstpointer data, PlaitSortedCursor *cursor, PlaitOutput *output)
{
  const PlaitWindowWalk *walk = data;
  GError *error = NULL;
  gboolean is_sound = TRUE;
  Walker walker;

  walker_init (&walker, walk);
  while (is_sound && plait_sorted_cursor_move (cursor))
    is_sound = (cursor->position > 0 || end_partition (&walker, &error)) &&
               take_row (&walker, cursor, &error);

  if (!is_sound || !end_partition (&walker, &error) ||
      !plait_held_results_add (walk->held, walker.found, &error))
    plait_output_take_error (output, error);
  walker_clear (&walker);
}

PlaitWindowWalk *
plait_window_walk_new (const PlaitWorkspace *workspace,
                       const PlaitWindowPlan *plan,
                       PlaitHeldResults *held)
{
  PlaitWindowWalk *walk = g_new (PlaitWindowWalk, 1);
  PlaitSortedWalk sorted = { .sorter = plait_sorter_new (workspace, TRUE),
                             .has_partitions = TRUE,
                             .func = walk_partitions,
                             .state = walk };

  *walk = (PlaitWindowWalk){ workspace, plan, held, sorted, g_string_new (NULL) };
  return walk;
}

void
plait_window_walk_free (PlaitWindowWalk *walk)
{
  plait_sorter_free (walk->sorted.sorter);
  g_string_free (walk->row, TRUE);
  g_free (walk);
}

gboolean
plait_window_walk_add (PlaitWindowWalk *walk,
                       const PlaitKeyedBatch *keyed,
                       const PlaitAggregateValues *values,
                       guint record,
                       GError **error)
{
  GString *row = g_string_truncate (walk->row, 0);
  gsize first = (gsize) record * walk->plan->count;
  char count[PLAIT_ENTRY_MAX_HEAD];

  plait_append (row, plait_span_between (count, plait_count_write (count, keyed->first + record)));
  for (gsize i = first; i < first + walk->plan->count; i++)
    {
      PlaitSpan value = values->values->items[i];

      plait_entry_append (row,
                          &(PlaitEntry){ plait_span_is_absent (value) ? 0 : values->classes[i] + 1U,
                                         .value = value });
    }

  walk->sorted.n_records++;
  walk->sorted.n_bytes += keyed->keys->items[record].len + row->len;
  return plait_sorter_add (walk->sorted.sorter, keyed->keys->items[record],
                           plait_span_of_string (row), error);
}

PlaitStep
plait_window_walk_step (PlaitWindowWalk *walk, PlaitStage *stage)
{
  PlaitStep outcome = plait_sorted_walk_step (&walk->sorted, stage);

  return outcome == PLAIT_STEP_DONE ? plait_stage_settle (stage) : outcome;
}
