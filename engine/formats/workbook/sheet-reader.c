#include "engine/formats/workbook/sheet-reader.h"

#include "engine/formats/tabular/table-finder.h"
#include "engine/formats/tabular/table-notes.h"
#include "engine/formats/workbook/area-rows.h"
#include "engine/formats/workbook/declared-table.h"
#include "engine/formats/workbook/kind-survey.h"
#include "engine/formats/workbook/sheet-records.h"

#define MAX_PIECE_BYTES ((gsize) 256 << 10)
#define LOOK_AHEAD_PIECE_BYTES ((gsize) 32 << 10)

/* What the jobs have met. */
typedef struct
{
  guint64 n_records;
  guint64 last_line; /* Of any filled row, outside a declared table too. */
  guint64 n_outside;
  PlaitSheetTally tally;
} Counts;

struct _PlaitSheetReader
{
  PlaitReader *reader;
  PlaitSheetChoice choice;
  PlaitTableSettings settings; /* A shallow copy, with what a declared table settles. */
  gboolean is_one_of_many;
  gboolean is_empty;
  guint64 n_blank_formulas; /* Those with no saved result, in case the sheet has nothing else. */
  PlaitAreaRows *rows;

  PlaitRowSample *sample; /* Its first rows, until the header is found. */
  PlaitTableLayout *layout;
  PlaitKindSurvey *survey; /* Until the columns are known. */
  PlaitSheetTable table;
  PlaitSkippedRows skipped;
  PlaitTableFinder *finder;
  guint64 next_line; /* After the last piece that was cut. It is kept only if empty rows are. */

  GMutex lock;
  Counts counts;
};

typedef struct
{
  PlaitSheetReader *sheet;
  PlaitSheetPiece *piece;
  guint next_row;
  guint64 next_line; /* As the reader's. */
} ChunkState;

PlaitSheetReader *
plait_sheet_reader_new (PlaitReader *reader,
                        PlaitWorkbook *book,
                        const PlaitSheetChoice *choice,
                        const PlaitWorkbookSettings *settings,
                        gboolean is_one_of_many,
                        GError **error)
{
  PlaitSheetReader *self = g_new (PlaitSheetReader, 1);
  g_autoptr (GError) cause = NULL;

  *self = (PlaitSheetReader){
    .reader = reader,
    .choice = *choice,
    .settings = settings->table,
    .is_one_of_many = is_one_of_many,
    .is_empty = TRUE,
    .sample = plait_row_sample_new (),
    .table.refuses_merged_numbers = settings->merged_numbers == PLAIT_MERGED_NUMBERS_STOP,
  };
  self->sample->takes_copies = !self->settings.header;
  g_mutex_init (&self->lock);
  if (plait_declared_table_apply (reader, book, &self->choice, &self->settings, &self->skipped,
                                  error))
    self->rows = plait_area_rows_new (
        book, &self->choice, settings->merged_numbers != PLAIT_MERGED_NUMBERS_FIRST, &cause);

  if (cause != NULL)
    plait_reader_fail_with (reader, cause, error);
  if (self->rows == NULL)
    g_clear_pointer (&self, plait_sheet_reader_free);
  return self;
}

void
plait_sheet_reader_stop (PlaitSheetReader *self)
{
  g_clear_pointer (&self->finder, plait_table_finder_free);
}

void
plait_sheet_reader_free (PlaitSheetReader *self)
{
  plait_sheet_reader_stop (self);
  g_clear_pointer (&self->sample, plait_row_sample_free);
  g_clear_pointer (&self->survey, plait_kind_survey_free);
  g_clear_pointer (&self->table.header, plait_header_free);
  g_clear_pointer (&self->layout, plait_table_layout_free);
  g_clear_pointer (&self->rows, plait_area_rows_free);
  g_mutex_clear (&self->lock);
  g_free (self);
}

/* Takes a row, and returns whether it has seen enough. */
typedef gboolean (*LookFunc) (PlaitSheetReader *self, const PlaitCellRows *rows, guint index);

/* Shows the next few rows to @look. Once those or its interest end, it rewinds the sheet and
 * returns PLAIT_CUT_END. */
