#include "engine/formats/tabular/table-end.h"

#include "engine/formats/tabular/titles.h"

/* A cell of this many words may be a sentence. */
#define SENTENCE_WORDS 5

/* An average, say, and a signature may stand under a total. */
#define MAX_ROWS_UNDER_TOTAL 3

typedef enum
{
  ROW_RECORD,
  ROW_NOTE,
  ROW_UNCLEAR,
} RowVerdict;

typedef struct
{
  const PlaitSampledRow *rows;
  guint n_rows;
  gboolean may_have_notes;
  guint usual_cells; /* How many a record fills. */
} Table;

static int
compare_counts (gconstpointer a, gconstpointer b)
{
  return PLAIT_COMPARE (*(const guint *) a, *(const guint *) b);
}

/* The median among the rows that fill at least @fewest cells, or 0. */
static guint
count_usual_cells (const PlaitSampledRow *rows, guint n_rows, guint fewest)
{
  g_autoptr (GArray) counts = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < n_rows; i++)
    if (rows[i].n_cells >= fewest)
      g_array_append_val (counts, rows[i].n_cells);
  g_array_sort (counts, compare_counts);
  return counts->len > 0 ? g_array_index (counts, guint, counts->len / 2) : 0;
}

/* Words in place of a record's date make up for a few more cells, as in a closing balance. */
static gboolean
is_narrow (const Table *table, const PlaitSampledRow *row)
{
  if (!table->may_have_notes || row->is_broken)
    return FALSE;
  if (row->n_cells >= table->usual_cells)
    return plait_sampled_row_is_label (row) && !plait_sampled_row_is_label (table->rows);
  if (row->n_cells <= MAX (2, table->usual_cells / 2))
    return TRUE;

  g_autoptr (GArray) records = plait_survey_rows (table->rows, (guint) (row - table->rows));
  PlaitColumnSurvey column = plait_survey_get (records, row->cells[0].column);
  return row->cells[0].shape == PLAIT_SHAPE_WORDS && column.counts[PLAIT_SHAPE_DATE] > 0 &&
         column.counts[PLAIT_SHAPE_WORDS] == 0;
}

static PlaitColumnSurvey
survey_first_cell (const PlaitSampledRow *row)
{
  g_autoptr (GArray) survey = plait_survey_rows (row, 1);

  return plait_survey_get (survey, row->cells[0].column);
}

static gboolean
is_punctuated (const PlaitSampledRow *row, const GArray *records)
{
  return survey_first_cell (row).n_punctuated > 0 &&
         plait_survey_get (records, row->cells[0].column).n_punctuated == 0;
}

/* Goes by the row's first cell, which is where a note or its label is. */
static gboolean
is_unlike (const PlaitSampledRow *row, const GArray *records)
{
  PlaitColumnSurvey own = survey_first_cell (row);
  PlaitColumnSurvey column = plait_survey_get (records, row->cells[0].column);
  guint n_words = column.counts[PLAIT_SHAPE_WORDS];
  gboolean holds_codes = n_words > 0 && column.most_words == 1 && column.n_with_digits == n_words;

  if (row->cells[0].shape == PLAIT_SHAPE_FILLER)
    return g_str_has_prefix (row->cells[0].text.data, "---") ||
           g_str_has_prefix (row->cells[0].text.data, "***");
  if (row->cells[0].shape != PLAIT_SHAPE_WORDS)
    return row->cells[0].shape == PLAIT_SHAPE_DATE && n_words > 0 && column.n_values == 0;
  if (plait_column_has_values (column) || is_punctuated (row, records))
    return TRUE;
  if (row->n_cells > 1 || column.n_alone > 0)
    return FALSE;
  return (holds_codes && own.most_words > 1) ||
         (own.most_words >= SENTENCE_WORDS && 2 * own.longest > 3 * column.longest);
}

/* Whether nothing in the row's first cell is new to its column. */
static gboolean
fits (const PlaitSampledRow *row, const GArray *records)
{
  PlaitColumnSurvey own = survey_first_cell (row);
  PlaitColumnSurvey column = plait_survey_get (records, row->cells[0].column);

  if (row->cells[0].shape != PLAIT_SHAPE_WORDS)
    return column.n_values > 0 &&
           (column.counts[PLAIT_SHAPE_DATE] > 0) == (row->cells[0].shape == PLAIT_SHAPE_DATE);
  return !is_unlike (row, records) && own.most_words <= column.most_words + 1 &&
         own.longest <= 2 * column.longest &&
         (own.n_with_digits > 0 || column.n_with_digits < column.counts[PLAIT_SHAPE_WORDS]);
}

static gboolean
may_be_labelled_figure (const PlaitSampledRow *row)
{
  return row->cells[0].shape == PLAIT_SHAPE_WORDS && row->n_values > 0 &&
         survey_first_cell (row).n_with_digits == 0;
}

