/* The rows of B whose range holds A's value.
 *
 * The ends of all the ranges cut the line into slots: each end, and each gap beside one. The slots
 * are the leaves of a binary tree, and a range is filed under the few nodes that together cover
 * just its slots. A node is a group, and those that hold a value are on the way up from its slot.
 */
#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/nodes/merge/join/index/point-index.h"

enum
{
  FROM,
  TO,
  N_ENDS,
};

#define ROWS_BETWEEN_CHECKS 4096

typedef struct
{
  PlaitPointIndex points[PLAIT_N_SIDES]; /* Only B's has values. */
  PlaitPagedLists nodes;
  guint height; /* How many levels hold any range. */

  guint64 n_reversed;     /* Ranges that end before they start, */
  guint32 first_reversed; /* and the row of the first. */
} Ranges;

/* Sets @kind, which is blank if both ends are. */
static gboolean
read_ends (PlaitPointReader *reader,
           const PlaitSidePlan *side,
           PlaitSpan row,
           GString *value,
           PlaitPointKind *kind,
           GError **error)
{
  PlaitPointKind kinds[N_ENDS];
  guint32 size_of_from = 0;

  for (guint end = 0; end < N_ENDS; end++)
    {
      size_of_from = (guint32) value->len;
      kinds[end] = plait_point_read_field (reader, side, end, row, value, error);
      if (kinds[end] == PLAIT_POINT_UNREADABLE)
        return FALSE;
      if (kinds[end] == PLAIT_POINT_BLANK)
        plait_point_append_infinity (value, end == TO);
    }

  plait_append (value, (PlaitSpan){ (const char *) &size_of_from, sizeof size_of_from });
  *kind = MIN (kinds[FROM], kinds[TO]);
  if (kinds[FROM] == kinds[TO] || MAX (kinds[FROM], kinds[TO]) == PLAIT_POINT_BLANK)
    return TRUE;
  return plait_set_error (
      error, PLAIT_ERROR_DATA,
      _ ("The two ends of this row’s range are values of different kinds. Write both "
         "as numbers, as dates, or as addresses of one version."));
}

static gboolean
encode_range (gpointer reader,
              const PlaitSidePlan *side,
              PlaitSpan row,
              GString *partition,
              GString *value)
{
  PlaitPointKind kind;

  if (!read_ends (reader, side, row, value, &kind, NULL))
    return FALSE;

  g_string_append_c (partition, (char) kind);
  return TRUE;
}

static PlaitSpanList *
make_keys (const PlaitJoinPlan *plan, guint side, const PlaitBatch *rows, guint64 first)
{
  g_auto (PlaitPointReader) reader = { .takes_addresses = TRUE };

  return plait_index_make_keys (plan, side, rows,
                                side == PLAIT_A ? plait_point_encode_row : encode_range, &reader);
}

static gboolean
check_row (const PlaitJoinPlan *plan, guint side, PlaitSpan row, GError **error)
{
  g_auto (PlaitPointReader) reader = { .takes_addresses = TRUE };
  g_autoptr (GString) value = g_string_new (NULL);
  PlaitPointKind kind;

  if (side == PLAIT_B)
    return read_ends (&reader, &plan->sides[side], row, value, &kind, error);
  return plait_point_read_field (&reader, &plan->sides[side], 0, row, value, error) !=
         PLAIT_POINT_UNREADABLE;
}

static char *
explain_unmatched (const PlaitJoinPlan *plan, guint side, PlaitSpan row)
{
  return plait_index_explain_unmatched (plan, side, row,
                                        side == PLAIT_A
                                            ? _ ("No range of B holds %s.")
                                            : _ ("No row of A has a value in the range %s."));
}

