#include "engine/formats/tabular/cell-shape.h"

#include "engine/record/key-rules.h"
#include "engine/record/number.h"
#include "engine/record/spelled-number.h"

/* A longer cell is just words. */
#define MAX_VALUE_BYTES 64
#define MAX_VALUE_LETTERS 14 /* A month, "pm" and a time zone. */

#define FILLER_PATTERN "^(?:[-–—./?*]+|n[./]?a\\.?|null|none|nan|\\\\N|#[A-Z/0]+[!?]?)$"

#define MONTH "(?:jan|feb|m[aä]r|apr|ma[iy]|ju[ln]|aug|sep|o[ck]t|nov|de[cz])\\pL*\\.?"
#define DAY                                                                                        \
  "\\d{4}([-/.])\\d\\d?\\1\\d\\d?|\\d\\d?([-/.]) ?\\d\\d?\\2 ?(?:\\d\\d){1,2}|"                    \
  "\\d{4}年\\d\\d?月\\d\\d?日|\\d\\d?\\.?[- /]?" MONTH "[- /]?(?:\\d\\d){1,2}|" MONTH              \
  " \\d\\d?,? \\d{4}"
#define TIME "-?\\d+:\\d\\d(?::\\d\\d(?:[.,]\\d+)?)?(?: ?[ap]m)?(?: ?(?:Z|UTC|GMT|[-+][\\d:]+))?"
#define DATE_PATTERN "^(?:(?:" DAY ")(?:(?:T|,? +)" TIME ")?|" TIME ")$"

/* A currency's code counts only beside decimals, or "JAN 2026" would be an amount. */
#define AMOUNT_PATTERN                                                                             \
  "^(?|[-+(−]? ?(?:[A-Z]{0,2}\\p{Sc})? ?[-+(−]?([\\d.,'’\\h]*\\d)\\h?[\\p{Sc}%]?[-)]?|"      \
  "[A-Z]{3} [-−]?([\\d.,' ]*[.,]\\d\\d)|[-−]?([\\d.,' ]*[.,]\\d\\d) (?:[A-Z]{2,3}|kr|zł|Kč))$"

static PlaitPattern filler_pattern = { FILLER_PATTERN, G_REGEX_CASELESS, NULL };
static PlaitPattern date_pattern = { DATE_PATTERN, G_REGEX_CASELESS, NULL };
static PlaitPattern amount_pattern = { AMOUNT_PATTERN, 0, NULL };

gboolean
plait_pattern_matches (PlaitPattern *pattern, PlaitSpan text, GMatchInfo **match)
{
  if (text.len > MAX_VALUE_BYTES || !g_utf8_validate_len (text.data, text.len, NULL))
    return FALSE;

  if (g_once_init_enter (&pattern->regex))
    g_once_init_leave (&pattern->regex, g_regex_new (pattern->source, pattern->flags, 0, NULL));
  return g_regex_match_full (pattern->regex, text.data, (gssize) text.len, 0, 0, match, NULL);
}

/* The digits of an amount, without its sign and currency, or absent. */
static PlaitSpan
find_digits (PlaitSpan text)
{
  g_autoptr (GMatchInfo) match = NULL;
  int start;
  int end;

  if (!plait_pattern_matches (&amount_pattern, text, &match) ||
      !g_match_info_fetch_pos (match, 1, &start, &end))
    return PLAIT_ABSENT;
  return plait_span_between (text.data + start, text.data + end);
}

static gboolean
is_year (PlaitSpan text)
{
  gint64 value;

  return text.len == 4 && plait_number_parse_integer (text, &value) && value >= 1900 &&
         value <= 2100;
}

/* Most cells are plainly words, and are spared the patterns. */
static gboolean
may_be_value (PlaitSpan text)
{
  gsize n_letters = 0;
  gboolean has_digit = FALSE;

  for (gsize i = 0; i < MIN (text.len, MAX_VALUE_BYTES); i++)
    {
      has_digit |= g_ascii_isdigit (text.data[i]);
      n_letters += g_ascii_isalpha (text.data[i]);
    }

  return has_digit && n_letters <= MAX_VALUE_LETTERS;
}

PlaitShape
plait_shape_of (PlaitCellType type, PlaitSpan text)
{
  PlaitNumber number;

  if (type == PLAIT_CELL_TYPE_DATE)
    return PLAIT_SHAPE_DATE;
  if (plait_number_parse (text, &number))
    return is_year (text) ? PLAIT_SHAPE_YEAR : PLAIT_SHAPE_NUMBER;
  if (type == PLAIT_CELL_TYPE_BOOLEAN ||
      ((!g_ascii_isalnum (text.data[0]) || g_ascii_tolower (text.data[0]) == 'n') &&
       plait_pattern_matches (&filler_pattern, text, NULL)))
    return PLAIT_SHAPE_FILLER;
  if (!may_be_value (text))
    return PLAIT_SHAPE_WORDS;
  if (plait_pattern_matches (&date_pattern, text, NULL))
    return PLAIT_SHAPE_DATE;

  PlaitSpan digits = find_digits (text);
  return !plait_span_is_absent (digits) && plait_is_spelled_number (digits) ? PLAIT_SHAPE_NUMBER
                                                                            : PLAIT_SHAPE_WORDS;
}

static gboolean
read_duration (const char *text, PlaitFigure *figure)
{
  gboolean is_negative = text[0] == '-';
  g_auto (GStrv) parts = g_strsplit (text + is_negative, ":", 3);

  if (text[is_negative + strspn (text + is_negative, "0123456789:.")] != '\0')
    return FALSE;

  *figure = (PlaitFigure){ .unit = 1 };
  for (guint i = 0, worth = 3600; parts[i] != NULL; i++, worth /= 60)
    figure->value += g_ascii_strtod (parts[i], NULL) * worth * (is_negative ? -1 : 1);
  return TRUE;
}

static gboolean
has_minus (const char *amount)
{
  return strpbrk (amount, "-(") != NULL || strstr (amount, "−") != NULL;
}

gboolean
plait_figure_read (PlaitCellType type, PlaitSpan text, char decimal_mark, PlaitFigure *figure)
{
  char copy[MAX_VALUE_BYTES + 1] = { 0 };
  char mark = type == PLAIT_CELL_TYPE_NUMBER ? '.' : decimal_mark;

  if (text.len > MAX_VALUE_BYTES)
    return FALSE;

  memcpy (copy, text.data, text.len);
  if (strchr (copy, ':') != NULL)
    return read_duration (copy, figure);

  g_autoptr (GString) plain = g_string_new (NULL);
  if (!plait_spelled_number_append (text, mark, plain))
    {
      PlaitSpan digits = find_digits (text);

      g_string_append (plain, has_minus (copy) ? "-" : "");
      if (plait_span_is_absent (digits) || !plait_spelled_number_append (digits, mark, plain))
        return FALSE;
    }

  const char *point = strchr (plain->str, '.');
  *figure = (PlaitFigure){ g_ascii_strtod (plain->str, NULL), 1 };
  for (; point != NULL && g_ascii_isdigit (point[1]); point++)
    figure->unit /= 10;
  return TRUE;
}
