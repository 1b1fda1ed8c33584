#include "engine/record/iso-time.h"

static gboolean
take_number (PlaitSpan *text, gsize n_digits, int most, int *value)
{
  if (text->len < n_digits)
    return FALSE;

  *value = 0;
  for (gsize i = 0; i < n_digits; i++)
    {
      if (!g_ascii_isdigit (text->data[i]))
        return FALSE;
      *value = *value * 10 + (text->data[i] - '0');
    }

  *text = (PlaitSpan){ text->data + n_digits, text->len - n_digits };
  return *value <= most;
}

/* Two digits, after a @mark that may be left out. */
static gboolean
take_pair (PlaitSpan *text, const char *mark, int most, int *value, PlaitIsoTime *time)
{
  time->lacks_marks |= !plait_iso_take_mark (text, mark);
  return take_number (text, 2, most, value);
}

static gboolean
starts_pair (PlaitSpan text)
{
  return text.len > 0 && (text.data[0] == ':' || g_ascii_isdigit (text.data[0]));
}

gboolean
plait_iso_take_day (PlaitSpan *text, PlaitIsoTime *time)
{
  int year, month, day;

  if (!take_number (text, 4, 9999, &year) || !take_pair (text, "-", 12, &month, time) ||
      !take_pair (text, "-", 31, &day, time) ||
      !g_date_valid_dmy ((GDateDay) day, (GDateMonth) month, (GDateYear) year))
    return FALSE;

  g_date_set_dmy (&time->day, (GDateDay) day, (GDateMonth) month, (GDateYear) year);
  return TRUE;
}

PlaitSpan
plait_iso_take_fraction (PlaitSpan *text)
{
  const char *start = text->data;

  if (plait_iso_take_mark (text, ".,"))
    plait_span_take_digits (text);
  return plait_span_between (start, text->data);
}

gboolean
plait_iso_take_clock (PlaitSpan *text, gsize max_hour_digits, PlaitIsoTime *time)
{
  PlaitSpan rest = *text;
  gsize n_digits = plait_span_take_digits (&rest).len;
  gsize width = plait_iso_take_mark (&rest, ":") ? n_digits : 2;

  if (width < 2 || width > max_hour_digits || !take_number (text, width, G_MAXINT, &time->hours) ||
      !take_pair (text, ":", 59, &time->minutes, time))
    return FALSE;

  time->has_seconds = starts_pair (*text);
  if (time->has_seconds && !take_pair (text, ":", 60, &time->seconds, time))
    return FALSE;

  time->fraction = plait_iso_take_fraction (text);
  return TRUE;
}

gboolean
plait_iso_take_offset (PlaitSpan *text, int *minutes)
{
  PlaitIsoTime offset = { 0 };
  int sign = plait_iso_take_mark (text, "-") ? -1 : plait_iso_take_mark (text, "+");
  gboolean is_read = sign == 0 ? plait_iso_take_mark (text, "Zz")
                               : take_number (text, 2, 23, &offset.hours) &&
                                     (!starts_pair (*text) ||
                                      take_pair (text, ":", 59, &offset.minutes, &offset));

  *minutes = sign * (offset.hours * 60 + offset.minutes);
  return is_read;
}