static gboolean
add (PlaitIndexFinder *finder, guint side, guint32 number, const PlaitEntry *key, GError **error)
{
  Ranges *ranges = finder->state;
  const char *end = plait_span_end (key->value) - sizeof (guint32);
  guint32 size_of_from;

  memcpy (&size_of_from, end, sizeof size_of_from);

  PlaitSpan from = { key->value.data, size_of_from };
  PlaitSpan to = plait_span_between (plait_span_end (from), end);

  if (plait_point_compare (plait_point_decode (from), plait_point_decode (to)) > 0 &&
      ranges->n_reversed++ == 0)
    ranges->first_reversed = number;

  plait_point_index_note_kind (&ranges->points[side], key->key);
  return plait_point_index_add (finder, side, key->key, from, number * N_ENDS + FROM, error) &&
         plait_point_index_add (finder, side, key->key, to, number * N_ENDS + TO, error);
}

/* Nodes are numbered from left to right, so that those just above a slot are beside it in memory.
 */
static inline guint64
number_node (guint level, guint64 place)
{
  return ((2 * place + 1) << level) - 1;
}

/* The slot of an end is twice its rank and one, and the gap below it is the slot before. */
static void
file_ranges (PlaitIndexFinder *finder, const PlaitPagedArray *ranks)
{
  Ranges *ranges = finder->state;

  for (guint32 row = 0; row < finder->base.n_rows; row++)
    {
      guint64 from = plait_paged_array_get (ranks, (guint64) row * N_ENDS + FROM);
      guint64 to = plait_paged_array_get (ranks, (guint64) row * N_ENDS + TO);
      guint64 start = 2 * from - 1;
      guint64 end = 2 * to - !finder->base.plan->includes_end;

      if (row % ROWS_BETWEEN_CHECKS == 0 && plait_pager_has_stopped (finder->pager))
        return;

      for (guint level = 0; from != 0 && start < end; start /= 2, end /= 2, level++)
        {
          ranges->height = MAX (ranges->height, level + 1);
          if (start % 2 != 0)
            plait_paged_lists_file (&ranges->nodes, number_node (level, start++), &row, sizeof row);
          if (end % 2 != 0)
            plait_paged_lists_file (&ranges->nodes, number_node (level, --end), &row, sizeof row);
        }
    }
}

/* Whether one range ends at @rank and another starts there. A range of one value does not count,
 * since it would be empty without its end. */
static gboolean
ranges_touch_at (const PlaitPagedLists *ends, const PlaitPagedArray *ranks, guint64 rank)
{
  PlaitListExtent items = plait_paged_lists_find (ends, rank, sizeof (guint32));
  gboolean has[N_ENDS] = { FALSE, FALSE };

  if (items.end - items.start < N_ENDS)
    return FALSE;

  for (guint64 place = items.start; place < items.end; place++)
    {
      guint32 item = plait_paged_array_get (ends->bytes, place);
      guint32 first = item - item % N_ENDS;

      has[item % N_ENDS] |= plait_paged_array_get (ranks, first + FROM) <
                            plait_paged_array_get (ranks, first + TO);
    }

  return has[FROM] && has[TO];
}

static gboolean
any_ranges_touch (const PlaitIndexFinder *finder, const PlaitPagedArray *ranks)
{
  const PlaitPagedLists *ends = &finder->sides[PLAIT_B].values->items;

  for (guint64 rank = 0; rank < ends->count; rank++)
    {
      if (rank % ROWS_BETWEEN_CHECKS == 0 && plait_pager_has_stopped (finder->pager))
        return FALSE;
      if (ranges_touch_at (ends, ranks, rank))
        return TRUE;
    }

  return FALSE;
}

static gboolean
build (PlaitIndexFinder *finder, GError **error)
{
  Ranges *ranges = finder->state;
  guint64 n_slots = 2 * finder->sides[PLAIT_B].values->values.count + 1;
  g_autoptr (PlaitPagedArray) ranks = plait_value_index_rank_items (finder->sides[PLAIT_B].values,
                                                                    finder->base.n_rows * N_ENDS);

  plait_point_index_build (&ranges->points[PLAIT_B], finder, PLAIT_B);
  ranges->nodes = plait_paged_lists_plan (finder->pager, 2 * n_slots);
  file_ranges (finder, ranks);
  plait_paged_lists_lay_out (&ranges->nodes);
  file_ranges (finder, ranks);
  finder->groups = &ranges->nodes;
  if (finder->base.plan->includes_end && any_ranges_touch (finder, ranks))
    finder->base.pairings.hint = _ ("Some ranges end where others start. To have a value there "
                                    "match only the later one, turn ‘to_included’ off.");
  return TRUE;
}

