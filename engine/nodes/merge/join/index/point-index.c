#include "engine/nodes/merge/join/index/point-index.h"

PlaitPointKind
plait_point_read_field (PlaitPointReader *reader,
                        const PlaitSidePlan *side,
                        guint which,
                        PlaitSpan row,
                        GString *out,
                        GError **error)
{
  const PlaitComparedFields *field = &side->compared[which];

  return plait_point_read (reader, plait_path_read (field->paths->pdata[0], row), &field->first,
                           out, error);
}

gboolean
plait_point_encode_row (gpointer reader,
                        const PlaitSidePlan *side,
                        PlaitSpan row,
                        GString *partition,
                        GString *value)
{
  PlaitPointKind kind = plait_point_read_field (reader, side, 0, row, value, NULL);

  g_string_append_c (partition, (char) kind);
  return kind < PLAIT_POINT_BLANK;
}

void
plait_point_index_note_kind (PlaitPointIndex *index, PlaitSpan key)
{
  guint bit = 1U << key.data[key.len - 1];

  /* Reading first keeps threads from fighting over it. */
  if (((guint) g_atomic_int_get (&index->kinds) & bit) == 0)
    g_atomic_int_or (&index->kinds, bit);
}

gboolean
plait_point_index_add (PlaitIndexFinder *finder,
                       guint side,
                       PlaitSpan key,
                       PlaitSpan point,
                       guint32 item,
                       GError **error)
{
  GString *order = g_string_truncate (finder->scratch[0], 0);

  plait_point_append_order (plait_point_decode (point), finder->scratch[1], order);
  return plait_value_index_add (finder->sides[side].values, key, plait_span_of_string (order),
                                point, item, error);
}

void
plait_point_index_build (PlaitPointIndex *index, PlaitIndexFinder *finder, guint side)
{
  index->values = finder->sides[side].values;
  index->approximations =
      plait_paged_array_new (finder->pager, index->values->values.count * sizeof (double), FALSE);

  for (guint32 rank = 0; rank < index->values->values.count; rank++)
    {
      double approximation = plait_point_index_get (index, rank, finder->scratch[0]).approximation;

      plait_paged_array_write (index->approximations, rank, &approximation, sizeof approximation);
    }
}

static inline double
get_approximation (const PlaitPointIndex *index, guint32 rank)
{
  double approximation;

  plait_paged_array_read (index->approximations, rank, &approximation, sizeof approximation);
  return approximation;
}

static inline int
compare_with (const PlaitPointIndex *index, guint32 rank, PlaitPoint point, GString *scratch)
{
  return plait_point_compare (plait_point_index_get (index, rank, scratch), point);
}

/* From the first rank whose double is not below the point's, to the first that is not below it. */
static void
refine (const PlaitPointIndex *index, PlaitPointPlace *place, GString *scratch)
{
  guint32 end = place->partition.end;
  int order = place->rank < end &&
                      get_approximation (index, place->rank) == place->point.approximation
                  ? compare_with (index, place->rank, place->point, scratch)
                  : 1;

  place->is_equal = order == 0;
  for (guint32 high = order < 0 ? end : 0; place->rank < high;)
    {
      guint32 middle = place->rank + (high - place->rank) / 2;

      order = compare_with (index, middle, place->point, scratch);
      place->is_equal |= order == 0;
      if (order < 0)
        place->rank = middle + 1;
      else
        high = middle;
    }
}

/* The searches take their steps side by side, and none branches on which half it is in. */
void
plait_point_index_find (const PlaitPointIndex *index,
                        PlaitPointPlace *places,
                        guint count,
                        GString *scratch)
{
  guint32 widths[PLAIT_FETCH_BURST];
  guint32 widest = 0;

  for (guint i = 0; i < count; i++)
    {
      places[i].rank = places[i].partition.first;
      widths[i] = places[i].partition.end - places[i].partition.first + 1;
      widest = MAX (widest, widths[i]);
    }

  for (; widest > 1; widest -= widest / 2)
    for (guint i = 0; i < count; i++)
      {
        guint32 half = widths[i] / 2;

        if (half > 0)
          places[i].rank += half * (get_approximation (index, places[i].rank + half - 1) <
                                    places[i].point.approximation);
        widths[i] -= half;
      }

  for (guint i = 0; i < count; i++)
    refine (index, &places[i], scratch);
}

void
plait_point_indexes_look_ahead (PlaitPointIndex *indexes,
                                PlaitIndexSearch *search,
                                PlaitPointPlace *places,
                                guint count)
{
  const PlaitSpan *keys = search->base.keys->items + search->base.row;
  PlaitSpan last_key = PLAIT_ABSENT;
  PlaitValuePartition partition = { 0 };
  PlaitEntry key;

  for (guint i = 0; i < count; i++)
    {
      places[i] = (PlaitPointPlace){ .rank = 0 };
      if (plait_span_is_absent (keys[i]))
        continue;

      plait_entry_read (keys[i].data, &key);
      if (!plait_span_equal (key.key, last_key))
        {
          plait_point_index_note_kind (&indexes[PLAIT_A], key.key);
          partition = plait_value_index_find (indexes[PLAIT_B].values, key.key, search->scratch);
          last_key = key.key;
        }
      places[i].point = plait_point_decode (key.value);
      places[i].partition = partition;
    }

  plait_point_index_find (&indexes[PLAIT_B], places, count, search->scratch);
}

void
plait_point_indexes_warn (const PlaitPointIndex *indexes, PlaitStage *stage)
{
  guint kinds = (indexes[PLAIT_A].kinds | indexes[PLAIT_B].kinds) & ((1U << PLAIT_POINT_BLANK) - 1);
  PlaitPointKind lowest = g_bit_nth_lsf (kinds, -1);
  PlaitPointKind highest = g_bit_nth_msf (kinds, -1);

  if (lowest == highest || lowest == PLAIT_POINT_IPV4)
    return;

  plait_stage_warn (stage,
                    /* Translators: each %s is a plural such as "numbers" or "dates". */
                    _ ("Some of the values that are compared are %s and some are %s, and one kind "
                       "never matches the other. Bare digits are a number: if they spell a date, "
                       "give the source’s ‘columns’ its kind and ‘format’."),
                    plait_point_kind_get_label (lowest), plait_point_kind_get_label (highest));
}
