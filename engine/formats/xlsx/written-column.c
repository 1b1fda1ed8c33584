#include "engine/formats/xlsx/written-column.h"

#include "engine/formats/workbook/number-format.h"
#include "engine/record/json.h"

/* Widths are in digits. Longer text is wrapped. */
#define MIN_WIDTH 9
#define MAX_WIDTH 100
#define MARGIN 2
#define FILTER_BUTTON_WIDTH 2

/* The General format shows a longer whole number as 1.2E+11. */
#define GENERAL_DIGITS 11

#define BIT(number) (1U << (number))
#define DATE_KINDS                                                                                 \
  (BIT (PLAIT_WRITTEN_DATE_AS_TEXT) | BIT (PLAIT_WRITTEN_DAY) | BIT (PLAIT_WRITTEN_DAY_AND_TIME) | \
   BIT (PLAIT_WRITTEN_TIME))

PlaitWrittenColumn
plait_written_column_make (guint index, PlaitColumnType type)
{
  gboolean is_untyped = type.kind == PLAIT_COLUMN_UNTYPED;

  return (PlaitWrittenColumn){
    .letters = plait_column_to_letters (index),
    .reading = { type, is_untyped || type.is_quoted, is_untyped || type.kind == PLAIT_COLUMN_DATE },
  };
}

/* In tenths of a digit, and on the generous side. */
static guint
measure_character (const char *at)
{
  if ((guchar) *at < 0x80)
    return *at == 'm' || *at == 'w' || *at == 'M' || *at == 'W' || *at == '@' ? 17
           : g_ascii_isupper (*at)                                            ? 13
                                                                              : 10;
  return g_unichar_iswide (g_utf8_get_char (at)) ? 22 : 12;
}

/* The width of its longest line, or any that is past MAX_WIDTH. */
static guint
measure_text (PlaitSpan text)
{
  guint longest = 0;
  guint line = 0;

  for (const char *at = text.data; at < plait_span_end (text) && longest <= MAX_WIDTH * 10;
       at = g_utf8_next_char (at))
    {
      line = *at == '\n' ? 0 : line + measure_character (at);
      longest = MAX (longest, line);
    }

  return (longest + 9) / 10;
}

void
plait_written_survey_add_cell (PlaitWrittenSurvey *survey,
                               const PlaitWrittenCell *cell,
                               PlaitSpan value)
{
  gboolean is_text = plait_json_kind (value) == PLAIT_KIND_TEXT;

  survey->kinds |= BIT (cell->kind);
  if (is_text)
    survey->kinds_of_texts |= BIT (cell->kind);

  if (is_text || cell->kind == PLAIT_WRITTEN_TEXT)
    {
      guint width = measure_text (cell->text);

      survey->text_width = MAX (survey->text_width, width);
    }

  survey->n_whole_digits = MAX (survey->n_whole_digits, cell->n_whole_digits);
  if (cell->kind == PLAIT_WRITTEN_NUMBER)
    {
      survey->decimal_counts |= BIT (cell->n_decimals);
      survey->has_point |= cell->decimal_mark == '.';
      survey->has_comma |= cell->decimal_mark == ',';
    }
  else if (cell->kind >= PLAIT_WRITTEN_DAY)
    {
      survey->unit = MAX (survey->unit, cell->unit);
    }
}

void
plait_written_survey_add (PlaitWrittenSurvey *survey, const PlaitWrittenSurvey *other)
{
  survey->kinds |= other->kinds;
  survey->kinds_of_texts |= other->kinds_of_texts;
  survey->text_width = MAX (survey->text_width, other->text_width);
  survey->n_whole_digits = MAX (survey->n_whole_digits, other->n_whole_digits);
  survey->decimal_counts |= other->decimal_counts;
  survey->has_point |= other->has_point;
  survey->has_comma |= other->has_comma;
  survey->unit = MAX (survey->unit, other->unit);
}

