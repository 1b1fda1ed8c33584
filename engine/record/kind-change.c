#include "engine/record/kind-change.h"

#include "engine/record/build.h"
#include "engine/record/date.h"
#include "engine/record/key-rules.h"
#include "engine/record/spelled-number.h"

gboolean
plait_spelled_boolean_append (PlaitSpan text, GString *out)
{
  static const char *const words[] = { "false", "true", "no", "yes", "0", "1" };

  text = plait_text_trim (text);
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (text.len == strlen (words[i]) && g_ascii_strncasecmp (text.data, words[i], text.len) == 0)
      {
        g_string_append (out, words[i % 2]);
        return TRUE;
      }

  return FALSE;
}

static gboolean
stands_for_null (const PlaitKindChange *change, PlaitSpan text)
{
  for (const char *const *null = change->null_values; null != NULL && *null != NULL; null++)
    if (plait_span_equal (text, plait_span_of_text (*null)))
      return TRUE;

  return change->kind != PLAIT_COLUMN_TEXT && plait_text_trim (text).len == 0;
}

static PlaitKindOutcome
append_number (const PlaitKindChange *change, PlaitSpan text, PlaitColumnType type, GString *out)
{
  /* Here even declared text is read, and a trimmed number is still spelled as in JSON. */
  if (change->decimal_mark != 0 && !type.is_quoted)
    type.decimal_mark = change->decimal_mark;
  type.kind = PLAIT_COLUMN_UNTYPED;

  switch (plait_spelled_amount_read (text, &type, out))
    {
    case PLAIT_SPELLS_ONE_NUMBER:
      return PLAIT_KIND_CHANGED;
    case PLAIT_SPELLS_TWO_NUMBERS:
      return PLAIT_KIND_AMBIGUOUS;
    default:
      return PLAIT_KIND_UNREADABLE;
    }
}

/* A column seldom has its times on every date, or all to the second. A format would take the 26 of
 * 03/04/26 for a whole year. */
static gboolean
read_by_format (const char *text, const char *format, PlaitDate *date)
{
  static const char *const times[] = { "", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p" };
  guint n_times = strchr (text, ':') != NULL && strchr (format, ':') == NULL ? G_N_ELEMENTS (times)
                                                                             : 1;

  for (guint i = 0; i < n_times; i++)
    {
      g_autofree char *whole = g_strconcat (format, times[i], NULL);

      if (plait_date_read_with_format (text, whole, date) == PLAIT_DATE_READ)
        return date->year >= 100;
    }

  return FALSE;
}

/* Apart from the format, it reads only spellings in which day and month cannot be mixed up. So no
 * date depends on the others in its column. */
static PlaitKindOutcome
append_date (const char *format, PlaitSpan text, GString *out)
{
  g_autofree char *string = plait_span_dup (plait_text_trim (text));
  PlaitDate date;

  if (plait_span_holds_nul (text) || strpbrk (string, "0123456789") == NULL)
    return PLAIT_KIND_UNREADABLE;

  if (format == NULL || !read_by_format (string, format, &date))
    {
      PlaitDateReading reading = plait_date_read (string, &date);

      if (reading != PLAIT_DATE_READ && reading != PLAIT_DATE_AMBIGUOUS)
        return PLAIT_KIND_UNREADABLE;
      if (reading == PLAIT_DATE_AMBIGUOUS ||
          (date.order != PLAIT_DATE_ANY_ORDER &&
           !(format == NULL && date.is_dotted && date.order == PLAIT_DATE_DAY_FIRST)))
        return format == NULL ? PLAIT_KIND_AMBIGUOUS : PLAIT_KIND_UNREADABLE;
    }

  plait_date_append (&date, g_string_append_c (out, '"'));
  g_string_append_c (out, '"');
  return PLAIT_KIND_CHANGED;
}

PlaitKindOutcome
plait_kind_change_apply (const PlaitKindChange *change,
                         PlaitSpan value,
                         PlaitColumnType type,
                         GString *scratch,
                         GString *out)
{
  PlaitKind kind = plait_json_kind (value);
  PlaitSpan text = kind > PLAIT_KIND_NULL ? plait_json_text (value, scratch) : PLAIT_ABSENT;

  if (kind <= PLAIT_KIND_NULL || stands_for_null (change, text))
    plait_append (out, PLAIT_SPAN ("null"));
  else if (change->kind == PLAIT_COLUMN_TEXT && kind != PLAIT_KIND_TEXT)
    plait_build_text (out, text);
  else if (change->kind == PLAIT_COLUMN_TEXT ||
           (change->kind == PLAIT_COLUMN_NUMBER && kind == PLAIT_KIND_NUMBER))
    plait_append (out, value);
  else if (change->kind == PLAIT_COLUMN_NUMBER)
    return append_number (change, text, type, out);
  else if (change->kind == PLAIT_COLUMN_DATE)
    return append_date (change->date_format, text, out);
  else if (!plait_spelled_boolean_append (text, out))
    return PLAIT_KIND_UNREADABLE;

  return PLAIT_KIND_CHANGED;
}

PlaitColumnType
plait_kind_change_get_type (const PlaitKindChange *change, PlaitColumnType type)
{
  gboolean stays = type.kind == change->kind;

  return (PlaitColumnType){
    .kind = change->kind,
    .format = stays ? type.format : NULL,
    .is_rounded = stays && type.is_rounded,
  };
}
