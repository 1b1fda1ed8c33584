/* The keywords for arrays. */
#include "engine/schema/breach.h"

#include "engine/schema/value-key.h"

static gboolean
check_unique (PlaitSchemaChecker *checker,
              const PlaitSubschema *subschema,
              const PlaitCheckedValue *array)
{
  g_auto (PlaitJsonIter) iter = plait_json_iter_within (array->outer, array->json);
  g_autoptr (PlaitNames) keys = plait_names_new ();
  g_autoptr (GArray) first_indexes = g_array_new (FALSE, FALSE, sizeof (gsize));
  PlaitCheckedValue element = { 0 };
  gboolean holds = TRUE;

  while (plait_checker_goes_on (checker, holds) &&
         plait_checker_next_child (checker, array, &iter, &element))
    {
      plait_value_key_append (g_string_truncate (checker->scratch, 0), &iter, element.json);

      guint key = plait_names_add (keys, plait_span_of_string (checker->scratch));

      if (key == first_indexes->len)
        g_array_append_val (first_indexes, element.index);
      else
        {
          PlaitCheckedValue first = { .parent = array,
                                      .index = g_array_index (first_indexes, gsize, key) };

          holds = PLAIT_BREACH (checker, REPEAT, subschema, &element, .other = &first);
        }
    }

  return holds;
}

static gboolean
check_elements (PlaitSchemaChecker *checker,
                const PlaitSubschema *subschema,
                const PlaitCheckedValue *array)
{
  g_auto (PlaitJsonIter) iter = plait_json_iter_within (array->outer, array->json);
  const PlaitSubschema *others = plait_subschema_get_other_items (subschema);
  PlaitCheckedValue element = { 0 };
  guint64 n_elements = 0;
  guint64 n_matches = 0;
  gboolean holds = TRUE;

  for (; plait_checker_goes_on (checker, holds) &&
         plait_checker_next_child (checker, array, &iter, &element);
       n_elements++)
    {
      gboolean is_first = element.index < PLAIT_LENGTH (subschema->first_items);

      holds &= plait_checker_check (
          checker, is_first ? subschema->first_items->pdata[element.index] : others, &element);
      n_matches += subschema->contains != NULL &&
                   plait_checker_test (checker, subschema->contains, &element);
    }

  holds &= plait_check_count (checker, subschema, array, PLAIT_COUNTED_ELEMENTS, n_elements);
  if (subschema->contains != NULL)
    holds &= plait_check_count (checker, subschema, array, PLAIT_COUNTED_MATCHES, n_matches);
  return holds;
}

static gboolean
looks_at_elements (const PlaitSubschema *subschema)
{
  return subschema->first_items != NULL || subschema->items != NULL ||
         subschema->contains != NULL ||
         plait_subschema_limits_count (subschema, PLAIT_COUNTED_ELEMENTS);
}

gboolean
plait_check_array (PlaitSchemaChecker *checker,
                   const PlaitSubschema *subschema,
                   const PlaitCheckedValue *value)
{
  if (plait_json_kind (value->json) != PLAIT_KIND_ARRAY)
    return TRUE;

  gboolean holds = !looks_at_elements (subschema) || check_elements (checker, subschema, value);

  if (subschema->items_are_unique && plait_checker_goes_on (checker, holds))
    holds &= check_unique (checker, subschema, value);
  return holds;
}
