/* The keywords for objects. One walk over the members serves them all. */
#include "engine/schema/breach.h"

#include "engine/record/build.h"

/* To look for names in another letter case is slow, so a quiet checker does for its first records.
 */
#define N_SAMPLED_RECORDS 10

/* What an object has of a field that the subschema names. */
typedef struct
{
  gboolean is_there;
  PlaitSpan other_spelling; /* The name, as JSON, of a member that differs in letter case alone. */
} Presence;

/* @named is what "properties" has for it, or NULL. */
static gboolean
check_member (PlaitSchemaChecker *checker,
              const PlaitSubschema *subschema,
              const PlaitSubschema *named,
              const PlaitCheckedValue *member)
{
  PlaitCheckedValue name = *member;
  gboolean is_described = named != NULL;
  gboolean holds = plait_checker_check (checker, named, member);

  for (guint i = 0;
       i < PLAIT_LENGTH (subschema->field_patterns) && plait_checker_goes_on (checker, holds); i++)
    {
      const PlaitSchemaPattern *pattern = &g_array_index (subschema->field_patterns,
                                                          PlaitSchemaPattern, i);

      if (plait_checker_matches (checker, pattern, member, member->name))
        {
          is_described = TRUE;
          holds &= plait_checker_check (checker, pattern->subschema, member);
        }
    }

  if (!is_described)
    holds &= plait_checker_check (checker, subschema->other_fields, member);

  name.json = member->name;
  return plait_checker_check (checker, subschema->names, &name) && holds;
}

/* The field @missing is required, or else is needed by the field @needer. */
static gboolean
add_missing (PlaitSchemaChecker *checker,
             const PlaitSubschema *subschema,
             const PlaitCheckedValue *object,
             const Presence *present,
             guint missing,
             guint needer)
{
  if (checker->is_quiet)
    return FALSE;

  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GString) other_name = g_string_new (NULL);

  plait_build_text (name, plait_names_get (subschema->field_names, missing));
  if (needer != PLAIT_NO_NAME)
    plait_build_text (other_name, plait_names_get (subschema->field_names, needer));

  PlaitCheckedValue field = { .parent = object, .name = plait_span_of_string (name) };
  PlaitCheckedValue other = { .parent = object, .name = plait_span_of_string (other_name) };
  PlaitCheckedValue lookalike = { .parent = object, .name = present[missing].other_spelling };

  return PLAIT_BREACH (checker, MISSING, subschema, &field,
                       .other = needer != PLAIT_NO_NAME ? &other : NULL,
                       .lookalike = lookalike.name.len > 0 ? &lookalike : NULL);
}

/* @present has an item for each field that the subschema names. */
static gboolean
check_presence (PlaitSchemaChecker *checker,
                const PlaitSubschema *subschema,
                const PlaitCheckedValue *object,
                const Presence *present)
{
  gboolean holds = TRUE;

  for (guint i = 0; i < PLAIT_LENGTH (subschema->fields) && plait_checker_goes_on (checker, holds);
       i++)
    {
      const PlaitSchemaField *field = plait_subschema_get_field (subschema, i);

      if (!present[i].is_there)
        {
          holds &= !field->is_required ||
                   add_missing (checker, subschema, object, present, i, PLAIT_NO_NAME);
          continue;
        }

      for (guint j = 0; j < PLAIT_LENGTH (field->needs); j++)
        if (!present[g_array_index (field->needs, guint, j)].is_there)
          holds = add_missing (checker, subschema, object, present,
                               g_array_index (field->needs, guint, j), i);
      holds &= plait_checker_check (checker, field->dependent, object);
    }

  return holds;
}

static gboolean
looks_at_members (const PlaitSubschema *subschema)
{
  return subschema->fields != NULL || subschema->field_patterns != NULL ||
         subschema->other_fields != NULL || subschema->names != NULL ||
         plait_subschema_limits_count (subschema, PLAIT_COUNTED_FIELDS);
}

/* It is written once, so threads that share the schema do not fight over its memory. */
static void
note_met (PlaitSchemaField *field)
{
  if (!g_atomic_int_get (&field->was_met))
    g_atomic_int_set (&field->was_met, TRUE);
}

/* For a member whose JSON @name the subschema does not have. */
static void
note_spelling (PlaitSchemaChecker *checker,
               const PlaitSubschema *subschema,
               PlaitSpan name,
               Presence *present)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitSpan plain = plait_json_text (name, scratch);
  guint number = plait_subschema_find_field_in_any_case (subschema, plain, checker->scratch);

  if (number == PLAIT_NO_NAME)
    return;

  char *copy = plait_span_dup (plain);

  present[number].other_spelling = name;
  if (!g_atomic_pointer_compare_and_exchange (
          &plait_subschema_get_field (subschema, number)->other_spelling, NULL, copy))
    g_free (copy);
}

gboolean
plait_check_object (PlaitSchemaChecker *checker,
                    const PlaitSubschema *subschema,
                    const PlaitCheckedValue *value)
{
  if (plait_json_kind (value->json) != PLAIT_KIND_OBJECT || !looks_at_members (subschema))
    return TRUE;

  g_auto (PlaitJsonIter) iter = plait_json_iter_within (value->outer, value->json);
  g_autofree Presence *present = g_new0 (Presence, PLAIT_LENGTH (subschema->fields) + 1);
  PlaitCheckedValue member = { 0 };
  guint64 n_members = 0;
  guint n_missing = subschema->n_required;
  gboolean holds = TRUE;

  for (; plait_checker_goes_on (checker, holds) &&
         plait_checker_next_child (checker, value, &iter, &member);
       n_members++)
    {
      guint field = plait_subschema_find_field (subschema,
                                                plait_json_text (member.name, checker->scratch));
      const PlaitSubschema *named = NULL;

      if (field != PLAIT_NO_NAME)
        {
          n_missing -= !present[field].is_there &&
                       plait_subschema_get_field (subschema, field)->is_required;
          present[field].is_there = TRUE;
          note_met (plait_subschema_get_field (subschema, field));
          named = plait_subschema_get_field (subschema, field)->subschema;
        }
      else if (!checker->is_quiet || checker->n_records <= N_SAMPLED_RECORDS)
        {
          note_spelling (checker, subschema, member.name, present);
        }

      holds &= check_member (checker, subschema, named, &member);
    }

  if (n_missing > 0 || subschema->has_dependencies)
    holds &= check_presence (checker, subschema, value, present);
  return plait_check_count (checker, subschema, value, PLAIT_COUNTED_FIELDS, n_members) && holds;
}
