#include "engine/nodes/common/interval.h"

#include "engine/expr/decimal.h"
#include "engine/record/calendar.h"
#include "engine/record/key-rules.h"

static const struct
{
  const char *name;
  long seconds;
} units[] = {
  { "", 1 },
  { "s", 1 },
  { "sec", 1 },
  { "second", 1 },
  { "m", 60 },
  { "min", 60 },
  { "minute", 60 },
  { "h", 3600 },
  { "hour", 3600 },
  { "d", PLAIT_SECONDS_PER_DAY },
  { "day", PLAIT_SECONDS_PER_DAY },
  { "w", PLAIT_SECONDS_PER_WEEK },
  { "week", PLAIT_SECONDS_PER_WEEK },
};

/* 0 if it is no unit. A name in full may be a plural. "M" is more likely months than minutes. */
static long
find_unit (PlaitSpan name)
{
  if (name.len > strlen ("ms") && g_ascii_tolower (name.data[name.len - 1]) == 's')
    name.len--;

  for (guint i = 0; i < G_N_ELEMENTS (units) && !plait_span_equal (name, PLAIT_SPAN ("M")); i++)
    if (name.len == strlen (units[i].name) &&
        g_ascii_strncasecmp (name.data, units[i].name, name.len) == 0)
      return units[i].seconds;
  return 0;
}

PlaitInterval
plait_interval_parse (const char *text)
{
  PlaitSpan whole = plait_text_trim (plait_span_of_text (text != NULL ? text : ""));
  PlaitSpan amount = whole;
  g_auto (PlaitDecimal) value;
  g_auto (PlaitDecimal) factor;
  PlaitNumber number;

  plait_decimal_init (&value);
  plait_decimal_init (&factor);
  while (amount.len > 0 && g_ascii_isalpha (amount.data[amount.len - 1]))
    amount.len--;

  PlaitSpan unit = plait_span_between (plait_span_end (amount), plait_span_end (whole));
  long seconds = find_unit (unit);

  if (seconds == 0 || !plait_number_parse (plait_text_trim (amount), &number) || number.negative ||
      !plait_decimal_set (&value, &number, NULL))
    return (PlaitInterval){ .digits = NULL };

  GString *digits = g_string_new (NULL);

  plait_decimal_set_integer (&factor, seconds);
  plait_decimal_multiply (&value, &factor);
  plait_decimal_append (&value, digits);
  return (PlaitInterval){ g_string_free (digits, FALSE), unit.len > 0 ? seconds : 0 };
}
