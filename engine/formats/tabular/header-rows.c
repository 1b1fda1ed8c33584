#include "engine/formats/tabular/header-rows.h"

#define MAX_FOUND_ROWS 4

/* Of the cells in a row, by what is merged in the row above. */
typedef struct
{
  gboolean is_reached; /* A merged cell reaches down into the row. */
  gboolean has_groups; /* One spans several columns. */
  guint n_grouped;
  guint n_further; /* Those that are not in their group's first column. */
} Grouping;

/* The merged area that starts at @cell of @row, or NULL. */
static const PlaitArea *
find_merge (const GArray *merges, const PlaitSampledRow *row, const PlaitSampledCell *cell)
{
  for (guint i = 0; merges != NULL && i < merges->len; i++)
    {
      const PlaitArea *area = &g_array_index (merges, PlaitArea, i);

      if (area->first_row == row->line && area->first_column == cell->column)
        return area;
    }

  return NULL;
}

static Grouping
find_grouping (const PlaitSampledRow *upper, const GArray *merges)
{
  const PlaitSampledRow *lower = upper + 1;
  Grouping grouping = { 0 };

  for (guint i = 0; merges != NULL && i < merges->len; i++)
    {
      const PlaitArea *area = &g_array_index (merges, PlaitArea, i);

      if (area->first_row > upper->line || area->last_row < upper->line)
        continue;

      grouping.is_reached |= area->last_row >= lower->line;
      if (area->last_column == area->first_column)
        continue;

      grouping.has_groups = TRUE;
      for (guint column = area->first_column;
           column <= area->last_column && column < plait_sampled_row_get_reach (lower); column++)
        if (plait_sampled_row_find (lower, column) != NULL)
          {
            grouping.n_grouped++;
            grouping.n_further += column > area->first_column;
          }
    }

  return grouping;
}

/* How many of the columns that the next row names @upper leaves to a group's name. 0 if it looks
 * more like a label and its value, as it does where it names only the first few. */
static guint
count_grouped (const PlaitSampledRow *upper, gboolean repeats_count)
{
  const PlaitSampledRow *lower = upper + 1;
  guint reach = plait_sampled_row_get_reach (upper);
  gboolean is_grouped = lower->cells[0].column != upper->cells[0].column;
  guint count = 0;

  for (const PlaitSampledCell *cell = lower->cells; cell < lower->cells + lower->n_cells; cell++)
    {
      const PlaitSampledCell *name = plait_sampled_row_find (upper, cell->column);
      gboolean is_left = name == NULL ? cell->column > upper->cells[0].column
                                      : repeats_count && name > upper->cells &&
                                            plait_span_equal (name[-1].text, name->text);

      count += is_left;
      is_grouped |= is_left && cell->column < reach;
    }

  return is_grouped ? count : 0;
}

/* Names are words, or else years and dates above amounts. @heads_values is whether the rows beneath
 * show it to be no record. */
static gboolean
holds_names (const PlaitRowSample *sample, guint index, gboolean *heads_values)
{
  const PlaitSampledRow *row = &sample->rows[index];
  g_autoptr (GArray) survey = plait_survey_rows (row + 1, sample->n_rows - index - 1);
  PlaitRowFit fit = plait_row_fit (row, survey);

  *heads_values = survey->len > 0 && (fit.n_contrary > 0 || fit.n_headings > 1);
  return row->n_cells > 0 && row->n_values == fit.n_headings && row->n_words + fit.n_headings > 0 &&
         (row->n_values == 0 || *heads_values);
}

/* Whether @row is a line drawn under the names above it. Stars may hide a record's values. */
static gboolean
is_underline (const PlaitSampledRow *row)
{
  const PlaitSampledRow *names = row - 1;

  if (!plait_sampled_row_is_rule (row) || row->cells[0].text.data[0] == '*' || row->follows_gap ||
      names->is_broken)
    return FALSE;
  if (row->n_cells > 1)
    return row->n_cells >= names->n_cells;

  gsize length = 0;
  for (guint i = 0; i < names->n_cells; i++)
    length += (gsize) g_utf8_strlen (names->cells[i].text.data, -1);
  return row->cells[0].text.len >= length;
}

gboolean
plait_header_is_underlined (const PlaitSampledRow *rows, guint n_rows)
{
  return n_rows > 1 && is_underline (&rows[n_rows - 1]);
}