static inline guint64
get_slot (const PlaitPointPlace *place)
{
  return 2 * (guint64) place->rank + (guint) place->is_equal;
}

static gpointer
make_tools (const PlaitIndexFinder *finder)
{
  return g_new (PlaitPointPlace, PLAIT_FETCH_BURST);
}

/* The lists of the nodes above a slot start about where its own does. */
static void
look_ahead (PlaitIndexSearch *search, guint count)
{
  PlaitPointPlace *places = search->tools;
  guint64 leaves[PLAIT_FETCH_BURST];

  plait_point_indexes_look_ahead (((Ranges *) search->finder->state)->points, search, places,
                                  count);
  for (guint i = 0; i < count; i++)
    leaves[i] = number_node (0, get_slot (&places[i]));
  plait_index_search_fetch_groups (search, leaves, count);
}

static void
choose_above (PlaitIndexSearch *search, const PlaitPointPlace *place)
{
  const Ranges *ranges = search->finder->state;

  for (guint level = 0; level < ranges->height; level++)
    plait_index_search_add_group (
        search, (PlaitChosenGroup){ .group = number_node (level, get_slot (place) >> level) });
}

static void
choose (PlaitIndexSearch *search, const PlaitEntry *key)
{
  const PlaitPointIndex *ends = &((Ranges *) search->finder->state)->points[PLAIT_B];
  PlaitPointPlace place = ((PlaitPointPlace *) search->tools)[search->base.row % PLAIT_FETCH_BURST];

  choose_above (search, &place);
  if ((ends->kinds & 1U << PLAIT_POINT_BLANK) == 0)
    return;

  /* A range with neither end holds values of every kind. */
  g_autofree char *any_kind = g_memdup2 (key->key.data, key->key.len);

  any_kind[key->key.len - 1] = PLAIT_POINT_BLANK;
  place.partition = plait_value_index_find (ends->values, (PlaitSpan){ any_kind, key->key.len },
                                            search->scratch);
  plait_point_index_find (ends, &place, 1, search->scratch);
  choose_above (search, &place);
}

static void
finish (PlaitIndexFinder *finder)
{
  const Ranges *ranges = finder->state;
  g_autofree char *count = plait_count_to_text (ranges->n_reversed);
  g_autofree char *row = plait_count_to_text ((guint64) ranges->first_reversed + 1);

  plait_point_indexes_warn (ranges->points, finder->base.stage);
  if (ranges->n_reversed > 0)
    plait_stage_warn (
        finder->base.stage,
        ngettext ("%s range of B ends before it starts, so it holds no value. It is in row %s. "
                  "Correct it, or exchange ‘from_b’ and ‘to_b’.",
                  "%s ranges of B end before they start, so they hold no value. The first is in "
                  "row %s. Correct them, or exchange ‘from_b’ and ‘to_b’.",
                  ranges->n_reversed),
        count, row);
}

static const PlaitIndexType range_index = {
  .state_size = sizeof (Ranges),
  .add = add,
  .build = build,
  .make_tools = make_tools,
  .free_tools = g_free,
  .look_ahead = look_ahead,
  .choose = choose,
  .finish = finish,
};

const PlaitMatcher plait_range_matcher = {
  .is_keyed = TRUE,
  .unmatched_reason = PLAIT_REASON_NO_MATCH,
  .index = &range_index,
  .compared = { { "value_a" }, { [FROM] = "from_b", [TO] = "to_b" } },
  .make_keys = make_keys,
  .explain_unmatched = explain_unmatched,
  .check_row = check_row,
};
