/* A row is taken for a title only if a row further down makes a better header. The signs of that
 * are few: it stands as words above numbers or dates, it is wider, or an empty row sets it apart.
 */
#include "engine/formats/tabular/titles.h"

#include "engine/formats/tabular/header-rows.h"

/* More rows of two cells than this are a table, whatever they hold. */
#define MAX_LABEL_ROWS 16

typedef enum
{
  VERDICT_KEEP,
  VERDICT_SKIP,
  VERDICT_UNSURE,
} Verdict;

/* A row that may be the header, and the rows above it that would then be titles. */
typedef struct
{
  const PlaitSampledRow *row;
  guint n_beneath;
  PlaitRowFit fit;

  const PlaitSampledRow *above;
  const PlaitSampledRow *first_wide; /* Of those above, the first with several cells, or @row. */
  guint most_cells;
  guint most_width;
  guint n_values;
  gboolean starts_with_values; /* Some of them do. */
  gboolean are_marked;         /* Each is a lone cell, a comment, or a label and its value. */
  gboolean is_set_apart;
} Candidate;

static gboolean
is_comment (const PlaitSampledRow *row)
{
  const char *text = row->n_cells > 0 ? row->cells[0].text.data : "";

  return g_str_has_prefix (text, "# ") || g_str_has_prefix (text, "##");
}

/* As an account's number has, and a column's name has not. A year does not count. */
static gboolean
has_long_number (const PlaitSampledRow *row)
{
  for (guint i = 0; i < row->n_cells; i++)
    for (const char *at = row->cells[i].text.data; *at != '\0'; at += strcspn (at, "0123456789"))
      {
        PlaitSpan digits = { at, strspn (at, "0123456789") };

        if (digits.len > 3 && plait_shape_of (PLAIT_CELL_TYPE_TEXT, digits) != PLAIT_SHAPE_YEAR)
          return TRUE;
        at += digits.len;
      }

  return FALSE;
}

gboolean
plait_rows_form_table (const PlaitSampledRow *rows, guint n_rows)
{
  guint n_records = 0;

  while (n_records + 1 < n_rows && rows[n_records + 1].n_cells > 1)
    n_records++;
  if (n_records == 0 || n_rows > MAX_LABEL_ROWS)
    return n_rows > MAX_LABEL_ROWS;

  g_autoptr (GArray) survey = plait_survey_rows (rows + 1, n_records);
  if (is_comment (rows) || plait_sampled_row_is_label (rows) || has_long_number (rows) ||
      rows->n_values > plait_row_fit (rows, survey).n_headings)
    return FALSE;
  if (rows[0].n_cells > 2 && rows[1].n_cells > 2)
    return TRUE;

  /* A lone row is a record if it starts with an id or a date, which no label does. */
  if (n_records == 1 && strpbrk (rows[1].cells[0].text.data, "0123456789") == NULL)
    return FALSE;

  for (guint i = 0; i < rows->n_cells; i++)
    if (plait_survey_get (survey, rows->cells[i].column).n_values == n_records)
      return TRUE;
  return FALSE;
}

static Candidate
describe (const PlaitRowSample *sample, guint first, guint index)
{
  const PlaitSampledRow *row = &sample->rows[index];
  guint n_beneath = sample->n_rows - index - 1;
  Candidate self = {
    row, n_beneath,         plait_row_fit_above (row, n_beneath), &sample->rows[first],
    row, .are_marked = TRUE
  };

  for (const PlaitSampledRow *above = self.above; above < row; above++)
    {
      /* A rule of dashes or stars is as good as a title. */
      guint n_cells = plait_sampled_row_is_rule (above) ? 1 : above->n_cells;

      if (n_cells > 1)
        self.first_wide = MIN (self.first_wide, above);
      self.most_cells = MAX (self.most_cells, n_cells);
      self.most_width = MAX (self.most_width, above->width);
      self.n_values += above->n_values;
      self.starts_with_values |= above->n_cells > 0 && plait_shape_is_value (above->cells[0].shape);
      self.are_marked &= n_cells <= 1 || is_comment (above) || plait_sampled_row_is_label (above);
      self.is_set_apart = above[1].follows_gap || (self.is_set_apart && n_cells <= 1);
    }

  /* Where every other line is empty, that says nothing. */
  if (n_beneath > 1 && row[1].follows_gap && row[2].follows_gap)
    self.is_set_apart = FALSE;
  return self;
}

