/* Reads a date without a format: first its parts are gathered, in whatever order they stand, and
 * then each way to take them is tried. Nothing is guessed: only with dots, which no country writes
 * month first, does the first way that fits win. */
#include "engine/record/date.h"

#define MAX_PARTS 3
#define DIGITS "0123456789"

/* Room for a weekday, a date, a time and an offset, all spelled out. */
#define MAX_DATE_BYTES 96

static const char *const months[] = {
  "january", "february",  "march",   "april",    "may",      "june", "july",
  "august",  "september", "october", "november", "december", NULL,
};

static const char *const weekdays[] = {
  "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", NULL,
};

static const char *const fillers[] = { "st", "nd", "rd", "th", "of", "the", "at", "t", NULL };
static const char *const utc_names[] = { "z", "utc", "gmt", NULL };
static const char *const half_days[] = { "am", "pm", NULL };

typedef struct
{
  int value;
  guint n_digits;   /* 0 for a month's name. */
  gboolean has_dot; /* After it. */
} Part;

typedef struct
{
  const char *at;
  Part parts[MAX_PARTS];
  guint n_parts;
  gboolean has_time;
  PlaitDate *date;
} Reader;

static guint
count_digits (const char *at)
{
  return (guint) strspn (at, DIGITS);
}

static int
take_number (Reader *reader, guint count)
{
  int value = 0;

  while (count-- > 0)
    value = value * 10 + (*reader->at++ - '0');
  return value;
}

/* Takes ":NN", or in a time without colons "NN". */
static gboolean
take_pair (Reader *reader, int *value)
{
  gboolean has_colon = *reader->at == ':';

  if (count_digits (reader->at + has_colon) < 2)
    return FALSE;

  reader->at += has_colon;
  *value = take_number (reader, 2);
  return TRUE;
}

static gboolean
add_part (Reader *reader, int value, guint n_digits)
{
  if (reader->n_parts == MAX_PARTS)
    return FALSE;

  reader->parts[reader->n_parts++] = (Part){ value, n_digits, *reader->at == '.' };
  return TRUE;
}

static gboolean
read_time (Reader *reader)
{
  PlaitDate *date = reader->date;

  if (reader->has_time)
    return FALSE;

  reader->has_time = TRUE;
  date->hour = take_number (reader, MIN (count_digits (reader->at), 2));
  if (!take_pair (reader, &date->minute))
    return FALSE;

  if (take_pair (reader, &date->second) && (*reader->at == '.' || *reader->at == ','))
    {
      date->fraction = (PlaitSpan){ reader->at + 1, count_digits (reader->at + 1) };
      reader->at = plait_span_end (date->fraction);
    }

  return !g_ascii_isdigit (*reader->at);
}

static gboolean
read_offset (Reader *reader)
{
  int sign = *reader->at++ == '-' ? -1 : 1;
  int hours = 0;
  int minutes = 0;

  if (!take_pair (reader, &hours))
    return FALSE;

  take_pair (reader, &minutes);
  reader->date->has_offset = TRUE;
  reader->date->offset = sign * (hours * 60 + minutes);
  return minutes < 60;
}

static gboolean
read_number (Reader *reader)
{
  guint count = count_digits (reader->at);

  if (reader->at[count] == ':' || (reader->n_parts == MAX_PARTS && count >= 4))
    return read_time (reader);

  if (reader->n_parts == 0 && (count == 8 || count == 14))
    return add_part (reader, take_number (reader, 4), 4) &&
           add_part (reader, take_number (reader, 2), 2) &&
           add_part (reader, take_number (reader, 2), 2);

  return count <= 4 && count != 3 && add_part (reader, take_number (reader, count), count);
}

/* The place of the name that @word spells, or starts with three letters or more; or -1. */
static int
find_word (PlaitSpan word, const char *const *names)
{
  for (int i = 0; names[i] != NULL; i++)
    if (g_ascii_strncasecmp (names[i], word.data, word.len) == 0 &&
        (word.len >= 3 || names[i][word.len] == '\0'))
      return i;

  return -1;
}