static PlaitCut
look_ahead (PlaitSheetReader *self, LookFunc look, GError **error)
{
  g_autoptr (PlaitSheetPiece) piece = NULL;
  g_autoptr (GError) cause = NULL;
  gboolean ends = plait_area_rows_cut (self->rows, LOOK_AHEAD_PIECE_BYTES, &piece, &cause) ==
                  PLAIT_READ_END;
  const PlaitCellRows *rows = piece != NULL ? plait_area_rows_decode (self->rows, piece, &cause)
                                            : NULL;

  if (rows != NULL && self->layout == NULL)
    self->n_blank_formulas += piece->notes.n_uncalculated;
  for (guint i = 0; rows != NULL && i < rows->rows->len && !ends; i++)
    ends = (self->settings.last_row > 0 &&
            plait_cell_rows_get (rows, i)->line > self->settings.last_row) ||
           look (self, rows, i);

  if (cause != NULL || (ends && !plait_area_rows_rewind (self->rows, &cause)))
    return plait_reader_fail_with (self->reader, cause, error);
  return ends ? PLAIT_CUT_END : PLAIT_CUT_AGAIN;
}

static gboolean
sample_row (PlaitSheetReader *self, const PlaitCellRows *rows, guint index)
{
  self->is_empty = FALSE;
  if (plait_cell_rows_get (rows, index)->line >= self->settings.header_row)
    plait_row_sample_add (self->sample, rows, index);
  return self->sample->n_rows == plait_table_layout_count_wanted_rows (&self->settings);
}

static PlaitCut
pass_over_sheet (PlaitSheetReader *self, GError **error)
{
  if (self->is_empty && (self->is_one_of_many || self->n_blank_formulas > 0))
    return PLAIT_CUT_END;
  if (self->settings.header_row > self->choice.area.first_row)
    return plait_reader_refuse_header_row (self->reader, self->settings.header_row, error);

  plait_reader_warn (self->reader, 0, "%s",
                     self->choice.is_range ? _ ("The cells of ‘range’ are all empty.")
                                           : _ ("It is empty, so it gives no records."));
  return PLAIT_CUT_END;
}

/* Of the table's first rows, or of the range. */
static guint
find_first_column (const PlaitSheetReader *self)
{
  const PlaitRowSample *sample = self->layout->sample;
  guint column = PLAIT_MAX_COLUMNS;

  for (guint i = self->layout->top.header; i < sample->n_rows; i++)
    if (sample->rows[i].n_cells > 0)
      column = MIN (column, sample->rows[i].cells[0].column);
  return self->choice.is_range && !self->settings.header ? self->choice.area.first_column : column;
}

/* The merged areas that the top of the table may have. */
static GArray *
list_top_merges (const PlaitSheetReader *self)
{
  const GArray *all = plait_area_rows_get_sheet (self->rows)->merged_areas;
  GArray *merges = g_array_new (FALSE, FALSE, sizeof (PlaitArea));

  for (guint i = 0; i < all->len; i++)
    {
      const PlaitArea *area = &g_array_index (all, PlaitArea, i);

      if (plait_area_holds (&self->choice.area, area->first_row, area->first_column) &&
          area->first_row >= self->sample->rows[0].line &&
          area->first_row <= self->sample->rows[self->sample->n_rows - 1].line)
        g_array_append_vals (merges, area, 1);
    }

  return merges;
}

static PlaitCut
find_top (PlaitSheetReader *self, GError **error)
{
  PlaitCut result = look_ahead (self, sample_row, error);

  if (result != PLAIT_CUT_END)
    return result;
  if (self->sample->n_rows == 0)
    return pass_over_sheet (self, error);

  g_autoptr (GArray) merges = list_top_merges (self);
  PlaitTableTop top = plait_table_top_find (self->sample, &self->settings, merges);

  plait_table_notes_set_top (self->reader->request.table_notes, self->sample, top, &self->settings);
  if (top.doubt != PLAIT_DOUBT_NONE)
    return plait_table_ask_about_top (self->reader, self->sample, top, error);

  self->layout = plait_table_layout_new (g_steal_pointer (&self->sample), top, &self->settings,
                                         merges);
  self->layout->first_line = self->choice.counts_outside ? 1 : self->choice.area.first_row;
  self->reader->dropped += plait_table_layout_count_skipped (self->layout,
                                                             self->layout->first_line);
  self->table.header = plait_table_layout_make_header (self->layout, self->reader,
                                                       find_first_column (self), error);
  if (self->table.header == NULL)
    return PLAIT_CUT_FAILED;

  self->survey = plait_kind_survey_new (self->table.header, &self->choice.area,
                                        plait_area_rows_get_sheet (self->rows)->census);
  return PLAIT_CUT_AGAIN;
}

