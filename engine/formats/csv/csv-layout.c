/* Finds the separator: the one with which the table finder sees the most orderly table. So what
 * stands above the table has no say. */
#include "engine/formats/csv/csv.h"

#include "engine/formats/csv/csv-list.h"
#include "engine/formats/tabular/titles.h"

/* Past this, the rows that there are will do. */
#define ENOUGH_BYTES ((gsize) 4 << 20)

/* The first rows as one separator splits them. */
typedef struct
{
  PlaitCsvLayout layout;
  gboolean is_spaced; /* A space follows the header's first separator. */

  guint score;   /* For each row that agrees with the header, and more if it is full or clean; 0 if
                    the separator does not fit. */
  guint n_stray; /* Rows with a quote that neither opens nor closes a cell. */
  guint n_mixed; /* Cells that hold another separator. */
  guint64 first_line;
  guint64 last_line; /* Of the last row that agrees. */
  gboolean is_perfect;
  gboolean is_table; /* It has the looks of one, and not those of labels or prose. */
} Survey;

/* Returns whether more text could add no row. */
static gboolean
list_first_rows (const PlaitReadBuffer *buffer,
                 const PlaitTableSettings *settings,
                 PlaitCsvDialect dialect,
                 PlaitRowSample *sample,
                 PlaitCellRows *rows)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitCsvCursor cursor = plait_csv_cursor_make (buffer->text, dialect, !buffer->ended, scratch);
  PlaitPlace place = buffer->place;
  guint wanted = plait_table_layout_count_wanted_rows (settings);

  while (cursor.at < cursor.end && sample->n_rows < wanted)
    {
      if (settings->last_row > 0 && place.line > settings->last_row)
        return TRUE;

      gboolean is_filled = plait_csv_list_row (&cursor, &place, rows) != NULL;

      if ((gsize) (cursor.at - buffer->text.data) > ENOUGH_BYTES &&
          sample->n_rows >= plait_table_layout_count_needed_rows (settings))
        return TRUE;
      if (cursor.at == cursor.end && !buffer->ended &&
          (cursor.row_end == cursor.end || cursor.end[-1] == '\r'))
        return FALSE;
      if (is_filled)
        plait_row_sample_add (sample, rows, rows->rows->len - 1);
    }

  return buffer->ended || sample->n_rows == wanted;
}

static guint
count_mixed_cells (const PlaitSampledRow *row)
{
  guint count = 0;

  for (guint i = 0; i < row->n_cells; i++)
    count += row->cells[i].shape == PLAIT_SHAPE_WORDS &&
             strpbrk (row->cells[i].text.data, PLAIT_CSV_SEPARATORS) != NULL;
  return count;
}

static gboolean
has_space_after_separator (const PlaitCellRows *rows, guint64 line)
{
  for (guint i = 0; i < rows->rows->len; i++)
    {
      const PlaitCellRow *row = plait_cell_rows_get (rows, i);

      if (row->line == line && row->n_cells > 1)
        return plait_cell_rows_get_cells (rows, row)[1].value.data[0] == ' ';
    }

  return FALSE;
}

/* How many cells each row should have. */
static guint
find_width (const PlaitCsvLayout *layout,
            const PlaitCellRows *rows,
            const PlaitTableSettings *settings,
            guint first)
{
  const PlaitRowSample *sample = layout->sample;
  guint width = sample->rows[first].width;

  /* One name above "Lee, Ann" is one column, as is one that the user points to. */
  if (width == 1 && settings->header && first + 1 < sample->n_rows &&
      (settings->header_row > 0 || has_space_after_separator (rows, sample->rows[first + 1].line)))
    return 1;

  for (guint i = first; i < sample->n_rows && width == 1 && !settings->header; i++)
    width = sample->rows[i].width;
  return width + plait_table_lacks_first_name (sample, layout->top, settings);
}

static void
score (Survey *survey, const PlaitCellRows *rows, const PlaitTableSettings *settings)
{
  const PlaitRowSample *sample = survey->layout.sample;
  PlaitTableTop top = survey->layout.top;
  gboolean starts_at_rival = top.doubt == PLAIT_DOUBT_TITLE && sample->rows[top.header].width == 1;
  guint first = starts_at_rival ? top.rival : top.header;
  guint width = find_width (&survey->layout, rows, settings, first);
  guint n_agreeing = 0;
  guint n_full = 0;

  survey->first_line = sample->rows[first].line;
  for (guint i = first; i < sample->n_rows && width > 1; i++)
    {
      const PlaitSampledRow *row = &sample->rows[i];

      guint n_mixed = count_mixed_cells (row);

      survey->n_mixed += n_mixed;
      if (row->width == 1 || (row->width > width && plait_sampled_row_get_reach (row) > width))
        continue;

      survey->score += (row->width >= width ? 2 : 1) * (n_mixed == 0 ? 3 : 1);
      n_full += row->width >= width;
      survey->last_line = row->line;
      n_agreeing++;
    }

  for (guint i = 0; i < rows->rows->len; i++)
    {
      const PlaitCellRow *row = plait_cell_rows_get (rows, i);

      survey->n_stray += row->has_stray_quote && row->line <= sample->rows[sample->n_rows - 1].line;
    }

  survey->is_perfect = n_full == sample->n_rows;
  survey->is_table = plait_rows_form_table (&sample->rows[first], n_agreeing);

  /* Without a header to go by, a few rows that have the separator are only text. */
  if (!settings->header && sample->rows[0].width == 1 &&
      (n_agreeing < 2 || 2 * n_agreeing < sample->n_rows))
    survey->score = 0;
}

