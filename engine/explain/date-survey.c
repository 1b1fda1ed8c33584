#include "engine/explain/date-survey.h"

#include "engine/explain/key-source.h"
#include "engine/record/build.h"
#include "engine/record/names.h"

#define MAX_DATE_BYTES 64

/* Dates repeat, and reading one by a format is slow. */
#define MAX_REMEMBERED 16384

#define N_ORDERS (PLAIT_DATE_MONTH_FIRST + 1)

/* A part of the key. */
typedef struct
{
  const PlaitPath *path;
  const PlaitNode *source; /* NULL once the field is ruled out. */
  gboolean is_parsed; /* Its source has a format for it already, so its dates are in ISO form. */

  /* By order: a format that fits every value so far, or NULL; and whether it reads one of them
   * otherwise than the rule "dates" would. */
  gboolean has_begun;
  char *formats[N_ORDERS];
  gboolean is_needed[N_ORDERS];

  PlaitNames *seen;
} Field;

struct _PlaitDateSurvey
{
  guint side;
  guint n_fields;
  Field fields[];
};

/* Returns @format with its day and month exchanged, and the order that it then has; or NULL. */
static char *
turn_round (const char *format, PlaitDateOrder *order)
{
  g_autofree char *turned = g_strdup (format);
  char *day = strstr (turned, "%d");
  char *month = strstr (turned, "%m");

  if (day == NULL || month == NULL || strstr (turned, "%%") != NULL)
    return NULL;

  day[1] = 'm';
  month[1] = 'd';
  *order = day < month ? PLAIT_DATE_MONTH_FIRST : PLAIT_DATE_DAY_FIRST;
  return g_steal_pointer (&turned);
}

static void
add_turned_round (Field *field, const char *format)
{
  PlaitDateOrder order = PLAIT_DATE_ANY_ORDER;
  char *turned = turn_round (format, &order);

  field->formats[order] = turned;
  field->has_begun = TRUE;
}

PlaitDateSurvey *
plait_date_survey_new (const PlaitJoinPlan *plan, PlaitStage *stage, guint side)
{
  const GPtrArray *keys = plan->sides[side].keys;
  PlaitDateSurvey *survey = g_malloc0 (sizeof *survey + keys->len * sizeof (Field));

  survey->side = side;
  survey->n_fields = keys->len;
  for (guint i = 0; i < keys->len; i++)
    {
      Field *field = &survey->fields[i];
      g_autofree char *present = NULL;

      field->path = keys->pdata[i];
      field->seen = plait_names_new ();
      if (plan->sides[side].rows_path == NULL)
        field->source = plait_key_find_source (stage, side, field->path, &present);

      field->is_parsed = present != NULL;
      if (field->is_parsed)
        add_turned_round (field, present);
    }

  return survey;
}

void
plait_date_survey_free (PlaitDateSurvey *survey)
{
  for (Field *field = survey->fields; field < survey->fields + survey->n_fields; field++)
    {
      g_free (field->formats[PLAIT_DATE_DAY_FIRST]);
      g_free (field->formats[PLAIT_DATE_MONTH_FIRST]);
      plait_names_free (field->seen);
    }

  g_free (survey);
}

/* The codes for @time, which follows a date. What is spelled otherwise will not fit them. */
static void
append_time_format (GString *format, const char *time)
{
  gsize n_before = strcspn (time, "0123456789");
  gboolean has_half_day = strpbrk (time + n_before, "Mm") != NULL;

  if (time[n_before] == '\0' || strspn (time, " ,T") != n_before)
    return;

  g_string_append_len (format, time, (gssize) n_before);
  g_string_append (format, has_half_day ? "%I:%M" : "%H:%M");
  if (strchr (time, ':') != strrchr (time, ':'))
    g_string_append (format, ":%S");
  if (has_half_day)
    g_string_append (format, " %p");
}

/* Takes one or two digits and a mark, and returns the mark; or NUL. */
static char
take_day_or_month (PlaitSpan *text)
{
  gsize n_digits = plait_span_take_digits (text).len;

  if (n_digits < 1 || n_digits > 2 || text->len == 0 || strchr ("/-. ", text->data[0]) == NULL)
    return '\0';

  *text = (PlaitSpan){ text->data + 1, text->len - 1 };
  return text->data[-1];
}

/* A format with the day first for a @text that starts as 03/04/2026 does, or NULL. */
static char *
guess_format (const char *text)
{
  PlaitSpan rest = plait_span_of_text (text);
  char first_mark = take_day_or_month (&rest);
  char second_mark = take_day_or_month (&rest);
  gsize n_year_digits = plait_span_take_digits (&rest).len;

  if (first_mark == '\0' || second_mark != first_mark || (n_year_digits != 2 && n_year_digits != 4))
    return NULL;

  GString *format = g_string_new (NULL);

  g_string_printf (format, "%%d%c%%m%c%%%c", first_mark, second_mark,
                   n_year_digits == 4 ? 'Y' : 'y');
  append_time_format (format, rest.data);
  return g_string_free (format, FALSE);
}

