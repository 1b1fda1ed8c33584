#include "engine/explain/digit-marks.h"

#include "engine/nodes/common/similar/signs.h"
#include "engine/record/json.h"
#include "engine/record/numeric-text.h"

static gboolean
is_negative (PlaitSpan text, char decimal_mark)
{
  g_autoptr (GString) number = g_string_new (NULL);

  return plait_spelled_amount_read (text, &(PlaitColumnType){ .decimal_mark = decimal_mark },
                                    number) == PLAIT_SPELLS_ONE_NUMBER &&
         number->str[0] == '-';
}

PlaitDigitMarks
plait_digit_marks_find (PlaitSpan value, PlaitKeyRules rules, GString *scratch)
{
  PlaitDigitMarks marks = { 0 };
  PlaitNumber number;
  guint n_digits = 0;

  if (plait_json_kind (value) != PLAIT_KIND_TEXT)
    return marks;

  /* The rule spares a plain number, even in wide digits, and a date that has been read. */
  PlaitSpan text = plait_key_rules_apply (PLAIT_KEY_TRIM | PLAIT_KEY_UNICODE |
                                              PLAIT_KEY_IGNORE_ACCENTS | (rules & PLAIT_KEY_DATES),
                                          plait_json_text (value, scratch), scratch);

  if (plait_number_parse (text, &number))
    return marks;

  for (gsize i = text.len; i-- > 0 && n_digits < 64;)
    if (g_ascii_isdigit (text.data[i]))
      n_digits++;
    else if (n_digits > 0 && i > 0 && g_ascii_isdigit (text.data[i - 1]) &&
             g_ascii_isdigit (text.data[i + 1]) && g_ascii_ispunct (text.data[i]))
      {
        marks.breaks |= (guint64) 1 << n_digits;
        marks.decimals |= (guint64) plait_may_be_decimal_mark (text, text.data + i) << n_digits;
      }

  marks.is_negative = n_digits > 0 && (is_negative (text, '.') || is_negative (text, ','));
  return marks;
}
