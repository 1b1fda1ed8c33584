/* The groups that are in memory, numbered from 0 as they were first seen, with their tallies. */
#pragma once

#include "engine/expr/expression.h"
#include "engine/nodes/shape/group/tally.h"
#include "engine/record/batch.h"
#include "engine/record/names.h"

/* What each group is made of. */
typedef struct
{
  guint n_aggregates;
  PlaitAggregateOp *ops;
  GStrv leads;       /* The aggregates' names as JSON, each with its colon. */
  GPtrArray *values; /* An expression for each aggregate; NULL where it takes whole records. */
  PlaitTypedField *columns; /* What each of those gives. NULL until the input has begun. */
} PlaitGroupPlan;

typedef struct
{
  const PlaitGroupPlan *plan;
  PlaitNames *keys;         /* Add a group's key here, and then open it. */
  PlaitBatchBuilder *heads; /* Each group's key fields, as an object. */
  GArray *firsts;           /* The number of each group's first record. */
  PlaitTallyScratch scratch;

  /* What count_distinct has had: a group's number and an aggregate's, then a value's key. */
  PlaitNames *distinct;

  /*< private >*/
  GArray *tallies; /* Group by group. */
} PlaitGroupTable;

/* @plan must outlive it. */
PlaitGroupTable *plait_group_table_new (const PlaitGroupPlan *plan);
void plait_group_table_free (PlaitGroupTable *table);

/* Opens the next group, whose head the caller has just ended. */
void plait_group_table_open (PlaitGroupTable *table, guint64 first);

static inline guint
plait_group_table_get_count (const PlaitGroupTable *table)
{
  return table->firsts->len;
}

/* One for each aggregate. */
static inline PlaitTally *
plait_group_table_get_tallies (const PlaitGroupTable *table, guint group)
{
  return &g_array_index (table->tallies, PlaitTally, (gsize) group * table->plan->n_aggregates);
}

/* About how much memory it takes. Near its limit of groups it is G_MAXINT64, to force a spill. */
guint64 plait_group_table_get_size (const PlaitGroupTable *table);

/* Appends the record that @group makes. That can be done once, by any thread. */
void plait_group_table_take_record (const PlaitGroupTable *table,
                                    guint group,
                                    PlaitTallyScratch *scratch,
                                    GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitGroupTable, plait_group_table_free)
