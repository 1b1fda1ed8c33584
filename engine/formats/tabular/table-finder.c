#include "engine/formats/tabular/table-finder.h"

#include "engine/formats/tabular/cell-values.h"
#include "engine/formats/tabular/held-chunks.h"
#include "engine/formats/tabular/table-end.h"

/* The end line of a chunk whose rows are all dropped. */
#define BEFORE_ALL_ROWS 1

typedef enum
{
  PHASE_HOLDING,
  PHASE_ADDING,  /* The table is read again, for its sums. */
  PHASE_PASSING, /* The end line is final. */
} Phase;

struct _PlaitTableFinder
{
  PlaitReader *reader;
  const PlaitRowSource *source;
  gpointer data;
  const PlaitTableLayout *layout;

  Phase phase;
  gboolean has_ended; /* The source has no more chunks to pass on. */
  PlaitHeldChunks held;
  gboolean holds_copies; /* The chunks themselves have gone on. */
  guint64 end_line;      /* 0 if the records go on to the end. */
  GError *question;      /* It waits for the rows above its own, whose faults may be the cause. */
  PlaitTableWatch watch;
  PlaitSkippedRows *skipped;

  /* While the end is judged. */
  GArray *last_lines; /* Of the last filled rows, as "footer_rows" counts them. */
  PlaitRowSample *last;
  GArray *rows; /* The first PlaitSampledRows under the header, and the last. */
  PlaitTableEnd end;
  PlaitTotals *totals;
};

PlaitTableFinder *
plait_table_finder_new (PlaitReader *reader,
                        const PlaitRowSource *source,
                        gpointer data,
                        const PlaitTableLayout *layout,
                        PlaitSkippedRows *skipped)
{
  const PlaitTableSettings *settings = layout->settings;
  PlaitTableFinder *self = g_new (PlaitTableFinder, 1);
  gboolean is_live = source->rewind == NULL;
  gboolean guesses = settings->footer_rows < 0;

  *self = (PlaitTableFinder){
    .reader = reader,
    .source = source,
    .data = data,
    .layout = layout,
    .phase = guesses || settings->footer_rows > 0 ? PHASE_HOLDING : PHASE_PASSING,
    .held.depth = guesses ? PLAIT_END_ROWS : (guint) MAX (settings->footer_rows, 0),
    .holds_copies = guesses && is_live,
    .end_line = settings->last_row > 0 ? settings->last_row + 1 : 0,
    .skipped = skipped,
  };
  skipped->n_titles = layout->top.header > 0 ? (guint) (layout->header_line - layout->first_line)
                                             : 0;
  skipped->n_header_rows = layout->top.n_header_rows;
  skipped->header_line = layout->header_line;
  if (layout->underline != NULL && settings->header_rows == 0)
    {
      skipped->underline_line = layout->underline->line;
      skipped->n_name_rows = layout->top.n_header_rows - 1;
    }

  if (layout->top.may_have_moved)
    plait_table_warn_of_moved_header (reader, layout->header_line);

  /* A pipe may never end. */
  if (is_live)
    plait_table_finder_finish (self);
  return self;
}

void
plait_table_finder_free (PlaitTableFinder *self)
{
  plait_held_chunks_clear (&self->held);
  g_clear_error (&self->question);
  g_clear_pointer (&self->totals, plait_totals_free);
  g_clear_pointer (&self->last_lines, g_array_unref);
  g_clear_pointer (&self->rows, g_array_unref);
  g_clear_pointer (&self->last, plait_row_sample_free);
  g_free (self);
}

static const PlaitSampledRow *
get_row (const PlaitTableFinder *self, guint index)
{
  return &g_array_index (self->rows, PlaitSampledRow, index);
}

/* How many filled rows there are from the one at @index on, repeats of the header included. */
static guint
count_rows_from (const PlaitTableFinder *self, guint index)
{
  guint count = 0;

  for (guint i = 0; index < self->rows->len && i < self->last_lines->len; i++)
    count += g_array_index (self->last_lines, guint64, i) >= get_row (self, index)->line;
  return count;
}

