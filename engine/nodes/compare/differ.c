#include "engine/nodes/compare/differ.h"

#include "engine/record/build.h"
#include "engine/record/key.h"
#include "engine/record/names.h"
#include "engine/record/numeric-text.h"

/* A field's values in the present pair of rows. */
typedef struct
{
  PlaitSpan sides[PLAIT_N_SIDES];
  gboolean is_skipped; /* It is a member of an object that is skipped. */
} Field;

struct _PlaitDiffer
{
  const PlaitDifferPlan *plan;
  PlaitTree *trees[PLAIT_N_SIDES];
  PlaitTypeIndex *types[PLAIT_N_SIDES];

  /* The addresses of the values that the plan's paths find in the present rows, once needed. Going
   * by address gives these paths the usual fallbacks, such as another letter case. */
  gboolean has_followed_paths;
  GHashTable *key_values;
  GHashTable *skipped_values;

  PlaitNames *names; /* Of the fields of every row so far. */
  GArray *fields;    /* By the number of their name; absent on both sides between pairs. */
  GArray *present;   /* The numbers of the present pair's fields: A's, then B's. */

  PlaitKeyEncoder *encoder;
  GString *scratch;
  GString *name;
  GString *result;
};

PlaitDiffer *
plait_differ_new (const PlaitDifferPlan *plan)
{
  PlaitDiffer *differ = g_new0 (PlaitDiffer, 1);

  differ->plan = plan;
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      differ->trees[side] = plait_tree_new ();
      differ->types[side] = plait_columns_index_types (plan->columns[side]);
    }

  differ->key_values = g_hash_table_new (NULL, NULL);
  differ->skipped_values = g_hash_table_new (NULL, NULL);
  differ->names = plait_names_new ();
  differ->fields = g_array_new (FALSE, TRUE, sizeof (Field));
  differ->present = g_array_new (FALSE, FALSE, sizeof (guint));
  differ->encoder = plait_key_encoder_new (0);
  differ->scratch = g_string_new (NULL);
  differ->name = g_string_new (NULL);
  differ->result = g_string_new (NULL);
  return differ;
}

void
plait_differ_free (PlaitDiffer *differ)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      plait_tree_free (differ->trees[side]);
      plait_type_index_free (differ->types[side]);
    }

  g_hash_table_unref (differ->key_values);
  g_hash_table_unref (differ->skipped_values);
  plait_names_free (differ->names);
  g_array_unref (differ->fields);
  g_array_unref (differ->present);
  plait_key_encoder_free (differ->encoder);
  g_string_free (differ->scratch, TRUE);
  g_string_free (differ->name, TRUE);
  g_string_free (differ->result, TRUE);
  g_free (differ);
}

static void
add_values (GHashTable *values, const GPtrArray *paths, PlaitTree *row)
{
  for (guint i = 0; i < paths->len; i++)
    {
      PlaitSpan value = plait_tree_read (row, paths->pdata[i]);

      if (!plait_span_is_absent (value))
        g_hash_table_add (values, (gpointer) value.data);
    }
}

static void
follow_paths (PlaitDiffer *differ)
{
  if (differ->has_followed_paths)
    return;

  differ->has_followed_paths = TRUE;
  g_hash_table_remove_all (differ->key_values);
  g_hash_table_remove_all (differ->skipped_values);
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      add_values (differ->key_values, differ->plan->keys[side], differ->trees[side]);
      add_values (differ->skipped_values, differ->plan->skipped, differ->trees[side]);
    }
}

static Field *
add_field (PlaitDiffer *differ, guint side, PlaitSpan name, PlaitSpan value)
{
  guint number = plait_names_add (differ->names, name);

  if (number == differ->fields->len)
    g_array_set_size (differ->fields, number + 1);

  Field *field = &g_array_index (differ->fields, Field, number);

  if (plait_span_is_absent (field->sides[PLAIT_A]) && plait_span_is_absent (field->sides[PLAIT_B]))
    g_array_append_val (differ->present, number);
  field->sides[side] = value;
  return field;
}

/* Adds the members of @object as the columns that a table has for them, under the differ's name. */
static void
spread (PlaitDiffer *differ,
        guint side,
        PlaitSpan object,
        const PlaitJsonIter *outer,
        gboolean is_skipped)
{
  g_auto (PlaitJsonIter) iter = plait_json_iter_within (outer, object);
  gsize length = g_string_append_c (differ->name, '.')->len;

  is_skipped |= g_hash_table_contains (differ->skipped_values, object.data) ||
                g_hash_table_contains (differ->key_values, object.data);
  while (plait_json_iter_next (&iter))
    {
      plait_append (g_string_truncate (differ->name, length),
                    plait_json_text (iter.name, differ->scratch));
      if (plait_json_has_members (iter.value))
        spread (differ, side, iter.value, &iter, is_skipped);
      else
        add_field (differ, side, plait_span_of_string (differ->name), iter.value)->is_skipped |=
            is_skipped;
    }
}

/* Whether the other row has no field of this @name, or an empty one. */
static gboolean
is_spread_opposite (PlaitDiffer *differ, guint side, PlaitSpan name)
{
  PlaitTree *other = differ->trees[!side];
  PlaitTreeItem *item = plait_tree_find_child (other, plait_tree_get_root (other),
                                               &(PlaitPathStep){ name, -1 }, FALSE);

  return item == NULL || plait_json_is_blank (plait_tree_get_value (other, item));
}

