/* The value of a group's piece holds further entries: one whose key is the group's head, and then
 * one for each tally, with its count, its slot and classes as the key, and what it saved. */
#include "engine/nodes/common/aggregate/group-pieces.h"

static void
append_tally (GString *bytes, guint slot, guint8 classes, guint64 count, PlaitSpan saved)
{
  char key[PLAIT_ENTRY_MAX_HEAD] = { (char) classes };

  plait_entry_append (
      bytes,
      &(PlaitEntry){ count, plait_span_between (key, plait_count_write (key + 1, slot)), saved });
}

static gboolean
save_median (PlaitGroupTable *table,
             PlaitSpan group_key,
             const PlaitTallyIter *iter,
             PlaitPieceFunc func,
             gpointer data,
             GError **error)
{
  g_autoptr (GString) key = g_string_new_len (group_key.data, (gssize) group_key.len);
  const PlaitAggregate *aggregate = plait_group_plan_get_aggregate (table->plan, iter->slot);

  plait_append (key, (PlaitSpan){ (const char *) &iter->slot, sizeof iter->slot });

  PlaitEntry piece = { iter->tally->count, plait_span_of_string (key),
                       plait_tally_save (iter->tally, aggregate, &table->scratch) };

  return piece.number == 0 || func (data, PLAIT_PIECE_MEDIAN, &piece, error);
}

static gboolean
save_group (PlaitGroupTable *table,
            guint group,
            GString *bytes,
            PlaitPieceFunc func,
            gpointer data,
            GError **error)
{
  PlaitSpan key = plait_names_get (table->keys, group);

  plait_entry_append (g_string_truncate (bytes, 0),
                      &(PlaitEntry){ .key = plait_batch_builder_get (table->heads, group) });
  for (PlaitTallyIter iter = plait_tally_iter (table, group); plait_tally_iter_next (&iter);)
    {
      const PlaitAggregate *aggregate = plait_group_plan_get_aggregate (table->plan, iter.slot);

      if (aggregate->op == PLAIT_AGGREGATE_MEDIAN &&
          !save_median (table, key, &iter, func, data, error))
        return FALSE;

      if (aggregate->op == PLAIT_AGGREGATE_MEDIAN ||
          aggregate->op == PLAIT_AGGREGATE_COUNT_DISTINCT)
        append_tally (bytes, iter.slot, PLAIT_VALUE_OTHER, 0, PLAIT_ABSENT);
      else
        append_tally (bytes, iter.slot, (guint8) iter.tally->classes, iter.tally->count,
                      plait_tally_save (iter.tally, aggregate, &table->scratch));
    }

  PlaitEntry piece = { plait_group_table_get_serial (table, group), key,
                       plait_span_of_string (bytes) };

  return func (data, PLAIT_PIECE_GROUP, &piece, error);
}

static PlaitEntry
get_distinct (const PlaitGroupTable *table, guint number, GString *bytes)
{
  PlaitSpan value = plait_names_get (table->distinct, number);
  guint group;

  memcpy (&group, value.data, sizeof group);

  PlaitSpan key = plait_names_get (table->keys, group);

  plait_append (g_string_truncate (bytes, 0), key);
  plait_append (bytes, plait_span_between (value.data + sizeof group, plait_span_end (value)));
  return (PlaitEntry){ key.len + sizeof (guint), .key = plait_span_of_string (bytes) };
}

gboolean
plait_group_table_save (PlaitGroupTable *table, PlaitPieceFunc func, gpointer data, GError **error)
{
  g_autoptr (GString) bytes = g_string_new (NULL);

  for (guint i = 0; i < plait_group_table_get_count (table); i++)
    if (!save_group (table, i, bytes, func, data, error))
      return FALSE;

  for (guint i = 0; i < plait_names_get_count (table->distinct); i++)
    {
      PlaitEntry piece = get_distinct (table, i, bytes);

      if (!func (data, PLAIT_PIECE_DISTINCT, &piece, error))
        return FALSE;
    }

  return TRUE;
}

PlaitEntry
plait_piece_of_result (const PlaitEntry *result, GString *bytes)
{
  guint slot;
  PlaitSpan key = { result->key.data, result->key.len - sizeof slot };

  memcpy (&slot, plait_span_end (key), sizeof slot);
  append_tally (g_string_truncate (bytes, 0), slot, PLAIT_VALUE_OTHER, result->number,
                result->value);
  return (PlaitEntry){ PLAIT_LAST_PIECE, key, plait_span_of_string (bytes) };
}

gboolean
plait_group_table_add_piece (PlaitGroupTable *table,
                             const PlaitEntry *piece,
                             guint *group,
                             GError **error)
{
  const char *at = piece->value.data;
  PlaitEntry saved;

  *group = plait_names_add (table->keys, piece->key);
  if (piece->number != PLAIT_LAST_PIECE)
    at = plait_entry_read (at, &saved);
  if (piece->number != PLAIT_LAST_PIECE && *group == plait_group_table_get_count (table))
    {
      plait_batch_builder_add (table->heads, saved.key);
      plait_group_table_open (table, piece->number);
    }

  while (at < plait_span_end (piece->value))
    {
      guint64 slot;
      guint place;

      at = plait_entry_read (at, &saved);
      plait_count_read (saved.key.data + 1, &slot);
      plait_group_table_find (table, group, &(guint){ (guint) slot }, 1, &place);
      if (saved.number > 0 &&
          !plait_tally_add (plait_group_table_get_tally (table, place),
                            plait_group_plan_get_aggregate (table->plan, (guint) slot), saved.value,
                            (guint8) saved.key.data[0], saved.number, &table->scratch, error))
        return FALSE;
    }

  return TRUE;
}