/* Asks whether the table ends above the row at @index, or above any notes before it. */
static void
ask (PlaitTableFinder *self, PlaitFooterDoubt doubt, guint index)
{
  guint first = MIN (index, self->end.notes);
  guint n_notes = self->end.notes > index ? count_rows_from (self, self->end.notes) : 0;

  self->phase = PHASE_PASSING;
  self->end_line = get_row (self, first)->line;
  plait_table_ask_about_footer (self->reader, doubt, get_row (self, index),
                                count_rows_from (self, first), n_notes, &self->question);
}

static void
skip_from (PlaitTableFinder *self, guint first, gboolean has_total)
{
  guint first_note = first + (has_total && first == self->end.total);

  self->end_line = get_row (self, first)->line;
  self->skipped->total_line = has_total ? get_row (self, self->end.total)->line : 0;
  self->skipped->n_notes = self->rows->len - first - has_total;
  self->skipped->first_note = first_note < self->rows->len ? get_row (self, first_note) : NULL;
}

/* Ends the table above its notes, or above its last row if that @is_total. */
static void
settle (PlaitTableFinder *self, gboolean is_total)
{
  PlaitTableEnd end = self->end;
  guint first = is_total ? MIN (end.total, end.notes) : end.notes;

  self->phase = PHASE_PASSING;
  if (end.doubt == PLAIT_DOUBT_SECOND_TABLE)
    {
      self->end_line = get_row (self, end.notes)->line;
      plait_table_ask_which (self->reader, self->layout->sample, self->layout->top,
                             self->end_line - 1, get_row (self, end.rival)->line, &self->question);
    }
  else if (end.doubt != PLAIT_DOUBT_NONE && !(is_total && end.total <= end.rival))
    ask (self, PLAIT_FOOTER_NARROW, end.rival);
  else if (first < self->rows->len && self->holds_copies)
    ask (self, PLAIT_FOOTER_PASSED_ON, first);
  else if (first < self->rows->len)
    skip_from (self, first, is_total);
}

static PlaitCut
judge_sums (PlaitTableFinder *self)
{
  PlaitTotalVerdict verdict = plait_total_row_judge (self->end.total_row,
                                                     plait_totals_compare (self->totals));

  if (verdict == PLAIT_TOTAL_IS_RECORD || verdict == PLAIT_TOTAL_IS_TOTAL)
    settle (self, verdict == PLAIT_TOTAL_IS_TOTAL);
  else
    ask (self, verdict == PLAIT_TOTAL_HAS_SUMS ? PLAIT_FOOTER_HAS_SUMS : PLAIT_FOOTER_LACKS_SUMS,
         self->end.total);
  return PLAIT_CUT_AGAIN;
}

static guint64
get_last_added_line (const PlaitTableFinder *self)
{
  return get_row (self, MIN (self->end.total, self->end.notes))->line - 1;
}

static gboolean
is_repeat (const PlaitTableLayout *layout, const PlaitCellRows *rows, guint index)
{
  const PlaitFilledCell *first = plait_cell_rows_get_cells (rows,
                                                            plait_cell_rows_get (rows, index));

  if (!plait_table_layout_may_repeat (layout, first->column, first->value))
    return FALSE;

  g_autoptr (PlaitRowSample) sample = plait_row_sample_new ();
  plait_row_sample_add (sample, rows, index);
  return sample->n_rows > 0 && plait_table_layout_is_repeat (layout, sample->rows);
}

static PlaitCut
add_chunk (PlaitTableFinder *self, GError **error)
{
  g_autoptr (PlaitCellRows) rows = plait_cell_rows_new ();
  g_autoptr (PlaitChunk) chunk = NULL;
  PlaitCut result = self->source->cut (self->data, &chunk, error);

  if (chunk != NULL)
    self->source->list_rows (chunk, rows);
  for (guint i = 0; i < rows->rows->len; i++)
    {
      const PlaitCellRow *row = plait_cell_rows_get (rows, i);
      const PlaitFilledCell *cells = plait_cell_rows_get_cells (rows, row);

      if (row->line > get_last_added_line (self) || is_repeat (self->layout, rows, i))
        continue;
      for (guint j = 0; j < row->n_cells; j++)
        if (!cells[j].is_copy)
          plait_totals_add (self->totals, cells[j].column, cells[j].type, cells[j].value);
    }

  return result == PLAIT_CUT_END ? judge_sums (self) : result;
}

