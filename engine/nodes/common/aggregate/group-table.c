#include "engine/nodes/common/aggregate/group-table.h"

#include "engine/base/fetch.h"
#include "engine/base/limits.h"

/* So many that a strip fills a line of the cache. */
#define STRIP_WIDTH 14

/* Names a tally, or with the first of its slots a strip. */
typedef struct
{
  guint group;
  guint slot;
} Owner;

typedef struct
{
  guint first_slot;
  guint before;              /* Another of its group's, or PLAIT_NO_NAME. */
  guint places[STRIP_WIDTH]; /* PLAIT_NO_NAME where there is no tally. */
} Strip;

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
    .strip_names = plait_names_new (),
    .strips = g_array_new (FALSE, FALSE, sizeof (Strip)),
    .last_strips = g_array_new (FALSE, FALSE, sizeof (guint)),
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
  plait_names_free (table->strip_names);
  g_array_unref (table->strips);
  g_array_unref (table->last_strips);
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
    g_array_append_val (table->last_strips, (guint){ PLAIT_NO_NAME });
  else
    add_tallies (table, table->plan->aggregates->count);
}

static inline Strip *
get_strip (const PlaitGroupTable *table, guint number)
{
  return &g_array_index (table->strips, Strip, number);
}

static void
add_strip (PlaitGroupTable *table, Owner owner)
{
  guint *last = &g_array_index (table->last_strips, guint, owner.group);
  Strip strip = { .first_slot = owner.slot, .before = *last };

  for (guint i = 0; i < STRIP_WIDTH; i++)
    strip.places[i] = PLAIT_NO_NAME;
  *last = table->strips->len;
  g_array_append_val (table->strips, strip);
}

/* For at most a burst of them. */
static void
find_cells (PlaitGroupTable *table,
            const guint *groups,
            const guint *slots,
            guint count,
            guint *places)
{
  Owner owners[PLAIT_FETCH_BURST];
  PlaitSpan names[PLAIT_FETCH_BURST] = { 0 };
  guint strips[PLAIT_FETCH_BURST];
  guint n_new = 0;

  for (guint i = 0; i < count; i++)
    {
      owners[i] = (Owner){ groups[i], slots[i] - slots[i] % STRIP_WIDTH };
      names[i] = groups[i] != PLAIT_NO_NAME
                     ? (PlaitSpan){ (const char *) &owners[i], sizeof (Owner) }
                     : PLAIT_ABSENT;
    }

  plait_names_add_many (table->strip_names, names, count, strips);
  for (guint i = 0; i < count; i++)
    if (strips[i] == table->strips->len)
      add_strip (table, owners[i]);
    else if (strips[i] != PLAIT_NO_NAME)
      __builtin_prefetch (&get_strip (table, strips[i])->places[slots[i] % STRIP_WIDTH]);

  for (guint i = 0; i < count; i++)
    {
      guint *place = strips[i] != PLAIT_NO_NAME
                         ? &get_strip (table, strips[i])->places[slots[i] % STRIP_WIDTH]
                         : NULL;

      if (place != NULL && *place == PLAIT_NO_NAME)
        *place = table->tallies->len + n_new++;
      places[i] = place != NULL ? *place : PLAIT_NO_NAME;
    }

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
  guint at = table->plan->is_cross_tab ? g_array_index (table->last_strips, guint, group)
                                       : group * table->plan->aggregates->count;

  return (PlaitTallyIter){ .table = table, .at = at };
}

static gboolean
find_next_cell (PlaitTallyIter *iter)
{
  while (iter->at != PLAIT_NO_NAME)
    {
      const Strip *strip = get_strip (iter->table, iter->at);

      /* A row's cells were made far apart. */
      for (guint i = 0; iter->next == 0 && i < STRIP_WIDTH; i++)
        if (strip->places[i] != PLAIT_NO_NAME)
          plait_fetch ((PlaitSpan){
              (const char *) plait_group_table_get_tally (iter->table, strip->places[i]),
              sizeof (PlaitTally) });

      for (; iter->next < STRIP_WIDTH; iter->next++)
        if (strip->places[iter->next] != PLAIT_NO_NAME)
          {
            iter->slot = strip->first_slot + iter->next;
            iter->tally = plait_group_table_get_tally (iter->table, strip->places[iter->next++]);
            return TRUE;
          }

      iter->at = strip->before;
      iter->next = 0;
    }

  return FALSE;
}

gboolean
plait_tally_iter_next (PlaitTallyIter *iter)
{
  if (iter->table->plan->is_cross_tab)
    return find_next_cell (iter);
  if (iter->next == iter->table->plan->aggregates->count)
    return FALSE;

  iter->slot = iter->next++;
  iter->tally = plait_group_table_get_tally (iter->table, iter->at + iter->slot);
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
         plait_names_get_size (table->strip_names) + table->heads->text->len +
         table->scratch.n_grown +
         (guint64) table->serials->len * (sizeof (guint64) + sizeof (gsize)) +
         (guint64) table->tallies->len * sizeof (PlaitTally) +
         (guint64) table->strips->len * sizeof (Strip) +
         (guint64) table->last_strips->len * sizeof (guint);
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
