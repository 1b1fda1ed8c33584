#include "engine/formats/tabular/table-layout.h"

#include "engine/base/limits.h"
#include "engine/formats/tabular/header-rows.h"
#include "engine/record/key-rules.h"

guint
plait_table_layout_count_needed_rows (const PlaitTableSettings *settings)
{
  return (settings->header ? MAX (settings->header_rows, 1) : 0) + settings->skip_rows + 1;
}

guint
plait_table_layout_count_wanted_rows (const PlaitTableSettings *settings)
{
  return PLAIT_TOP_ROWS + plait_table_layout_count_needed_rows (settings);
}

static guint
find_first_record (const PlaitRowSample *sample,
                   PlaitTableTop top,
                   const PlaitTableSettings *settings)
{
  return MIN (top.header + top.n_header_rows + settings->skip_rows, sample->n_rows);
}

static gboolean
is_double_spaced (const PlaitTableLayout *layout)
{
  const PlaitRowSample *sample = layout->sample;

  for (guint i = layout->first_record; i < sample->n_rows; i++)
    if (!sample->rows[i].follows_gap)
      return FALSE;
  return TRUE;
}

/* The records that the rest are held against end where another table might start. */
static GArray *
survey_records (const PlaitTableLayout *layout)
{
  const PlaitSampledRow *rows = layout->sample->rows + layout->first_record;
  guint n_rows = layout->sample->n_rows - layout->first_record;
  guint count = MIN (n_rows, 1);

  while (count < n_rows && !(rows[count].follows_gap && rows[count].n_values == 0))
    count++;
  return plait_survey_rows (rows, count);
}

/* A name may be merged down into a row that is otherwise empty. */
static void
pass_merged_names (PlaitTableLayout *layout, const GArray *merges)
{
  const PlaitRowSample *sample = layout->sample;
  guint64 header_end = layout->body_line;
  guint64 limit = layout->first_record < sample->n_rows ? sample->rows[layout->first_record].line
                                                        : G_MAXUINT64;

  for (guint i = 0; merges != NULL && i < merges->len; i++)
    {
      const PlaitArea *area = &g_array_index (merges, PlaitArea, i);

      if (area->first_row < header_end)
        layout->body_line = MAX (layout->body_line, MIN (area->last_row + 1, limit));
    }
}

PlaitTableLayout *
plait_table_layout_new (PlaitRowSample *sample,
                        PlaitTableTop top,
                        const PlaitTableSettings *settings,
                        const GArray *merges)
{
  PlaitTableLayout *layout = g_new (PlaitTableLayout, 1);
  guint first_record = find_first_record (sample, top, settings);
  gboolean guesses = plait_table_settings_allow_guesses (settings);

  *layout = (PlaitTableLayout){
    .settings = settings,
    .sample = sample,
    .top = top,
    .first_record = first_record,
    .names = plait_header_join_names (sample->rows + top.header, top.n_header_rows, merges),
    .first_line = 1,
    .header_line = sample->rows[top.header].line,
    .body_line = first_record > 0 ? sample->rows[first_record - 1].next_line : sample->rows[0].line,
  };
  if (plait_header_is_underlined (sample->rows + top.header, top.n_header_rows))
    layout->underline = &sample->rows[top.header + top.n_header_rows - 1];
  for (guint i = 0; i < layout->names->len; i++)
    layout->n_names += ((GString *) layout->names->pdata[i])->len > 0;
  layout->survey = survey_records (layout);
  pass_merged_names (layout, merges);

  /* In one column, a record may well be the same as its name. */
  layout->skips_repeats = guesses && layout->n_names > 1;
  layout->watches_gaps = guesses && plait_table_settings_have_names (settings) &&
                         settings->last_row == 0 && !settings->is_declared &&
                         !is_double_spaced (layout);
  return layout;
}

void
plait_table_layout_free (PlaitTableLayout *layout)
{
  plait_row_sample_free (layout->sample);
  g_array_unref (layout->survey);
  g_ptr_array_unref (layout->names);
  g_free (layout);
}

