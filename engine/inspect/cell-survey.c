#include "engine/inspect/cell-survey.h"

#include "engine/record/date.h"
#include "engine/record/json.h"
#include "engine/record/key-rules.h"
#include "engine/record/number.h"
#include "engine/record/spelled-number.h"

/* A longer whole number is an id, which a spreadsheet would round. */
#define MAX_WHOLE_DIGITS 15

#define WITH_TIMES(day) day, day " %H:%M", day " %H:%M:%S", day " %I:%M %p", day " %I:%M:%S %p"

/* NULL stands for ISO 8601. Those with the day first come before those with the month first. Years
 * of two digits are left out, since they could be days, or of any century. */
static const char *const date_formats[] = {
  NULL,
  WITH_TIMES ("%d/%m/%Y"),
  WITH_TIMES ("%d-%m-%Y"),
  WITH_TIMES ("%d.%m.%Y"),
  WITH_TIMES ("%m/%d/%Y"),
  WITH_TIMES ("%m-%d-%Y"),
  WITH_TIMES ("%m.%d.%Y"),
  WITH_TIMES ("%Y/%m/%d"),
  WITH_TIMES ("%d %b %Y"),
  WITH_TIMES ("%d-%b-%Y"),
  WITH_TIMES ("%b %d, %Y"),
};

G_STATIC_ASSERT (G_N_ELEMENTS (date_formats) < 64);

struct _PlaitCellSurvey
{
  PlaitColumnType type;
  gboolean is_filled;

  /* Each of these holds for every filled cell so far. */
  gboolean is_boolean;
  guint64 formats; /* A bit for each of the date formats. */
  gboolean is_numeric;
  gboolean is_lossless; /* As a number. */

  /* And each of these for some cell. */
  PlaitDecimalMarks needed_marks;
  gboolean has_decimals;
  gboolean has_two_readings; /* One for each mark. */
  gboolean looks_like_code;  /* As 555 123 456 and (1) do, unless other cells have decimals. */
  char *doubtful_number;
  char *first_date;

  PlaitNames *respelled;
  guint max_kept;
  GString *text;
  GString *read;
};

PlaitCellSurvey *
plait_cell_survey_new (PlaitColumnType type, guint max_kept)
{
  PlaitCellSurvey *survey = g_new (PlaitCellSurvey, 1);
  gboolean is_open = type.kind == PLAIT_COLUMN_UNTYPED;

  *survey = (PlaitCellSurvey){
    .type = type,
    .is_boolean = is_open,
    .formats = is_open ? ((guint64) 1 << G_N_ELEMENTS (date_formats)) - 1 : 0,
    .is_numeric = is_open,
    .is_lossless = TRUE,
    .respelled = plait_names_new (),
    .max_kept = max_kept,
    .text = g_string_new (NULL),
    .read = g_string_new (NULL),
  };
  return survey;
}

void
plait_cell_survey_free (PlaitCellSurvey *survey)
{
  g_free (survey->doubtful_number);
  g_free (survey->first_date);
  plait_names_free (survey->respelled);
  g_string_free (survey->text, TRUE);
  g_string_free (survey->read, TRUE);
  g_free (survey);
}

PlaitSpan
plait_text_get_shape (PlaitSpan text, GString *scratch)
{
  plait_append (g_string_truncate (scratch, 0), text);
  g_strdelimit (scratch->str, "0123456789", '#');
  return plait_span_of_string (scratch);
}

/* Each of the add functions takes a trimmed cell, and returns whether its kind leaves the cell
 * spelled as it is. */
static gboolean
add_boolean (PlaitCellSurvey *survey, const char *cell)
{
  static const char *const words[] = { "true", "false", "yes", "no" };

  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (cell, words[i]) == 0)
      return g_str_equal (cell, "true") || g_str_equal (cell, "false");

  survey->is_boolean = FALSE;
  return FALSE;
}

static gboolean
read_date (const char *cell, const char *format, PlaitDate *date)
{
  if (format != NULL)
    return plait_date_read_with_format (cell, format, date) == PLAIT_DATE_READ &&
           date->year >= 1000;

  return strspn (cell, "0123456789") == 4 && strspn (cell, "0123456789-") == 10 && cell[7] == '-' &&
         plait_date_read (cell, date) == PLAIT_DATE_READ;
}

static gboolean
add_date (PlaitCellSurvey *survey, const char *cell)
{
  PlaitDate date;

  for (guint i = 0; survey->formats >> i != 0; i++)
    if ((survey->formats >> i & 1) != 0 && !read_date (cell, date_formats[i], &date))
      survey->formats &= ~((guint64) 1 << i);

  if (survey->formats != 0 && survey->first_date == NULL)
    survey->first_date = g_strdup (cell);
  if (survey->formats != 1)
    return FALSE;

  plait_date_append (&date, g_string_truncate (survey->read, 0));
  return g_str_equal (survey->read->str, cell);
}