/* @has_all_rows is whether the rows at hand are the whole table. */
static PlaitCut
start_adding (PlaitTableFinder *self, gboolean has_all_rows, GError **error)
{
  self->totals = plait_totals_new (get_row (self, self->end.total));
  if (has_all_rows)
    {
      for (const PlaitSampledRow *row = get_row (self, 0); row->line <= get_last_added_line (self);
           row++)
        for (guint i = 0; i < row->n_cells; i++)
          if (!row->cells[i].is_copy)
            plait_totals_add (self->totals, row->cells[i].column, row->cells[i].type,
                              row->cells[i].text);
      return judge_sums (self);
    }

  /* A pipe cannot be read again, so the label must do. */
  if (self->holds_copies)
    {
      PlaitTotalRow row = self->end.total_row;

      settle (self, !row.may_be_record || (row.label >= PLAIT_LABEL_PLAIN && !row.is_followed));
      return PLAIT_CUT_AGAIN;
    }

  self->phase = PHASE_ADDING;
  return self->source->rewind (self->data, error) ? PLAIT_CUT_AGAIN : PLAIT_CUT_FAILED;
}

static gboolean
has_own_cell (const PlaitCellRows *rows, const PlaitCellRow *row)
{
  for (guint i = 0; i < row->n_cells; i++)
    if (!plait_cell_rows_get_cells (rows, row)[i].is_copy)
      return TRUE;
  return FALSE;
}

static void
sample_last_rows (PlaitTableFinder *self, const PlaitCellRows *last)
{
  self->last = plait_row_sample_new ();
  self->last->takes_copies = TRUE;
  self->last_lines = g_array_new (FALSE, FALSE, sizeof (guint64));
  for (guint i = last->rows->len - MIN (last->rows->len, PLAIT_END_ROWS); i < last->rows->len; i++)
    {
      g_array_append_val (self->last_lines, plait_cell_rows_get (last, i)->line);
      if (has_own_cell (last, plait_cell_rows_get (last, i)))
        plait_row_sample_add (self->last, last, i);
    }
}

static PlaitCut
guess_end (PlaitTableFinder *self, const PlaitCellRows *last, GError **error)
{
  const PlaitTableLayout *layout = self->layout;
  const PlaitRowSample *first = layout->sample;
  guint next = layout->first_record;

  sample_last_rows (self, last);
  self->rows = g_array_new (FALSE, FALSE, sizeof (PlaitSampledRow));
  for (; self->last->n_rows > 0 && next < first->n_rows &&
         first->rows[next].line < self->last->rows[0].line;
       next++)
    if (!plait_table_layout_is_repeat (layout, &first->rows[next]))
      g_array_append_val (self->rows, first->rows[next]);

  guint first_last = self->rows->len;
  for (guint i = 0; i < self->last->n_rows; i++)
    if (!plait_table_layout_is_repeat (layout, &self->last->rows[i]))
      g_array_append_val (self->rows, self->last->rows[i]);

  self->end = plait_table_end_find ((const PlaitSampledRow *) (gpointer) self->rows->data,
                                    self->rows->len, first_last, layout->n_names,
                                    !layout->settings->is_declared);
  if (self->end.total < self->rows->len)
    return start_adding (self, next < first->n_rows || last->rows->len < PLAIT_END_ROWS, error);

  settle (self, FALSE);
  return PLAIT_CUT_AGAIN;
}