static Survey
take_survey (const PlaitReadBuffer *buffer, const PlaitCsvReadSettings *settings, char separator)
{
  g_autoptr (PlaitCellRows) rows = plait_cell_rows_new ();
  PlaitCsvDialect dialect = settings->dialect;
  Survey survey = { .layout = { .separator = separator, .sample = plait_row_sample_new () } };
  PlaitCsvLayout *layout = &survey.layout;

  dialect.separator = separator;
  layout->is_final = list_first_rows (buffer, &settings->table, dialect, layout->sample, rows);
  layout->top = plait_table_top_find (layout->sample, &settings->table, NULL);
  if (layout->sample->n_rows > 0)
    score (&survey, rows, &settings->table);
  survey.is_spaced = has_space_after_separator (rows, survey.first_line);

  /* In a file that is said to be TSV, anything but a tab must fit perfectly. */
  if (dialect.is_tsv && separator == '\t' && survey.score > 0)
    survey.score = G_MAXUINT;
  else if (dialect.is_tsv && !survey.is_perfect)
    survey.score = 0;
  return survey;
}

/* Positive if @a fits better than @b. */
static int
compare_surveys (const Survey *a, const Survey *b)
{
  gboolean are_apart = a->first_line > b->last_line || b->first_line > a->last_line;

  if (a->score == 0 || b->score == 0)
    return PLAIT_COMPARE (a->score, b->score);
  if ((a->n_stray == 0) != (b->n_stray == 0))
    return PLAIT_COMPARE (b->n_stray, a->n_stray);
  if (are_apart && a->is_table != b->is_table)
    return a->is_table - b->is_table;
  if (a->score != b->score)
    return PLAIT_COMPARE (a->score, b->score);
  return PLAIT_COMPARE (b->n_mixed, a->n_mixed);
}

/* As a name above 1,5 and 2,25 is. @layout has no separator. */
static gboolean
is_column_of_values (const PlaitCsvLayout *layout)
{
  const PlaitRowSample *sample = layout->sample;
  guint header = layout->top.header;

  if (layout->top.n_header_rows == 0 || header + 1 >= sample->n_rows ||
      count_mixed_cells (&sample->rows[header]) > 0 || sample->rows[header].n_words == 0)
    return FALSE;

  for (guint i = header + 1; i < sample->n_rows; i++)
    if (sample->rows[i].n_words > 0)
      return FALSE;
  return TRUE;
}

/* "Lee, Ann" under "name" is as likely a record of one cell as a header under a title. */
static gboolean
may_be_prose (const Survey *survey)
{
  const PlaitRowSample *sample = survey->layout.sample;
  guint header = survey->layout.top.header;

  if (!survey->is_spaced || header == 0 || sample->rows[header - 1].width > 1 ||
      sample->rows[header].follows_gap || survey->layout.top.doubt != PLAIT_DOUBT_NONE)
    return FALSE;

  g_autoptr (GArray) records = plait_survey_rows (&sample->rows[header + 1],
                                                  sample->n_rows - header - 1);
  return plait_row_fit (&sample->rows[header], records).n_contrary == 0;
}

static PlaitCsvLayout
choose_separator (const PlaitReadBuffer *buffer, const PlaitCsvReadSettings *settings)
{
  Survey best = take_survey (buffer, settings, PLAIT_CSV_NO_SEPARATOR);
  gboolean is_one_column = is_column_of_values (&best.layout);
  gboolean all_are_final = best.layout.is_final;

  for (const char *separator = PLAIT_CSV_SEPARATORS; *separator != '\0' && !is_one_column;
       separator++)
    {
      if (memchr (buffer->text.data, *separator, buffer->text.len) == NULL)
        continue;

      Survey survey = take_survey (buffer, settings, *separator);
      int order = compare_surveys (&survey, &best);

      all_are_final &= survey.layout.is_final;
      if (order == 0 && survey.score > 0)
        best.layout.rival = *separator;
      plait_row_sample_free (order > 0 ? best.layout.sample : survey.layout.sample);
      best = order > 0 ? survey : best;
    }

  if (may_be_prose (&best))
    best.layout.top = (PlaitTableTop){ .doubt = PLAIT_DOUBT_TITLE,
                                       .rival = best.layout.top.header };

  /* With the wrong separator, a quote may seem to stay open for ever. */
  best.layout.is_final &= all_are_final || buffer->text.len > ENOUGH_BYTES;
  return best.layout;
}

PlaitCsvLayout
plait_csv_layout_find (const PlaitReadBuffer *buffer, const PlaitCsvReadSettings *settings)
{
  if (settings->dialect.separator == '\0')
    return choose_separator (buffer, settings);
  return take_survey (buffer, settings, settings->dialect.separator).layout;
}
