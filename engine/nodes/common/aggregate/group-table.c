#include "engine/nodes/common/aggregate/group-table.h"

#include "engine/base/fetch.h"
#include "engine/base/limits.h"

/* Names a tally: the start of what "cells" and "distinct" hold. */
typedef struct
{
  guint group;
  guint slot;
} Owner;

typedef struct
{
  guint slot;
  guint before; /* PLAIT_NO_NAME for a group's first. */
} Link;

PlaitGroupTable *
plait_group_table_new (const PlaitGroupPlan *plan)
{
  PlaitGroupTable *table = g_new (PlaitGroupTable, 1);

  *table = (PlaitGroupTable){
    .plan = plan,
    .keys = plait_names_new (),
    .heads = plait_batch_builder_new (0),
    .serials = g_array_new (FALSE, FALSE, sizeof (guint64)),
    .tallies = g_array_sized_new (FALSE, TRUE, sizeof (PlaitTally), 1),
    .distinct = plait_names_new (),
    .encoder = plait_key_encoder_new (0),
    .bytes = g_string_new (NULL),
    .cells = plait_names_new (),
    .links = g_array_new (FALSE, FALSE, sizeof (Link)),
    .lasts = g_array_new (FALSE, FALSE, sizeof (guint)),
  };
  plait_tally_scratch_init (&table->scratch);
  return table;
}

void
plait_group_table_free (PlaitGroupTable *table)
{
  const PlaitAggregates *aggregates = table->plan->aggregates;

  for (guint first = 0; first < table->tallies->len; first += aggregates->count)
    for (guint i = 0; i < aggregates->count; i++)
      plait_tally_clear (plait_group_table_get_tally (table, first + i), &aggregates->items[i]);

  plait_names_free (table->keys);
  plait_batch_builder_free (table->heads);
  g_array_unref (table->serials);
  g_array_unref (table->tallies);
  plait_tally_scratch_clear (&table->scratch);
  plait_names_free (table->distinct);
  plait_key_encoder_free (table->encoder);
  g_string_free (table->bytes, TRUE);
  plait_names_free (table->cells);
  g_array_unref (table->links);
  g_array_unref (table->lasts);
  g_free (table);
}

static void
add_tallies (PlaitGroupTable *table, guint count)
{
  guint before = table->tallies->len;

  g_array_set_size (table->tallies, before + count);

  /* A block keeps the hint when it grows, so giving it at each doubling is enough. */
  if ((before ^ table->tallies->len) > before)
    plait_fetch_prepare (table->tallies->data);
}

void
plait_group_table_open (PlaitGroupTable *table, guint64 serial)
{
  g_array_append_val (table->serials, serial);
  if (table->plan->is_cross_tab)
    g_array_append_val (table->lasts, (guint){ PLAIT_NO_NAME });
  else
    add_tallies (table, table->plan->aggregates->count);
}

static void
find_cells (PlaitGroupTable *table,
            const guint *groups,
            const guint *slots,
            guint count,
            guint *places)
{
  Owner owners[PLAIT_FETCH_BURST];
  PlaitSpan names[PLAIT_FETCH_BURST];
  Link links[PLAIT_FETCH_BURST];
  guint n_new = 0;

  for (guint i = 0; i < count; i++)
    {
      owners[i] = (Owner){ groups[i], slots[i] };
      names[i] = groups[i] != PLAIT_NO_NAME
                     ? (PlaitSpan){ (const char *) &owners[i], sizeof (Owner) }
                     : PLAIT_ABSENT;
      if (groups[i] != PLAIT_NO_NAME)
        __builtin_prefetch (&g_array_index (table->lasts, guint, groups[i]));
    }

  plait_names_add_many (table->cells, names, count, places);
  for (guint i = 0; i < count; i++)
    if (places[i] == table->links->len + n_new)
      {
        guint *last = &g_array_index (table->lasts, guint, groups[i]);

        links[n_new++] = (Link){ slots[i], *last };
        *last = places[i];
      }

  g_array_append_vals (table->links, links, n_new);
  add_tallies (table, n_new);
}

void
plait_group_table_find (PlaitGroupTable *table,
                        const guint *groups,
                        const guint *slots,
                        guint count,
                        guint *places)
{
  guint width = table->plan->aggregates->count;

  if (table->plan->is_cross_tab)
    for (guint i = 0; i < count; i += PLAIT_FETCH_BURST)
      find_cells (table, groups + i, slots + i, MIN (count - i, PLAIT_FETCH_BURST), places + i);
  else
    for (guint i = 0; i < count; i++)
      places[i] = groups[i] != PLAIT_NO_NAME ? groups[i] * width + (slots != NULL ? slots[i] : 0)
                                             : PLAIT_NO_NAME;
}

