#include "engine/formats/workbook/number-format.h"

#include "engine/formats/workbook/cell-numbers.h"
#include "engine/record/number.h"

static const char *const builtin_codes[] = {
  [1] = "0",
  [2] = "0.00",
  [3] = "#,##0",
  [4] = "#,##0.00",
  [5] = "\"$\"#,##0_);(\"$\"#,##0)",
  [6] = "\"$\"#,##0_);[Red](\"$\"#,##0)",
  [7] = "\"$\"#,##0.00_);(\"$\"#,##0.00)",
  [8] = "\"$\"#,##0.00_);[Red](\"$\"#,##0.00)",
  [9] = "0%",
  [10] = "0.00%",
  [11] = "0.00E+00",
  [12] = "# ?/?",
  [13] = "# ?\?/??",
  [14] = "mm-dd-yy",
  [15] = "d-mmm-yy",
  [16] = "d-mmm",
  [17] = "mmm-yy",
  [18] = "h:mm AM/PM",
  [19] = "h:mm:ss AM/PM",
  [20] = "h:mm",
  [21] = "h:mm:ss",
  [22] = "m/d/yy h:mm",
  [37] = "#,##0_);(#,##0)",
  [38] = "#,##0_);[Red](#,##0)",
  [39] = "#,##0.00_);(#,##0.00)",
  [40] = "#,##0.00_);[Red](#,##0.00)",
  [41] = "_(* #,##0_);_(* \\(#,##0\\);_(* \"-\"_);_(@_)",
  [42] = "_(\"$\"* #,##0_);_(\"$\"* \\(#,##0\\);_(\"$\"* \"-\"_);_(@_)",
  [43] = "_(* #,##0.00_);_(* \\(#,##0.00\\);_(* \"-\"??_);_(@_)",
  [44] = "_(\"$\"* #,##0.00_);_(\"$\"* \\(#,##0.00\\);_(\"$\"* \"-\"??_);_(@_)",
  [45] = "mm:ss",
  [46] = "[h]:mm:ss",
  [47] = "mm:ss.0",
  [48] = "##0.0E+0",
  [49] = "@",
};

/* These are East Asian and Thai, and their codes depend on the spreadsheet's language. */
static const struct
{
  guint first;
  guint last;
  const char *nearest_code;
} local_codes[] = {
  { 27, 31, "yyyy-mm-dd" }, { 32, 33, "h:mm:ss" },          { 34, 36, "yyyy-mm-dd" },
  { 50, 58, "yyyy-mm-dd" }, { 71, 74, "yyyy-mm-dd" },       { 75, 76, "h:mm:ss" },
  { 78, 78, "mm:ss" },      { 77, 77, "yyyy-mm-dd hh:mm" }, { 79, 79, "[h]:mm:ss" },
  { 80, 80, "mm:ss.0" },    { 81, 81, "yyyy-mm-dd" },
};

const char *
plait_number_format_get_builtin (guint64 id)
{
  for (guint i = 0; i < G_N_ELEMENTS (local_codes); i++)
    if (id >= local_codes[i].first && id <= local_codes[i].last)
      return local_codes[i].nearest_code;

  return id < G_N_ELEMENTS (builtin_codes) ? builtin_codes[id] : NULL;
}

guint
plait_number_format_find_builtin (const char *code)
{
  for (guint id = 0; id < G_N_ELEMENTS (builtin_codes); id++)
    if (g_strcmp0 (code, builtin_codes[id]) == 0 && strchr (code, '$') == NULL)
      return id;

  return 0;
}

/* Returns the place after the character at @at, or after the quoted text, colour, condition or
 * escape that starts there. */
static const char *
skip_token (const char *at)
{
  if (*at == '"' || *at == '[')
    at = strchrnul (at + 1, *at == '[' ? ']' : '"');
  else if (*at == '\\' || *at == '_' || *at == '*')
    at++;
  return *at != '\0' ? g_utf8_next_char (at) : at;
}

/* The first section of a code is for numbers above zero, or for all. */
static gboolean
ends_section (const char *at)
{
  return *at == '\0' || *at == ';';
}

static gboolean
is_condition (const char *at)
{
  return at[0] == '[' && (at[1] == '<' || at[1] == '>' || at[1] == '=');
}

/* How many zeros the first section has, or 0 if it shows a number in any other way too. */
static gsize
count_zeros (const char *code)
{
  gsize count = 0;

  for (const char *at = code; !ends_section (at); at = skip_token (at))
    {
      if (strchr ("#?.,%/@Ee$", *at) != NULL || is_condition (at) ||
          (at[0] == '[' && at[1] == '$' && at[2] != '-'))
        return 0;
      count += *at == '0';
    }

  return count;
}

