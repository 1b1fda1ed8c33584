#include "engine/nodes/merge/join/join-advice.h"

#include "engine/base/message.h"
#include "engine/expr/relations.h"

/* @format has a %s for each of the fields, of which @second may be NULL. */
static char *
name_fields (const char *format, const PlaitRelation *first, const PlaitRelation *second)
{
  g_autofree char *a = plait_message_excerpt (plait_span_of_text (first->a->text));
  g_autofree char *b = plait_message_excerpt (plait_span_of_text (first->b->text));
  g_autofree char *other_b =
      plait_message_excerpt (plait_span_of_text (second != NULL ? second->b->text : ""));

  return g_strdup_printf (format, a, b, other_b);
}

/* The first of @kind, about the same field of A as @like unless that is NULL. */
static const PlaitRelation *
find (const GArray *relations, PlaitRelationKind kind, const PlaitRelation *like)
{
  for (guint i = 0; i < relations->len; i++)
    {
      const PlaitRelation *relation = &g_array_index (relations, PlaitRelation, i);

      if (relation->kind == kind &&
          (like == NULL || g_str_equal (like->a->text, relation->a->text)))
        return relation;
    }

  return NULL;
}

static char *
advise_key (const PlaitRelation *equal)
{
  return name_fields (_ ("It would be quick with “%s” in ‘keys_a’ and “%s” in ‘keys_b’."), equal,
                      NULL);
}

/* The join has its index already, so all that helps is to leave each row fewer candidates. */
static char *
advise_fewer_candidates (const PlaitJoinPlan *plan, const GArray *relations)
{
  const PlaitRelation *equal = find (relations, PLAIT_RELATION_EQUAL, NULL);

  if (equal != NULL)
    return advise_key (equal);
  if (plan->match == PLAIT_MATCH_NEAREST && plan->tolerance.digits == NULL)
    return g_strdup (_ ("Add a key field, or set ‘within’, so that fewer rows of B are tried."));
  return g_strdup (
      _ ("Add a key field, or filter the inputs first, so that fewer rows of B are tried."));
}

static char *
advise (const GArray *relations)
{
  const PlaitRelation *above = find (relations, PLAIT_RELATION_ABOVE, NULL);
  const PlaitRelation *below = find (relations, PLAIT_RELATION_BELOW, above);
  const PlaitRelation *near = find (relations, PLAIT_RELATION_NEAR, NULL);
  const PlaitRelation *equal = find (relations, PLAIT_RELATION_EQUAL, NULL);
  const PlaitRelation *alike = find (relations, PLAIT_RELATION_ALIKE, NULL);

  if (above != NULL && below != NULL && !g_str_equal (above->b->text, below->b->text))
    return name_fields (_ ("It would be quick with ‘match’ set to ‘range’, ‘value_a’ to “%s”, "
                           "‘from_b’ to “%s” and ‘to_b’ to “%s”."),
                        above, below);
  if (near != NULL || (above != NULL && below != NULL))
    return name_fields (_ ("If the closest row is wanted, it would be quick with ‘match’ set to "
                           "‘nearest’, ‘value_a’ to “%s”, ‘value_b’ to “%s”, ‘direction’ to "
                           "‘either’, and the greatest distance in ‘within’."),
                        near != NULL ? near : above, NULL);
  if (above != NULL)
    return name_fields (
        _ ("If the latest such row is wanted, it would be quick with ‘match’ set to "
           "‘nearest’, ‘value_a’ to “%s” and ‘value_b’ to “%s”."),
        above, NULL);
  if (below != NULL)
    return name_fields (_ ("If the next such row is wanted, it would be quick with ‘match’ set to "
                           "‘nearest’, ‘value_a’ to “%s”, ‘value_b’ to “%s” and ‘direction’ to "
                           "‘after’."),
                        below, NULL);
  if (equal != NULL)
    return advise_key (equal);
  if (alike != NULL)
    return name_fields (_ ("If texts that are alike are wanted, it would be quick with ‘match’ set "
                           "to ‘similar’, ‘similar_a’ to “%s” and ‘similar_b’ to “%s”."),
                        alike, NULL);
  return g_strdup (_ ("It would be quick with another key field, or with ‘match’ set to ‘nearest’, "
                      "‘range’ or ‘similar’."));
}

char *
plait_join_advise_on_where (const PlaitJoinPlan *plan)
{
  g_autoptr (GArray) relations = plait_expression_list_relations (plan->where);
  g_autofree char *advice = plan->match == PLAIT_MATCH_EXACT
                                ? advise (relations)
                                : advise_fewer_candidates (plan, relations);

  return g_strjoin (" ", _ ("The ‘where’ condition is tested on very many pairs of rows."), advice,
                    plan->matcher->is_keyed ? NULL : _ ("That takes an inner join."), NULL);
}
