#include "engine/record/order.h"

#include "engine/record/instant.h"
#include "engine/record/json.h"
#include "engine/record/number.h"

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

static PlaitSpan
in_utc (PlaitSpan text, PlaitInstant *instant)
{
  PlaitSpan utc = plait_instant_read_assuming_utc (text, instant);

  return plait_span_is_absent (utc) ? text : utc;
}

static int
compare_filled (PlaitSpan a, PlaitSpan b)
{
  g_autoptr (GString) scratch_a = NULL;
  g_autoptr (GString) scratch_b = NULL;
  PlaitSpan text_a = plain_text (a, &scratch_a);
  PlaitSpan text_b = plain_text (b, &scratch_b);
  PlaitNumber number_a;
  PlaitNumber number_b;
  PlaitInstant instant_a;
  PlaitInstant instant_b;
  gboolean a_is_number = plait_number_parse (text_a, &number_a);
  gboolean b_is_number = plait_number_parse (text_b, &number_b);

  if (a_is_number != b_is_number)
    return a_is_number ? -1 : 1;
  if (a_is_number)
    return plait_number_compare (&number_a, &number_b);
  return plait_span_compare (in_utc (text_a, &instant_a), in_utc (text_b, &instant_b));
}

int
plait_order_compare (PlaitSpan a, PlaitSpan b, gboolean descending)
{
  gboolean a_is_blank = plait_json_is_blank (a);
  gboolean b_is_blank = plait_json_is_blank (b);

  if (a_is_blank || b_is_blank)
    return !b_is_blank - !a_is_blank;
  return descending ? compare_filled (b, a) : compare_filled (a, b);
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

void
plait_order_append_key (PlaitSpan value, gboolean descending, GString *scratch, GString *out)
{
  if (plait_json_is_blank (value))
    {
      g_string_append_c (out, (char) RANK_BLANK);
      return;
    }

  gsize start = out->len;
  PlaitSpan text = plait_json_text (value, scratch);
  PlaitNumber number;
  PlaitInstant instant;

  if (plait_number_parse (text, &number))
    append_number_key (&number, out);
  else
    append_text_key (in_utc (text, &instant), out);

  if (descending)
    invert_from (out, start);
}
