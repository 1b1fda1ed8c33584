#include "engine/formats/tabular/row-sample.h"

#include "engine/formats/text.h"
#include "engine/record/key-rules.h"

PlaitRowSample *
plait_row_sample_new (void)
{
  PlaitRowSample *sample = g_new0 (PlaitRowSample, 1);

  sample->texts = g_string_chunk_new (1024);
  return sample;
}

void
plait_row_sample_free (PlaitRowSample *sample)
{
  for (guint i = 0; i < sample->n_rows; i++)
    g_free (sample->rows[i].cells);
  g_free (sample->rows);
  g_string_chunk_free (sample->texts);
  g_free (sample);
}

static void
add_cell (PlaitRowSample *sample, PlaitSampledRow *row, const PlaitFilledCell *cell)
{
  PlaitSpan text = plait_text_trim (cell->value);

  if (text.len == 0 || (cell->is_copy && !sample->takes_copies))
    return;

  text.data = g_string_chunk_insert_len (sample->texts, text.data, (gssize) text.len);
  PlaitShape shape = plait_shape_of (cell->type, text);
  row->cells[row->n_cells++] = (PlaitSampledCell){ cell->column, cell->type, shape, cell->is_copy,
                                                   text };
  row->is_broken |= plait_text_find_bad_byte (text) != NULL;
  row->n_words += shape == PLAIT_SHAPE_WORDS;
  row->n_values += plait_shape_is_value (shape);
}

void
plait_row_sample_add (PlaitRowSample *sample, const PlaitCellRows *rows, guint index)
{
  const PlaitCellRow *from = plait_cell_rows_get (rows, index);
  const PlaitFilledCell *cells = plait_cell_rows_get_cells (rows, from);
  PlaitSampledRow row = {
    .line = from->line,
    .next_line = from->next_line,
    .width = from->width,
    .follows_gap = sample->n_rows > 0 && from->line > sample->rows[sample->n_rows - 1].next_line,
    .is_broken = from->is_broken,
    .cells = g_new (PlaitSampledCell, from->n_cells),
  };

  for (guint i = 0; i < from->n_cells; i++)
    add_cell (sample, &row, &cells[i]);
  if (row.n_cells == 0 && cells[0].value.len > 0)
    {
      g_free (row.cells);
      return;
    }

  sample->rows = g_renew (PlaitSampledRow, sample->rows, sample->n_rows + 1);
  sample->rows[sample->n_rows++] = row;
}

static int
compare_columns (const void *column, const void *cell)
{
  return PLAIT_COMPARE (*(const guint *) column, ((const PlaitSampledCell *) cell)->column);
}

const PlaitSampledCell *
plait_sampled_row_find (const PlaitSampledRow *row, guint column)
{
  return bsearch (&column, row->cells, row->n_cells, sizeof *row->cells, compare_columns);
}

guint
plait_sampled_row_get_reach (const PlaitSampledRow *row)
{
  return row->n_cells > 0 ? row->cells[row->n_cells - 1].column + 1 : 0;
}

static gboolean
ends_in_colon (const PlaitSampledCell *cell)
{
  return g_str_has_suffix (cell->text.data, ":") || g_str_has_suffix (cell->text.data, "：");
}

gboolean
plait_sampled_row_is_label (const PlaitSampledRow *row)
{
  return row->n_cells == 2 && ends_in_colon (&row->cells[0]) && !ends_in_colon (&row->cells[1]);
}

gboolean
plait_sampled_row_is_rule (const PlaitSampledRow *row)
{
  for (const PlaitSampledCell *cell = row->cells; cell < row->cells + row->n_cells; cell++)
    if (strspn (cell->text.data, "-=*_+:") < MAX (cell->text.len, 2) ||
        strpbrk (cell->text.data, "-=*_") == NULL)
      return FALSE;
  return row->n_cells > 0;
}