static GString *
begin_distinct (PlaitGroupTable *table, Owner owner)
{
  plait_append (g_string_truncate (table->bytes, 0),
                (PlaitSpan){ (const char *) &owner, sizeof owner });
  return table->bytes;
}

gboolean
plait_group_table_add_distinct (PlaitGroupTable *table, guint group, guint slot, PlaitSpan value)
{
  guint n_values = plait_names_get_count (table->distinct);

  plait_key_encode_value (table->encoder, value, begin_distinct (table, (Owner){ group, slot }));
  return plait_names_add (table->distinct, plait_span_of_string (table->bytes)) == n_values;
}

PlaitTallyIter
plait_tally_iter (const PlaitGroupTable *table, guint group)
{
  guint first = table->plan->is_cross_tab ? g_array_index (table->lasts, guint, group)
                                          : group * table->plan->aggregates->count;

  return (PlaitTallyIter){ .table = table, .next = first };
}

gboolean
plait_tally_iter_next (PlaitTallyIter *iter)
{
  const PlaitGroupTable *table = iter->table;
  Link link = { iter->tally != NULL ? iter->slot + 1 : 0, iter->next + 1 };

  if (table->plan->is_cross_tab ? iter->next == PLAIT_NO_NAME
                                : link.slot == table->plan->aggregates->count)
    return FALSE;
  if (table->plan->is_cross_tab)
    link = g_array_index (table->links, Link, iter->next);

  *iter = (PlaitTallyIter){ link.slot, plait_group_table_get_tally (table, iter->next), table,
                            link.before };
  return TRUE;
}

static gboolean
has_median (const PlaitAggregates *aggregates)
{
  for (guint i = 0; i < aggregates->count; i++)
    if (aggregates->items[i].op == PLAIT_AGGREGATE_MEDIAN)
      return TRUE;
  return FALSE;
}

guint64
plait_group_table_get_size (const PlaitGroupTable *table)
{
  guint most = MAX (table->tallies->len, plait_names_get_count (table->distinct));

  /* A tally holds at most a record's worth, but a median may be of more. */
  if (MAX (most, table->serials->len) > PLAIT_MAX_NAMES / 2 ||
      (table->scratch.n_grown > PLAIT_MAX_RECORD_BYTES && has_median (table->plan->aggregates)))
    return G_MAXINT64;

  return plait_names_get_size (table->keys) + plait_names_get_size (table->distinct) +
         plait_names_get_size (table->cells) + table->heads->text->len + table->scratch.n_grown +
         (guint64) table->serials->len * (sizeof (guint64) + sizeof (gsize)) +
         (guint64) table->tallies->len * sizeof (PlaitTally) +
         (guint64) table->links->len * sizeof (Link) + (guint64) table->lasts->len * sizeof (guint);
}

/* Returns its number in @to. Adding to an empty tally cannot fail. */
static guint
copy_group (const PlaitGroupTable *from, guint group, PlaitGroupTable *to)
{
  guint number = plait_names_add (to->keys, plait_names_get (from->keys, group));
  guint place;

  plait_batch_builder_add (to->heads, plait_batch_builder_get (from->heads, group));
  plait_group_table_open (to, plait_group_table_get_serial (from, group));
  for (PlaitTallyIter iter = plait_tally_iter (from, group); plait_tally_iter_next (&iter);)
    {
      plait_group_table_find (to, &number, &iter.slot, 1, &place);
      plait_tally_merge (plait_group_table_get_tally (to, place),
                         plait_group_plan_get_aggregate (to->plan, iter.slot), iter.tally,
                         &to->scratch, NULL);
    }

  return number;
}

PlaitGroupTable *
plait_group_table_cut (PlaitGroupTable *table, guint64 rank)
{
  PlaitGroupTable *rest = plait_group_table_new (table->plan);
  g_autofree guint *numbers = g_new0 (guint, plait_group_table_get_count (table) + 1);

  for (guint i = 0; i < plait_group_table_get_count (table); i++)
    numbers[i] = plait_group_key_get_rank (plait_names_get (table->keys, i)) >= rank
                     ? copy_group (table, i, rest)
                     : PLAIT_NO_NAME;

  for (guint i = 0; i < plait_names_get_count (table->distinct); i++)
    {
      PlaitSpan value = plait_names_get (table->distinct, i);
      Owner owner;

      memcpy (&owner, value.data, sizeof owner);
      owner.group = numbers[owner.group];
      if (owner.group == PLAIT_NO_NAME)
        continue;

      plait_append (begin_distinct (rest, owner),
                    plait_span_between (value.data + sizeof owner, plait_span_end (value)));
      plait_names_add (rest->distinct, plait_span_of_string (rest->bytes));
    }

  plait_group_table_free (table);
  return rest;
}
