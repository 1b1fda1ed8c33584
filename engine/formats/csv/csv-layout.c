/* Finds the separator and the header, by trying each separator on the first rows. */
#include "engine/formats/csv/csv.h"

#include "engine/base/limits.h"

/* Past this, the rows that there are will do. */
#define ENOUGH_BYTES ((gsize) 4 << 20)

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
  PlaitLeadingRow rows[PLAIT_MAX_LEADING_ROWS]; /* A width ends at a badly quoted cell. */
  const char *starts[PLAIT_MAX_LEADING_ROWS];
  guint64 empty_before[PLAIT_MAX_LEADING_ROWS + 1];
  gboolean has_stray_quote[PLAIT_MAX_LEADING_ROWS];

  const char *split_at; /* The first row of several cells, or else the first that is yet to come. */
  PlaitTableStart table;
  Fit fit;
  gboolean is_final; /* There are no more rows to look at. */
} Survey;

static void
survey_row (Survey *survey, PlaitCsvCursor *cursor, gboolean follows_gap)
{
  PlaitLeadingRow row = { .follows_gap = follows_gap };
  gboolean has_stray_quote = FALSE;
  gboolean broken = FALSE;
  guint column = 0;

  survey->starts[survey->n_rows] = cursor->at;
  do
    {
      gboolean quoted = *cursor->at == '"';

      row.width += !broken;
      broken |= plait_csv_read_cell (cursor) >= PLAIT_CELL_UNCLOSED;
      plait_leading_row_add (&row, column++, cursor->cell);
      has_stray_quote |= !quoted && memchr (cursor->cell.data, '"', cursor->cell.len) != NULL;
    }
  while (cursor->row_end == NULL && column <= PLAIT_MAX_COLUMNS);

  row.n_filled += plait_csv_is_empty_text (survey->starts[survey->n_rows], cursor);
  survey->rows[survey->n_rows] = row;
  survey->has_stray_quote[survey->n_rows] = has_stray_quote || broken;
}

static void
survey_rows (Survey *survey, const PlaitReadBuffer *buffer)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitCsvCursor cursor = { buffer->text.data, plait_span_end (buffer->text), survey->separator,
                            .scratch = scratch };
  gboolean follows_gap = FALSE;

  while (!survey->is_final && cursor.at < cursor.end)
    {
      guint row = survey->n_rows;

      survey_row (survey, &cursor, follows_gap);
      gboolean is_too_wide = cursor.row_end == NULL;
      if (!is_too_wide && cursor.at == cursor.end && !buffer->ended &&
          (cursor.row_end == cursor.end || cursor.end[-1] == '\r'))
        break;

      follows_gap = survey->rows[row].n_filled == 0 && !is_too_wide;
      if (survey->split_at == survey->starts[row] && (follows_gap || survey->rows[row].width == 1))
        survey->split_at = cursor.at;
      if (follows_gap)
        survey->empty_before[row]++;
      else
        survey->empty_before[++survey->n_rows] = survey->empty_before[row];
      survey->is_final = is_too_wide || survey->n_rows == PLAIT_MAX_LEADING_ROWS;
    }

  survey->is_final |= buffer->ended || (survey->n_rows > 0 && buffer->text.len > ENOUGH_BYTES);
}

static Fit
judge (const Survey *survey, const PlaitCsvReadSettings *settings)
{
  const PlaitLeadingRow *rows = survey->rows;
  guint first = 0;
  guint header = survey->table.n_titles;
  gboolean is_alone = header + 1 >= survey->n_rows;

  while (first < survey->n_rows && rows[first].width == 1)
    first++;
  if (first == survey->n_rows)
    return FIT_NONE;

  if (first > 0)
    {
      if (settings->table.header_row > 0 || first + 1 == survey->n_rows ||
          rows[first + 1].width == 1)
        return FIT_NONE;
      return rows[first].width == rows[first + 1].width ? FIT_LATER_EVENLY : FIT_LATER;
    }

  if (is_alone || rows[header].width == rows[header + 1].width)
    return FIT_HEADER_EVENLY;
  return rows[header + 1].width > 1 ? FIT_HEADER : FIT_FIRST_ROW;
}