static gboolean
is_heading (const Candidate *self)
{
  return self->row->n_values == self->fit.n_headings &&
         self->row->n_words + self->fit.n_headings > 0 && !plait_sampled_row_is_label (self->row);
}

/* One year may be an amount that happens to look like it. */
static gboolean
heads_values (const Candidate *self)
{
  return self->n_beneath > 0 && (self->fit.n_contrary > 0 || self->fit.n_headings > 1);
}

/* Whether most of the rows beneath it are wider than those above, as it is itself. */
static gboolean
starts_wider_rows (const Candidate *self)
{
  const PlaitSampledRow *row = self->row;
  guint n_rows = MIN (self->n_beneath, PLAIT_ROWS_BENEATH);
  guint n_filled = 0;
  guint n_split = 0;

  for (guint i = 1; i <= n_rows; i++)
    {
      n_filled += row[i].n_cells > MAX (self->most_cells, 1);
      n_split += row[i].width > self->most_width;
    }

  return 2 * n_filled > n_rows || (self->most_width < row->width && 2 * n_split > n_rows);
}

/* Whether the next row fills a column past those above. */
static gboolean
reaches_further (const Candidate *self)
{
  return plait_sampled_row_get_reach (self->row + 1) >
         plait_sampled_row_get_reach (self->first_wide);
}

/* As in ",value": the header of two columns, of which the first has no name. */
static gboolean
is_under_second_name (const PlaitSampledRow *row)
{
  return row->n_cells == 2 && !row->follows_gap && row[-1].n_cells == 1 &&
         row[-1].cells[0].column == row->cells[1].column;
}

static Verdict
judge_marked_rows (const Candidate *self)
{
  const PlaitSampledRow *row = self->row;
  guint n_above = (guint) (row - self->above);
  gboolean is_plainly_wider = row->n_cells > MAX (self->most_cells, 2) ||
                              self->most_width < row->width;

  /* These are the records of a table of one column, and one has a note beside it. */
  if (self->most_cells <= 1 && 2 * self->n_values > n_above && !self->is_set_apart &&
      row->n_cells == 2)
    return VERDICT_KEEP;
  if (heads_values (self))
    return VERDICT_SKIP;
  if (is_under_second_name (row))
    return VERDICT_KEEP;

  /* A last row with nothing beneath it needs more to be a header. */
  if (self->most_cells <= 1 &&
      (self->n_beneath > 0 ? !starts_wider_rows (self)
                           : n_above > 1 && !(row->n_cells > 2 && self->is_set_apart)))
    return VERDICT_KEEP;

  gboolean is_under_comments = is_comment (row - 1) && (n_above > 1 || self->most_cells == 1);
  return is_plainly_wider || self->is_set_apart || is_under_comments ? VERDICT_SKIP
                                                                     : VERDICT_UNSURE;
}

/* The row may also be a record, with a note in a column that has no name. */
static Verdict
judge_narrower_rows (const Candidate *self)
{
  gboolean is_much_wider = self->row->n_cells > self->most_cells + 1;

  if (self->n_beneath == 0)
    return is_much_wider ? VERDICT_UNSURE : VERDICT_KEEP;
  if (heads_values (self) && (self->is_set_apart || starts_wider_rows (self)))
    return VERDICT_SKIP;
  if (heads_values (self))
    return reaches_further (self) ? VERDICT_UNSURE : VERDICT_KEEP;
  if (!starts_wider_rows (self))
    return VERDICT_KEEP;
  if (self->is_set_apart)
    return VERDICT_SKIP;

  /* A header that is one cell short lacks just the name of its first column. */
  return is_much_wider ? VERDICT_UNSURE : VERDICT_KEEP;
}

/* The rows above are as wide, so the first may well be the header, and this row no more than labels
 * or units under it. Only a gap and a sign that they are no names will do to skip them. */
