/* The groups that are in memory, numbered from 0 as they were first seen, with their tallies.
 *
 * A tally has a slot in its group. That is the number of its aggregate, or in a cross-tab of its
 * column: there is then one aggregate, and a group has tallies only in the columns that it has met.
 */
#pragma once

#include "engine/nodes/common/aggregate/tally.h"
#include "engine/record/names.h"

/* A key may start with a rank, which has this size and its highest byte first. */
#define PLAIT_RANK_BYTES sizeof (guint64)

typedef struct _PlaitGroupTable PlaitGroupTable;

/* What a node's groups are made of. It owns nothing. */
typedef struct
{
  const PlaitAggregates *aggregates;
  const GPtrArray *keys;        /* The paths of the key fields, */
  const char *const *key_names; /* and what they are named in a group's head. */
  gboolean is_cross_tab;
  gboolean is_ranked; /* Groups leave by rank, and only then as they were first seen. */

  /* Appends the record that @group makes. It runs on any thread, so it only reads @state. */
  gboolean (*write) (gconstpointer state,
                     const PlaitGroupTable *table,
                     guint group,
                     PlaitTallyScratch *scratch,
                     GString *out,
                     GError **error);
  gconstpointer state;
} PlaitGroupPlan;

struct _PlaitGroupTable
{
  const PlaitGroupPlan *plan;
  PlaitNames *keys;         /* Add a group's key here, and then open it. */
  PlaitBatchBuilder *heads; /* Each group's key fields, as an object. */
  GArray *serials;          /* For each, how many groups the node had opened before it. */
  GArray *tallies;
  PlaitTallyScratch scratch;

  /* What count_distinct has had: a group's number and a slot, then a value's key. */
  PlaitNames *distinct;

  /*< private >*/
  PlaitKeyEncoder *encoder;
  GString *bytes;

  /* In a cross-tab, a strip says where a group's tallies are for a run of columns. */
  PlaitNames *strip_names;
  GArray *strips;
  GArray *last_strips; /* Of each group. */
};

/* @plan must outlive it. */
PlaitGroupTable *plait_group_table_new (const PlaitGroupPlan *plan);
void plait_group_table_free (PlaitGroupTable *table);

/* Opens the next group, whose head the caller has just ended. */
void plait_group_table_open (PlaitGroupTable *table, guint64 serial);

static inline guint
plait_group_table_get_count (const PlaitGroupTable *table)
{
  return table->serials->len;
}

static inline guint64
plait_group_table_get_serial (const PlaitGroupTable *table, guint group)
{
  return g_array_index (table->serials, guint64, group);
}

static inline guint64
plait_group_key_get_rank (PlaitSpan key)
{
  guint64 rank;

  memcpy (&rank, key.data, sizeof rank);
  return GUINT64_FROM_BE (rank);
}

static inline const PlaitAggregate *
plait_group_plan_get_aggregate (const PlaitGroupPlan *plan, guint slot)
{
  return &plan->aggregates->items[plan->is_cross_tab ? 0 : slot];
}

/* Sets @places to where the tallies stand that @count open @groups have in these @slots. Those of
 * a cross-tab are made as needed. A group of PLAIT_NO_NAME gives that. NULL @slots are all 0. */
void plait_group_table_find (PlaitGroupTable *table,
                             const guint *groups,
                             const guint *slots,
                             guint count,
                             guint *places);

static inline PlaitTally *
plait_group_table_get_tally (const PlaitGroupTable *table, guint place)
{
  return &g_array_index (table->tallies, PlaitTally, place);
}

/* Notes a value of a count_distinct, and returns whether that tally had not had it yet. */
gboolean
plait_group_table_add_distinct (PlaitGroupTable *table, guint group, guint slot, PlaitSpan value);

/* Walks a group's tallies: in a cross-tab in no useful order, and otherwise slot by slot. */
typedef struct
{
  guint slot;
  PlaitTally *tally;

  /*< private >*/
  const PlaitGroupTable *table;
  guint at;   /* The group's first tally, or in a cross-tab a strip. */
  guint next; /* Counts from there. */
} PlaitTallyIter;

PlaitTallyIter plait_tally_iter (const PlaitGroupTable *table, guint group);
gboolean plait_tally_iter_next (PlaitTallyIter *iter);

/* About how much memory it takes. Near its limits it is G_MAXINT64, to force a spill. */
guint64 plait_group_table_get_size (const PlaitGroupTable *table);

/* For a ranked table: frees it, and returns one of just its groups from @rank on. */
PlaitGroupTable *plait_group_table_cut (PlaitGroupTable *table, guint64 rank);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitGroupTable, plait_group_table_free)
