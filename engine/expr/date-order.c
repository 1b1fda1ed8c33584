#include "engine/expr/date-order.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/record/clue.h"

#define MIN_BYTES 6
#define MAX_BYTES 64
#define YEAR_DIGITS 4

/* Rules out ISO dates at once, and words, codes and versions without reading them as dates: a date
 * has several numbers, and either a year in full or slashes. */
static gboolean
may_need_respelling (PlaitSpan text)
{
  const char *end = plait_span_end (text);
  guint n_numbers = 0;
  gboolean has_year = FALSE;

  if (text.len < MIN_BYTES || text.len >= MAX_BYTES || plait_text_starts_as_iso (text))
    return FALSE;

  for (const char *at = text.data; at < end; at += at < end)
    {
      gsize n_digits = plait_take_digits (&at, end).len;

      n_numbers += n_digits > 0;
      has_year |= n_digits == YEAR_DIGITS || (at < end && *at == '/');
    }

  return n_numbers >= 2 && has_year && !plait_span_holds_nul (text);
}

PlaitDateReading
plait_date_read_for_order (const char *text, PlaitDate *date)
{
  PlaitDateReading reading = plait_date_read (text, date);

  if (reading == PLAIT_DATE_READ && date->is_dotted && date->order == PLAIT_DATE_MONTH_FIRST)
    return PLAIT_DATE_AMBIGUOUS;
  return reading;
}

PlaitDateReading
plait_date_respell (PlaitSpan *text, GString *iso)
{
  char string[MAX_BYTES];
  PlaitDate date;

  if (!may_need_respelling (*text))
    return PLAIT_DATE_UNREADABLE;

  memcpy (string, text->data, text->len);
  string[text->len] = '\0';

  PlaitDateReading reading = plait_date_read_for_order (string, &date);

  if (reading != PLAIT_DATE_READ)
    return reading;

  plait_date_append (&date, g_string_truncate (iso, 0));
  *text = plait_span_of_string (iso);
  return PLAIT_DATE_READ;
}

gboolean
plait_set_two_dates_error (GError **error, PlaitSpan text, const char *field)
{
  g_autofree char *shown = plait_message_excerpt (text);

  if (field == NULL)
    return plait_set_error (error, PLAIT_ERROR_DATA,
                            _ ("“%s” could be more than one date, so it cannot be put in order. "
                               "Write it as in %s, or give its source’s ‘columns’ a ‘format’."),
                            shown, "2026-04-03");

  g_autofree char *name = plait_message_excerpt (plait_span_of_text (field));

  plait_set_error (
      error, PLAIT_ERROR_DATA,
      _ ("“%s” in “%s” could be more than one date, so it cannot be put in order. In the source’s "
         "‘columns’, give it the kind “date” and a ‘format’ such as %s, or read it with date()."),
      shown, name, "%d/%m/%Y");
  plait_error_take_clue (error, plait_clue_new_for_value (PLAIT_CLUE_DATE, field, text));
  return FALSE;
}
