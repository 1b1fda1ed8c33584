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
  index->roughs = plait_paged_array_new (finder->pager,
                                         index->values->values.count * sizeof (double), FALSE);

  for (guint32 rank = 0; rank < index->values->values.count; rank++)
    {
      double rough = plait_point_index_get (index, rank, finder->scratch[0]).rough;

      plait_paged_array_write (index->roughs, rank, &rough, sizeof rough);
    }
}

static inline double
get_rough (const PlaitPointIndex *index, guint32 rank)
{
  double rough;

  plait_paged_array_read (index->roughs, rank, &rough, sizeof rough);
  return rough;
}

static inline int
compare_with (const PlaitPointIndex *index, guint32 rank, PlaitPoint point, GString *scratch)
{
  return plait_point_compare (plait_point_index_get (index, rank, scratch), point);
}

guint32
plait_point_index_find (const PlaitPointIndex *index,
                        PlaitValuePartition partition,
                        PlaitPoint point,
                        GString *scratch,
                        gboolean *is_equal)
{
  guint32 low = partition.first;

  /* It takes no branch on which half it is, since that could never be foreseen. */
  for (guint32 count = partition.end - partition.first + 1; count > 1; count -= count / 2)
    {
      guint32 middle = low + count / 2;
      double rough = get_rough (index, middle - 1);

      low = rough < point.rough ? middle : low;
      if (G_UNLIKELY (rough == point.rough) && compare_with (index, middle - 1, point, scratch) < 0)
        low = middle;
    }

  *is_equal = low < partition.end && get_rough (index, low) == point.rough &&
              compare_with (index, low, point, scratch) == 0;
  return low;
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