/* Text with no kind becomes numbers, or dates, only if all of it does. */
static void
settle_reading (PlaitTextReading *reading, const PlaitWrittenSurvey *survey)
{
  if (reading->type.kind != PLAIT_COLUMN_UNTYPED)
    return;

  reading->reads_numbers = survey->kinds_of_texts == BIT (PLAIT_WRITTEN_NUMBER) &&
                           !(survey->has_point && survey->has_comma);
  reading->reads_dates = (survey->kinds_of_texts & ~DATE_KINDS) == 0;
}

static gboolean
has_kind (const PlaitTextReading *reading, const PlaitWrittenSurvey *survey, PlaitWrittenKind kind)
{
  gboolean is_read = kind >= PLAIT_WRITTEN_DAY ? reading->reads_dates : reading->reads_numbers;

  return (survey->kinds & BIT (kind)) != 0 &&
         (is_read || (survey->kinds_of_texts & BIT (kind)) == 0);
}

/* Whether a cell of @kind is shown under @format as what it is. */
static gboolean
format_fits (const char *format, PlaitWrittenKind kind)
{
  switch (plait_number_format_classify (format))
    {
    case PLAIT_SHOWN_AS_DATE:
      return kind == PLAIT_WRITTEN_DAY || kind == PLAIT_WRITTEN_DAY_AND_TIME;
    case PLAIT_SHOWN_AS_TIME:
      return kind == PLAIT_WRITTEN_TIME;
    case PLAIT_SHOWN_AS_DURATION:
      return kind == PLAIT_WRITTEN_TIME || kind == PLAIT_WRITTEN_DURATION;
    case PLAIT_SHOWN_AS_PADDED: /* A number under it would be read back as text. */
      return FALSE;
    default:
      return kind < PLAIT_WRITTEN_DAY && !g_str_equal (format, "@");
    }
}

static guint
count_decimals (const PlaitWrittenSurvey *survey)
{
  return g_bit_storage (survey->decimal_counts) - 1;
}

/* A table's numbers show their decimals, unless those are the endless ones of a division. Others,
 * as in JSON, do only if they all have as many. */
static gboolean
shows_decimals (const PlaitColumnType *type, const PlaitWrittenSurvey *survey)
{
  guint n_decimals = count_decimals (survey);

  if (n_decimals == 0 || g_strcmp0 (type->format, PLAIT_GENERAL_FORMAT) == 0 ||
      (survey->kinds & BIT (PLAIT_WRITTEN_SCIENTIFIC)) != 0)
    return FALSE;
  return type->kind == PLAIT_COLUMN_UNTYPED || survey->decimal_counts == BIT (n_decimals) ||
         (type->kind == PLAIT_COLUMN_NUMBER && n_decimals < GENERAL_DIGITS);
}

/* NULL for General. */
static char *
make_number_format (const PlaitColumnType *type, const PlaitWrittenSurvey *survey)
{
  guint n_decimals = count_decimals (survey);

  if (survey->n_whole_digits <= GENERAL_DIGITS && !shows_decimals (type, survey))
    return NULL;

  /* A division drops the zeros at the end, so a mean of amounts would not show their cents. */
  if (type->is_rounded && n_decimals == 1)
    n_decimals = 2;
  return n_decimals == 0 ? g_strdup ("0") : g_strdup_printf ("0.%0*d", (int) n_decimals, 0);
}