static PlaitNumberSpelling
read_number (PlaitCellSurvey *survey, const char *cell, char decimal_mark)
{
  PlaitColumnType type = survey->type;

  type.decimal_mark = decimal_mark;
  return plait_spelled_amount_read (plait_span_of_text (cell), &type,
                                    g_string_truncate (survey->read, 0));
}

static gboolean
has_currency_sign (const char *cell)
{
  for (const char *at = cell; *at != '\0'; at = g_utf8_next_char (at))
    if (g_unichar_type (g_utf8_get_char (at)) == G_UNICODE_CURRENCY_SYMBOL)
      return TRUE;
  return FALSE;
}

gboolean
plait_text_is_code (PlaitSpan text)
{
  gsize first = 0;

  while (first < text.len && strchr ("0123456789.,", text.data[first]) == NULL)
    first++;
  if (first + 1 >= text.len || text.data[first] != '0' || !g_ascii_isdigit (text.data[first + 1]))
    return FALSE;

  g_autoptr (GString) number = g_string_new (NULL);

  return plait_spelled_amount_read (text, &PLAIT_UNKNOWN_TYPE, number) != PLAIT_SPELLS_NO_NUMBER;
}

/* Whether @cell says more than @number does: 007, +47, -0, $5, or a code such as 12E3. */
static gboolean
loses_something (const char *cell, const char *json, const PlaitNumber *number)
{
  const char *digits = cell + strcspn (cell, "0123456789.,");
  gboolean has_plus = strcspn (cell, "+") < (gsize) (digits - cell);
  gboolean has_bare_exponent = number->exponent.len > 0 && number->fraction.len == 0;

  return plait_text_is_code (plait_span_of_text (cell)) || has_plus ||
         (number->negative && strpbrk (json, "123456789") == NULL) || has_bare_exponent ||
         number->whole.len > MAX_WHOLE_DIGITS || has_currency_sign (cell);
}

/* Returns the marks that @cell is a number with, and leaves one of its readings in the survey. */
static PlaitDecimalMarks
find_marks (PlaitCellSurvey *survey, const char *cell)
{
  gboolean fits_comma = read_number (survey, cell, ',') == PLAIT_SPELLS_ONE_NUMBER;

  if (strpbrk (cell, ".,") == NULL)
    return fits_comma ? PLAIT_DECIMAL_POINT | PLAIT_DECIMAL_COMMA : 0;
  if (read_number (survey, cell, '.') == PLAIT_SPELLS_ONE_NUMBER)
    return PLAIT_DECIMAL_POINT | (fits_comma ? PLAIT_DECIMAL_COMMA : 0);

  /* 192.168.100.200 has the look of thousands. */
  if (!fits_comma || g_hostname_is_ip_address (cell))
    return 0;

  read_number (survey, cell, ',');
  return PLAIT_DECIMAL_COMMA;
}

static gboolean
add_number (PlaitCellSurvey *survey, const char *cell)
{
  PlaitDecimalMarks marks = find_marks (survey, cell);
  gboolean fits_both = marks == (PLAIT_DECIMAL_POINT | PLAIT_DECIMAL_COMMA);
  gboolean has_two_readings = fits_both && strpbrk (cell, ".,") != NULL;
  PlaitSpan json = plait_span_of_string (survey->read);
  PlaitNumber number;

  survey->needed_marks |= fits_both ? 0 : marks;
  survey->is_numeric &= marks != 0;
  if (!survey->is_numeric)
    return FALSE;

  plait_number_parse (json, &number);
  survey->is_lossless &= !loses_something (cell, json.data, &number);
  survey->has_decimals |= number.fraction.len > 0;
  survey->looks_like_code |= strpbrk (cell, " (") != NULL || g_str_has_suffix (cell, "-");
  if (!has_two_readings)
    return g_str_equal (cell, json.data) && plait_number_is_plainest (&number, json);

  survey->has_two_readings = TRUE;
  if (survey->doubtful_number == NULL && read_number (survey, cell, 0) == PLAIT_SPELLS_TWO_NUMBERS)
    survey->doubtful_number = g_strdup (cell);
  return FALSE;
}

static void
keep_respelled (PlaitCellSurvey *survey, PlaitSpan text)
{
  if (plait_names_get_count (survey->respelled) >= survey->max_kept &&
      plait_names_find (survey->respelled, text) == PLAIT_NO_NAME)
    text = plait_text_get_shape (text, survey->read);
  plait_names_add (survey->respelled, text);
}

