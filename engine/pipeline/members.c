#include "engine/pipeline/members.h"

#include "engine/record/names.h"

PlaitSpan
plait_member_get (PlaitSpan object, const char *name)
{
  return plait_json_member (object, plait_span_of_text (name));
}

gboolean
plait_member_exists (PlaitSpan object, const char *name)
{
  return !plait_span_is_absent (plait_member_get (object, name));
}

char *
plait_member_dup_text (PlaitSpan object, const char *name)
{
  PlaitSpan value = plait_member_get (object, name);

  return plait_json_kind (value) == PLAIT_KIND_TEXT ? plait_json_dup_text (value) : NULL;
}

GStrv
plait_members_dup_names (PlaitSpan object)
{
  g_autoptr (PlaitNames) names = plait_names_new ();
  g_autoptr (GString) scratch = g_string_new (NULL);

  if (plait_json_kind (object) == PLAIT_KIND_OBJECT)
    plait_names_add_members (names, object, scratch);
  return plait_names_dup_list (names);
}

GString *
plait_members_copy (PlaitSpan object)
{
  if (plait_json_kind (object) != PLAIT_KIND_OBJECT)
    return g_string_new ("{}");
  return g_string_new_len (object.data, (gssize) object.len);
}

void
plait_member_set (GString *object, const char *name, PlaitSpan value)
{
  g_autoptr (GString) changed = g_string_new (NULL);

  plait_build_with_member (changed, plait_span_of_string (object), plait_span_of_text (name),
                           value);
  g_string_assign (object, changed->str);
}

void
plait_member_set_text (GString *object, const char *name, const char *text)
{
  g_autofree char *json = text != NULL ? plait_build_quote (text) : NULL;

  plait_member_set (object, name, plait_span_of_text (json));
}

GHashTable *
plait_members_index (PlaitSpan object)
{
  GHashTable *index = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (PlaitJsonIter iter = plait_json_iter (object);
       iter.has_names && plait_json_iter_next (&iter);)
    g_hash_table_insert (index, plait_json_dup_text (iter.name),
                         g_memdup2 (&iter.value, sizeof iter.value));
  return index;
}

PlaitSpan
plait_member_look_up (GHashTable *index, const char *name)
{
  const PlaitSpan *value = g_hash_table_lookup (index, name);

  return value != NULL ? *value : PLAIT_ABSENT;
}
