#include "engine/nodes/merge/operator-form.h"

#include <glib/gi18n.h>

#include "engine/pipeline/members.h"

#define FEWEST_LINKS 2
#define MOST_LINKS 26

static gboolean
member_is (PlaitSpan object, const char *name, const char *text)
{
  g_autofree char *value = plait_member_dup_text (object, name);

  return g_strcmp0 (value, text) == 0;
}

static gboolean
is_operator_form (PlaitSpan json)
{
  if (plait_member_exists (json, "inputs"))
    return FALSE;

  return plait_member_exists (json, "depends_on") ||
         (plait_member_exists (json, "name") && !plait_member_exists (json, "id"));
}

/* Puts @value under @new_name in place of the member @old_name, unless that name is taken. */
static void
replace_member (GString *object, const char *old_name, const char *new_name, PlaitSpan value)
{
  if (plait_member_exists (plait_span_of_string (object), new_name))
    return;

  plait_member_set (object, old_name, PLAIT_ABSENT);
  plait_member_set (object, new_name, value);
}

static GString *
convert_dependencies (PlaitSpan depends_on)
{
  GString *inputs = g_string_new ("{");
  PlaitJsonIter iter = plait_json_iter (depends_on);

  for (char name[] = "a"; name[0] <= 'z' && plait_json_iter_next (&iter); name[0]++)
    {
      plait_build_name (inputs, name);
      plait_append (inputs, iter.value);
    }

  return g_string_append_c (inputs, '}');
}

static GString *
convert_config (PlaitSpan config)
{
  GString *converted = plait_members_copy (config);
  g_autoptr (GString) names = g_string_new ("[");
  PlaitJsonIter link = plait_json_iter (plait_member_get (config, "input_links"));

  while (plait_json_iter_next (&link))
    if (plait_member_exists (link.value, "link_name"))
      plait_build_element (names, plait_member_get (link.value, "link_name"));
  g_string_append_c (names, ']');

  replace_member (converted, "merge_type", "method", plait_member_get (config, "merge_type"));
  replace_member (converted, "input_links", "input_names", plait_span_of_string (names));
  return converted;
}

static gboolean
is_list_of_inputs (PlaitSpan list)
{
  gsize count = plait_json_count (list);

  return plait_json_kind (list) == PLAIT_KIND_ARRAY && count >= FEWEST_LINKS && count <= MOST_LINKS;
}

static gboolean
are_sound_links (PlaitSpan links)
{
  for (PlaitJsonIter link = plait_json_iter (links); plait_json_iter_next (&link);)
    if (plait_json_count (link.value) != 1 ||
        plait_json_kind (plait_member_get (link.value, "link_name")) != PLAIT_KIND_TEXT)
      return FALSE;
  return is_list_of_inputs (links);
}

static void
list_faults (PlaitSpan json, GPtrArray *faults)
{
  PlaitSpan config = plait_member_get (json, "config");
  gboolean by_columns = member_is (config, "merge_type", "columns");

  if (!by_columns && !member_is (config, "merge_type", "rows"))
    g_ptr_array_add (faults, g_strdup (_ ("Set “merge_type” to “rows” or “columns”.")));

  if (by_columns && !member_is (config, "column_option", "inner_join") &&
      !member_is (config, "column_option", "full_outer"))
    g_ptr_array_add (faults, g_strdup (_ ("Set “column_option” to “inner_join” or “full_outer”.")));

  if (!are_sound_links (plait_member_get (config, "input_links")))
    g_ptr_array_add (faults,
                     g_strdup (_ ("“input_links” must list at least 2 links and at most 26, "
                                  "each as {\"link_name\": NAME}.")));

  if (!is_list_of_inputs (plait_member_get (json, "depends_on")))
    g_ptr_array_add (faults,
                     g_strdup (_ ("“depends_on” must list at least 2 nodes and at most 26.")));
}

char *
plait_operator_form_convert (PlaitSpan json, GPtrArray *faults)
{
  if (!is_operator_form (json))
    return NULL;

  GString *node = plait_members_copy (json);
  g_autoptr (GString) inputs = convert_dependencies (plait_member_get (json, "depends_on"));
  g_autoptr (GString) config = convert_config (plait_member_get (json, "config"));

  list_faults (json, faults);
  replace_member (node, "name", "id", plait_member_get (json, "name"));
  replace_member (node, "depends_on", "inputs", plait_span_of_string (inputs));
  plait_member_set (node, "config", plait_span_of_string (config));
  return g_string_free (node, FALSE);
}
