/* A join's settings, read once. Nothing changes a plan once it is fitted, so every thread may read
 * it. */
#pragma once

#include "engine/expr/expression.h"
#include "engine/nodes/common/decisions.h"
#include "engine/nodes/common/similar/synonyms.h"
#include "engine/nodes/merge/join/index/distance.h"
#include "engine/nodes/merge/join/join-matcher.h"
#include "engine/nodes/merge/join/join-settings.h"
#include "engine/nodes/merge/new-field.h"
#include "engine/record/key-rules.h"

/* For a plan whose threshold is to be chosen from the data, and a join that has none. */
#define PLAIT_NO_THRESHOLD (-1)

/* The threshold that @config gives, in hundredths, or PLAIT_NO_THRESHOLD. */
int plait_join_read_threshold (const PlaitConfig *config);

/* What becomes of a row that has no partner. */
typedef enum
{
  PLAIT_UNMATCHED_KEPT,
  PLAIT_UNMATCHED_FAILS,
  PLAIT_UNMATCHED_DROPPED,
} PlaitUnmatchedFate;

/* The fields that one of a matcher's settings names. */
typedef struct
{
  GPtrArray *paths;      /* Empty if it has no such setting. */
  PlaitTypedField first; /* Once the side is fitted. */
} PlaitComparedFields;

typedef struct
{
  PlaitPath *rows_path; /* NULL if each record is a row. */
  GPtrArray *keys;      /* Of PlaitPath. It may be empty, except in an exact join. */
  PlaitComparedFields compared[PLAIT_MAX_COMPARED];
  PlaitUnmatchedFate unmatched_fate;
  gboolean must_be_unique; /* A matching key may not repeat on this side. */
} PlaitSidePlan;

struct _PlaitJoinPlan
{
  PlaitMatch match;
  const PlaitMatcher *matcher;
  PlaitSidePlan sides[PLAIT_N_SIDES];
  PlaitKeyRules key_rules;
  PlaitDecisions *decisions; /* NULL for none. */
  PlaitExpression *where;    /* NULL for none. */
  PlaitPartners partners;
  GPtrArray *fields_b;    /* The paths of the fields that come across; empty for all. */
  gboolean brings_key;    /* B's key is among them. */
  PlaitNewField *nest;    /* What holds the B row; NULL in a flat join. */
  PlaitNewField *measure; /* What holds a pair's distance or score; NULL for none. */
  gboolean placeholder;
  PlaitClash on_clash;
  char *suffix;

  /* Each of these is for one kind of match. */
  PlaitDirection direction;
  PlaitInterval tolerance;
  gboolean includes_end;
  int threshold;           /* In hundredths. */
  PlaitSynonyms *synonyms; /* NULL for none. */
};

/* Whether @node, whose settings may have problems, is one that a plan can be read from. */
gboolean plait_node_is_join (const PlaitNode *node);

/* Call from start. @config is the stage's own, or that of a changed copy of its node. Only the
 * condition can make this fail, and the rest is read even then. Clear it either way. */
gboolean plait_join_plan_init (PlaitJoinPlan *plan,
                               PlaitStage *stage,
                               const PlaitConfig *config,
                               GError **error);
void plait_join_plan_clear (PlaitJoinPlan *plan);

/* Both give fields the types of their columns. Call the first once @side has begun, before its keys
 * are made, and the second once both have, before the condition is tested. */
void plait_join_plan_fit_side (PlaitJoinPlan *plan, PlaitStage *stage, guint side);
void plait_join_plan_fit_condition (PlaitJoinPlan *plan, PlaitStage *stage);

/* Whether it has all the fields that it needs, which only a node with problems does not. */
gboolean plait_join_plan_is_whole (const PlaitJoinPlan *plan);

/* The values that @row is matched by, as a message shows them. The caller frees the result. */
char *plait_join_describe_row (const PlaitJoinPlan *plan, guint side, PlaitSpan row);

/* For a @row that has no key: fails if that is because it is malformed, and not merely blank. */
gboolean
plait_join_check_row (const PlaitJoinPlan *plan, guint side, PlaitSpan row, GError **error);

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

/* Whether a row's first partner that is still free is all that need be found. */
static inline gboolean
plait_join_plan_takes_first_free (const PlaitJoinPlan *plan)
{
  return plan->partners == PLAIT_PARTNERS_ONCE && !plait_join_plan_has_cardinality (plan);
}

/* The paths whose values a decision names. */
static inline const GPtrArray *
plait_join_plan_get_decided (const PlaitJoinPlan *plan, guint side)
{
  return plan->match == PLAIT_MATCH_EXACT ? plan->sides[side].keys
                                          : plan->sides[side].compared[0].paths;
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
