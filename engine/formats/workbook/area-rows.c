#include "engine/formats/workbook/area-rows.h"

#include "engine/base/error.h"
#include "engine/formats/workbook/merge-filler.h"

/* A few bytes can merge a million rows. */
#define MAX_COPIES ((guint64) 1 << 25)

struct _PlaitAreaRows
{
  const PlaitWorkbookType *type;
  PlaitSheet *sheet;
  PlaitSheetChoice choice;
  gboolean copies_numbers;

  GArray *flat_merges;      /* Of PlaitArea, in reading order: those within one row. */
  GArray *tall_merges;      /* The others. */
  PlaitMergeFiller *filler; /* NULL until the sheet is prepared. */
  gboolean has_ended;
};

PlaitAreaRows *
plait_area_rows_new (PlaitWorkbook *book,
                     const PlaitSheetChoice *choice,
                     gboolean copies_numbers,
                     GError **error)
{
  PlaitSheet *sheet = book->type->open_sheet (book, choice->sheet, error);

  if (sheet == NULL)
    return NULL;

  PlaitAreaRows *self = g_new (PlaitAreaRows, 1);
  *self = (PlaitAreaRows){
    .type = book->type,
    .sheet = sheet,
    .choice = *choice,
    .copies_numbers = copies_numbers,
    .flat_merges = g_array_new (FALSE, FALSE, sizeof (PlaitArea)),
    .tall_merges = g_array_new (FALSE, FALSE, sizeof (PlaitArea)),
  };
  sheet->wanted = choice->counts_outside ? PLAIT_WHOLE_SHEET : choice->area;
  return self;
}

void
plait_area_rows_free (PlaitAreaRows *self)
{
  g_clear_pointer (&self->filler, plait_merge_filler_free);
  g_array_unref (self->flat_merges);
  g_array_unref (self->tall_merges);
  self->type->free_sheet (self->sheet);
  g_free (self);
}

const PlaitSheet *
plait_area_rows_get_sheet (const PlaitAreaRows *self)
{
  return self->sheet;
}

static int
compare_areas (gconstpointer first, gconstpointer second)
{
  const PlaitArea *a = first;
  const PlaitArea *b = second;

  return a->first_row != b->first_row ? PLAIT_COMPARE (a->first_row, b->first_row)
                                      : PLAIT_COMPARE (a->first_column, b->first_column);
}

static gboolean
overlaps (const PlaitArea *a, const PlaitArea *b)
{
  return a->first_row <= b->last_row && b->first_row <= a->last_row &&
         a->first_column <= b->last_column && b->first_column <= a->last_column;
}

static gboolean
check_copies (const GArray *merges, GError **error)
{
  guint64 count = 0;

  for (guint i = 0; i < merges->len && count <= MAX_COPIES; i++)
    count += g_array_index (merges, PlaitArea, i).last_row -
             g_array_index (merges, PlaitArea, i).first_row;

  return count <= MAX_COPIES ||
         plait_set_error (
             error, PLAIT_ERROR_LIMIT,
             _ ("Its merged cells reach down over more than the limit of 33,554,432 cells. Unmerge them."));
}

static PlaitRead
prepare (PlaitAreaRows *self, GError **error)
{
  PlaitRead result = self->type->prepare (self->sheet, error);

  if (result != PLAIT_READ_END)
    return result;

  for (guint i = 0; i < self->sheet->merged_areas->len; i++)
    {
      PlaitArea area = g_array_index (self->sheet->merged_areas, PlaitArea, i);

      if (overlaps (&area, &self->choice.area))
        g_array_append_val (area.last_row > area.first_row ? self->tall_merges : self->flat_merges,
                            area);
    }

  if (!check_copies (self->tall_merges, error))
    return PLAIT_READ_FAILED;

  g_array_sort (self->flat_merges, compare_areas);
  g_array_sort (self->tall_merges, compare_areas);
  self->filler = plait_merge_filler_new (self->tall_merges, self->copies_numbers);
  return PLAIT_READ_SOME;
}

static PlaitRead
cut_sheet (PlaitAreaRows *self, gsize size, PlaitSheetPiece **piece, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  PlaitRead result = self->has_ended ? PLAIT_READ_END
                                     : self->type->cut (self->sheet, size, &bytes, error);

  self->has_ended = result == PLAIT_READ_END;
  if (bytes != NULL && g_bytes_get_size (bytes) > 0)
    *piece = plait_sheet_piece_new (bytes);
  return result;
}

static gboolean
decode (const PlaitAreaRows *self, PlaitSheetPiece *piece, GError **error)
{
  piece->rows = plait_cell_rows_new ();
  if (!self->type->decode (self->sheet, piece->bytes, piece->rows, &piece->notes, error))
    g_clear_pointer (&piece->rows, plait_cell_rows_free);
  return piece->rows != NULL;
}