static gboolean
read_word (Reader *reader)
{
  PlaitDate *date = reader->date;
  PlaitSpan word = { reader->at, 0 };

  while (g_ascii_isalpha (word.data[word.len]))
    word.len++;
  reader->at += word.len;

  int month = find_word (word, months);
  int half_day = find_word (word, half_days);

  if (month >= 0)
    return add_part (reader, month + 1, 0);

  if (half_day >= 0 && reader->has_time && date->hour <= 12)
    {
      date->hour = date->hour % 12 + 12 * half_day;
      return TRUE;
    }

  if (find_word (word, utc_names) >= 0 && reader->has_time)
    {
      date->has_offset = TRUE;
      return TRUE;
    }

  return find_word (word, weekdays) >= 0 || find_word (word, fillers) >= 0;
}

static gboolean
read_piece (Reader *reader)
{
  char first = *reader->at;

  if (g_ascii_isdigit (first))
    return read_number (reader);
  if (g_ascii_isalpha (first))
    return read_word (reader);
  if (first == '+' || (first == '-' && reader->n_parts == MAX_PARTS))
    return reader->has_time && read_offset (reader);

  reader->at++;
  return strchr (" \t,./-", first) != NULL;
}

/* Takes the parts at the given places as year, month and day. A short year fits, but could be in
 * any century. */
static gboolean
try_order (const Reader *reader, const guint *places, PlaitDate *date)
{
  Part year = reader->parts[places[0]];
  Part month = reader->parts[places[1]];
  Part day = reader->parts[places[2]];

  *date = *reader->date;
  date->year = year.n_digits == 4 ? year.value : 2000 + year.value;
  date->month = month.value;
  date->day = day.value;
  return year.n_digits >= 2 && month.n_digits <= 2 && day.n_digits >= 1 && day.n_digits <= 2 &&
         plait_date_is_valid (date);
}

static void
note_spelling (const Reader *reader, PlaitDate *date)
{
  const Part *parts = reader->parts;

  if (parts[0].n_digits == 0 || parts[1].n_digits == 0 || parts[2].n_digits != 4)
    return;

  date->is_dotted = parts[0].has_dot && parts[1].has_dot;
  if (date->day != date->month)
    date->order = date->day == parts[0].value ? PLAIT_DATE_DAY_FIRST : PLAIT_DATE_MONTH_FIRST;
}

PlaitDateReading
plait_date_read (const char *text, PlaitDate *date)
{
  static const guint orders[][MAX_PARTS] = { { 0, 1, 2 }, { 2, 1, 0 }, { 2, 0, 1 } };
  Reader reader = { .at = text, .date = date };
  PlaitDateReading reading = PLAIT_DATE_UNREADABLE;

  if (strstr (text, "-W") != NULL &&
      plait_date_read_with_format (text, "%G-W%V-%u", date) == PLAIT_DATE_READ)
    return PLAIT_DATE_READ;

  *date = (PlaitDate){ 0 };
  while (*reader.at != '\0')
    if (!read_piece (&reader))
      return PLAIT_DATE_UNREADABLE;

  for (guint i = 0; i < G_N_ELEMENTS (orders) && reader.n_parts == MAX_PARTS; i++)
    {
      PlaitDate candidate;

      if (!try_order (&reader, orders[i], &candidate))
        continue;
      if (reader.parts[orders[i][0]].n_digits < 4 ||
          (reading == PLAIT_DATE_READ && candidate.day != date->day))
        return PLAIT_DATE_AMBIGUOUS;

      *date = candidate;
      reading = PLAIT_DATE_READ;
      note_spelling (&reader, date);
      if (date->is_dotted)
        break;
    }

  return reading;
}

static gboolean
starts_as_iso (const char *text)
{
  if (count_digits (text) != 4 || text[4] != '-')
    return FALSE;
  if (text[5] == 'W')
    return count_digits (text + 6) == 2;
  return count_digits (text + 5) == 2 && strncmp (text + 5, "12", 2) <= 0;
}

/* Even beside a month's name, a date has a day and a year. */
static gboolean
has_two_numbers (const char *text)
{
  const char *first = strpbrk (text, DIGITS);

  return first != NULL && strpbrk (first + count_digits (first), DIGITS) != NULL;
}

gboolean
plait_text_is_date (PlaitSpan text)
{
  char string[MAX_DATE_BYTES];
  PlaitDate date;

  if (text.len >= sizeof string)
    return FALSE;

  memcpy (string, text.data, text.len);
  string[text.len] = '\0';
  return starts_as_iso (string) ||
         (has_two_numbers (string) && plait_date_read (string, &date) != PLAIT_DATE_UNREADABLE);
}