/* What the narrow rows from @row to the end are like. */
typedef struct
{
  gboolean has_record; /* One starts with a number or a date, as the records do. */
  gboolean has_note;   /* One is a lone cell that does not fit, or is unlike its column. */
  gboolean all_fit;
} Block;

static Block
survey_block (const Table *table, const PlaitSampledRow *row, const GArray *records)
{
  Block block = { .all_fit = TRUE };

  for (; row < table->rows + table->n_rows; row++)
    if (row->n_cells > 0 && fits (row, records))
      block.has_record |= plait_shape_is_value (row->cells[0].shape);
    else if (row->n_cells > 0)
      {
        block.all_fit = FALSE;
        block.has_note |= row->n_cells == 1 || is_unlike (row, records);
      }

  return block;
}

/* For a row right under the records, whose first cell is unlike them. */
static RowVerdict
judge_odd_row (const PlaitSampledRow *row, const GArray *records, gboolean has_peer)
{
  PlaitColumnSurvey own = survey_first_cell (row);

  if (plait_sampled_row_is_label (row) || (row->n_cells == 1 && is_punctuated (row, records)))
    return ROW_NOTE;

  /* One word with digits is an id such as 104A, and one without may be "TBD". */
  if (own.most_words == 1 && own.n_with_digits > 0)
    return ROW_RECORD;
  if (row->n_cells == 1 && own.most_words != 1)
    return ROW_NOTE;
  return has_peer ? ROW_RECORD : ROW_UNCLEAR;
}

/* Judges the narrow row at @index, given that all those after it share its fate. */
static RowVerdict
judge_row (const Table *table, guint index)
{
  const PlaitSampledRow *row = &table->rows[index];
  g_autoptr (GArray) records = plait_survey_rows (table->rows, index);
  Block block = survey_block (table, row, records);
  gboolean is_set_apart = index > 0 && row->follows_gap && !(index > 1 && row[-1].follows_gap);
  gboolean has_peer = FALSE; /* A record is as sparse. */

  for (const PlaitSampledRow *other = table->rows; other < row; other++)
    has_peer |= other->n_cells <= row->n_cells;

  if (!is_set_apart)
    return block.has_record || !is_unlike (row, records) ? ROW_RECORD
                                                         : judge_odd_row (row, records, has_peer);
  if (block.all_fit)
    return may_be_labelled_figure (row) && !has_peer && index > 2 ? ROW_UNCLEAR : ROW_RECORD;
  if (row->n_cells > 1 && (fits (row, records) || !block.has_note))
    return has_peer ? ROW_RECORD : ROW_UNCLEAR;
  return 2 * row->n_cells <= MAX (table->usual_cells, 4) ? ROW_NOTE : ROW_UNCLEAR;
}

static void
find_notes (const Table *table, guint first, PlaitTableEnd *end)
{
  for (guint i = first; i < table->n_rows && end->notes == table->n_rows; i++)
    {
      const PlaitSampledRow *row = &table->rows[i];
      RowVerdict verdict = row->n_cells > 0 && is_narrow (table, row) ? judge_row (table, i)
                                                                      : ROW_RECORD;

      if (verdict != ROW_RECORD)
        end->notes = end->rival = i;
      if (verdict == ROW_UNCLEAR)
        end->doubt = PLAIT_DOUBT_FOOTER;
    }

  for (guint i = end->notes; i < table->n_rows && end->doubt == PLAIT_DOUBT_NONE; i++)
    if (table->rows[i].n_cells > 1 &&
        (table->rows[i].follows_gap || i == 0 || table->rows[i - 1].n_cells == 1) &&
        i + 2 < table->n_rows && plait_rows_form_table (&table->rows[i], table->n_rows - i))
      {
        end->doubt = PLAIT_DOUBT_SECOND_TABLE;
        end->rival = i;
      }
}

static void
set_total (const Table *table, guint index, PlaitTableEnd *end)
{
  end->total = index;
  end->total_row = plait_total_row_describe (table->rows, index);
  end->total_row.may_be_record &= index < end->notes;
  for (guint i = index + 1; i < end->notes; i++)
    {
      PlaitTotalRow next = plait_total_row_describe (table->rows, i);

      end->total_row.is_followed |= next.label == PLAIT_LABEL_NONE;
      end->total_row.may_be_record &= next.may_be_record;
    }

  if (index == end->notes)
    end->doubt = PLAIT_DOUBT_NONE;
}

