/* A join's settings, read once. Nothing changes a plan, so every thread may read it. */
#pragma once

#include "engine/expr/expression.h"
#include "engine/nodes/merge/join/join-matcher.h"
#include "engine/nodes/merge/new-field.h"
#include "engine/record/key-rules.h"

typedef enum
{
  PLAIT_PARTNERS_ALL,
  PLAIT_PARTNERS_FIRST,
  PLAIT_PARTNERS_LAST,
  PLAIT_PARTNERS_COLLECT,
  PLAIT_PARTNERS_ONCE,
} PlaitPartners;

/* What becomes of a row that has no partner. */
typedef enum
{
  PLAIT_UNMATCHED_KEPT,
  PLAIT_UNMATCHED_FAILS,
  PLAIT_UNMATCHED_DROPPED,
} PlaitUnmatchedFate;

typedef struct
{
  PlaitPath *rows_path; /* NULL if each record is a row. */
  GPtrArray *keys;      /* Of PlaitPath; empty in a position or cross join. */
  PlaitUnmatchedFate unmatched_fate;
  gboolean must_be_unique; /* A matching key may not repeat on this side. */
} PlaitSidePlan;

struct _PlaitJoinPlan
{
  const PlaitMatcher *matcher;
  PlaitSidePlan sides[PLAIT_N_SIDES];
  PlaitKeyRules key_rules;
  PlaitExpression *where; /* NULL for none. */
  PlaitPartners partners;
  GPtrArray *fields_b;    /* The paths of the fields that come across; empty for all. */
  gboolean brings_key;    /* B's key is among them. */
  PlaitNewField *nest;    /* What holds the B row; NULL in a flat join. */
  PlaitNewField *measure; /* What holds a pair's distance or score; NULL for none. */
  gboolean placeholder;
  PlaitClash on_clash;
  char *suffix;
};

/* Whether @node, whose settings may have problems, is one that a plan can be read from. */
gboolean plait_node_is_join (const PlaitNode *node);

/* Only the condition can make this fail, and the rest is read even then. Clear it either way. */
gboolean plait_join_plan_init (PlaitJoinPlan *plan, PlaitStage *stage, GError **error);
void plait_join_plan_clear (PlaitJoinPlan *plan);

/* Returns the keys of @rows, the first of which is number @first of @side, for the caller to free.
 * That of a row which can match nothing is absent. */
PlaitSpanList *
plait_join_make_keys (const PlaitJoinPlan *plan, guint side, const PlaitBatch *rows, guint64 first);

/* Returns a new reference to the columns of the rows of @side, or NULL if they are not known. */
PlaitColumns *plait_join_dup_row_columns (const PlaitJoinPlan *plan, PlaitStage *stage, guint side);

static inline gboolean
plait_join_plan_is_flat (const PlaitJoinPlan *plan)
{
  return plan->nest == NULL;
}

/* Whether a field of B that has this plain @name may come across, whole or in part. */
static inline gboolean
plait_join_plan_brings (const PlaitJoinPlan *plan, PlaitSpan name)
{
  return plan->fields_b->len == 0 || plait_paths_may_enter (plan->fields_b, name);
}

static inline gboolean
plait_join_plan_has_cardinality (const PlaitJoinPlan *plan)
{
  return plan->sides[PLAIT_A].must_be_unique || plan->sides[PLAIT_B].must_be_unique;
}

/* Whether the keys alone can break it, so that it is checked before any row is made. */
static inline gboolean
plait_join_plan_checks_cardinality (const PlaitJoinPlan *plan)
{
  return plan->where == NULL && plait_join_plan_has_cardinality (plan);
}

/* Whether it multiplies its rows tenfold, and the result is not a small one. */
static inline gboolean
plait_join_explodes (guint64 rows_in, guint64 rows_out)
{
  return rows_out > MAX (10 * rows_in, 10000);
}

/* Whether @row cannot be joined in the plan's shape. */
static inline gboolean
plait_join_plan_refuses (const PlaitJoinPlan *plan, guint side, PlaitSpan row)
{
  PlaitKind kind = plait_json_kind (row);

  if (plait_join_plan_is_flat (plan))
    return kind != PLAIT_KIND_OBJECT && kind != PLAIT_KIND_ARRAY;
  return side == PLAIT_A && kind != PLAIT_KIND_OBJECT;
}