static Verdict
judge_wide_rows (const Candidate *self)
{
  const PlaitSampledRow *row = self->row;
  const PlaitSampledRow *first = self->first_wide;
  g_autoptr (GArray) survey = plait_survey_beneath (row, self->n_beneath);
  PlaitRowFit fit = plait_row_fit (first, survey);
  PlaitColumnSurvey start = plait_survey_get (survey, row->cells[0].column);

  gboolean is_record = fit.n_alike > 0 && fit.n_contrary == 0;
  gboolean has_data = !is_record && (first->n_values > fit.n_headings ||
                                     (first->n_values == 1 &&
                                      first->cells[first->n_cells - 1].shape == PLAIT_SHAPE_DATE));
  gboolean overhangs = plait_sampled_row_get_reach (first) > survey->len &&
                       (self->is_set_apart || first->width > row->width);
  gboolean are_labels = row->n_cells == 2 && row > first + 1 && !self->starts_with_values &&
                        start.n_values > 0 && start.counts[PLAIT_SHAPE_WORDS] == 0;
  gboolean are_no_names = has_data || (heads_values (self) && (overhangs || are_labels));

  if (self->is_set_apart && are_no_names)
    return VERDICT_SKIP;
  if (self->is_set_apart ? heads_values (self) || has_long_number (first)
                         : heads_values (self) && are_no_names)
    return VERDICT_UNSURE;
  return VERDICT_KEEP;
}

static Verdict
judge (const Candidate *self)
{
  if (self->are_marked)
    return judge_marked_rows (self);
  return self->row->n_cells > self->most_cells ? judge_narrower_rows (self)
                                               : judge_wide_rows (self);
}

static void
apply (PlaitTableTop *top, Verdict verdict, guint index)
{
  if (verdict == VERDICT_SKIP)
    *top = (PlaitTableTop){ .header = index };
  else if (verdict == VERDICT_UNSURE)
    *top = (PlaitTableTop){ .header = top->header, .doubt = PLAIT_DOUBT_TITLE, .rival = index };
}

/* The rows above may be labels with their values, or a header that lacks its last name. */
static gboolean
may_be_under_labels (const Candidate *self)
{
  const PlaitSampledRow *row = self->row;
  gboolean starts_records = row > self->first_wide + 1 && !self->starts_with_values &&
                            plait_shape_is_value (row->cells[0].shape);

  return !self->are_marked && self->most_cells == 2 && row->n_cells > 2 && self->n_beneath > 0 &&
         self->first_wide->cells[0].column == row->cells[0].column &&
         (self->is_set_apart || starts_records);
}

/* Titles may also stand above records that have no header, or a header of two columns that names
 * only one. */
static void
skip_to_values (const Candidate *self, PlaitTableTop *top, guint index)
{
  gboolean is_much_wider = self->row->n_cells >= MAX (3, 2 * self->most_cells);
  gboolean is_wider = self->row->n_cells > self->most_cells;

  if (self->n_beneath > 0 && !starts_wider_rows (self))
    return;
  if (self->are_marked && is_under_second_name (self->row))
    apply (top, VERDICT_SKIP, index - 1);
  else if (self->are_marked ? is_much_wider || (is_wider && self->is_set_apart)
                            : is_much_wider && self->is_set_apart)
    apply (top, VERDICT_SKIP, index);
  else if (top->doubt == PLAIT_DOUBT_NONE && may_be_under_labels (self))
    apply (top, VERDICT_UNSURE, index);
}

/* Nothing but a comment or an empty row can set a title apart from one column. */
static void
judge_one_column (const PlaitRowSample *sample, guint index, PlaitTableTop *top)
{
  Candidate candidate = describe (sample, top->header, index);

  if (candidate.row->n_words == 0 || candidate.n_values > 0 || candidate.n_beneath == 0)
    return;

  /* Some programs save an empty row of one column as "", which may also be a record. */
  gboolean may_be_set_apart = index > top->header + 1 && candidate.row[-1].n_cells == 0;

  if (is_comment (candidate.row - 1) || (candidate.is_set_apart && heads_values (&candidate)))
    apply (top, VERDICT_SKIP, index);
  else if ((candidate.is_set_apart && index == top->header + 1) ||
           (may_be_set_apart && heads_values (&candidate)))
    apply (top, VERDICT_UNSURE, index);
}