gboolean
plait_table_lacks_first_name (const PlaitRowSample *sample,
                              PlaitTableTop top,
                              const PlaitTableSettings *settings)
{
  guint first = find_first_record (sample, top, settings);
  guint width = top.n_header_rows > 0 ? sample->rows[top.header].width : 0;

  /* One row that is too long more likely lacks quotes round a cell. */
  if (!plait_table_settings_allow_guesses (settings) || width == 0 || first + 2 > sample->n_rows ||
      plait_sampled_row_get_reach (&sample->rows[top.header]) != width)
    return FALSE;

  /* A line with no separator may be a note. */
  for (const PlaitSampledRow *row = &sample->rows[first]; row < sample->rows + sample->n_rows;
       row++)
    if ((row->width > 1 || width == 1 || row < &sample->rows[first + 2]) &&
        (row->width != width + 1 || plait_sampled_row_get_reach (row) != width + 1))
      return FALSE;
  return TRUE;
}

/* In text, the header's empty cells are columns too. Without a header, the first rows say. */
static guint
count_columns (const PlaitTableLayout *layout)
{
  const PlaitSampledRow *rows = layout->sample->rows;
  guint count = layout->names->len;

  for (guint i = 0; i < layout->top.n_header_rows; i++)
    count = MAX (count, rows[layout->top.header + i].width);
  for (guint i = layout->first_record; i < layout->sample->n_rows && !layout->settings->header; i++)
    count = MAX (count, rows[i].width);
  return count;
}

PlaitHeader *
plait_table_layout_make_header (const PlaitTableLayout *layout,
                                PlaitReader *reader,
                                guint first_column,
                                GError **error)
{
  const PlaitTableSettings *settings = layout->settings;
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (PlaitSpan));
  guint shift = plait_table_lacks_first_name (layout->sample, layout->top, settings);
  guint n_given = g_strv_length (settings->column_names);
  guint count = MAX (count_columns (layout) + shift, n_given > 0 ? first_column + n_given : 0);

  for (guint i = 0; i < count && plait_table_settings_have_names (settings); i++)
    {
      PlaitSpan name = PLAIT_SPAN ("");

      if (i >= first_column && i - first_column < n_given)
        name = plait_span_of_text (settings->column_names[i - first_column]);
      else if (i >= shift && i - shift < layout->names->len)
        name = plait_span_of_string (layout->names->pdata[i - shift]);
      g_array_append_val (cells, name);
    }

  if (cells->len > PLAIT_MAX_COLUMNS)
    {
      plait_reader_refuse_wide_table (reader, layout->header_line, error);
      return NULL;
    }

  return plait_header_new (reader, settings, cells, layout->header_line, error);
}

guint64
plait_table_layout_count_skipped (const PlaitTableLayout *layout, guint64 first_line)
{
  const PlaitSampledRow *header = &layout->sample->rows[layout->top.header];
  guint64 count = layout->body_line - first_line;

  for (guint i = 0; i < layout->top.n_header_rows && &header[i] != layout->underline; i++)
    count -= header[i].next_line - header[i].line;
  return count;
}

gboolean
plait_table_layout_may_repeat (const PlaitTableLayout *layout, guint column, PlaitSpan text)
{
  for (guint i = 0; i < layout->top.n_header_rows && layout->skips_repeats; i++)
    {
      const PlaitSampledRow *row = &layout->sample->rows[layout->top.header + i];

      if (row->n_cells > 0 && row->cells[0].column == column &&
          text.len >= row->cells[0].text.len &&
          plait_span_equal (row->cells[0].text, plait_text_trim (text)))
        return TRUE;
    }

  return FALSE;
}

gboolean
plait_table_layout_is_repeat (const PlaitTableLayout *layout, const PlaitSampledRow *row)
{
  for (guint i = 0; i < layout->top.n_header_rows && layout->skips_repeats; i++)
    if (plait_sampled_rows_equal (row, &layout->sample->rows[layout->top.header + i]))
      return TRUE;
  return FALSE;
}

gboolean
plait_table_layout_is_new_header (const PlaitTableLayout *layout, const PlaitSampledRow *row)
{
  PlaitRowFit fit = plait_row_fit (row, layout->survey);
  guint width = layout->sample->rows[layout->top.header].width;
  guint reach = MAX (layout->survey->len, layout->names->len);

  if (!layout->watches_gaps || row->line == layout->sample->rows[layout->first_record].line ||
      row->n_cells < 2 || row->n_words == 0 || row->n_values > fit.n_headings)
    return FALSE;
  if (fit.n_contrary > 0 || (row->width < width && row->n_cells == row->width && width == reach))
    return TRUE;
  return plait_sampled_row_get_reach (row) > MAX (reach, width) && row->n_cells > layout->n_names;
}