static void
rule_out_kinds (PlaitCellSurvey *survey)
{
  survey->is_boolean = survey->is_numeric = FALSE;
  survey->formats = 0;
}

void
plait_cell_survey_add (PlaitCellSurvey *survey, PlaitSpan value)
{
  PlaitSpan text = plait_json_text (value, survey->text);
  PlaitSpan trimmed = plait_text_trim (text);
  char cell[PLAIT_MAX_SURVEYED_BYTES + 1];
  gboolean stays = FALSE;

  if (plait_json_kind (value) == PLAIT_KIND_NULL || trimmed.len == 0)
    return;

  if (plait_json_kind (value) != PLAIT_KIND_TEXT || text.len > PLAIT_MAX_SURVEYED_BYTES ||
      plait_span_holds_nul (text))
    {
      rule_out_kinds (survey);
      return;
    }

  memcpy (cell, trimmed.data, trimmed.len);
  cell[trimmed.len] = '\0';
  survey->is_filled = TRUE;

  stays |= survey->is_boolean && add_boolean (survey, cell);
  stays |= survey->formats != 0 && add_date (survey, cell);

  /* Even among other text, a number may speak against a decimal mark. */
  stays |= (survey->is_numeric || strpbrk (cell, ".,") != NULL) && add_number (survey, cell);

  if (plait_cell_survey_is_hopeful (survey) && (!stays || trimmed.len < text.len))
    keep_respelled (survey, text);
}

gboolean
plait_cell_survey_is_hopeful (const PlaitCellSurvey *survey)
{
  return survey->is_boolean || survey->formats != 0 || survey->is_numeric;
}

PlaitDecimalMarks
plait_cell_survey_get_needed_marks (const PlaitCellSurvey *survey)
{
  return survey->needed_marks;
}

gboolean
plait_cell_survey_is_numeric (const PlaitCellSurvey *survey)
{
  return survey->is_numeric;
}

static PlaitFinding
conclude_date (const PlaitCellSurvey *survey)
{
  PlaitFinding finding = { .kind = PLAIT_COLUMN_DATE };
  guint first = 0;

  while ((survey->formats >> first & 1) == 0)
    first++;
  finding.format = date_formats[first];

  /* Dots are taken to mean that the day is first. */
  for (guint i = first + 1; survey->formats >> i != 0; i++)
    if ((survey->formats >> i & 1) != 0 && strchr (date_formats[i], '.') == NULL)
      {
        finding.doubt = survey->first_date;
        finding.other_format = date_formats[i];
      }

  return finding;
}

static PlaitFinding
conclude_number (const PlaitCellSurvey *survey, char decimal_mark)
{
  PlaitDecimalMarks other_mark = decimal_mark == '.' ? PLAIT_DECIMAL_COMMA : PLAIT_DECIMAL_POINT;
  gboolean has_both_marks = survey->needed_marks == (PLAIT_DECIMAL_POINT | PLAIT_DECIMAL_COMMA);

  if (!survey->is_lossless || (survey->looks_like_code && !survey->has_decimals) ||
      has_both_marks || (decimal_mark != 0 && (survey->needed_marks & other_mark) != 0))
    return (PlaitFinding){ .kind = PLAIT_COLUMN_UNTYPED };

  /* With no mark set each cell is read by itself, so 1.200 might not follow a 12,5 above it. */
  if (decimal_mark == 0 && survey->has_two_readings && survey->needed_marks != 0)
    return (PlaitFinding){ .kind = PLAIT_COLUMN_UNTYPED };
  if (decimal_mark == 0 && survey->doubtful_number != NULL)
    return (PlaitFinding){ .kind = PLAIT_COLUMN_UNTYPED, .doubt = survey->doubtful_number };
  return (PlaitFinding){ .kind = PLAIT_COLUMN_NUMBER };
}

PlaitFinding
plait_cell_survey_conclude (const PlaitCellSurvey *survey, char decimal_mark)
{
  if (!survey->is_filled || !plait_cell_survey_is_hopeful (survey))
    return (PlaitFinding){ .kind = PLAIT_COLUMN_UNTYPED };
  if (survey->is_boolean)
    return (PlaitFinding){ .kind = PLAIT_COLUMN_BOOLEAN };
  return survey->formats != 0 ? conclude_date (survey) : conclude_number (survey, decimal_mark);
}

const PlaitNames *
plait_cell_survey_get_respelled (const PlaitCellSurvey *survey)
{
  return survey->respelled;
}
