#include "engine/formats/csv-layout.h"

#include "engine/formats/csv-cells.h"
#include "engine/formats/header.h"
#include "engine/record/key-rules.h"

/* The titles, the header and the row after it. */
#define MAX_ROWS (PLAIT_MAX_TITLE_ROWS + 2)

/* Past this, the rows that there are will do. */
#define ENOUGH_BYTES ((gsize) 4 << 20)

/* Of two that fit alike, the earlier is less likely to be part of the text. */
static const char candidates[] = { '\t', ';', '|', ',' };

/* How well a separator fits, from worst to best. */
typedef enum
{
  FIT_NONE,
  FIT_LATER,        /* The first row lacks it, but two rows running have it. */
  FIT_FIRST_ROW,    /* The first row has it, and the next does not. */
  FIT_LATER_EVENLY, /* And those two rows have as many cells as each other. */
  FIT_HEADER,       /* The first row has it, and so does the row after the header. */
  FIT_HEADER_EVENLY,
} Fit;

/* The first rows that are not empty, as one separator splits them. */
typedef struct
{
  char separator;
  guint n_rows;
  const char *starts[MAX_ROWS];
  guint cells[MAX_ROWS]; /* Up to one whose quotes make no sense. */
  guint filled[MAX_ROWS];
  guint64 empty_before[MAX_ROWS + 1];
  gboolean has_stray_quote[MAX_ROWS];

  guint n_titles;
  Fit fit;
  gboolean is_final; /* There are no more rows to look at. */
  gboolean is_sure;  /* More rows would not change which is the header. */
} Survey;

static void
survey_row (Survey *survey, PlaitCsvCursor *cursor)
{
  guint row = survey->n_rows;
  gboolean broken = FALSE;

  survey->starts[row] = cursor->at;
  survey->cells[row] = 0;
  survey->filled[row] = 0;
  survey->has_stray_quote[row] = FALSE;
  do
    {
      gboolean quoted = *cursor->at == '"';

      survey->cells[row] += !broken;
      broken |= plait_csv_read_cell (cursor) >= PLAIT_CELL_UNCLOSED;
      survey->filled[row] += plait_text_trim (cursor->cell).len > 0;
      survey->has_stray_quote[row] |= !quoted &&
                                      memchr (cursor->cell.data, '"', cursor->cell.len) != NULL;
    }
  while (cursor->row_end == NULL);

  survey->has_stray_quote[row] |= broken;
}

static void
survey_rows (Survey *survey, const PlaitWindow *window)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitCsvCursor cursor = { window->text.data, plait_span_end (window->text), survey->separator,
                            .scratch = scratch };

  while (survey->n_rows < MAX_ROWS && cursor.at < cursor.end)
    {
      guint row = survey->n_rows;

      survey_row (survey, &cursor);
      if (cursor.at == cursor.end && !window->ended &&
          (cursor.row_end == cursor.end || cursor.end[-1] == '\r'))
        break;

      if (survey->filled[row] == 0)
        survey->empty_before[row]++;
      else
        survey->empty_before[++survey->n_rows] = survey->empty_before[row];
    }

  survey->is_final = window->ended || survey->n_rows == MAX_ROWS ||
                     (survey->n_rows > 0 && window->text.len > ENOUGH_BYTES);
}

static void
find_header (Survey *survey, const PlaitReadOptions *options)
{
  gboolean may_have_titles = options->header && options->header_row == 0;

  survey->is_sure = survey->is_final ||
                    (!may_have_titles && survey->n_rows > (options->header ? 1 : 0));
  if (!may_have_titles)
    return;

  survey->n_titles = plait_header_count_titles (survey->filled, survey->n_rows);
  for (guint i = 0; i + 1 < survey->n_rows; i++)
    survey->is_sure |= survey->filled[i] > 1;
}

static Fit
judge (const Survey *survey, const PlaitReadOptions *options)
{
  const guint *cells = survey->cells;
  guint first = 0;
  guint header = survey->n_titles;
  gboolean is_alone = header + 1 >= survey->n_rows;

  while (first < survey->n_rows && cells[first] == 1)
    first++;
  if (first == survey->n_rows)
    return FIT_NONE;

  if (first > 0)
    {
      if (options->header_row > 0 || first + 1 == survey->n_rows || cells[first + 1] == 1)
        return FIT_NONE;
      return cells[first] == cells[first + 1] ? FIT_LATER_EVENLY : FIT_LATER;
    }

  if (is_alone || cells[header] == cells[header + 1])
    return FIT_HEADER_EVENLY;
  return cells[header + 1] > 1 ? FIT_HEADER : FIT_FIRST_ROW;
}

static Survey
take_survey (const PlaitWindow *window, const PlaitReadOptions *options, char separator)
{
  Survey survey = { .separator = separator };

  survey_rows (&survey, window);
  find_header (&survey, options);
  survey.fit = judge (&survey, options);

  /* In a file that is said to be TSV, anything but a tab must fit perfectly. */
  if (options->format == PLAIT_FORMAT_TSV && separator == '\t' && survey.fit != FIT_NONE)
    survey.fit = MAX (survey.fit, survey.cells[0] > 1 ? FIT_HEADER_EVENLY : FIT_LATER_EVENLY);
  else if (options->format == PLAIT_FORMAT_TSV && survey.fit != FIT_HEADER_EVENLY)
    survey.fit = FIT_NONE;
  return survey;
}

/* Positive if @a fits better than @b. */
static int
compare_surveys (const Survey *a, const Survey *b)
{
  if (a->fit != b->fit || a->fit == FIT_NONE)
    return (int) a->fit - (int) b->fit;
  if (a->has_stray_quote[a->n_titles] != b->has_stray_quote[b->n_titles])
    return a->has_stray_quote[a->n_titles] ? -1 : 1;
  return a->fit < FIT_HEADER ? (int) b->n_titles - (int) a->n_titles : 0;
}

static gboolean
choose_separator (const PlaitWindow *window,
                  const PlaitReadOptions *options,
                  Survey *best,
                  char *rival)
{
  *best = take_survey (window, options, PLAIT_CSV_NO_SEPARATOR);
  for (guint i = 0; i < G_N_ELEMENTS (candidates); i++)
    {
      Survey survey = take_survey (window, options, candidates[i]);
      int order = compare_surveys (&survey, best);

      if (order > 0)
        {
          *best = survey;
          *rival = '\0';
        }
      else if (order == 0 && survey.fit != FIT_NONE && options->format != PLAIT_FORMAT_TSV)
        {
          *rival = survey.separator;
        }
    }

  return best->is_final ||
         (best->is_sure && (best->fit >= FIT_LATER_EVENLY || options->header_row > 0));
}

gboolean
plait_csv_layout_find (const PlaitWindow *window,
                       const PlaitReadOptions *options,
                       char separator,
                       PlaitCsvLayout *layout)
{
  Survey survey;

  *layout = (PlaitCsvLayout){ 0 };
  if (separator != '\0')
    survey = take_survey (window, options, separator);
  else if (!choose_separator (window, options, &survey, &layout->rival))
    return FALSE;

  layout->separator = survey.separator;
  layout->start = survey.n_rows > 0 ? survey.starts[survey.n_titles] : NULL;
  layout->n_titles = survey.n_titles;
  layout->n_empty = survey.empty_before[survey.n_titles];
  return survey.is_sure;
}
