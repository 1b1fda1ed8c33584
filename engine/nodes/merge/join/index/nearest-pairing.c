/* Pairs rows off, the closest first, ties in A's order and then B's.
 *
 * Two rows that are each other's best are a pair in that order, whatever comes of the rest. So it
 * goes from a row to its best partner, and on to that one's, until two choose each other. Each step
 * is to a better pair, so the chain ends, and no row is in it twice.
 *
 * A pair for which the condition cannot be evaluated is a candidate like any other. Its row of A
 * fails only once the two choose each other, since a closer pair may take either first. */
#include "engine/nodes/merge/join/index/nearest.h"

#define NO_ROW G_MAXUINT32
#define STEPS_BETWEEN_CHECKS 1024

typedef struct
{
  guint32 row;
  guint32 rank;
} Link;

typedef struct
{
  Link link;
  gboolean has_failed; /* The condition cannot be evaluated for the pair. */
} Candidate;

/* The rows of one side that are still to be had. */
typedef struct
{
  const PlaitPointIndex *points;
  PlaitValuePartition partition;
  PlaitDirection direction; /* In which it lies from the other side. */
  PlaitFreeRows *free_rows;
  PlaitPagedArray *jumps[PLAIT_N_WAYS]; /* For each rank: 0, or how far on there may be any. */
} Pool;

typedef struct
{
  PlaitIndexFinder *finder;
  Pool pools[PLAIT_N_SIDES];
  PlaitPairTester tester;
  PlaitOutwardWalk walk;
  GString *point;
  GString *scratch;
  guint32 tested_a;

  PlaitPagedArray *chain; /* Of Link. Those of A are at the even places. */
  guint64 length;
  guint64 n_steps;
} Pairer;

static guint32
get_jump (const Pool *pool, guint way, gint64 rank)
{
  PlaitListExtent rows = plait_free_rows_find (pool->free_rows, (guint64) rank);

  return rows.start < rows.end ? 0
                               : MAX (plait_paged_array_get (pool->jumps[way], (guint64) rank), 1);
}

/* Moves the walk on to a rank that has a free row, and remembers the jump for next time. */
static void
skip_used (Pairer *pairer, Pool *pool, guint way)
{
  gint64 step = plait_way_get_step (way);
  gint64 from = pairer->walk.ranks[way];
  gint64 to = from;
  guint32 jump;

  while (plait_outward_walk_holds (&pairer->walk, to) && (jump = get_jump (pool, way, to)) != 0)
    to += step * jump;

  for (; (to - from) * step > 0; from += step * jump)
    {
      jump = MAX (plait_paged_array_get (pool->jumps[way], (guint64) from), 1);
      plait_paged_array_set (pool->jumps[way], (guint64) from, (guint32) ((to - from) * step));
    }

  pairer->walk.ranks[way] = to;
}

/* Whether the pair is a candidate. */
static gboolean
test (Pairer *pairer, guint32 a, guint32 b, gboolean *has_failed)
{
  if (pairer->finder->base.plan->where == NULL)
    return TRUE;

  if (a != pairer->tested_a)
    plait_pair_tester_start_stored (&pairer->tester, a, TRUE);
  pairer->tested_a = a;

  gboolean holds = plait_pair_tester_test (&pairer->tester, b);

  *has_failed = pairer->tester.failure != NULL;
  g_clear_error (&pairer->tester.failure);
  return holds || *has_failed;
}

/* The first free row of @side at @rank that is a candidate for the row @own of the other. */
static Candidate
find_first (Pairer *pairer, guint side, guint32 rank, guint32 own)
{
  PlaitFreeRows *free_rows = pairer->pools[side].free_rows;
  PlaitListExtent rows = plait_free_rows_find (free_rows, rank);
  gboolean has_failed = FALSE;

  for (guint64 place = rows.start; place < rows.end; place++)
    {
      guint32 row = plait_paged_array_get (free_rows->groups->bytes, place);

      if (plait_free_rows_has (free_rows, row) &&
          test (pairer, side == PLAIT_A ? row : own, side == PLAIT_A ? own : row, &has_failed))
        return (Candidate){ { row, rank }, has_failed };
    }

  return (Candidate){ .link.row = NO_ROW };
}

/* The best partner in @side for the row @own of the other. */
static Candidate
find_best (Pairer *pairer, guint side, Link own)
{
  Pool *pool = &pairer->pools[side];
  PlaitOutwardWalk *walk = &pairer->walk;
  PlaitPointPlace place = { plait_point_index_get (pairer->pools[!side].points, own.rank,
                                                   pairer->point),
                            .partition = pool->partition };
  Candidate best = { .link.row = NO_ROW };
  guint ways = 1;

  plait_point_index_find (pool->points, &place, 1, pairer->scratch);
  plait_outward_walk_start (walk, pool->points, &place, pool->direction);

  while (ways != 0 && best.link.row == NO_ROW)
    {
      skip_used (pairer, pool, PLAIT_WAY_DOWN);
      skip_used (pairer, pool, PLAIT_WAY_UP);
      ways = plait_outward_walk_choose (walk);
      for (guint way = 0; way < PLAIT_N_WAYS; way++)
        if ((ways & 1U << way) != 0)
          {
            Candidate found = find_first (pairer, side, (guint32) walk->ranks[way], own.row);

            best = found.link.row < best.link.row ? found : best;
            walk->ranks[way] += plait_way_get_step (way);
          }
    }

  return best;
}

