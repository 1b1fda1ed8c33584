#include "engine/record/spelled-number.h"

#include "engine/record/key-rules.h"

#define GROUP_DIGITS 3

static gboolean
take (PlaitSpan *text, const char *prefix)
{
  gsize len = strlen (prefix);

  if (text->len < len || memcmp (text->data, prefix, len) != 0)
    return FALSE;

  *text = (PlaitSpan){ text->data + len, text->len - len };
  return TRUE;
}

static const char *
take_group_mark (PlaitSpan *text, char decimal_mark)
{
  const char *marks[] = {
    decimal_mark == '.' ? "," : ".", " ", "'", "\u00A0", "\u202F", "\u2009", "’"
  };

  for (guint i = 0; i < G_N_ELEMENTS (marks) && text->len > 0; i++)
    if (take (text, marks[i]))
      return marks[i];

  return NULL;
}

/* Groups before the last may have two digits, as in India's 1,23,456. */
static gboolean
append_groups (PlaitSpan *text, const char *mark, GString *out)
{
  PlaitSpan group;

  do
    {
      group = plait_span_take_digits (text);
      if (group.len != GROUP_DIGITS && group.len != GROUP_DIGITS - 1)
        return FALSE;
      plait_append (out, group);
    }
  while (take (text, mark));

  return group.len == GROUP_DIGITS;
}

static gboolean
append_whole (PlaitSpan *text, char decimal_mark, GString *out)
{
  PlaitSpan digits = plait_span_take_digits (text);
  const char *mark = take_group_mark (text, decimal_mark);

  if (mark != NULL)
    {
      plait_append (out, digits);
      return digits.len > 0 && digits.len <= GROUP_DIGITS && digits.data[0] != '0' &&
             append_groups (text, mark, out);
    }

  /* JSON has no leading zeros, and needs a digit before the point. */
  while (digits.len > 1 && digits.data[0] == '0')
    digits = (PlaitSpan){ digits.data + 1, digits.len - 1 };
  plait_append (out, digits.len > 0 ? digits : PLAIT_SPAN ("0"));
  return digits.len > 0 ||
         (text->len > 1 && text->data[0] == decimal_mark && g_ascii_isdigit (text->data[1]));
}

static gboolean
append_number (PlaitSpan text, char decimal_mark, GString *out)
{
  const char *exponent;

  if (take (&text, "-") || take (&text, "−"))
    g_string_append_c (out, '-');
  else
    take (&text, "+");

  if (!append_whole (&text, decimal_mark, out))
    return FALSE;

  if (take (&text, decimal_mark == '.' ? "." : ","))
    {
      PlaitSpan fraction = plait_span_take_digits (&text);

      if (fraction.len > 0)
        plait_append (g_string_append_c (out, '.'), fraction);
    }

  exponent = text.data;
  if (take (&text, "e") || take (&text, "E"))
    {
      if (!take (&text, "-"))
        take (&text, "+");
      if (plait_span_take_digits (&text).len == 0)
        return FALSE;
      plait_append (out, plait_span_between (exponent, text.data));
    }

  return text.len == 0;
}

gboolean
plait_spelled_number_append (PlaitSpan text, char decimal_mark, GString *out)
{
  gsize old_length = out->len;

  if (append_number (plait_text_trim (text), decimal_mark, out))
    return TRUE;

  g_string_truncate (out, old_length);
  return FALSE;
}

static gboolean
has_byte (PlaitSpan text, char byte)
{
  return text.len > 0 && memchr (text.data, byte, text.len) != NULL;
}

static gboolean
is_number_with (PlaitSpan text, char decimal_mark, GString *scratch)
{
  gsize old_length = scratch->len;
  gboolean is_number = plait_spelled_number_append (text, decimal_mark, scratch);

  g_string_truncate (scratch, old_length);
  return is_number;
}

/* Versions such as 1.10.100 and items of a list such as "1," fit a decimal comma only by chance. */
static gboolean
suggests_decimal_comma (PlaitSpan text)
{
  text = plait_text_trim (text);
  for (gsize i = 0; i + GROUP_DIGITS < text.len; i++)
    if (text.data[i] == '.' && text.data[i + GROUP_DIGITS] == '.')
      return FALSE;
  return text.len > 0 && text.data[text.len - 1] != ',';
}