static PlaitCut
find_end (PlaitTableFinder *self, GError **error)
{
  gint64 n_footer_rows = self->layout->settings->footer_rows;
  g_autoptr (PlaitCellRows) last = plait_cell_rows_new ();

  for (const GList *link = self->held.entries.head; link != NULL; link = link->next)
    self->source->list_rows (((PlaitHeldChunk *) link->data)->chunk, last);

  guint count = last->rows->len;
  while (count > 0 && self->end_line > 0 &&
         plait_cell_rows_get (last, count - 1)->line >= self->end_line)
    g_array_set_size (last->rows, --count);

  if (n_footer_rows < 0)
    return guess_end (self, last, error);
  if (count > 0)
    self->end_line = plait_cell_rows_get (last, count - (guint) MIN (count, n_footer_rows))->line;
  self->phase = PHASE_PASSING;
  return PLAIT_CUT_AGAIN;
}

/* Whether @chunk has a row past "last_row". */
static gboolean
passes_end (const PlaitTableFinder *self, const PlaitChunk *chunk)
{
  g_autoptr (PlaitCellRows) rows = plait_cell_rows_new ();

  self->source->list_rows (chunk, rows);
  return rows->rows->len > 0 &&
         plait_cell_rows_get (rows, rows->rows->len - 1)->line >= self->end_line;
}

/* Takes over *@chunk, unless that can go on at once. */
static void
hold (PlaitTableFinder *self, PlaitChunk **chunk, guint n_rows)
{
  if (self->holds_copies && n_rows > 0)
    plait_held_chunks_add (&self->held, plait_chunk_copy (*chunk), n_rows);
  if (self->holds_copies)
    return;

  /* Some exports end in a million empty rows. One chunk of them marks the gap as well as all. */
  if (n_rows == 0 && plait_held_chunks_end_in_gap (&self->held) &&
      !self->layout->settings->keeps_empty_rows)
    (*chunk)->end_line = BEFORE_ALL_ROWS;
  else
    plait_held_chunks_add (&self->held, g_steal_pointer (chunk), n_rows);
}

static PlaitCut
cut_and_hold (PlaitTableFinder *self, PlaitChunk **chunk, GError **error)
{
  PlaitCut result = self->source->cut (self->data, chunk, error);

  self->has_ended = result == PLAIT_CUT_END;
  if (*chunk == NULL)
    return self->has_ended ? find_end (self, error) : result;

  guint n_rows = self->source->count_rows (*chunk, self->held.depth);
  gboolean is_last = self->end_line > 0 && passes_end (self, *chunk);
  (*chunk)->end_line = self->end_line;
  hold (self, chunk, n_rows);
  return is_last ? find_end (self, error) : result;
}

PlaitCut
plait_table_finder_cut (PlaitTableFinder *self, PlaitChunk **chunk, GError **error)
{
  PlaitCut result = PLAIT_CUT_AGAIN;

  if (self->phase == PHASE_ADDING)
    return add_chunk (self, error);

  *chunk = plait_held_chunks_release (&self->held, self->phase == PHASE_PASSING);
  if (*chunk != NULL && self->holds_copies)
    {
      g_clear_pointer (chunk, plait_chunk_free);
      return PLAIT_CUT_AGAIN;
    }

  if (*chunk == NULL && self->phase == PHASE_HOLDING)
    return cut_and_hold (self, chunk, error);
  if (*chunk == NULL && self->question != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->question));
      return PLAIT_CUT_FAILED;
    }

  if (*chunk == NULL)
    result = self->has_ended ? PLAIT_CUT_END : self->source->cut (self->data, chunk, error);

  if (*chunk != NULL)
    (*chunk)->end_line = self->end_line;
  return result;
}

gboolean
plait_table_finder_collect (PlaitTableFinder *self, const PlaitTableWatch *watch, GError **error)
{
  plait_table_watch_join (&self->watch, watch);
  if (self->watch.second_line == 0)
    return plait_cell_settings_check_dates (&self->layout->settings->cells, self->reader, error);

  plait_table_ask_which (self->reader, self->layout->sample, self->layout->top,
                         self->watch.second_gap_line - 1, self->watch.second_line, error);
  return FALSE;
}

void
plait_table_finder_finish (PlaitTableFinder *self)
{
  self->skipped->n_repeats = self->watch.n_repeats;
  self->skipped->first_repeat_line = self->watch.first_repeat_line;
  plait_table_warn_of_skipped (self->reader, self->skipped);
  *self->skipped = (PlaitSkippedRows){ 0 };
}