/* NULL for General. */
static char *
make_format (const PlaitColumnType *type, const PlaitWrittenSurvey *survey, PlaitWrittenKind kind)
{
  static const char *const seconds[] = { "", ":ss", ":ss.000" };

  if (type->format != NULL && !g_str_equal (type->format, PLAIT_GENERAL_FORMAT) &&
      format_fits (type->format, kind))
    return g_strdup (type->format);

  switch (kind)
    {
    case PLAIT_WRITTEN_NUMBER:
      return make_number_format (type, survey);
    case PLAIT_WRITTEN_DAY:
      return g_strdup ("yyyy\\-mm\\-dd");
    case PLAIT_WRITTEN_DAY_AND_TIME:
      return g_strconcat ("yyyy\\-mm\\-dd\\ hh:mm", seconds[survey->unit], NULL);
    case PLAIT_WRITTEN_TIME:
      return g_strconcat ("hh:mm", seconds[survey->unit], NULL);
    case PLAIT_WRITTEN_DURATION:
      return g_strconcat ("[h]:mm", seconds[survey->unit], NULL);
    default:
      return NULL;
    }
}

/* About how wide the longest section of @format is, without a number's whole digits. */
static guint
measure_format (const char *format)
{
  const guint longest_name = 6; /* What "September" or "Wednesday" adds to its four letters. */
  const guint long_date = 30;   /* The system's own, which this code stands for. */
  guint longest = 0;
  guint section = 0;

  for (const char *at = format; *at != '\0'; at = g_utf8_next_char (at))
    {
      section = *at == ';' ? 0 : section + (strchr ("\\\"_#,", *at) == NULL);
      section += g_str_has_prefix (at, "mmmm") || g_str_has_prefix (at, "dddd") ? longest_name : 0;
      section += *at == '%' ? 2 : 0;
      longest = MAX (longest, section);
    }

  return strstr (format, "F800]") != NULL ? long_date : longest;
}

static guint
measure_cells (const char *format, const PlaitWrittenSurvey *survey, PlaitWrittenKind kind)
{
  guint n_whole = survey->n_whole_digits;

  if (kind >= PLAIT_WRITTEN_DAY)
    return measure_format (format);
  if (format == NULL && kind == PLAIT_WRITTEN_SCIENTIFIC)
    return GENERAL_DIGITS;
  if (format == NULL)
    return MIN (n_whole + count_decimals (survey), GENERAL_DIGITS) + 2;
  return n_whole + (strchr (format, ',') != NULL ? n_whole / 3 : 0) + measure_format (format);
}

static guint
add_style (PlaitNames *formats, const char *format)
{
  return format == NULL
             ? PLAIT_STYLE_PLAIN
             : PLAIT_N_FIXED_STYLES + plait_names_add (formats, plait_span_of_text (format));
}

void
plait_written_column_settle (PlaitWrittenColumn *column,
                             PlaitSpan name,
                             const PlaitWrittenSurvey *survey,
                             PlaitNames *formats)
{
  const PlaitColumnType *type = &column->reading.type;
  guint name_width = name.len > 0 ? measure_text (name) * 11 / 10 + FILTER_BUTTON_WIDTH : 0;
  guint width = MAX (name_width, survey->text_width);

  settle_reading (&column->reading, survey);
  column->styles[PLAIT_WRITTEN_TEXT] = add_style (formats,
                                                  g_strcmp0 (type->format, "@") == 0 ? "@" : NULL);

  for (PlaitWrittenKind kind = PLAIT_WRITTEN_NUMBER; kind < PLAIT_N_WRITTEN_KINDS; kind++)
    if (has_kind (&column->reading, survey, kind))
      {
        g_autofree char *format = make_format (type, survey, kind);
        guint own_width = measure_cells (format, survey, kind);

        column->styles[kind] = add_style (formats, format);
        width = MAX (width, own_width);
      }

  column->width = CLAMP (width + MARGIN, MIN_WIDTH, MAX_WIDTH + MARGIN);
}

guint
plait_written_column_get_style (const PlaitWrittenColumn *column, const PlaitWrittenCell *cell)
{
  if (cell->kind == PLAIT_WRITTEN_TEXT &&
      (memchr (cell->text.data, '\n', cell->text.len) != NULL ||
       (column->width > MAX_WIDTH && measure_text (cell->text) > MAX_WIDTH)))
    return PLAIT_STYLE_WRAPPED;
  return column->styles[cell->kind];
}