PlaitHeaderCourse
plait_header_continues (const PlaitRowSample *sample, guint index, const GArray *merges)
{
  const PlaitSampledRow *upper = &sample->rows[index];
  const PlaitSampledRow *lower = upper + 1;
  gboolean is_over_values;
  gboolean heads_values;

  if (index + 1 >= sample->n_rows || lower->follows_gap || is_underline (lower) ||
      !holds_names (sample, index + 1, &heads_values) ||
      !holds_names (sample, index, &is_over_values))
    return PLAIT_HEADER_ENDS;

  Grouping grouping = find_grouping (upper, merges);
  if (grouping.is_reached ||
      (grouping.has_groups && is_over_values && (lower->n_cells > 1 || grouping.n_further > 0)))
    return PLAIT_HEADER_GOES_ON;
  if (grouping.n_further > 0)
    return grouping.n_grouped == lower->n_cells ? PLAIT_HEADER_GOES_ON : PLAIT_HEADER_MAY_GO_ON;

  /* A title may have a date or a page number at its far end. */
  if (upper->n_cells == 2 && heads_values && lower->n_cells > 2 &&
      upper->cells[0].column == lower->cells[0].column &&
      plait_sampled_row_get_reach (upper) == plait_sampled_row_get_reach (lower))
    return PLAIT_HEADER_ENDS;

  /* Above words alone, a name or two that are missing are no more than that. */
  guint n_grouped = upper->n_cells > 1 ? count_grouped (upper, heads_values) : 0;
  return n_grouped > 0 && (heads_values || 3 * n_grouped >= lower->n_cells) ? PLAIT_HEADER_MAY_GO_ON
                                                                            : PLAIT_HEADER_ENDS;
}

/* A lone cell is a title, unless it is merged over some of the later columns. */
static gboolean
is_lone_group (const PlaitSampledRow *row, const GArray *merges)
{
  return row->n_cells == 1 && row[1].n_cells > 1 && !row[1].follows_gap &&
         row->cells[0].column > row[1].cells[0].column && find_grouping (row, merges).n_further > 0;
}

/* The names of groups may have been taken for a title, which would put a record in the header. */
static void
make_room (const PlaitRowSample *sample, PlaitTableTop *top)
{
  gboolean heads_values;

  while (top->header > 0 && top->n_header_rows > 1 && !sample->rows[top->header].follows_gap &&
         top->header + top->n_header_rows <= sample->n_rows &&
         !plait_header_is_underlined (&sample->rows[top->header], top->n_header_rows) &&
         !holds_names (sample, top->header + top->n_header_rows - 1, &heads_values))
    top->header--;
}

void
plait_header_measure (const PlaitRowSample *sample,
                      const PlaitTableSettings *settings,
                      const GArray *merges,
                      PlaitTableTop *top)
{
  top->n_header_rows = MAX (settings->header_rows, 1);
  if (settings->header_rows > 0 || !plait_table_settings_allow_guesses (settings))
    {
      make_room (sample, top);
      top->n_header_rows = MIN (top->n_header_rows, sample->n_rows - top->header);
      return;
    }

  if (top->header > 0 && is_lone_group (&sample->rows[top->header - 1], merges))
    top->header--;

  PlaitHeaderCourse course;
  while ((course = plait_header_continues (sample, top->header + top->n_header_rows - 1, merges)) ==
             PLAIT_HEADER_GOES_ON &&
         top->n_header_rows < MAX_FOUND_ROWS)
    top->n_header_rows++;

  guint next = top->header + top->n_header_rows;
  if (settings->skip_rows > 0 || next == sample->n_rows)
    return;

  if (course != PLAIT_HEADER_ENDS)
    {
      top->doubt = PLAIT_DOUBT_HEADER_ROWS;
      top->rival = next;
    }
  else if (is_underline (&sample->rows[next]))
    top->n_header_rows++;
}

static gboolean
has_name_in (const PlaitSampledRow *rows, const PlaitSampledRow *end, guint column)
{
  for (; rows < end; rows++)
    if (plait_sampled_row_find (rows, column) != NULL)
      return TRUE;
  return FALSE;
}

/* Where nothing is merged, a name covers the columns that are named beneath it, until the next name
 * beside or above it. */
static guint
find_last_column (const PlaitSampledRow *rows,
                  guint n_rows,
                  const PlaitSampledRow *row,
                  const PlaitSampledCell *cell,
                  const GArray *merges)
{
  const PlaitArea *area = find_merge (merges, row, cell);
  guint last = cell->column;

  if (area != NULL)
    return area->last_column;

  if (has_name_in (row + 1, rows + n_rows, last) || !has_name_in (rows, row, last))
    while (has_name_in (row + 1, rows + n_rows, last + 1) && !has_name_in (rows, row + 1, last + 1))
      last++;
  return last;
}

static void
free_name (gpointer name)
{
  g_string_free (name, TRUE);
}

GPtrArray *
plait_header_join_names (const PlaitSampledRow *rows, guint n_rows, const GArray *merges)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (free_name);
  guint reach = 0;

  if (plait_header_is_underlined (rows, n_rows))
    n_rows--;
  for (guint i = 0; i < n_rows; i++)
    reach = MAX (reach, plait_sampled_row_get_reach (&rows[i]));
  while (names->len < reach)
    g_ptr_array_add (names, g_string_new (NULL));

  for (const PlaitSampledRow *row = rows; row < rows + n_rows; row++)
    for (const PlaitSampledCell *cell = row->cells; cell < row->cells + row->n_cells; cell++)
      {
        guint last = n_rows > 1 ? find_last_column (rows, n_rows, row, cell, merges) : cell->column;

        for (guint column = cell->column; column <= last && column < reach; column++)
          {
            GString *name = names->pdata[column];

            if (plait_span_equal (plait_span_of_string (name), cell->text))
              continue;
            g_string_append (name, name->len > 0 ? " " : "");
            plait_append (name, cell->text);
          }
      }

  return names;
}