PlaitShownAs
plait_number_format_classify (const char *code)
{
  gboolean has_day = FALSE;
  gboolean has_clock = FALSE;
  gboolean has_month_or_minute = FALSE;

  if (code == NULL)
    return PLAIT_SHOWN_AS_NUMBER;

  for (const char *at = code; !ends_section (at); at = skip_token (at))
    {
      char letter = g_ascii_tolower (*at);

      if (*at == '[' && at[1] != ']' && at[1 + strspn (at + 1, "hmsHMS")] == ']')
        return PLAIT_SHOWN_AS_DURATION;

      has_day |= letter == 'y' || letter == 'd';
      has_clock |= letter == 'h' || letter == 's';
      has_month_or_minute |= letter == 'm';
    }

  if (has_clock && !has_day)
    return PLAIT_SHOWN_AS_TIME;
  if (has_day || has_month_or_minute)
    return PLAIT_SHOWN_AS_DATE;
  return count_zeros (code) > 1 ? PLAIT_SHOWN_AS_PADDED : PLAIT_SHOWN_AS_NUMBER;
}

/* The digits of @number, rounded to a whole one, and at least @width of them. */
static GString *
round_and_pad (const PlaitNumber *number, gsize width)
{
  GString *digits = g_string_new (NULL);

  /* One more zero takes any carry. */
  while (digits->len == 0 || digits->len + number->whole.len < width)
    g_string_append_c (digits, '0');
  plait_append (digits, number->whole);

  if (number->fraction.len > 0 && number->fraction.data[0] >= '5')
    plait_digits_round_up (digits->str, digits->len);

  return g_string_erase (digits, 0, digits->len > width && digits->str[0] == '0');
}

static void
append_literal (const char *at, const char *end, GString *out)
{
  if (*at == '"')
    plait_append (out, plait_span_between (at + 1, strchrnul (at + 1, '"')));
  else if (*at != '[' && *at != '_' && *at != '*')
    plait_append (out, plait_span_between (at + (*at == '\\'), end));
}

/* What the first section shows besides a number and its sign, such as $, % or kg. A comma that
 * no digit follows divides by a thousand, and so is part of it. */
static char *
dup_unit (const char *code)
{
  g_autoptr (GString) shown = g_string_new (NULL);
  GString *unit = g_string_new (NULL);

  for (const char *at = code; !ends_section (at); at = skip_token (at))
    if (at[0] == '[' && at[1] == '$')
      g_string_append_len (shown, at + 2, (gssize) strcspn (at + 2, "-]"));
    else if (*at == ',' ? strspn (at + 1, "0#?") == 0 : strchr ("0#?./Ee@", *at) == NULL)
      append_literal (at, skip_token (at), shown);

  for (const char *at = shown->str; *at != '\0'; at++)
    if (strchr (" +-()", *at) == NULL)
      g_string_append_c (unit, *at);
  return g_string_free (unit, FALSE);
}

gboolean
plait_number_format_can_replace (const char *code, const char *other)
{
  g_autofree char *unit = dup_unit (code);
  g_autofree char *other_unit = dup_unit (other);

  return g_str_equal (unit, other_unit) || (*unit == '\0' && strpbrk (other_unit, "%,") == NULL);
}

static gboolean
has_section_for_negatives (const char *code)
{
  while (!ends_section (code))
    code = skip_token (code);
  return *code == ';' && !g_str_equal (code, ";@");
}

gboolean
plait_number_format_append_padded (const char *code, PlaitSpan number, GString *out)
{
  gsize n_zeros = count_zeros (code);
  PlaitNumber parts;

  if (!plait_number_parse (number, &parts) || parts.exponent.len > 0 ||
      (parts.negative && has_section_for_negatives (code)))
    return FALSE;

  g_autoptr (GString) digits = round_and_pad (&parts, n_zeros);
  const char *next = digits->str;

  if (parts.negative && strspn (next, "0") < digits->len)
    g_string_append_c (out, '-');

  for (const char *at = code; !ends_section (at); at = skip_token (at))
    {
      if (*at != '0')
        {
          append_literal (at, skip_token (at), out);
          continue;
        }

      /* The first zero takes the digits that the others have no room for. */
      const char *end = digits->str + digits->len - --n_zeros;
      plait_append (out, plait_span_between (next, end));
      next = end;
    }

  return TRUE;
}
