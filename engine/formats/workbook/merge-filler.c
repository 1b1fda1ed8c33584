#include "engine/formats/workbook/merge-filler.h"

/* Copies can make a piece many times the size of the one that it comes from. */
#define MAX_CELLS_PER_PIECE 16384

/* A cell may be merged down a whole column. Past this many, rows with no cell of their own are
 * empty. */
#define MAX_COVERED_ROWS 1000

typedef struct
{
  PlaitArea area;
  PlaitFilledCell copy;
  PlaitSheetPiece *source; /* It holds the copy's text. NULL if there is nothing to copy. */
} Merge;

struct _PlaitMergeFiller
{
  const GArray *areas;
  guint next_area;
  gboolean copies_numbers;
  GArray *open; /* Of Merge, from left to right: those that cover the last line. */

  PlaitSheetPiece *piece;
  guint next_row;
  gboolean has_ended;
  guint64 line;         /* The last that was dealt with. */
  guint n_covered;      /* The rows since the last that had a cell of its own. */
  gboolean is_tall_row; /* All cells of the last row are merged, so no new row lies under them. */
};

static void
merge_clear (gpointer data)
{
  g_clear_pointer (&((Merge *) data)->source, plait_sheet_piece_unref);
}

static Merge *
get_open (const PlaitMergeFiller *filler, guint index)
{
  return &g_array_index (filler->open, Merge, index);
}

PlaitMergeFiller *
plait_merge_filler_new (const GArray *areas, gboolean copies_numbers)
{
  PlaitMergeFiller *filler = g_new0 (PlaitMergeFiller, 1);

  filler->areas = areas;
  filler->copies_numbers = copies_numbers;
  filler->open = g_array_new (FALSE, FALSE, sizeof (Merge));
  return filler;
}

void
plait_merge_filler_free (PlaitMergeFiller *filler)
{
  for (guint i = 0; i < filler->open->len; i++)
    merge_clear (get_open (filler, i));
  g_array_unref (filler->open);
  g_clear_pointer (&filler->piece, plait_sheet_piece_unref);
  g_free (filler);
}

static const PlaitCellRow *
peek_row (const PlaitMergeFiller *filler)
{
  if (filler->piece == NULL || filler->next_row == filler->piece->rows->rows->len)
    return NULL;
  return plait_cell_rows_get (filler->piece->rows, filler->next_row);
}

gboolean
plait_merge_filler_is_done (const PlaitMergeFiller *filler)
{
  return peek_row (filler) == NULL && filler->open->len == 0 &&
         (filler->has_ended || filler->next_area == filler->areas->len);
}

gboolean
plait_merge_filler_needs_piece (const PlaitMergeFiller *filler)
{
  return peek_row (filler) == NULL && !filler->has_ended;
}

void
plait_merge_filler_add_piece (PlaitMergeFiller *filler, PlaitSheetPiece *piece)
{
  filler->has_ended = piece == NULL;
  if (piece == NULL)
    return;

  g_clear_pointer (&filler->piece, plait_sheet_piece_unref);
  filler->piece = plait_sheet_piece_ref (piece);
  filler->next_row = 0;
}

/* Closes those that end above @line. A sheet's merged cells should not overlap; where they do, the
 * one on the left counts. */
static void
move_to (PlaitMergeFiller *filler, guint64 line)
{
  guint n_kept = 0;

  for (guint i = 0; i < filler->open->len; i++)
    {
      Merge *merge = get_open (filler, i);

      if (merge->area.last_row < line ||
          (n_kept > 0 &&
           merge->area.first_column <= get_open (filler, n_kept - 1)->area.last_column))
        merge_clear (merge);
      else
        *get_open (filler, n_kept++) = *merge;
    }

  g_array_set_size (filler->open, n_kept);
  filler->line = line;
}

static int
compare_merges (gconstpointer a, gconstpointer b)
{
  return PLAIT_COMPARE (((const Merge *) a)->area.first_column,
                        ((const Merge *) b)->area.first_column);
}

static void
open_merges (PlaitMergeFiller *filler, guint64 line)
{
  move_to (filler, line);

  guint n_before = filler->open->len;
  for (; filler->next_area < filler->areas->len; filler->next_area++)
    {
      Merge merge = { .area = g_array_index (filler->areas, PlaitArea, filler->next_area) };

      if (merge.area.first_row > line)
        break;
      g_array_append_val (filler->open, merge);
    }

  if (filler->open->len > n_before)
    {
      g_array_sort (filler->open, compare_merges);
      move_to (filler, line);
    }
}