/* Puts the text of a JSON @value in @text, as a source takes a cell, unless it can be no date. */
static gboolean
take_text (PlaitSpan value, char *text)
{
  if (plait_json_kind (value) == PLAIT_KIND_ABSENT || plait_json_kind (value) == PLAIT_KIND_NULL)
    value = PLAIT_SPAN ("\"\"");
  if (plait_json_kind (value) != PLAIT_KIND_TEXT || value.len >= MAX_DATE_BYTES)
    return FALSE;

  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitSpan plain = plait_text_trim (plait_json_text (value, scratch));

  memcpy (text, plain.data, plain.len);
  text[plain.len] = '\0';
  return !plait_span_holds_nul (plain);
}

/* What the source would make of the cell that now gives @text, under the format of @order. */
static gboolean
read_in_order (const Field *field, PlaitDateOrder order, const char *text, PlaitDate *date)
{
  if (!field->is_parsed)
    return plait_date_read_with_format (text, field->formats[order], date) == PLAIT_DATE_READ;
  if (plait_date_read (text, date) != PLAIT_DATE_READ)
    return FALSE;

  int day = date->day;

  date->day = date->month;
  date->month = day;
  return plait_date_is_valid (date);
}

/* Returns whether some format still fits. */
static gboolean
try_formats (Field *field, const char *text)
{
  PlaitDate usual;
  PlaitDate date;

  if (!field->has_begun)
    {
      field->formats[PLAIT_DATE_DAY_FIRST] = guess_format (text);
      if (field->formats[PLAIT_DATE_DAY_FIRST] == NULL)
        return FALSE;
      add_turned_round (field, field->formats[PLAIT_DATE_DAY_FIRST]);
    }

  for (PlaitDateOrder order = PLAIT_DATE_DAY_FIRST; order < N_ORDERS; order++)
    {
      if (field->formats[order] == NULL)
        continue;

      if (!read_in_order (field, order, text, &date))
        g_clear_pointer (&field->formats[order], g_free);
      else if (!field->is_needed[order])
        field->is_needed[order] = plait_date_read (text, &usual) != PLAIT_DATE_READ ||
                                  usual.day != date.day;
    }

  return field->formats[PLAIT_DATE_DAY_FIRST] != NULL ||
         field->formats[PLAIT_DATE_MONTH_FIRST] != NULL;
}

static void
add_value (Field *field, PlaitSpan value)
{
  char text[MAX_DATE_BYTES];

  if (plait_span_is_absent (value) || plait_names_find (field->seen, value) != PLAIT_NO_NAME)
    return;

  if (!take_text (value, text) || (*text != '\0' && !try_formats (field, text)))
    field->source = NULL;
  else if (plait_names_get_count (field->seen) < MAX_REMEMBERED)
    plait_names_add (field->seen, value);
}

void
plait_date_survey_add_rows (PlaitDateSurvey *survey, const PlaitBatch *rows)
{
  for (Field *field = survey->fields; field < survey->fields + survey->n_fields; field++)
    for (guint i = 0; i < rows->n_records && field->source != NULL; i++)
      add_value (field, plait_path_read (field->path, plait_batch_get (rows, i)));
}

static gboolean
is_settled_by (const Field *field, PlaitDateOrder order)
{
  return field->source != NULL && field->formats[order] != NULL && field->is_needed[order];
}

gboolean
plait_date_survey_allows (const PlaitDateSurvey *survey, PlaitDateOrder order)
{
  for (guint i = 0; i < survey->n_fields; i++)
    if (is_settled_by (&survey->fields[i], order))
      return TRUE;
  return FALSE;
}

void
plait_date_survey_respell (const PlaitDateSurvey *survey,
                           PlaitDateOrder order,
                           PlaitSpan key,
                           GString *out)
{
  PlaitJsonIter parts = plait_json_iter (key);
  char text[MAX_DATE_BYTES];
  PlaitDate date;

  g_string_append_c (out, '[');
  for (const Field *field = survey->fields; plait_json_iter_next (&parts); field++)
    {
      if (!is_settled_by (field, order))
        plait_build_element (out, parts.value);
      else if (!take_text (parts.value, text) || !read_in_order (field, order, text, &date))
        plait_build_element (out, PLAIT_SPAN ("null"));
      else
        {
          plait_build_element (out, PLAIT_SPAN ("\""));
          plait_date_append (&date, out);
          g_string_append_c (out, '"');
        }
    }
  g_string_append_c (out, ']');
}

void
plait_date_survey_list_formats (const PlaitDateSurvey *survey,
                                PlaitDateOrder order,
                                GArray *formats)
{
  for (const Field *field = survey->fields; field < survey->fields + survey->n_fields; field++)
    if (is_settled_by (field, order))
      {
        PlaitDateFormat format = {
          .side = survey->side,
          .source = g_strdup (field->source->id),
          .column = g_strdup (field->path->whole_name),
          .format = g_strdup (field->formats[order]),
          .order = order,
        };

        g_array_append_val (formats, format);
      }
}
