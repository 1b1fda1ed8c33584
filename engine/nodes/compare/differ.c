#include "engine/nodes/compare/differ.h"

#include "engine/nodes/common/sides.h"
#include "engine/record/build.h"
#include "engine/record/key.h"
#include "engine/record/names.h"

/* A field's values in the present pair of rows. */
typedef struct
{
  PlaitSpan sides[PLAIT_N_SIDES];
} Field;

struct _PlaitDiffer
{
  const GPtrArray *keys[PLAIT_N_SIDES];
  const GPtrArray *skipped;
  PlaitSpan rows[PLAIT_N_SIDES];
  GHashTable *skipped_values; /* Where those paths lead in the present rows, once it is needed. */

  PlaitNames *names; /* Of the fields of every row so far. */
  GArray *fields;    /* By the number of their name; absent on both sides between pairs. */
  GArray *present;   /* The numbers of the present pair's fields: A's, then B's. */

  PlaitKeyEncoder *encoder;
  GString *scratch;
  GString *changes;
};

PlaitDiffer *
plait_differ_new (const GPtrArray *keys_a, const GPtrArray *keys_b, const GPtrArray *skipped)
{
  PlaitDiffer *differ = g_new0 (PlaitDiffer, 1);

  differ->keys[PLAIT_A] = keys_a;
  differ->keys[PLAIT_B] = keys_b;
  differ->skipped = skipped;
  differ->skipped_values = g_hash_table_new (NULL, NULL);
  differ->names = plait_names_new ();
  differ->fields = g_array_new (FALSE, TRUE, sizeof (Field));
  differ->present = g_array_new (FALSE, FALSE, sizeof (guint));
  differ->encoder = plait_key_encoder_new (0);
  differ->scratch = g_string_new (NULL);
  differ->changes = g_string_new (NULL);
  return differ;
}

void
plait_differ_free (PlaitDiffer *differ)
{
  g_hash_table_unref (differ->skipped_values);
  plait_names_free (differ->names);
  g_array_unref (differ->fields);
  g_array_unref (differ->present);
  plait_key_encoder_free (differ->encoder);
  g_string_free (differ->scratch, TRUE);
  g_string_free (differ->changes, TRUE);
  g_free (differ);
}

static void
list_fields (PlaitDiffer *differ, guint side)
{
  PlaitJsonIter iter = plait_json_iter (differ->rows[side]);
  char digits[16];

  for (guint index = 0; plait_json_iter_next (&iter); index++)
    {
      if (!iter.has_names)
        g_snprintf (digits, sizeof digits, "%u", index);

      PlaitSpan name = iter.has_names ? plait_json_text (iter.name, differ->scratch)
                                      : plait_span_of_text (digits);
      guint number = plait_names_add (differ->names, name);

      if (number == differ->fields->len)
        g_array_set_size (differ->fields, number + 1);

      Field *field = &g_array_index (differ->fields, Field, number);

      if (plait_span_is_absent (field->sides[PLAIT_A]) &&
          plait_span_is_absent (field->sides[PLAIT_B]))
        g_array_append_val (differ->present, number);
      field->sides[side] = iter.value;
    }
}

/* As keys compare, except that null, "" and absent each equal only themselves. */
static gboolean
values_equal (PlaitDiffer *differ, PlaitSpan a, PlaitSpan b)
{
  if (plait_span_equal (a, b))
    return TRUE;
  if (plait_json_is_blank (a) || plait_json_is_blank (b))
    return FALSE;

  GString *keys = g_string_truncate (differ->scratch, 0);

  plait_key_encode_value (differ->encoder, a, keys);

  gsize middle = keys->len;

  plait_key_encode_value (differ->encoder, b, keys);
  return plait_span_equal ((PlaitSpan){ keys->str, middle },
                           (PlaitSpan){ keys->str + middle, keys->len - middle });
}

/* Values are known by where they stand, so a path is forgiven here just what it is elsewhere. */
static gboolean
is_skipped (PlaitDiffer *differ, const Field *field)
{
  if (g_hash_table_size (differ->skipped_values) == 0)
    for (guint i = 0; i < differ->skipped->len * PLAIT_N_SIDES; i++)
      {
        PlaitSpan value = plait_path_read (g_ptr_array_index (differ->skipped, i / PLAIT_N_SIDES),
                                           differ->rows[i % PLAIT_N_SIDES]);

        if (!plait_span_is_absent (value))
          g_hash_table_add (differ->skipped_values, (gpointer) value.data);
      }

  return g_hash_table_contains (differ->skipped_values, field->sides[PLAIT_A].data) ||
         g_hash_table_contains (differ->skipped_values, field->sides[PLAIT_B].data);
}

/* Only a row's own key is left out: the other row may use that name for something else. */
static void
leave_out_keys (const PlaitDiffer *differ, Field *field)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    for (guint i = 0; i < differ->keys[side]->len; i++)
      if (plait_path_read (g_ptr_array_index (differ->keys[side], i), differ->rows[side]).data ==
          field->sides[side].data)
        field->sides[side] = PLAIT_ABSENT;
}

static gboolean
has_changed (PlaitDiffer *differ, Field *field)
{
  if (values_equal (differ, field->sides[PLAIT_A], field->sides[PLAIT_B]) ||
      is_skipped (differ, field))
    return FALSE;

  leave_out_keys (differ, field);
  return field->sides[PLAIT_A].len + field->sides[PLAIT_B].len > 0;
}

static void
add_change (GString *out, PlaitSpan name, const Field *field)
{
  plait_build_name_span (out, name);
  g_string_append_c (out, '{');
  if (!plait_span_is_absent (field->sides[PLAIT_A]))
    plait_build_member (out, PLAIT_SPAN ("\"a\""), field->sides[PLAIT_A]);
  if (!plait_span_is_absent (field->sides[PLAIT_B]))
    plait_build_member (out, PLAIT_SPAN ("\"b\""), field->sides[PLAIT_B]);
  g_string_append_c (out, '}');
}

PlaitSpan
plait_differ_compare (PlaitDiffer *differ, PlaitSpan a, PlaitSpan b)
{
  if (plait_span_equal (a, b))
    return PLAIT_ABSENT;

  GString *changes = g_string_assign (differ->changes, "{");

  differ->rows[PLAIT_A] = a;
  differ->rows[PLAIT_B] = b;
  g_hash_table_remove_all (differ->skipped_values);
  g_array_set_size (differ->present, 0);
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    list_fields (differ, side);

  for (guint i = 0; i < differ->present->len; i++)
    {
      guint number = g_array_index (differ->present, guint, i);
      Field *field = &g_array_index (differ->fields, Field, number);

      if (has_changed (differ, field))
        add_change (changes, plait_names_get (differ->names, number), field);
      *field = (Field){ 0 };
    }

  return changes->len > 1 ? plait_span_of_string (g_string_append_c (changes, '}')) : PLAIT_ABSENT;
}