static void
chunk_state_clear (gpointer state)
{
  plait_sheet_piece_unref (((ChunkState *) state)->piece);
}

static PlaitCut
cut_rows (gpointer data, PlaitChunk **chunk, GError **error)
{
  PlaitSheetReader *self = data;
  gsize read_size = self->reader->request.read_size;
  g_autoptr (GError) cause = NULL;
  ChunkState state = { self, .next_line = self->next_line };
  PlaitRead result = plait_area_rows_cut (
      self->rows, read_size > 0 ? MIN (read_size, MAX_PIECE_BYTES) : MAX_PIECE_BYTES, &state.piece,
      &cause);

  if (result == PLAIT_READ_FAILED)
    return plait_reader_fail_with (self->reader, cause, error);
  if (state.piece == NULL)
    return result == PLAIT_READ_END ? PLAIT_CUT_END : PLAIT_CUT_AGAIN;

  const PlaitCellRows *rows = self->settings.keeps_empty_rows
                                  ? plait_area_rows_decode (self->rows, state.piece, NULL)
                                  : NULL;
  if (rows != NULL && rows->rows->len > 0)
    self->next_line = MAX (self->next_line,
                           plait_cell_rows_get (rows, rows->rows->len - 1)->next_line);

  *chunk = plait_chunk_new (self->reader);
  (*chunk)->text.data = g_bytes_get_data (state.piece->bytes, &(*chunk)->text.len);
  (*chunk)->state = g_memdup2 (&state, sizeof state);
  (*chunk)->clear_state = chunk_state_clear;
  return PLAIT_CUT_AGAIN;
}

static guint
count_rows (const PlaitChunk *chunk, guint limit)
{
  const ChunkState *state = chunk->state;

  return plait_area_rows_count (state->sheet->rows, state->piece, limit);
}

static void
list_rows (const PlaitChunk *chunk, PlaitCellRows *out)
{
  const ChunkState *state = chunk->state;
  const PlaitCellRows *rows = plait_area_rows_decode (state->sheet->rows, state->piece, NULL);

  for (guint i = 0; rows != NULL && i < rows->rows->len; i++)
    {
      const PlaitCellRow *row = plait_cell_rows_get (rows, i);

      if (row->line < state->sheet->layout->body_line)
        continue;
      g_array_append_vals (out->cells, plait_cell_rows_get_cells (rows, row), row->n_cells);
      plait_cell_rows_end_row (out, row->line);
    }
}

static gboolean
rewind_rows (gpointer data, GError **error)
{
  PlaitSheetReader *self = data;
  g_autoptr (GError) cause = NULL;

  if (!plait_area_rows_rewind (self->rows, &cause))
    plait_reader_fail_with (self->reader, cause, error);
  return cause == NULL;
}

static const PlaitRowSource row_source = { cut_rows, count_rows, list_rows, rewind_rows };

static gboolean
survey_row (PlaitSheetReader *self, const PlaitCellRows *rows, guint index)
{
  const PlaitCellRow *row = plait_cell_rows_get (rows, index);

  if (row->line >= self->layout->body_line)
    plait_kind_survey_add_row (self->survey, rows, row);
  return plait_kind_survey_is_sure (self->survey);
}

static PlaitCut
survey_columns (PlaitSheetReader *self, GError **error)
{
  PlaitHeader *header = self->table.header;
  PlaitCut result = look_ahead (self, survey_row, error);

  if (result != PLAIT_CUT_END)
    return result;

  gboolean has_names = plait_table_settings_have_names (&self->settings);
  guint n_listed = header->n_columns;

  if (!has_names)
    self->table.first_column = self->choice.is_range
                                   ? self->choice.area.first_column
                                   : plait_kind_survey_get_first_column (self->survey);

  plait_kind_survey_finish (self->survey, self->table.first_column);
  plait_header_set_columns (header, self->reader, has_names ? find_first_column (self) : 0,
                            n_listed, FALSE);
  g_clear_pointer (&self->survey, plait_kind_survey_free);
  self->next_line = self->layout->body_line;
  self->finder = plait_table_finder_new (self->reader, &row_source, self, self->layout,
                                         &self->skipped);
  return PLAIT_CUT_AGAIN;
}

