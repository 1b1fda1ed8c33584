#include "engine/formats/xlsx/written-date.h"

#include "engine/formats/workbook/cell-numbers.h"
#include "engine/formats/workbook/serial-dates.h"

#define FIRST_YEAR 1900
#define MAX_HOUR_DIGITS 7

/* A duration below zero is left as text, since the 1900 date system shows one as ####. */
static PlaitWrittenKind
take_parts (PlaitSpan *text, gboolean reads_durations, PlaitIsoTime *time)
{
  if (text->len < 5 || text->data[4] != '-')
    {
      if (!plait_iso_take_clock (text, reads_durations ? MAX_HOUR_DIGITS : 2, time))
        return PLAIT_WRITTEN_TEXT;
      if (time->hours < 24)
        return PLAIT_WRITTEN_TIME;
      return reads_durations ? PLAIT_WRITTEN_DURATION : PLAIT_WRITTEN_TEXT;
    }

  if (!plait_iso_take_day (text, time))
    return PLAIT_WRITTEN_TEXT;
  if (text->len == 0)
    return PLAIT_WRITTEN_DAY;
  return plait_iso_take_mark (text, "T ") && plait_iso_take_clock (text, 2, time) &&
                 time->hours < 24
             ? PLAIT_WRITTEN_DAY_AND_TIME
             : PLAIT_WRITTEN_TEXT;
}

static gboolean
is_plainly_spelled (const PlaitIsoTime *time)
{
  return !time->lacks_marks && time->seconds < 60 &&
         (time->fraction.len == 0 ||
          (time->has_seconds && time->fraction.len > 1 && time->fraction.data[0] == '.'));
}

void
plait_written_date_read (PlaitWrittenCell *cell, gboolean reads_durations)
{
  PlaitSpan rest = cell->text;
  PlaitIsoTime time = { 0 };
  PlaitWrittenKind kind = take_parts (&rest, reads_durations, &time);
  gboolean has_day = kind == PLAIT_WRITTEN_DAY || kind == PLAIT_WRITTEN_DAY_AND_TIME;
  gboolean has_offset = rest.len > 0;
  int offset;

  if (kind == PLAIT_WRITTEN_TEXT || !is_plainly_spelled (&time) ||
      (has_offset && !plait_iso_take_offset (&rest, &offset)) || rest.len > 0)
    return;

  gboolean is_exact = !has_offset && time.fraction.len <= strlen (".123") &&
                      (!has_day || g_date_get_year (&time.day) >= FIRST_YEAR);

  cell->kind = is_exact ? kind : PLAIT_WRITTEN_DATE_AS_TEXT;
  cell->milliseconds = (has_day ? plait_serial_of_day (&time.day) * PLAIT_MS_PER_DAY : 0) +
                       plait_serial_count_milliseconds (&time);
  cell->unit = time.fraction.len > 0 ? PLAIT_CLOCK_MILLISECONDS
               : time.has_seconds    ? PLAIT_CLOCK_SECONDS
                                     : PLAIT_CLOCK_MINUTES;
}

void
plait_written_date_append (const PlaitWrittenCell *cell, GString *out)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (cell->milliseconds % PLAIT_MS_PER_DAY == 0)
    plait_digits_append ((guint64) cell->milliseconds / PLAIT_MS_PER_DAY, 1, out);
  else
    g_string_append (out, g_ascii_dtostr (digits, sizeof digits,
                                          (double) cell->milliseconds / PLAIT_MS_PER_DAY));
}