PlaitNumberSpelling
plait_spelled_number_read (PlaitSpan text, const PlaitColumnType *type, GString *out)
{
  char mark = type->decimal_mark;

  if (type->kind == PLAIT_COLUMN_TEXT)
    return PLAIT_SPELLS_NO_NUMBER;

  if (mark == 0)
    {
      char own = has_byte (text, ',') ? ',' : '.';
      gboolean is_in_doubt = plait_column_type_doubts (type, own) && has_byte (text, own);

      if (is_in_doubt && is_number_with (text, ',', out) && is_number_with (text, '.', out))
        return PLAIT_SPELLS_TWO_NUMBERS;
      if (plait_spelled_number_append (text, '.', out))
        return PLAIT_SPELLS_ONE_NUMBER;
      if (!suggests_decimal_comma (text))
        return PLAIT_SPELLS_NO_NUMBER;
      mark = ',';
    }

  return plait_spelled_number_append (text, mark, out) ? PLAIT_SPELLS_ONE_NUMBER
                                                       : PLAIT_SPELLS_NO_NUMBER;
}

static gboolean
take_last (PlaitSpan *text, const char *suffix)
{
  gsize len = strlen (suffix);

  if (text->len < len || memcmp (plait_span_end (*text) - len, suffix, len) != 0)
    return FALSE;

  text->len -= len;
  return TRUE;
}

static gboolean
is_currency_sign (const char *character)
{
  return g_unichar_type (g_utf8_get_char (character)) == G_UNICODE_CURRENCY_SYMBOL;
}

/* The length of a dollar sign with the letters of its country, as in R$ and US$, or else 0. */
static gsize
measure_named_dollar (PlaitSpan text)
{
  gsize n_letters = 0;

  while (n_letters < MIN (text.len, 3) && g_ascii_isupper (text.data[n_letters]))
    n_letters++;
  return n_letters < text.len && text.data[n_letters] == '$' ? n_letters + 1 : 0;
}

/* Each of these takes its mark off one end of @text, or both. */
static gboolean
strip_currency_sign (PlaitSpan *text)
{
  if (text->len == 0)
    return FALSE;

  const char *end = plait_span_end (*text);
  const char *last = g_utf8_prev_char (end);

  if (measure_named_dollar (*text) > 0)
    *text = plait_span_between (text->data + measure_named_dollar (*text), end);
  else if (is_currency_sign (text->data))
    *text = plait_span_between (g_utf8_next_char (text->data), end);
  else if (is_currency_sign (last))
    *text = plait_span_between (text->data, last);
  else
    return FALSE;
  return TRUE;
}

static gboolean
strip_sign (PlaitSpan *text, gboolean *is_negative)
{
  if (text->len > 2 && text->data[0] == '(' && text->data[text->len - 1] == ')')
    *text = (PlaitSpan){ text->data + 1, text->len - 2 };
  else if (!take (text, "-") && !take (text, "−") && !take_last (text, "-") &&
           !take_last (text, "−"))
    return take (text, "+");

  *is_negative = TRUE;
  return TRUE;
}

PlaitNumberSpelling
plait_spelled_amount_read (PlaitSpan text, const PlaitColumnType *type, GString *out)
{
  PlaitNumberSpelling spelling = plait_spelled_number_read (text, type, out);
  gsize start = out->len;
  gboolean is_negative = FALSE;

  if (spelling != PLAIT_SPELLS_NO_NUMBER)
    return spelling;

  /* The sign may stand inside the currency's or outside it: $-4 and -$4. */
  text = plait_text_trim (text);
  gboolean has_sign = strip_sign (&text, &is_negative);
  text = plait_text_trim (text);
  strip_currency_sign (&text);
  text = plait_text_trim (text);
  if (!has_sign)
    strip_sign (&text, &is_negative);

  text = plait_text_trim (text);
  if (text.len == 0 || !(g_ascii_isdigit (text.data[0]) || strchr (".,", text.data[0]) != NULL))
    return PLAIT_SPELLS_NO_NUMBER;

  spelling = plait_spelled_number_read (text, type, out);
  if (spelling == PLAIT_SPELLS_ONE_NUMBER && is_negative)
    g_string_insert_c (out, (gssize) start, '-');
  return spelling;
}

gboolean
plait_is_spelled_number (PlaitSpan text)
{
  g_autoptr (GString) unused = g_string_new (NULL);

  return plait_spelled_number_append (text, '.', unused) ||
         plait_spelled_number_append (text, ',', unused);
}