static Survey
take_survey (const PlaitReadBuffer *buffer, const PlaitCsvReadSettings *settings, char separator)
{
  Survey survey = { .separator = separator, .split_at = buffer->text.data };

  survey_rows (&survey, buffer);
  survey.table = plait_table_start_find (&settings->table, survey.rows, survey.n_rows);
  survey.table.is_sure |= survey.is_final;
  survey.fit = judge (&survey, settings);

  /* In a file that is said to be TSV, anything but a tab must fit perfectly. */
  if (settings->is_tsv && separator == '\t' && survey.fit != FIT_NONE)
    survey.fit = MAX (survey.fit, survey.rows[0].width > 1 ? FIT_HEADER_EVENLY : FIT_LATER_EVENLY);
  else if (settings->is_tsv && survey.fit != FIT_HEADER_EVENLY)
    survey.fit = FIT_NONE;
  return survey;
}

/* Positive if @a fits better than @b. */
static int
compare_surveys (const Survey *a, const Survey *b)
{
  if (a->fit != b->fit || a->fit == FIT_NONE)
    return (int) a->fit - (int) b->fit;
  if (a->fit < FIT_HEADER && a->split_at != b->split_at)
    return a->split_at < b->split_at ? 1 : -1;
  if (a->has_stray_quote[a->table.n_titles] != b->has_stray_quote[b->table.n_titles])
    return a->has_stray_quote[a->table.n_titles] ? -1 : 1;
  return 0;
}

/* Whether each row so far could be a whole record of one cell, as it could be a title. */
static gboolean
looks_like_one_column (const Survey *survey, const PlaitCsvReadSettings *settings)
{
  return survey->n_rows > (settings->table.header ? 1 : 0) && survey->rows[0].width == 1 &&
         survey->rows[survey->n_rows - 1].width == 1;
}

/* One separator may find a quote still open where another finds whole rows. */
static gboolean
may_yet_fit_header (const Survey *survey)
{
  return !survey->table.is_sure && (survey->n_rows == 0 || survey->rows[0].width > 1);
}

static PlaitCsvCertainty
get_certainty (gboolean is_sure, gboolean is_one_column)
{
  if (is_sure)
    return PLAIT_CSV_SURE;
  return is_one_column ? PLAIT_CSV_ONE_COLUMN_SO_FAR : PLAIT_CSV_UNKNOWN;
}

static PlaitCsvCertainty
choose_separator (const PlaitReadBuffer *buffer,
                  const PlaitCsvReadSettings *settings,
                  Survey *best,
                  char *rival)
{
  gboolean is_one_column = TRUE;
  gboolean all_are_sure = TRUE;
  gboolean may_be_overtaken = FALSE;
  const char *earliest_unsure = plait_span_end (buffer->text);

  *best = take_survey (buffer, settings, PLAIT_CSV_NO_SEPARATOR);
  for (const char *separator = PLAIT_CSV_SEPARATORS; *separator != '\0'; separator++)
    {
      Survey survey = take_survey (buffer, settings, *separator);
      int order = compare_surveys (&survey, best);

      is_one_column &= survey.fit == FIT_NONE && looks_like_one_column (&survey, settings);
      all_are_sure &= survey.table.is_sure;
      may_be_overtaken |= may_yet_fit_header (&survey);
      if (!survey.table.is_sure)
        earliest_unsure = MIN (earliest_unsure, survey.split_at);
      if (order > 0)
        {
          *best = survey;
          *rival = '\0';
        }
      else if (order == 0 && survey.fit != FIT_NONE && !settings->is_tsv)
        {
          *rival = survey.separator;
        }
    }

  if (may_be_overtaken || (best->fit == FIT_LATER_EVENLY && earliest_unsure <= best->split_at))
    return PLAIT_CSV_UNKNOWN;
  if (best->fit < FIT_LATER_EVENLY && settings->table.header_row == 0)
    return get_certainty (best->is_final && all_are_sure, is_one_column);
  return get_certainty (best->table.is_sure, FALSE);
}

PlaitCsvCertainty
plait_csv_layout_find (const PlaitReadBuffer *buffer,
                       const PlaitCsvReadSettings *settings,
                       PlaitCsvLayout *layout)
{
  PlaitCsvCertainty certainty;
  Survey survey;

  *layout = (PlaitCsvLayout){ 0 };
  if (settings->separator == '\0')
    {
      certainty = choose_separator (buffer, settings, &survey, &layout->rival);
    }
  else
    {
      survey = take_survey (buffer, settings, settings->separator);
      certainty = get_certainty (survey.table.is_sure, looks_like_one_column (&survey, settings));
    }

  layout->separator = survey.separator;
  layout->start = survey.n_rows > 0 ? survey.starts[survey.table.n_titles] : NULL;
  layout->table = survey.table;
  layout->n_empty = survey.empty_before[survey.table.n_titles];
  return certainty;
}
