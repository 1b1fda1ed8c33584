#include "engine/expr/constant-set.h"

#include "engine/record/instant.h"
#include "engine/record/names.h"
#include "engine/record/numeric-text.h"

/* The last byte of a key. A number equals numeric text of the same value, but two texts are equal
 * only if they are spelled alike. */
#define AS_NUMBER 'n'
#define AS_NUMERIC_TEXT 'm'
#define AS_TEXT 't'
#define AS_INSTANT 'i'

struct _PlaitConstantSet
{
  PlaitNames *keys;
  GPtrArray *numbers; /* For each key, a GArray of the numbers of its constants. */
  gboolean has_number;
};

PlaitConstantSet *
plait_constant_set_new (void)
{
  PlaitConstantSet *set = g_new0 (PlaitConstantSet, 1);

  set->keys = plait_names_new ();
  set->numbers = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  return set;
}

void
plait_constant_set_free (PlaitConstantSet *set)
{
  plait_names_free (set->keys);
  g_ptr_array_unref (set->numbers);
  g_free (set);
}

/* These two make a key in @key. */

static PlaitSpan
key_by_text (PlaitSpan value, GString *key)
{
  PlaitInstant instant;
  PlaitSpan text = plait_json_text (value, key);
  PlaitSpan utc = plait_instant_read (text, &instant);

  if (!plait_span_is_absent (utc))
    text = utc;
  if (text.data != key->str)
    plait_append (g_string_truncate (key, 0), text);
  return plait_span_of_string (
      g_string_append_c (key, plait_span_is_absent (utc) ? AS_TEXT : AS_INSTANT));
}

static PlaitSpan
key_by_value (const PlaitNumber *number, char kind, GString *key)
{
  plait_number_append_canonical (number, g_string_truncate (key, 0));
  return plait_span_of_string (g_string_append_c (key, kind));
}

static void
add_entry (PlaitConstantSet *set, PlaitSpan key, guint number)
{
  guint place = plait_names_add (set->keys, key);

  if (place == set->numbers->len)
    g_ptr_array_add (set->numbers, g_array_new (FALSE, FALSE, sizeof (guint)));
  g_array_append_val (set->numbers->pdata[place], number);
}

void
plait_constant_set_add (PlaitConstantSet *set, PlaitSpan value, guint number)
{
  g_autoptr (GString) key = g_string_new (NULL);
  gboolean is_number = plait_json_kind (value) == PLAIT_KIND_NUMBER;
  g_autoptr (GString) respelled = NULL;
  PlaitNumber read;

  set->has_number |= is_number;
  if (plait_value_read_number (value, &plait_no_field.type, &respelled, &read) ==
      PLAIT_SPELLS_ONE_NUMBER)
    add_entry (set, key_by_value (&read, is_number ? AS_NUMBER : AS_NUMERIC_TEXT, key), number);
  if (!is_number)
    add_entry (set, key_by_text (value, key), number);
}

static void
find_entries (const PlaitConstantSet *set, PlaitSpan key, GArray *numbers)
{
  guint place = plait_names_find (set->keys, key);
  const GArray *found = place != PLAIT_NO_NAME ? set->numbers->pdata[place] : NULL;

  if (found != NULL)
    g_array_append_vals (numbers, found->data, found->len);
}

gboolean
plait_constant_set_find (const PlaitConstantSet *set,
                         PlaitSpan value,
                         const PlaitColumnType *type,
                         GString *scratch,
                         GArray *numbers)
{
  PlaitKind kind = plait_json_kind (value);
  PlaitNumberSpelling spelling = PLAIT_SPELLS_NO_NUMBER;
  g_autoptr (GString) respelled = NULL;
  PlaitNumber number;

  if (kind == PLAIT_KIND_NUMBER || set->has_number)
    spelling = plait_value_read_number (value, type, &respelled, &number);
  if (spelling == PLAIT_SPELLS_TWO_NUMBERS ||
      (set->has_number && plait_value_is_declared_text (value, type)))
    return FALSE;

  if (spelling == PLAIT_SPELLS_ONE_NUMBER)
    find_entries (set, key_by_value (&number, AS_NUMBER, scratch), numbers);
  if (kind == PLAIT_KIND_NUMBER)
    find_entries (set, key_by_value (&number, AS_NUMERIC_TEXT, scratch), numbers);
  else if (kind == PLAIT_KIND_TEXT || kind == PLAIT_KIND_BOOLEAN)
    find_entries (set, key_by_text (value, scratch), numbers);
  return TRUE;
}
