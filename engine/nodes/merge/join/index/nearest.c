/* The rows of B at the value that is nearest to A's. */
#include "engine/nodes/merge/join/index/nearest.h"

#include <math.h>

#include "engine/base/error.h"

typedef struct
{
  PlaitOutwardWalk walk;
  PlaitPointReader reader;
  PlaitPointPlace places[PLAIT_FETCH_BURST];
} Tools;

static PlaitSpanList *
make_keys (const PlaitJoinPlan *plan, guint side, const PlaitBatch *rows, guint64 first)
{
  g_auto (PlaitPointReader) reader = { .takes_addresses = FALSE };

  return plait_index_make_keys (plan, side, rows, plait_point_encode_row, &reader);
}

static gboolean
check_row (const PlaitJoinPlan *plan, guint side, PlaitSpan row, GError **error)
{
  g_auto (PlaitPointReader) reader = { .takes_addresses = FALSE };
  g_autoptr (GString) point = g_string_new (NULL);

  return plait_point_read_field (&reader, &plan->sides[side], 0, row, point, error) !=
         PLAIT_POINT_UNREADABLE;
}

static char *
explain_unmatched (const PlaitJoinPlan *plan, guint side, PlaitSpan row)
{
  static const char *const sentences[][2] = {
    [PLAIT_DIRECTION_BEFORE] = { N_ ("No row of B has a value at or before %s."),
                                 N_ ("No row of B has a value at or before %s, and as near as ‘within’ asks.") },
    [PLAIT_DIRECTION_AFTER] = { N_ ("No row of B has a value at or after %s."),
                                N_ ("No row of B has a value at or after %s, and as near as ‘within’ asks.") },
    [PLAIT_DIRECTION_EITHER] = { N_ ("No row of B has a value to compare with %s."),
                                 N_ ("No row of B has a value as near to %s as ‘within’ asks.") },
  };

  return plait_index_explain_unmatched (
      plan, side, row,
      side == PLAIT_B ? _ ("No row of A chose %s as its nearest value.")
                      : _ (sentences[plan->direction][plan->tolerance.digits != NULL]));
}

static gboolean
takes_a (const PlaitJoinPlan *plan)
{
  return plan->partners == PLAIT_PARTNERS_ONCE;
}

static gboolean
add (PlaitIndexFinder *finder, guint side, guint32 number, const PlaitEntry *key, GError **error)
{
  PlaitNearest *nearest = finder->state;

  plait_point_index_note_kind (&nearest->points[side], key->key);
  if (side == PLAIT_B && !nearest->has_time_of_day)
    nearest->has_time_of_day = fmod (plait_point_decode (key->value).approximation,
                                     PLAIT_SECONDS_PER_DAY) != 0;
  return plait_point_index_add (finder, side, key->key, key->value, number, error);
}

/* "3" for "3d" would match next to nothing. */
static gboolean
check_tolerance (const PlaitNearest *nearest, const PlaitInterval *tolerance, GError **error)
{
  guint kinds = nearest->points[PLAIT_B].kinds;
  double amount = tolerance->digits != NULL ? g_ascii_strtod (tolerance->digits, NULL) : 0;

  if (tolerance->unit != 0 && kinds == 1U << PLAIT_POINT_NUMBER)
    return plait_set_error (
        error, PLAIT_ERROR_DATA,
        _ ("‘within’ is a duration, but B’s values are numbers. Leave its unit "
           "out or, if they spell dates, give the source’s ‘columns’ their kind "
           "and ‘format’."));
  if (tolerance->unit == 0 && kinds == 1U << PLAIT_POINT_TIME && !nearest->has_time_of_day &&
      amount > 0 && amount < PLAIT_SECONDS_PER_DAY)
    return plait_set_error (
        error, PLAIT_ERROR_DATA,
        _ ("B’s values are dates, and ‘within’ has no unit. For days, write “%sd”."),
        tolerance->digits);
  return TRUE;
}

static gboolean
build (PlaitIndexFinder *finder, GError **error)
{
  PlaitNearest *nearest = finder->state;

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    plait_point_index_build (&nearest->points[side], finder, side);
  finder->groups = &finder->sides[PLAIT_B].values->items;
  return check_tolerance (nearest, &finder->base.plan->tolerance, error);
}

void
plait_outward_walk_init (PlaitOutwardWalk *walk, const PlaitJoinPlan *plan)
{
  *walk = (PlaitOutwardWalk){ .has_tolerance = plan->tolerance.digits != NULL,
                              .scratch = { g_string_new (NULL), g_string_new (NULL) } };
  plait_distances_init (&walk->distances, &plan->tolerance);
}

void
plait_outward_walk_clear (PlaitOutwardWalk *walk)
{
  plait_distances_clear (&walk->distances);
  for (guint way = 0; way < PLAIT_N_WAYS; way++)
    g_string_free (walk->scratch[way], TRUE);
}

void
plait_outward_walk_start (PlaitOutwardWalk *walk,
                          const PlaitPointIndex *index,
                          const PlaitPointPlace *place,
                          PlaitDirection direction)
{
  gint64 found = place->rank;

  walk->index = index;
  walk->partition = place->partition;
  walk->point = place->point;
  walk->ranks[PLAIT_WAY_DOWN] = direction == PLAIT_DIRECTION_AFTER ? -1 : found - !place->is_equal;
  walk->ranks[PLAIT_WAY_UP] = direction == PLAIT_DIRECTION_BEFORE
                                  ? place->partition.end
                                  : found +
                                        (place->is_equal && direction == PLAIT_DIRECTION_EITHER);
}

