#include "engine/schema/value-key.h"

#include "engine/record/build.h"
#include "engine/record/number.h"

typedef struct
{
  GString *name;
  PlaitSpan value;
} Member;

static void
append_text (GString *key, PlaitSpan value)
{
  if (memchr (value.data, '\\', value.len) == NULL)
    {
      plait_append (key, value);
      return;
    }

  g_autoptr (GString) scratch = g_string_new (NULL);

  /* It escapes only what it must, so a text without escapes is already spelled its way. */
  plait_build_text (key, plait_json_text (value, scratch));
}

static void
member_clear (gpointer member)
{
  g_string_free (((Member *) member)->name, TRUE);
}

static int
compare_members (gconstpointer a, gconstpointer b)
{
  return strcmp (((const Member *) a)->name->str, ((const Member *) b)->name->str);
}

static void
append_members (GString *key, PlaitJsonIter *iter)
{
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (Member));

  g_array_set_clear_func (members, member_clear);
  while (plait_json_iter_next (iter))
    {
      Member member = { g_string_new (NULL), iter->value };

      append_text (member.name, iter->name);
      g_array_append_val (members, member);
    }

  g_array_sort (members, compare_members);
  for (guint i = 0; i < members->len; i++)
    {
      const Member *member = &g_array_index (members, Member, i);

      plait_append (key, plait_span_of_string (member->name));
      plait_value_key_append (key, iter, member->value);
      g_string_append_c (key, ',');
    }
}

static void
append_container (GString *key, const PlaitJsonIter *outer, PlaitSpan value)
{
  g_auto (PlaitJsonIter) iter = plait_json_iter_within (outer, value);

  g_string_append_c (key, value.data[0]);
  if (iter.has_names)
    append_members (key, &iter);
  while (plait_json_iter_next (&iter))
    {
      plait_value_key_append (key, &iter, iter.value);
      g_string_append_c (key, ',');
    }
  g_string_append_c (key, *iter.end);
}

void
plait_value_key_append (GString *key, const PlaitJsonIter *outer, PlaitSpan value)
{
  PlaitKind kind = plait_json_kind (value);
  PlaitNumber number;

  if (kind == PLAIT_KIND_ARRAY || kind == PLAIT_KIND_OBJECT)
    append_container (key, outer, value);
  else if (kind == PLAIT_KIND_TEXT)
    append_text (key, value);
  else if (plait_number_parse (value, &number))
    plait_number_append_canonical (&number, key);
  else
    plait_append (key, value);
}
