/* "unevaluatedProperties" and "unevaluatedItems", which apply to whatever no other keyword has
 * described. What those describe is found by a walk of its own, so other schemas pay nothing. */
#include "engine/schema/checker.h"

typedef struct
{
  PlaitSchemaChecker *checker;
  const PlaitCheckedValue *value;
  gboolean is_object;
  GHashTable *visited;   /* Subschemas. */
  GByteArray *described; /* A flag for each member or element. */
} Survey;

static void survey_subschema (Survey *survey, const PlaitSubschema *subschema);

static const PlaitSubschema *
get_unevaluated (const PlaitSubschema *subschema, gboolean is_object)
{
  return is_object ? subschema->unevaluated_fields : subschema->unevaluated_items;
}

static gboolean
describes_member (Survey *survey,
                  const PlaitSubschema *subschema,
                  const PlaitCheckedValue *member,
                  GPtrArray *dependents)
{
  guint number = plait_subschema_find_field (
      subschema, plait_json_text (member->name, survey->checker->scratch));
  gboolean describes = subschema->other_fields != NULL;

  if (number != PLAIT_NO_NAME)
    {
      describes |= plait_subschema_get_field (subschema, number)->subschema != NULL;
      g_ptr_array_add (dependents, plait_subschema_get_field (subschema, number)->dependent);
    }

  for (guint i = 0; !describes && i < PLAIT_LENGTH (subschema->field_patterns); i++)
    describes = plait_checker_matches (
        survey->checker, &g_array_index (subschema->field_patterns, PlaitSchemaPattern, i), member,
        member->name);
  return describes;
}

static gboolean
describes_element (Survey *survey,
                   const PlaitSubschema *subschema,
                   const PlaitCheckedValue *element)
{
  return element->index < PLAIT_LENGTH (subschema->first_items) ||
         plait_subschema_get_other_items (subschema) != NULL ||
         (subschema->contains != NULL &&
          plait_checker_test (survey->checker, subschema->contains, element));
}

/* Adds to @dependents those that the members bring in, and some NULLs. */
static void
survey_children (Survey *survey, const PlaitSubschema *subschema, GPtrArray *dependents)
{
  g_auto (PlaitJsonIter) iter = plait_json_iter_within (survey->value->outer, survey->value->json);
  PlaitCheckedValue child = { 0 };

  /* Only the first to be visited is the one that asks. */
  gboolean takes_the_rest = g_hash_table_size (survey->visited) > 1 &&
                            get_unevaluated (subschema, survey->is_object) != NULL;

  while (plait_checker_next_child (survey->checker, survey->value, &iter, &child))
    {
      gboolean describes = survey->is_object
                               ? describes_member (survey, subschema, &child, dependents)
                               : describes_element (survey, subschema, &child);

      if (child.index == survey->described->len)
        g_byte_array_append (survey->described, &(guint8){ FALSE }, 1);
      survey->described->data[child.index] |= describes || takes_the_rest;
    }
}

static void
survey_list (Survey *survey, const GPtrArray *subschemas, gboolean are_choices)
{
  for (guint i = 0; i < PLAIT_LENGTH (subschemas); i++)
    if (!are_choices || plait_checker_test (survey->checker, subschemas->pdata[i], survey->value))
      survey_subschema (survey, subschemas->pdata[i]);
}

/* One that must hold is not tested: if it fails, so does the whole, for a better reason. */
static void
survey_subschema (Survey *survey, const PlaitSubschema *subschema)
{
  if (subschema == NULL || !g_hash_table_add (survey->visited, (gpointer) subschema))
    return;

  g_autoptr (GPtrArray) applied = g_ptr_array_new ();

  survey->checker->depth++;
  survey_children (survey, subschema, applied);
  g_ptr_array_add (applied, subschema->target);
  if (subschema->condition != NULL &&
      plait_checker_test (survey->checker, subschema->condition, survey->value))
    {
      g_ptr_array_add (applied, subschema->condition);
      g_ptr_array_add (applied, subschema->then);
    }
  else if (subschema->condition != NULL)
    g_ptr_array_add (applied, subschema->otherwise);

  survey_list (survey, applied, FALSE);
  survey_list (survey, subschema->all_of, FALSE);
  survey_list (survey, subschema->any_of, TRUE);
  survey_list (survey, subschema->one_of, TRUE);
  survey->checker->depth--;
}

gboolean
plait_check_unevaluated (PlaitSchemaChecker *checker,
                         const PlaitSubschema *subschema,
                         const PlaitCheckedValue *value)
{
  PlaitKind kind = plait_json_kind (value->json);
  const PlaitSubschema *rest = get_unevaluated (subschema, kind == PLAIT_KIND_OBJECT);

  if (rest == NULL || (kind != PLAIT_KIND_OBJECT && kind != PLAIT_KIND_ARRAY))
    return TRUE;

  g_autoptr (GHashTable) visited = g_hash_table_new (NULL, NULL);
  g_autoptr (GByteArray) described = g_byte_array_new ();
  g_auto (PlaitJsonIter) iter = plait_json_iter_within (value->outer, value->json);
  PlaitCheckedValue child = { 0 };
  gboolean holds = TRUE;

  survey_subschema (&(Survey){ checker, value, kind == PLAIT_KIND_OBJECT, visited, described },
                    subschema);
  while (plait_checker_goes_on (checker, holds) &&
         plait_checker_next_child (checker, value, &iter, &child))
    if (!described->data[child.index])
      holds &= plait_checker_check (checker, rest, &child);
  return holds;
}
