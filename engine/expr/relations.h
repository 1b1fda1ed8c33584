/* Tells how a condition over both inputs relates a field of A to one of B. It goes by the shape of
 * the expression alone, so it is for advice and never for results. */
#pragma once

#include "engine/expr/expression.h"

typedef enum
{
  PLAIT_RELATION_EQUAL,
  PLAIT_RELATION_ABOVE, /* A's is above B's, or at least that. */
  PLAIT_RELATION_BELOW,
  PLAIT_RELATION_NEAR,  /* Something worked out from both has a bound. */
  PLAIT_RELATION_ALIKE, /* A function tests both, as contains() does. */
} PlaitRelationKind;

typedef struct
{
  PlaitRelationKind kind;
  const PlaitPath *a; /* These belong to the expression. */
  const PlaitPath *b;
} PlaitRelation;

/* Returns the PlaitRelations in the order written, for the caller to unref. */
GArray *plait_expression_list_relations (const PlaitExpression *expression);