static Link
get_link (const Pairer *pairer, guint64 from_end)
{
  Link link = { NO_ROW, 0 };

  if (from_end < pairer->length)
    plait_paged_array_read (pairer->chain, pairer->length - 1 - from_end, &link, sizeof link);
  return link;
}

static void
push (Pairer *pairer, Link link)
{
  if (pairer->length == pairer->chain->size / sizeof link)
    {
      /* Growing may move A's rows to disk, from under the tester. */
      plait_paged_array_append (pairer->chain, &link, sizeof link);
      pairer->tested_a = NO_ROW;
    }
  plait_paged_array_write (pairer->chain, pairer->length++, &link, sizeof link);
}

static void
settle (Pairer *pairer, guint32 a, guint32 b, gboolean has_failed)
{
  plait_index_finder_assign (pairer->finder, a,
                             (PlaitAssignment){ b + 1, .has_failed = (guint16) has_failed });
  plait_marks_add (pairer->pools[PLAIT_A].free_rows->marks, a, PLAIT_MARK_USED);
}

/* Returns FALSE if the row at the chain's start has no partner left. */
static gboolean
step (Pairer *pairer)
{
  guint side = (guint) (pairer->length % 2); /* That of the next link. */
  Link last = get_link (pairer, 0);
  Candidate found = find_best (pairer, side, last);
  Link best = found.link;

  if (best.row == NO_ROW)
    return --pairer->length > 0;

  if (best.row == get_link (pairer, 1).row)
    {
      settle (pairer, side == PLAIT_A ? best.row : last.row, side == PLAIT_A ? last.row : best.row,
              found.has_failed);
      pairer->length -= 2;
    }
  else
    push (pairer, best);

  return TRUE;
}

/* Returns FALSE if the pager has stopped. */
static gboolean
pair_rank (Pairer *pairer, guint32 rank)
{
  const PlaitFreeRows *free_rows = pairer->pools[PLAIT_A].free_rows;
  PlaitListExtent rows = plait_paged_lists_find (free_rows->groups, rank, sizeof (guint32));

  for (guint64 place = rows.start; place < rows.end; place++)
    {
      Link start = { plait_paged_array_get (free_rows->groups->bytes, place), rank };

      while (plait_free_rows_has (free_rows, start.row))
        {
          if (pairer->n_steps++ % STEPS_BETWEEN_CHECKS == 0 &&
              plait_pager_has_stopped (pairer->finder->pager))
            return FALSE;
          if (pairer->length == 0)
            push (pairer, start);
          if (!step (pairer))
            plait_marks_add (free_rows->marks, start.row, PLAIT_MARK_USED);
        }
    }

  return TRUE;
}

static void
pair_partitions (Pairer *pairer)
{
  Pool *a = &pairer->pools[PLAIT_A];
  Pool *b = &pairer->pools[PLAIT_B];
  g_autoptr (GString) key = g_string_new (NULL);

  for (guint32 number = 0; number < a->points->values->keys.count; number++)
    {
      a->partition = plait_value_index_get_partition (a->points->values, number);
      b->partition = plait_value_index_find (
          b->points->values, plait_paged_lists_get (&a->points->values->keys, number, key),
          pairer->scratch);
      for (guint32 rank = a->partition.first; rank < a->partition.end; rank++)
        if (!pair_rank (pairer, rank))
          return;
    }
}

static Pool
make_pool (PlaitIndexFinder *finder, guint side, PlaitDirection direction, PlaitFreeRows *free_rows)
{
  guint64 size = free_rows->groups->count * sizeof (guint32);

  return (Pool){ .points = &((PlaitNearest *) finder->state)->points[side],
                 .direction = direction,
                 .free_rows = free_rows,
                 .jumps = { plait_paged_array_new (finder->pager, size, FALSE),
                            plait_paged_array_new (finder->pager, size, FALSE) } };
}

gboolean
plait_nearest_pair_off (PlaitIndexFinder *finder, GError **error)
{
  static const PlaitDirection opposites[] = {
    [PLAIT_DIRECTION_BEFORE] = PLAIT_DIRECTION_AFTER,
    [PLAIT_DIRECTION_AFTER] = PLAIT_DIRECTION_BEFORE,
    [PLAIT_DIRECTION_EITHER] = PLAIT_DIRECTION_EITHER,
  };
  const PlaitJoinPlan *plan = finder->base.plan;
  const PlaitIndexedSide *a = &finder->sides[PLAIT_A];
  PlaitMarks marks = { .claim.budget = plait_pager_get_workspace (finder->pager)->budget };
  PlaitFreeRows free_in_a = plait_free_rows_make (finder->pager, &a->values->items, &marks);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GString) point = g_string_new (NULL);
  Pairer pairer = {
    .finder = finder,
    .pools = { make_pool (finder, PLAIT_A, opposites[plan->direction], &free_in_a),
               make_pool (finder, PLAIT_B, plan->direction, &finder->free_rows) },
    .tester = plait_pair_tester_make (finder),
    .point = point,
    .scratch = scratch,
    .tested_a = NO_ROW,
    .chain = plait_paged_array_new (finder->pager, 0, FALSE),
  };

  plait_marks_make_room (&marks, a->rows.count);
  plait_outward_walk_init (&pairer.walk, plan);
  pair_partitions (&pairer);

  plait_finder_weigh_tests (&finder->base, a->rows.count, pairer.tester.n_tests);

  plait_outward_walk_clear (&pairer.walk);
  plait_pair_tester_clear (&pairer.tester);
  plait_marks_clear (&marks);
  return TRUE;
}
