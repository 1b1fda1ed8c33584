#include "engine/schema/subschema.h"

#include "engine/base/message.h"
#include "engine/record/spellings.h"

PlaitSubschema *
plait_subschema_new (guint number, const PlaitSubschema *parent, char *step)
{
  PlaitSubschema *subschema = g_new0 (PlaitSubschema, 1);

  subschema->number = number;
  subschema->parent = parent;
  subschema->step = step;
  subschema->types = PLAIT_ANY_TYPE;
  subschema->least[PLAIT_COUNTED_MATCHES] = 1;
  for (guint i = 0; i < PLAIT_N_COUNTED; i++)
    subschema->most[i] = G_MAXUINT64;
  return subschema;
}

void
plait_subschema_free (PlaitSubschema *subschema)
{
  for (guint i = 0; i < PLAIT_LENGTH (subschema->fields); i++)
    {
      g_clear_pointer (&plait_subschema_get_field (subschema, i)->needs, g_array_unref);
      g_free (plait_subschema_get_field (subschema, i)->other_spelling);
    }
  for (guint i = 0; i < PLAIT_LENGTH (subschema->field_patterns); i++)
    g_clear_pointer (&g_array_index (subschema->field_patterns, PlaitSchemaPattern, i).regex,
                     plait_regex_free);

  g_clear_pointer (&subschema->enumeration.keys, plait_names_free);
  g_clear_pointer (&subschema->constant.keys, plait_names_free);
  g_clear_pointer (&subschema->all_of, g_ptr_array_unref);
  g_clear_pointer (&subschema->any_of, g_ptr_array_unref);
  g_clear_pointer (&subschema->one_of, g_ptr_array_unref);
  g_clear_pointer (&subschema->pattern.regex, plait_regex_free);
  g_clear_pointer (&subschema->first_items, g_ptr_array_unref);
  g_clear_pointer (&subschema->field_names, plait_names_free);
  g_clear_pointer (&subschema->fields, g_array_unref);
  g_clear_pointer (&subschema->by_folded_name, g_hash_table_unref);
  g_clear_pointer (&subschema->field_patterns, g_array_unref);
  g_free (subschema->step);
  g_free (subschema);
}

char *
plait_subschema_dup_place (const PlaitSubschema *subschema)
{
  g_autoptr (GString) place = g_string_new (NULL);

  for (; subschema != NULL; subschema = subschema->parent)
    {
      g_autofree char *step = plait_message_excerpt (plait_span_of_text (subschema->step));

      g_string_prepend (place, step);
    }

  return g_string_free (g_steal_pointer (&place), FALSE);
}

guint
plait_subschema_add_field (PlaitSubschema *subschema, PlaitSpan name)
{
  if (subschema->fields == NULL)
    {
      subschema->field_names = plait_names_new ();
      subschema->fields = g_array_new (FALSE, TRUE, sizeof (PlaitSchemaField));
      subschema->by_folded_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
    }

  guint number = plait_names_add (subschema->field_names, name);
  g_autoptr (GString) scratch = g_string_new (NULL);

  g_hash_table_insert (subschema->by_folded_name, plait_span_dup (plait_fold_name (name, scratch)),
                       GUINT_TO_POINTER (number));
  g_array_set_size (subschema->fields, plait_names_get_count (subschema->field_names));
  return number;
}

guint
plait_subschema_find_field_in_any_case (const PlaitSubschema *subschema,
                                        PlaitSpan name,
                                        GString *scratch)
{
  g_autofree char *folded = plait_span_dup (plait_fold_name (name, scratch));
  gpointer number;

  return subschema->fields != NULL &&
                 g_hash_table_lookup_extended (subschema->by_folded_name, folded, NULL, &number)
             ? GPOINTER_TO_UINT (number)
             : PLAIT_NO_NAME;
}