static PlaitSpan
get_digits (PlaitOutwardWalk *walk, guint way)
{
  return plait_point_index_get (walk->index, (guint32) walk->ranks[way], walk->scratch[way]).digits;
}

guint
plait_outward_walk_choose (PlaitOutwardWalk *walk)
{
  gboolean goes_down = plait_outward_walk_holds (walk, walk->ranks[PLAIT_WAY_DOWN]);
  gboolean goes_up = plait_outward_walk_holds (walk, walk->ranks[PLAIT_WAY_UP]);
  PlaitSpan own = walk->point.digits;

  if (goes_down && goes_up)
    {
      int order = plait_distances_compare (&walk->distances, get_digits (walk, PLAIT_WAY_DOWN), own,
                                           get_digits (walk, PLAIT_WAY_UP));

      goes_down = order <= 0;
      goes_up = order >= 0;
    }

  if (walk->has_tolerance && (goes_down || goes_up) &&
      !(goes_down
            ? plait_distances_are_within (&walk->distances, get_digits (walk, PLAIT_WAY_DOWN), own)
            : plait_distances_are_within (&walk->distances, own, get_digits (walk, PLAIT_WAY_UP))))
    return 0;
  return (guint) goes_down << PLAIT_WAY_DOWN | (guint) goes_up << PLAIT_WAY_UP;
}

static gpointer
make_tools (const PlaitIndexFinder *finder)
{
  Tools *tools = g_new0 (Tools, 1);

  plait_outward_walk_init (&tools->walk, finder->base.plan);
  return tools;
}

static void
free_tools (gpointer data)
{
  Tools *tools = data;

  plait_outward_walk_clear (&tools->walk);
  plait_point_reader_clear (&tools->reader);
  g_free (tools);
}

static void
look_ahead (PlaitIndexSearch *search, guint count)
{
  PlaitPointPlace *places = ((Tools *) search->tools)->places;
  gboolean goes_down = search->finder->base.plan->direction != PLAIT_DIRECTION_AFTER;
  guint64 groups[PLAIT_FETCH_BURST];

  plait_point_indexes_look_ahead (((PlaitNearest *) search->finder->state)->points, search, places,
                                  count);
  for (guint i = 0; i < count; i++)
    groups[i] = places[i].rank - (goes_down && !places[i].is_equal && places[i].rank > 0);
  plait_index_search_fetch_groups (search, groups, count);
}

static void
choose (PlaitIndexSearch *search, const PlaitEntry *key)
{
  const PlaitNearest *nearest = search->finder->state;
  Tools *tools = search->tools;
  PlaitOutwardWalk *walk = &tools->walk;
  guint ways;

  plait_outward_walk_start (walk, &nearest->points[PLAIT_B],
                            &tools->places[search->base.row % PLAIT_FETCH_BURST],
                            search->finder->base.plan->direction);

  while (search->tester.failure == NULL && (ways = plait_outward_walk_choose (walk)) != 0)
    {
      guint way = (ways & 1U << PLAIT_WAY_DOWN) != 0 ? PLAIT_WAY_DOWN : PLAIT_WAY_UP;
      PlaitChosenGroup chosen = { .group = (guint64) walk->ranks[way] };

      if (plait_pair_tester_test_group (&search->tester, chosen.group))
        {
          plait_index_search_add_group (search, chosen);
          return;
        }
      walk->ranks[way] += plait_way_get_step (way);
    }
}

/* The partner's own value is read, since 1.5 and 1.50 are one group but give other decimals. */
static void
measure (PlaitIndexSearch *search, guint similarity, GString *out)
{
  Tools *tools = search->tools;
  GString *point = g_string_truncate (search->scratch, 0);

  plait_point_read_field (&tools->reader, &search->finder->base.plan->sides[PLAIT_B], 0,
                          search->base.partner.row, point, NULL);
  plait_distances_append (&tools->walk.distances, plait_point_decode (search->key.value).digits,
                          plait_point_decode (plait_span_of_string (point)).digits, out);
}

static void
finish (PlaitIndexFinder *finder)
{
  const PlaitNearest *nearest = finder->state;
  const PlaitInterval *tolerance = &finder->base.plan->tolerance;

  plait_point_indexes_warn (nearest->points, finder->base.stage);
  if (tolerance->digits != NULL && tolerance->unit == 0 &&
      g_ascii_strtod (tolerance->digits, NULL) > 0 &&
      (nearest->points[PLAIT_B].kinds & ~(1U << PLAIT_POINT_NUMBER)) != 0)
    plait_stage_warn (finder->base.stage,
                      _ ("‘within’ has no unit, so it counts as seconds. Write “%ss” if that is "
                         "meant, or else give it the unit m, h, d or w."),
                      tolerance->digits);
}

static const PlaitIndexType nearest_index = {
  .state_size = sizeof (PlaitNearest),
  .takes_a = takes_a,
  .add = add,
  .build = build,
  .pair_off = plait_nearest_pair_off,
  .make_tools = make_tools,
  .free_tools = free_tools,
  .look_ahead = look_ahead,
  .choose = choose,
  .measure = measure,
  .finish = finish,
};

const PlaitMatcher plait_nearest_matcher = {
  .is_keyed = TRUE,
  .unmatched_reason = PLAIT_REASON_NO_MATCH,
  .index = &nearest_index,
  .compared = { { "value_a" }, { "value_b" } },
  .measure = "distance_field",
  .make_keys = make_keys,
  .explain_unmatched = explain_unmatched,
  .check_row = check_row,
};