/* A row depends on those above it for as long as cells are merged downwards, so these pieces are
 * decoded as they are cut. */
static PlaitRead
feed_filler (PlaitAreaRows *self, gsize size, GError **error)
{
  g_autoptr (PlaitSheetPiece) piece = NULL;
  PlaitRead result = cut_sheet (self, size, &piece, error);

  if (result == PLAIT_READ_FAILED || (piece != NULL && !decode (self, piece, error)))
    return PLAIT_READ_FAILED;
  if (piece != NULL || result == PLAIT_READ_END)
    plait_merge_filler_add_piece (self->filler, piece);
  return PLAIT_READ_SOME;
}

PlaitRead
plait_area_rows_cut (PlaitAreaRows *self, gsize size, PlaitSheetPiece **piece, GError **error)
{
  *piece = NULL;
  if (self->filler == NULL)
    return prepare (self, error);
  if (plait_merge_filler_is_done (self->filler))
    return cut_sheet (self, size, piece, error);
  if (plait_merge_filler_needs_piece (self->filler))
    return feed_filler (self, size, error);

  *piece = plait_merge_filler_take (self->filler);
  return PLAIT_READ_SOME;
}

gboolean
plait_area_rows_rewind (PlaitAreaRows *self, GError **error)
{
  if (self->filler == NULL)
    return TRUE;

  plait_merge_filler_free (self->filler);
  self->filler = plait_merge_filler_new (self->tall_merges, self->copies_numbers);
  self->has_ended = FALSE;
  return self->type->rewind (self->sheet, error);
}

/* Whether a merged cell within its row hides the cell. */
static gboolean
is_covered (const GArray *merges, guint64 line, guint column)
{
  const PlaitArea cell = { line, line, column, column };
  guint low = 0;
  guint high = merges->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (compare_areas (&g_array_index (merges, PlaitArea, middle), &cell) < 0)
        low = middle + 1;
      else
        high = middle;
    }

  return low > 0 && overlaps (&g_array_index (merges, PlaitArea, low - 1), &cell);
}

/* Cells only ever move towards the start of their own row, so this needs no copy. */
static void
trim (const PlaitAreaRows *self, PlaitCellRows *rows, PlaitSheetNotes *notes)
{
  guint n_kept = 0;

  for (guint i = 0; i < rows->rows->len; i++)
    {
      PlaitCellRow row = *plait_cell_rows_get (rows, i);
      PlaitFilledCell *cells = &g_array_index (rows->cells, PlaitFilledCell, row.first_cell);
      guint count = row.n_cells;

      if (self->choice.counts_outside &&
          (!plait_area_holds (&self->choice.area, row.line, cells[0].column) ||
           !plait_area_holds (&self->choice.area, row.line, cells[count - 1].column)))
        {
          notes->n_outside++;
          notes->last_outside_line = row.line;
        }

      row.n_cells = 0;
      for (guint j = 0; j < count; j++)
        if (plait_area_holds (&self->choice.area, row.line, cells[j].column) &&
            !is_covered (self->flat_merges, row.line, cells[j].column))
          cells[row.n_cells++] = cells[j];

      if (row.n_cells > 0)
        *plait_cell_rows_get (rows, n_kept++) = row;
    }

  g_array_set_size (rows->rows, n_kept);
}

const PlaitCellRows *
plait_area_rows_decode (const PlaitAreaRows *self, PlaitSheetPiece *piece, GError **error)
{
  if (piece->rows == NULL && !decode (self, piece, error))
    return NULL;

  if (!piece->is_trimmed && (self->choice.is_range || self->flat_merges->len > 0))
    trim (self, piece->rows, &piece->notes);
  piece->is_trimmed = TRUE;
  return piece->rows;
}

guint
plait_area_rows_count (const PlaitAreaRows *self, PlaitSheetPiece *piece, guint limit)
{
  g_autoptr (PlaitCellRows) first = plait_cell_rows_new ();
  PlaitSheetNotes notes = { 0 };

  /* The first few rows nearly always settle it, and the rest is left to a job. */
  first->limit = limit;
  if (piece->rows == NULL && self->type->decode (self->sheet, piece->bytes, first, &notes, NULL))
    trim (self, first, &notes);
  if (plait_cell_rows_has_enough (first))
    return limit;

  /* A piece that cannot be read stops the run, and so needs no other to follow it. */
  const PlaitCellRows *rows = plait_area_rows_decode (self, piece, NULL);
  return rows != NULL ? rows->rows->len : limit;
}