gboolean
plait_sampled_rows_equal (const PlaitSampledRow *a, const PlaitSampledRow *b)
{
  gboolean equal = a->n_cells == b->n_cells;

  for (guint i = 0; equal && i < a->n_cells; i++)
    equal = a->cells[i].column == b->cells[i].column &&
            plait_span_equal (a->cells[i].text, b->cells[i].text);
  return equal;
}

static void
survey_words (PlaitColumnSurvey *column, PlaitSpan text)
{
  guint n_words = 1;
  gboolean has_digit = FALSE;

  for (gsize i = 0; i < text.len; i++)
    {
      n_words += i > 0 && text.data[i] == ' ' && text.data[i - 1] != ' ';
      has_digit |= g_ascii_isdigit (text.data[i]);
    }

  column->longest = MAX (column->longest, text.len);
  column->most_words = MAX (column->most_words, n_words);
  column->n_with_digits += has_digit;
  column->n_punctuated += strspn (text.data, "*#(=_") > 0 || g_str_has_prefix (text.data, "©") ||
                          g_str_has_prefix (text.data, "--") || strstr (text.data, ": ") != NULL ||
                          strstr (text.data, "：") != NULL || g_str_has_suffix (text.data, ":");
}

GArray *
plait_survey_rows (const PlaitSampledRow *rows, guint n_rows)
{
  GArray *survey = g_array_new (FALSE, TRUE, sizeof (PlaitColumnSurvey));

  for (const PlaitSampledRow *row = rows; row < rows + n_rows; row++)
    {
      g_array_set_size (survey, MAX (survey->len, plait_sampled_row_get_reach (row)));
      for (const PlaitSampledCell *cell = row->cells; cell < row->cells + row->n_cells; cell++)
        {
          PlaitColumnSurvey *column = &g_array_index (survey, PlaitColumnSurvey, cell->column);

          column->counts[cell->shape]++;
          column->n_values += plait_shape_is_value (cell->shape);
          column->n_alone += row->n_cells == 1;
          if (cell->shape == PLAIT_SHAPE_WORDS)
            survey_words (column, cell->text);
        }
    }

  return survey;
}

PlaitColumnSurvey
plait_survey_get (const GArray *survey, guint column)
{
  return column < survey->len ? g_array_index (survey, PlaitColumnSurvey, column)
                              : (PlaitColumnSurvey){ 0 };
}

gboolean
plait_column_has_values (PlaitColumnSurvey column)
{
  return column.n_values > column.counts[PLAIT_SHAPE_WORDS];
}

static gboolean
heads_amounts (PlaitShape shape, PlaitColumnSurvey column)
{
  if (shape == PLAIT_SHAPE_YEAR)
    return column.n_values == 0 || column.counts[PLAIT_SHAPE_YEAR] < column.n_values;
  return shape == PLAIT_SHAPE_DATE && 2 * column.counts[PLAIT_SHAPE_DATE] < column.n_values;
}

PlaitRowFit
plait_row_fit (const PlaitSampledRow *row, const GArray *survey)
{
  PlaitRowFit fit = { 0 };

  for (const PlaitSampledCell *cell = row->cells; cell < row->cells + row->n_cells; cell++)
    {
      PlaitColumnSurvey column = plait_survey_get (survey, cell->column);
      gboolean has_values = plait_column_has_values (column);

      if (cell->shape == PLAIT_SHAPE_WORDS)
        fit.n_contrary += has_values;
      else if (heads_amounts (cell->shape, column))
        fit.n_headings++;
      else if (cell->shape != PLAIT_SHAPE_FILLER)
        fit.n_alike += has_values || column.counts[PLAIT_SHAPE_WORDS] == 0;
    }

  return fit;
}

GArray *
plait_survey_beneath (const PlaitSampledRow *row, guint n_beneath)
{
  return plait_survey_rows (row + 1, MIN (n_beneath, PLAIT_ROWS_BENEATH));
}

PlaitRowFit
plait_row_fit_above (const PlaitSampledRow *row, guint n_beneath)
{
  g_autoptr (GArray) survey = plait_survey_beneath (row, n_beneath);

  return plait_row_fit (row, survey);
}