/* The rows from @first on are narrow, or have the label of a total. */
static void
find_total (const Table *table, guint first, PlaitTableEnd *end)
{
  for (guint i = first; i < table->n_rows; i++)
    {
      PlaitTotalRow row = plait_total_row_describe (table->rows, i);
      gboolean is_last = i + 1 == end->notes;

      if (row.label != PLAIT_LABEL_NONE &&
          (is_last || (table->rows[i].n_values > 0 &&
                       (i >= end->notes || !row.may_be_record || row.label >= PLAIT_LABEL_PLAIN))))
        {
          set_total (table, i, end);
          return;
        }
    }

  for (guint i = first; i > 1 && i + MAX_ROWS_UNDER_TOTAL >= end->notes; i--)
    if (table->rows[i - 1].n_values > 0 &&
        plait_total_row_describe (table->rows, i - 1).label >= PLAIT_LABEL_PLAIN)
      {
        set_total (table, i - 1, end);
        end->total_row.may_be_record = TRUE;
        return;
      }

  if (end->notes > 0 && plait_row_may_be_bare_total (table->rows, end->notes - 1))
    set_total (table, end->notes - 1, end);
}

/* Wider rows under an empty one may be balances, if they fill other columns than the records do. */
static void
find_other_block (const Table *table, guint first_last, PlaitTableEnd *end)
{
  guint index = end->notes;

  while (index > MAX (first_last, 2) && !table->rows[--index].follows_gap)
    continue;
  if (index == end->notes || !table->rows[index].follows_gap || table->rows[index - 1].follows_gap)
    return;

  const PlaitSampledRow *row = &table->rows[index];
  g_autoptr (GArray) records = plait_survey_rows (table->rows, index);
  gboolean fills_another = FALSE;
  gboolean leaves_one = FALSE;

  for (guint i = 0; i < MAX (records->len, plait_sampled_row_get_reach (row)); i++)
    {
      guint n_filled = plait_column_count_filled (plait_survey_get (records, i));

      fills_another |= n_filled == 0 && plait_sampled_row_find (row, i) != NULL;
      leaves_one |= n_filled == index && plait_sampled_row_find (row, i) == NULL;
    }

  if (fills_another && leaves_one && row->n_cells < table->usual_cells)
    *end = (PlaitTableEnd){
      .notes = index, .doubt = PLAIT_DOUBT_FOOTER, .rival = index, .total = table->n_rows
    };
}

/* Whether the column has cells, and none of that shape. */
static gboolean
is_new_shape (PlaitShape shape, PlaitColumnSurvey column)
{
  guint n_dates = column.counts[PLAIT_SHAPE_DATE];
  guint n_alike = shape == PLAIT_SHAPE_WORDS || shape == PLAIT_SHAPE_DATE
                      ? column.counts[shape]
                      : column.n_values - n_dates;

  return shape != PLAIT_SHAPE_FILLER && n_alike == 0 && plait_column_count_filled (column) > 1;
}

/* A last row may have a layout of its own, as a count and a checksum do. One cell that is out of
 * place is more likely a slip. */
static void
find_trailer (const Table *table, PlaitTableEnd *end)
{
  guint index = end->notes - 1;
  const PlaitSampledRow *row = &table->rows[index];
  g_autoptr (GArray) records = plait_survey_rows (table->rows, index);
  guint n_misplaced = 0;

  for (const PlaitSampledCell *cell = row->cells; cell < row->cells + row->n_cells; cell++)
    n_misplaced += is_new_shape (cell->shape, plait_survey_get (records, cell->column));

  if (n_misplaced > 1 && row->n_cells < table->usual_cells && !row->is_broken)
    {
      end->doubt = PLAIT_DOUBT_FOOTER;
      end->rival = index;
    }
}

PlaitTableEnd
plait_table_end_find (const PlaitSampledRow *rows,
                      guint n_rows,
                      guint first_last,
                      guint n_names,
                      gboolean may_have_notes)
{
  Table table = { rows, n_rows, may_have_notes, count_usual_cells (rows, n_rows, 2) };
  PlaitTableEnd end = { .notes = n_rows, .total = n_rows };
  guint first = n_rows;

  /* A table that fills one column has neither notes nor figures beside a label. */
  if (table.usual_cells == 0 || (n_names <= 1 && count_usual_cells (rows, n_rows, 0) <= 1))
    return end;

  while (first > first_last &&
         (is_narrow (&table, &rows[first - 1]) || plait_row_has_total_label (&rows[first - 1])))
    first--;

  find_notes (&table, first, &end);

  /* Notes that fill all the last rows may start further up. */
  if (end.notes == first_last && first_last > 0 && end.doubt == PLAIT_DOUBT_NONE)
    end.doubt = PLAIT_DOUBT_FOOTER;

  find_total (&table, first, &end);
  if (may_have_notes && end.total == n_rows && end.doubt == PLAIT_DOUBT_NONE)
    find_other_block (&table, first_last, &end);
  if (may_have_notes && end.total == n_rows && end.doubt == PLAIT_DOUBT_NONE && end.notes > 0)
    find_trailer (&table, &end);
  return end;
}