static void
list_fields (PlaitDiffer *differ, guint side, PlaitSpan row)
{
  PlaitJsonIter iter = plait_json_iter (row);
  char digits[16];

  for (guint index = 0; plait_json_iter_next (&iter); index++)
    {
      if (!iter.has_names)
        g_snprintf (digits, sizeof digits, "%u", index);

      PlaitSpan name = iter.has_names ? plait_json_text (iter.name, differ->scratch)
                                      : plait_span_of_text (digits);

      if (iter.has_names && differ->plan->is_table[!side] && plait_json_has_members (iter.value) &&
          is_spread_opposite (differ, side, name))
        {
          follow_paths (differ);
          plait_append (g_string_truncate (differ->name, 0), name);
          spread (differ, side, iter.value, &iter, FALSE);
        }
      else
        add_field (differ, side, name, iter.value);
    }
}

/* Whether the text @cell, in the column @name of @side, spells @value, which is not text. */
static gboolean
spells (PlaitDiffer *differ, guint side, PlaitSpan name, PlaitSpan cell, PlaitSpan value)
{
  PlaitNumber numbers[2];

  if (plait_number_parse (value, &numbers[0]))
    {
      PlaitColumnType type =
          plait_column_type_parse (plait_type_index_find_member (differ->types[side], name));

      if (plait_value_read_number (cell, &type, &differ->scratch, &numbers[1]) ==
          PLAIT_SPELLS_ONE_NUMBER)
        return plait_number_compare (&numbers[0], &numbers[1]) == 0;
    }

  PlaitSpan text = plait_json_text (cell, differ->scratch);

  if (plait_json_kind (value) == PLAIT_KIND_BOOLEAN)
    return text.len == value.len && g_ascii_strncasecmp (text.data, value.data, text.len) == 0;
  return plait_span_equal (text, value);
}

/* As keys compare, except that without a table null, "" and absent each equal only themselves. */
static gboolean
values_equal (PlaitDiffer *differ, PlaitSpan name, const PlaitSpan *values)
{
  const gboolean *is_table = differ->plan->is_table;
  PlaitSpan a = values[PLAIT_A];
  PlaitSpan b = values[PLAIT_B];

  if (plait_span_equal (a, b))
    return TRUE;
  if (plait_json_is_blank (a) || plait_json_is_blank (b))
    return plait_json_is_blank (a) && plait_json_is_blank (b) &&
           (is_table[PLAIT_A] || is_table[PLAIT_B]);

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    if (is_table[side] && plait_json_kind (values[side]) == PLAIT_KIND_TEXT &&
        plait_json_kind (values[!side]) != PLAIT_KIND_TEXT)
      return spells (differ, side, name, values[side], values[!side]);

  GString *keys = g_string_truncate (differ->scratch, 0);

  plait_key_encode_value (differ->encoder, a, keys);

  gsize middle = keys->len;

  plait_key_encode_value (differ->encoder, b, keys);
  return plait_span_equal ((PlaitSpan){ keys->str, middle },
                           (PlaitSpan){ keys->str + middle, keys->len - middle });
}

static gboolean
has_changed (PlaitDiffer *differ, PlaitSpan name, Field *field)
{
  if (field->is_skipped || values_equal (differ, name, field->sides))
    return FALSE;

  follow_paths (differ);
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      if (g_hash_table_contains (differ->skipped_values, field->sides[side].data))
        return FALSE;

      /* Only a row's own key is left out: the other row may use that name for something else. */
      if (g_hash_table_contains (differ->key_values, field->sides[side].data))
        field->sides[side] = PLAIT_ABSENT;
    }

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

static void
begin_result (PlaitDiffer *differ)
{
  const GPtrArray *keys = differ->plan->keys[PLAIT_A];

  plait_key_append_fields (g_string_assign (differ->result, "{\"key\":"), keys, keys,
                           differ->trees[PLAIT_A]);
  plait_build_open_member (differ->result, "changes", '{');
}

PlaitSpan
plait_differ_compare (PlaitDiffer *differ, PlaitSpan a, PlaitSpan b)
{
  if (plait_span_equal (a, b))
    return PLAIT_ABSENT;

  GString *result = g_string_truncate (differ->result, 0);

  differ->has_followed_paths = FALSE;
  g_array_set_size (differ->present, 0);
  plait_tree_set_record (differ->trees[PLAIT_A], a);
  plait_tree_set_record (differ->trees[PLAIT_B], b);
  list_fields (differ, PLAIT_A, a);
  list_fields (differ, PLAIT_B, b);

  for (guint i = 0; i < differ->present->len; i++)
    {
      guint number = g_array_index (differ->present, guint, i);
      Field *field = &g_array_index (differ->fields, Field, number);
      PlaitSpan name = plait_names_get (differ->names, number);

      if (has_changed (differ, name, field))
        {
          if (result->len == 0)
            begin_result (differ);
          add_change (result, name, field);
        }
      *field = (Field){ 0 };
    }

  return result->len > 0 ? plait_span_of_string (g_string_append (result, "}}")) : PLAIT_ABSENT;
}
