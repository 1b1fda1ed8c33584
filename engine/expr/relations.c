#include "engine/expr/relations.h"

#include "engine/expr/term.h"

static guint
count_operands (const PlaitTerm *term)
{
  return term->operands != NULL ? term->operands->len : 0;
}

/* The first field of that input that @term reads, or NULL. */
static const PlaitPath *
find_field (const PlaitTerm *term, gboolean in_b)
{
  const PlaitPath *path = term->field != NULL && term->field->in_b == in_b ? term->field->path
                                                                           : NULL;

  for (guint i = 0; i < count_operands (term) && path == NULL; i++)
    path = find_field (plait_term_get_operand (term, i), in_b);
  return path;
}

static gboolean
reads_both (const PlaitTerm *term)
{
  return find_field (term, FALSE) != NULL && find_field (term, TRUE) != NULL;
}

static PlaitRelationKind
classify_comparison (const PlaitTerm *left, const PlaitTerm *right)
{
  gboolean is_less = right->joined_by == PLAIT_TOKEN_LESS ||
                     right->joined_by == PLAIT_TOKEN_AT_MOST;
  gboolean is_a_first = find_field (left, FALSE) != NULL;

  if (reads_both (left) || reads_both (right))
    return PLAIT_RELATION_NEAR;
  if (right->joined_by == PLAIT_TOKEN_EQUAL)
    return PLAIT_RELATION_EQUAL;
  return is_less == is_a_first ? PLAIT_RELATION_BELOW : PLAIT_RELATION_ABOVE;
}

static const PlaitPath *
find_field_in_either (const PlaitTerm *left, const PlaitTerm *right, gboolean in_b)
{
  const PlaitPath *path = find_field (left, in_b);

  return path != NULL ? path : find_field (right, in_b);
}

static void
add_comparison (const PlaitTerm *left, const PlaitTerm *right, GArray *relations)
{
  PlaitRelation relation = { classify_comparison (left, right),
                             find_field_in_either (left, right, FALSE),
                             find_field_in_either (left, right, TRUE) };

  if (relation.a != NULL && relation.b != NULL && right->joined_by != PLAIT_TOKEN_UNEQUAL)
    g_array_append_val (relations, relation);
}

static void
add_relations (const PlaitTerm *term, GArray *relations)
{
  PlaitRelation relation = { PLAIT_RELATION_ALIKE, find_field (term, FALSE),
                             find_field (term, TRUE) };

  if (relation.a == NULL || relation.b == NULL)
    return;

  if (term->kind == PLAIT_TERM_LOGIC)
    {
      for (guint i = 0; i < count_operands (term); i++)
        add_relations (plait_term_get_operand (term, i), relations);
    }
  else if (term->kind == PLAIT_TERM_CALL)
    g_array_append_val (relations, relation);
  else if (term->kind == PLAIT_TERM_COMPARE || term->kind == PLAIT_TERM_BETWEEN)
    for (guint i = 1; i < count_operands (term); i++)
      add_comparison (plait_term_get_operand (term, 0), plait_term_get_operand (term, i),
                      relations);
}

GArray *
plait_expression_list_relations (const PlaitExpression *expression)
{
  GArray *relations = g_array_new (FALSE, FALSE, sizeof (PlaitRelation));

  add_relations (expression->root, relations);
  return relations;
}
