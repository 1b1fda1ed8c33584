#include "engine/formats/csv/formula.h"

#include "engine/record/spelled-number.h"

/* As in EUR, km or °C. */
#define MAX_UNIT_LETTERS 3

/* How far the reading of a signed text has got. */
typedef struct
{
  gunichar last;   /* The last character that was no space. */
  guint n_letters; /* Just before this place. */
  gboolean has_unit;
  gboolean has_bracket;
} Figure;

static gboolean
is_among (gunichar c, const char *characters)
{
  return c != 0 && g_utf8_strchr (characters, -1, c) != NULL;
}

/* Letters are a unit only after a number. Anywhere else, and before a digit or beside a bracket,
 * they could name a cell or a function. */
static gboolean
goes_on_figure (Figure *figure, gunichar c)
{
  gboolean is_in_unit = figure->n_letters > 0;

  figure->n_letters = g_unichar_isalpha (c) ? figure->n_letters + 1 : 0;
  figure->has_unit |= figure->n_letters > 0;
  figure->has_bracket |= c == '(';
  if (figure->has_unit && figure->has_bracket)
    return FALSE;

  if (figure->n_letters > 0)
    return figure->n_letters <= MAX_UNIT_LETTERS &&
           (is_in_unit || is_among (figure->last, "0123456789°′″'\""));
  if (is_in_unit)
    return is_among (c, " ,;.");
  if (c == '+')
    return is_among (figure->last, ",;");
  return is_among (c, "0123456789.,:;'’\"()/-%‰°′″") ||
         g_unichar_type (c) == G_UNICODE_SPACE_SEPARATOR ||
         g_unichar_type (c) == G_UNICODE_CURRENCY_SYMBOL;
}

/* An amount, a percentage, an offset, a coordinate or a phone number, after its sign. */
static gboolean
is_figure (PlaitSpan text)
{
  Figure figure = { 0 };

  for (const char *at = text.data + 1; at < plait_span_end (text); at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char_validated (at, plait_span_end (text) - at);

      if (!g_unichar_validate (c) || !goes_on_figure (&figure, c))
        return FALSE;
      if (!g_unichar_isspace (c))
        figure.last = c;
    }

  return TRUE;
}

gboolean
plait_is_formula_behind_apostrophes (PlaitSpan text)
{
  while (text.len > 0 && text.data[0] == '\'')
    text = (PlaitSpan){ text.data + 1, text.len - 1 };

  if (text.len == 0 || !is_among ((guchar) text.data[0], "=@+-\t\r"))
    return FALSE;
  return (text.data[0] != '+' && text.data[0] != '-') ||
         (!plait_is_spelled_number (text) && !is_figure (text));
}
