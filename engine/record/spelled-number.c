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

static PlaitSpan
take_digits (PlaitSpan *text)
{
  PlaitSpan digits = { text->data, 0 };

  while (digits.len < text->len && g_ascii_isdigit (text->data[digits.len]))
    digits.len++;
  *text = (PlaitSpan){ text->data + digits.len, text->len - digits.len };
  return digits;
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
      group = take_digits (text);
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
  PlaitSpan digits = take_digits (text);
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
      PlaitSpan fraction = take_digits (&text);

      if (fraction.len > 0)
        plait_append (g_string_append_c (out, '.'), fraction);
    }

  exponent = text.data;
  if (take (&text, "e") || take (&text, "E"))
    {
      if (!take (&text, "-"))
        take (&text, "+");
      if (take_digits (&text).len == 0)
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

gboolean
plait_is_spelled_number (PlaitSpan text)
{
  g_autoptr (GString) unused = g_string_new (NULL);

  return plait_spelled_number_append (text, '.', unused) ||
         plait_spelled_number_append (text, ',', unused);
}