PlaitCut
plait_sheet_reader_cut (PlaitSheetReader *self, PlaitChunk **chunk, GError **error)
{
  if (self->layout == NULL)
    return find_top (self, error);
  if (self->survey != NULL)
    return survey_columns (self, error);
  return plait_table_finder_cut (self->finder, chunk, error);
}

static void
add_counts (Counts *sum, const Counts *counts)
{
  sum->n_records += counts->n_records;
  sum->last_line = MAX (sum->last_line, counts->last_line);
  sum->n_outside += counts->n_outside;
  sum->tally.n_hidden += counts->tally.n_hidden;
  sum->tally.n_uncalculated += counts->tally.n_uncalculated;
}

static gboolean
is_repeat (const PlaitTableLayout *layout,
           const PlaitCellRows *rows,
           guint index,
           PlaitTableWatch *watch)
{
  const PlaitCellRow *row = plait_cell_rows_get (rows, index);
  const PlaitFilledCell *first = plait_cell_rows_get_cells (rows, row);

  plait_table_watch_note_line (watch, row->line);
  return (plait_table_watch_is_alert (watch) || first->is_copy ||
          plait_table_layout_may_repeat (layout, first->column, first->value)) &&
         plait_table_watch_show (watch, layout, rows, index);
}

/* Makes a record of the chunk's next row, or of an empty one that is kept above it. */
static void
parse_row (PlaitChunk *chunk, const PlaitCellRows *rows, PlaitParsedChunk *parsed, Counts *counts)
{
  ChunkState *state = chunk->state;
  const PlaitSheetReader *self = state->sheet;
  PlaitCellRow row = *plait_cell_rows_get (rows, state->next_row);
  gboolean is_record = row.line >= self->layout->body_line &&
                       (chunk->end_line == 0 || row.line < chunk->end_line);

  if (is_record && self->settings.keeps_empty_rows && state->next_line < row.line)
    row = (PlaitCellRow){ .line = state->next_line };
  else if (is_record)
    is_record = !is_repeat (self->layout, rows, state->next_row++, &parsed->watch);
  else
    state->next_row++;

  counts->last_line = MAX (counts->last_line, row.line);
  state->next_line = MAX (state->next_line, row.line + 1);
  if (!is_record)
    return;

  plait_sheet_table_add_record (&self->table, chunk->reader, rows, &row, parsed);
  counts->n_records++;
  counts->tally.n_hidden += (guint64) row.is_hidden;
}

const char *
plait_sheet_reader_parse (PlaitChunk *chunk, PlaitParsedChunk *parsed)
{
  ChunkState *state = chunk->state;
  PlaitSheetReader *self = state->sheet;
  g_autoptr (GError) cause = NULL;
  const PlaitCellRows *rows = plait_area_rows_decode (self->rows, state->piece, &cause);

  if (rows == NULL)
    {
      plait_reader_fail_with (chunk->reader, cause, &parsed->error);
      return NULL;
    }

  Counts counts = { .last_line = state->piece->notes.last_outside_line,
                    .n_outside = state->piece->notes.n_outside,
                    .tally.n_uncalculated = state->piece->notes.n_uncalculated };
  state->piece->notes = (PlaitSheetNotes){ 0 };
  while (state->next_row < rows->rows->len && !plait_parsed_chunk_is_full (parsed))
    parse_row (chunk, rows, parsed, &counts);

  g_mutex_lock (&self->lock);
  add_counts (&self->counts, &counts);
  g_mutex_unlock (&self->lock);
  return state->next_row < rows->rows->len ? chunk->text.data : plait_span_end (chunk->text);
}

gboolean
plait_sheet_reader_collect (PlaitSheetReader *self, const PlaitTableWatch *watch, GError **error)
{
  return plait_table_finder_collect (self->finder, watch, error);
}

void
plait_sheet_reader_finish (PlaitSheetReader *self, PlaitSheetTally *tally)
{
  const Counts *counts = &self->counts;

  if (self->finder == NULL)
    {
      tally->n_uncalculated += self->n_blank_formulas;
      return;
    }

  if (counts->last_line >= self->layout->body_line)
    self->reader->dropped += counts->last_line + 1 - self->layout->body_line - counts->n_records;
  self->skipped.n_outside = counts->n_outside;
  plait_table_finder_finish (self->finder);
  tally->n_hidden += counts->tally.n_hidden;
  tally->n_uncalculated += counts->tally.n_uncalculated;
}
