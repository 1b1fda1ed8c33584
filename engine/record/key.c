#include "engine/record/key.h"

#include "engine/base/message.h"
#include "engine/record/build.h"
#include "engine/record/names.h"
#include "engine/record/number.h"

/* Text is encoded as itself, and all else with bytes that UTF-8 never has. */
#define MARK_SCIENTIFIC '\xF9'
#define MARK_NOT_TEXT '\xFA'
#define MARK_ARRAY '\xFB'
#define MARK_OBJECT '\xFC'
#define MARK_CLOSE '\xFD'
#define MARK_BLANK '\xFE'
#define MARK_END '\xFF'

/* Text shorter than this cannot be the plain form of a number that is encoded scientifically. */
#define SHORT_TEXT 32

struct _PlaitKeyEncoder
{
  PlaitKeyRules rules;
  GString *scratch;
  PlaitTree *row;
};

static gboolean
encode (PlaitKeyEncoder *encoder, PlaitSpan value, const PlaitJsonIter *outer, GString *out);

PlaitKeyEncoder *
plait_key_encoder_new (PlaitKeyRules rules)
{
  PlaitKeyEncoder *encoder = g_new (PlaitKeyEncoder, 1);

  *encoder = (PlaitKeyEncoder){ rules, g_string_new (NULL), plait_tree_new () };
  return encoder;
}

void
plait_key_encoder_free (PlaitKeyEncoder *encoder)
{
  if (encoder == NULL)
    return;

  g_string_free (encoder->scratch, TRUE);
  plait_tree_free (encoder->row);
  g_free (encoder);
}

static void
encode_parsed_number (const PlaitNumber *number, GString *out)
{
  if (!plait_number_append_canonical (number, out))
    g_string_append_c (out, MARK_SCIENTIFIC);
}

static void
encode_number (PlaitSpan value, GString *out)
{
  PlaitNumber number;

  plait_number_parse (value, &number);
  if (value.len < SHORT_TEXT && plait_number_is_plainest (&number, value))
    plait_append (out, value);
  else
    encode_parsed_number (&number, out);
}

static void
encode_text (PlaitKeyRules rules, PlaitSpan text, GString *out)
{
  gboolean by_value = (rules & PLAIT_KEY_NUMBERS) != 0;
  PlaitNumber number;

  if ((by_value || text.len >= SHORT_TEXT) && plait_number_parse (text, &number) &&
      (by_value || plait_number_is_plainest (&number, text)))
    encode_parsed_number (&number, out);
  else
    plait_append (out, text);
}

static void
encode_array (PlaitKeyEncoder *encoder, PlaitSpan array, const PlaitJsonIter *outer, GString *out)
{
  g_auto (PlaitJsonIter) iter = plait_json_iter_within (outer, array);

  g_string_append_c (out, MARK_ARRAY);
  while (plait_json_iter_next (&iter))
    encode (encoder, iter.value, &iter, out);
  g_string_append_c (out, MARK_CLOSE);
}

typedef struct
{
  PlaitSpan name;
  PlaitSpan value;
} Member;

static int
compare_members (gconstpointer a, gconstpointer b)
{
  return plait_span_compare (((const Member *) a)->name, ((const Member *) b)->name);
}

static void
encode_object (PlaitKeyEncoder *encoder, PlaitSpan object, const PlaitJsonIter *outer, GString *out)
{
  g_auto (PlaitJsonIter) iter = plait_json_iter_within (outer, object);
  g_autoptr (PlaitNames) names = plait_names_new ();
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (Member));

  while (plait_json_iter_next (&iter))
    {
      guint number = plait_names_add (names, plait_json_text (iter.name, encoder->scratch));

      g_array_set_size (members, plait_names_get_count (names));
      g_array_index (members, Member, number).value = iter.value;
    }

  for (guint i = 0; i < members->len; i++)
    g_array_index (members, Member, i).name = plait_names_get (names, i);
  g_array_sort (members, compare_members);

  g_string_append_c (out, MARK_OBJECT);
  for (guint i = 0; i < members->len; i++)
    {
      plait_append (out, g_array_index (members, Member, i).name);
      g_string_append_c (out, MARK_END);
      encode (encoder, g_array_index (members, Member, i).value, &iter, out);
    }
  g_string_append_c (out, MARK_CLOSE);
}

/* Returns whether @value is filled. Inside an array or object, which @outer walks, "" differs
 * from null. */