static gboolean
has_one_column (const PlaitRowSample *sample)
{
  for (guint i = 0; i < sample->n_rows; i++)
    if (sample->rows[i].n_cells > 1 && !is_comment (&sample->rows[i]))
      return FALSE;
  return TRUE;
}

/* Whether the rows above it are a table of their own, and so no titles. */
static gboolean
is_under_table (const Candidate *self)
{
  return !self->are_marked &&
         plait_rows_form_table (self->first_wide, (guint) (self->row - self->first_wide));
}

/* Looks from the row at @index on, under a table. The watch finds more, but only among values. */
static void
find_second_table (const PlaitRowSample *sample, guint index, PlaitTableTop *top)
{
  guint most_cells = 0;

  for (guint i = top->header; i < sample->n_rows;
       most_cells = MAX (most_cells, sample->rows[i].n_cells), i++)
    {
      const PlaitSampledRow *row = &sample->rows[i];

      if (i < index || row->n_cells <= 1 ||
          (!row->follows_gap && row[-1].n_cells > 1 && row->n_cells <= most_cells))
        continue;

      Candidate candidate = describe (sample, top->header, i);
      if (is_heading (&candidate) && heads_values (&candidate) &&
          (candidate.is_set_apart || row->n_cells > most_cells) &&
          !plait_sampled_rows_equal (row, candidate.first_wide))
        {
          *top = (PlaitTableTop){ top->header, .doubt = PLAIT_DOUBT_SECOND_TABLE, .rival = i };
          return;
        }
    }
}

/* Of several doubtful rows, the one that heads the most values is offered, and else the first. */
static gboolean
is_better_rival (const Candidate *self, const PlaitRowSample *sample, PlaitTableTop top)
{
  return top.doubt == PLAIT_DOUBT_NONE ||
         self->fit.n_contrary >
             plait_row_fit_above (&sample->rows[top.rival], sample->n_rows - top.rival - 1)
                 .n_contrary;
}

/* Judges the row at @index, and returns whether a later one could still be the header. */
static gboolean
try_row (const PlaitRowSample *sample, guint index, const GArray *merges, PlaitTableTop *top)
{
  Candidate candidate = describe (sample, top->header, index);

  /* Lines of labels may start as a table does, so this waits for a row that breaks the pattern. */
  if (is_under_table (&candidate))
    {
      if (!candidate.is_set_apart && candidate.row->n_cells <= candidate.most_cells &&
          index <= top->header + MAX_LABEL_ROWS)
        return TRUE;

      find_second_table (sample, index, top);
      return FALSE;
    }

  if (!is_heading (&candidate))
    skip_to_values (&candidate, top, index);
  else if (index == top->header + 1 && !candidate.are_marked &&
           plait_header_continues (sample, top->header, merges) != PLAIT_HEADER_ENDS)
    return FALSE;
  else if (judge (&candidate) != VERDICT_UNSURE || is_better_rival (&candidate, sample, *top))
    apply (top, judge (&candidate), index);
  return TRUE;
}

PlaitTableTop
plait_titles_skip (const PlaitRowSample *sample,
                   const PlaitTableSettings *settings,
                   const GArray *merges)
{
  gboolean is_one_column = has_one_column (sample);
  PlaitTableTop top = { 0 };

  for (guint i = 1; i < sample->n_rows && i <= PLAIT_MAX_TITLE_ROWS; i++)
    if (is_one_column)
      judge_one_column (sample, i, &top);
    else if (sample->rows[i].n_cells > 1 && !try_row (sample, i, merges, &top))
      break;

  /* The settings may say what the doubtful row is. */
  if (top.rival < top.header + MAX (settings->header_rows, 1) + settings->skip_rows)
    top.doubt = PLAIT_DOUBT_NONE;
  return top;
}