/* @cell is the first of the row's own that is not to the left of @merge, or NULL. */
static void
add_merged_cell (PlaitMergeFiller *filler,
                 Merge *merge,
                 const PlaitFilledCell *cell,
                 PlaitCellRows *out)
{
  if (merge->source != NULL)
    plait_cell_rows_add_cell (out, merge->copy);
  if (merge->area.first_row != filler->line || cell == NULL ||
      cell->column != merge->area.first_column)
    return;

  plait_cell_rows_add_cell (out, *cell);
  if (cell->type == PLAIT_CELL_TYPE_NUMBER && !filler->copies_numbers)
    return;

  merge->copy = *cell;
  merge->copy.is_copy = TRUE;
  merge->source = plait_sheet_piece_ref (filler->piece);
}

/* Whatever is stored under a merged cell cannot be seen, and so is left out. Returns how many of
 * the row's own @cells stand outside the merged ones. */
static guint
add_cells (PlaitMergeFiller *filler, const PlaitFilledCell *cells, guint count, PlaitCellRows *out)
{
  guint n_outside = 0;
  guint next = 0;

  for (guint i = 0; i < filler->open->len; i++)
    {
      Merge *merge = get_open (filler, i);

      for (; next < count && cells[next].column < merge->area.first_column; n_outside++)
        plait_cell_rows_add_cell (out, cells[next++]);
      add_merged_cell (filler, merge, next < count ? &cells[next] : NULL, out);
      while (next < count && cells[next].column <= merge->area.last_column)
        next++;
    }

  for (; next < count; n_outside++)
    plait_cell_rows_add_cell (out, cells[next++]);
  return n_outside;
}

static void
add_own_row (PlaitMergeFiller *filler, const PlaitCellRow *row, PlaitCellRows *out)
{
  const PlaitFilledCell *cells = plait_cell_rows_get_cells (filler->piece->rows, row);

  open_merges (filler, row->line);
  filler->is_tall_row = add_cells (filler, cells, row->n_cells, out) == 0;
  filler->n_covered = 0;
  filler->next_row++;

  PlaitCellRow *added = plait_cell_rows_end_row (out, row->line);
  if (added != NULL)
    added->is_hidden = row->is_hidden;
}

/* Adds the next line, which has no cell of its own. FALSE if no copy reaches it. */
static gboolean
add_covered_row (PlaitMergeFiller *filler, PlaitCellRows *out)
{
  if (filler->is_tall_row || filler->n_covered == MAX_COVERED_ROWS)
    return FALSE;

  filler->n_covered++;
  move_to (filler, filler->line + 1);
  add_cells (filler, NULL, 0, out);
  return plait_cell_rows_end_row (out, filler->line) != NULL;
}

/* FALSE if there is none for now. */
static gboolean
add_row (PlaitMergeFiller *filler, PlaitCellRows *out)
{
  const PlaitCellRow *row = peek_row (filler);
  gboolean has_gap = row != NULL ? row->line > filler->line + 1 : filler->has_ended;

  if (has_gap && add_covered_row (filler, out))
    return TRUE;

  if (row != NULL)
    add_own_row (filler, row, out);
  else if (filler->has_ended)
    move_to (filler, G_MAXUINT64);
  return row != NULL;
}

PlaitSheetPiece *
plait_merge_filler_take (PlaitMergeFiller *filler)
{
  PlaitSheetPiece *piece = plait_sheet_piece_new (filler->piece->bytes);

  piece->rows = plait_cell_rows_new ();
  piece->notes = filler->piece->notes;
  filler->piece->notes = (PlaitSheetNotes){ 0 };

  plait_sheet_piece_hold (piece, filler->piece);
  for (guint i = 0; i < filler->open->len; i++)
    if (get_open (filler, i)->source != NULL)
      plait_sheet_piece_hold (piece, get_open (filler, i)->source);

  while (piece->rows->cells->len < MAX_CELLS_PER_PIECE && add_row (filler, piece->rows))
    continue;
  return piece;
}