static gboolean
encode (PlaitKeyEncoder *encoder, PlaitSpan value, const PlaitJsonIter *outer, GString *out)
{
  PlaitKeyRules rules = encoder->rules;
  PlaitKind kind = plait_json_kind (value);
  gboolean is_blank = kind == PLAIT_KIND_ABSENT || kind == PLAIT_KIND_NULL;

  if (kind == PLAIT_KIND_TEXT)
    {
      value = plait_json_text (value, encoder->scratch);
      value = rules != 0 ? plait_key_rules_apply (rules, value, encoder->scratch) : value;
      is_blank = value.len == 0 && (outer == NULL || (rules & PLAIT_KEY_BLANKS));
    }
  else if (!is_blank && (rules & PLAIT_KEY_STRICT_TYPES))
    g_string_append_c (out, MARK_NOT_TEXT);

  gsize start = out->len;

  if (is_blank)
    g_string_append_c (out, MARK_BLANK);
  else if (kind == PLAIT_KIND_TEXT)
    encode_text (rules, value, out);
  else if (kind == PLAIT_KIND_NUMBER)
    encode_number (value, out);
  else if (kind == PLAIT_KIND_ARRAY)
    encode_array (encoder, value, outer, out);
  else if (kind == PLAIT_KIND_OBJECT)
    encode_object (encoder, value, outer, out);
  else
    plait_append (out, value);

  if (G_UNLIKELY (rules & PLAIT_KEY_DATES))
    g_string_truncate (
        out,
        start + plait_key_drop_midnight ((PlaitSpan){ out->str + start, out->len - start }).len);
  g_string_append_c (out, MARK_END);
  return !is_blank;
}

gboolean
plait_key_encode_value (PlaitKeyEncoder *encoder, PlaitSpan value, GString *out)
{
  return encode (encoder, value, NULL, out) || (encoder->rules & PLAIT_KEY_BLANKS) != 0;
}

gboolean
plait_key_encode_row (PlaitKeyEncoder *encoder, const GPtrArray *paths, PlaitSpan row, GString *out)
{
  gboolean is_filled = TRUE;

  if (paths->len == 1)
    return plait_key_encode_value (encoder, plait_path_read (paths->pdata[0], row), out);

  plait_tree_set_record (encoder->row, row);
  for (guint i = 0; i < paths->len; i++)
    is_filled &= plait_key_encode_value (encoder, plait_tree_read (encoder->row, paths->pdata[i]),
                                         out);
  return is_filled;
}

gboolean
plait_key_encode_parts (PlaitKeyEncoder *encoder, PlaitSpan parts, GString *out)
{
  gboolean is_filled = TRUE;

  for (PlaitJsonIter iter = plait_json_iter (parts); plait_json_iter_next (&iter);)
    is_filled &= plait_key_encode_value (encoder, iter.value, out);
  return is_filled;
}

void
plait_key_append_fields (GString *out,
                         const GPtrArray *names,
                         const GPtrArray *paths,
                         PlaitTree *row)
{
  g_autoptr (PlaitNames) given = paths->len > 1 ? plait_names_new () : NULL;
  guint n_given = 0;

  g_string_append_c (out, '{');
  for (guint i = 0; i < paths->len; i++)
    {
      PlaitSpan name = plait_span_of_text (((const PlaitPath *) names->pdata[i])->whole_name);
      PlaitSpan value = plait_tree_read (row, paths->pdata[i]);

      if (plait_span_is_absent (value) ||
          (given != NULL && plait_names_add (given, name) < n_given))
        continue;

      n_given++;
      plait_build_name_span (out, name);
      plait_append (out, value);
    }
  g_string_append_c (out, '}');
}

char *
plait_key_describe (const GPtrArray *paths, PlaitSpan row)
{
  GString *out = g_string_new (paths->len > 1 ? "(" : "");
  g_autoptr (PlaitTree) tree = plait_tree_new ();

  plait_tree_set_record (tree, row);
  for (guint i = 0; i < paths->len; i++)
    {
      PlaitSpan value = plait_tree_read (tree, paths->pdata[i]);
      g_autofree char *shown = plait_message_excerpt (value);

      g_string_append (out, i > 0 ? ", " : "");
      g_string_append (out, value.len > 0 ? shown : plait_kind_get_label (PLAIT_KIND_ABSENT));
    }

  g_string_append (out, paths->len > 1 ? ")" : "");
  return g_string_free (out, FALSE);
}
