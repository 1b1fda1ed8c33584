#include "engine/record/order.h"

#include "engine/record/duration.h"
#include "engine/record/key-rules.h"
#include "engine/record/numeric-text.h"

/* A key's first byte. Inverting it for a descending key still leaves it below a blank. */
enum
{
  RANK_NEGATIVE = 1,
  RANK_ZERO,
  RANK_POSITIVE,
  RANK_TEXT,
  RANK_BLANK = 0xff,
};

/* Only text with escapes needs scratch space, and a comparison should not pay for it otherwise. */
static PlaitSpan
plain_text (PlaitSpan value, GString **scratch)
{
  if (plait_json_kind (value) != PLAIT_KIND_TEXT)
    return value;
  if (memchr (value.data, '\\', value.len) == NULL)
    return plait_json_inside (value);

  *scratch = g_string_new (NULL);
  return plait_json_text (value, *scratch);
}

/* Returns what the plain @text is ordered by, which may be held in @room. */
static PlaitSpan
respell (PlaitSpan text, const PlaitColumnType *type, PlaitInstant *room)
{
  if (text.len == 0 || text.data[0] > '9')
    return text;

  PlaitSpan rest = text;
  gboolean has_sign = text.data[0] == '-';

  if (type->kind == PLAIT_COLUMN_TEXT ||
      (!has_sign && (plait_span_take_digits (&rest).len == 0 || rest.len == 0)))
    return text;

  PlaitSpan key = has_sign || rest.data[0] == ':' ? plait_duration_read (text, room)
                  : rest.data[0] == '.'           ? plait_instant_read_dotted (text, room)
                                                  : plait_instant_read_assuming_utc (text, room);

  return plait_span_is_absent (key) ? text : key;
}

static int
compare_texts (PlaitSpan a, PlaitSpan b, const PlaitColumnType *type)
{
  g_autoptr (GString) scratch_a = NULL;
  g_autoptr (GString) scratch_b = NULL;
  PlaitInstant instant_a;
  PlaitInstant instant_b;

  return plait_span_compare (respell (plain_text (a, &scratch_a), type, &instant_a),
                             respell (plain_text (b, &scratch_b), type, &instant_b));
}

static int
compare_filled (PlaitSpan a, PlaitSpan b, const PlaitColumnType *type)
{
  g_autoptr (GString) scratch_a = NULL;
  g_autoptr (GString) scratch_b = NULL;
  PlaitNumber number_a;
  PlaitNumber number_b;
  gboolean a_is_number = plait_value_read_number (a, type, &scratch_a, &number_a) ==
                         PLAIT_SPELLS_ONE_NUMBER;
  gboolean b_is_number = plait_value_read_number (b, type, &scratch_b, &number_b) ==
                         PLAIT_SPELLS_ONE_NUMBER;

  if (a_is_number != b_is_number)
    return a_is_number ? -1 : 1;
  return a_is_number ? plait_number_compare (&number_a, &number_b) : compare_texts (a, b, type);
}

int
plait_order_compare (PlaitSpan a, PlaitSpan b, const PlaitColumnType *type, gboolean descending)
{
  gboolean a_is_blank = plait_json_is_blank (a);
  gboolean b_is_blank = plait_json_is_blank (b);

  if (a_is_blank || b_is_blank)
    return !b_is_blank - !a_is_blank;
  return descending ? compare_filled (b, a, type) : compare_filled (a, b, type);
}

static void
invert_from (GString *out, gsize start)
{
  for (gsize i = start; i < out->len; i++)
    out->str[i] = (char) ~out->str[i];
}

static void
append_number_key (const PlaitNumber *number, GString *out)
{
  gsize rank = out->len;

  g_string_append_c (out, number->negative ? RANK_NEGATIVE : RANK_POSITIVE);
  if (!plait_number_append_order_key (number, out))
    out->str[rank] = RANK_ZERO;
  else if (number->negative)
    invert_from (out, rank + 1);
}

/* UTF-8 never holds 0xff, so raising each byte by one frees zero to mark the end. */
static void
append_text_key (PlaitSpan text, GString *out)
{
  g_string_append_c (out, RANK_TEXT);
  plait_append (out, text);
  for (gsize i = out->len - text.len; i < out->len; i++)
    out->str[i] = (char) (out->str[i] + 1);
  g_string_append_c (out, '\0');
}

/* Unicode does not take these letters apart, but dictionaries do. Each takes two bytes, as its
 * spelling does. */
static void
spell_out_ligatures (GString *folded)
{
  static const char *const spellings[][2] = {
    { "æ", "ae" }, { "œ", "oe" }, { "þ", "th" }, { "ð", "dh" }
  };

  for (gsize at = 0; at < folded->len; at++)
    for (guint i = 0; (guchar) folded->str[at] >= 0x80 && i < G_N_ELEMENTS (spellings); i++)
      if (memcmp (folded->str + at, spellings[i][0], 2) == 0)
        memcpy (folded->str + at, spellings[i][1], 2);
}

static void
append_alphabetical_key (PlaitSpan value,
                         const PlaitColumnType *type,
                         GString *scratch,
                         GString *out)
{
  const PlaitKeyRules rules = PLAIT_KEY_IGNORE_CASE | PLAIT_KEY_IGNORE_ACCENTS;
  PlaitInstant instant;
  PlaitSpan folded = plait_key_rules_apply (
      rules, respell (plait_json_text (value, scratch), type, &instant), scratch);

  if (folded.data == scratch->str)
    spell_out_ligatures (scratch);
  append_text_key (folded, out);

  /* Folding may have overwritten the text, so it is read again. */
  append_text_key (respell (plait_json_text (value, scratch), type, &instant), out);
}

gboolean
plait_order_append_key (PlaitSpan value,
                        const PlaitColumnType *type,
                        PlaitOrderFlags flags,
                        GString *scratch,
                        GString *out)
{
  if (plait_json_is_blank (value))
    {
      g_string_append_c (out, (char) RANK_BLANK);
      return TRUE;
    }

  gsize start = out->len;
  PlaitNumber number;
  PlaitInstant instant;
  PlaitNumberSpelling spelling = plait_value_read_number (value, type, &scratch, &number);

  if (spelling == PLAIT_SPELLS_ONE_NUMBER)
    append_number_key (&number, out);
  else if (flags & PLAIT_ORDER_ALPHABETICAL)
    append_alphabetical_key (value, type, scratch, out);
  else
    append_text_key (respell (plait_json_text (value, scratch), type, &instant), out);

  if (flags & PLAIT_ORDER_DESCENDING)
    invert_from (out, start);
  return spelling != PLAIT_SPELLS_TWO_NUMBERS;
}
