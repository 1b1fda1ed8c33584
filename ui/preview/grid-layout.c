#include "ui/preview/grid-layout.h"

#include <math.h>

#include "engine/inspect/page.h"

/* The word that stands for an empty text must fit. */
#define MIN_COLUMN_CHARACTERS 6
#define MAX_COLUMN_CHARACTERS 36
#define MAX_NOTE_CHARACTERS 90
#define MAX_COLUMN_WIDTH 4000
#define ARROW_CHARACTERS 3
#define MIN_GUTTER_DIGITS 2

void
plait_grid_layout_init (PlaitGridLayout *layout)
{
  *layout = (PlaitGridLayout){
    .line_height = 1,
    .edges = g_array_new (FALSE, TRUE, sizeof (int)),
    .chosen_widths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  g_array_set_size (layout->edges, 1);
}

void
plait_grid_layout_clear (PlaitGridLayout *layout)
{
  g_clear_pointer (&layout->edges, g_array_unref);
  g_clear_pointer (&layout->chosen_widths, g_hash_table_unref);
}

static int
fit_characters (guint count, double digit_width)
{
  return (int) ceil (count * digit_width) + 2 * PLAIT_CELL_PADDING;
}

static int
choose_width (const PlaitGridLayout *layout, const PlaitColumn *column, double digit_width)
{
  int chosen = GPOINTER_TO_INT (g_hash_table_lookup (layout->chosen_widths, column->name));
  const char *kind = plait_column_get_kind_word (column);
  guint heading = (guint) g_utf8_strlen (column->name, -1) + ARROW_CHARACTERS +
                  (kind != NULL ? (guint) g_utf8_strlen (kind, -1) + 1 : 0);
  guint most = column->is_note ? MAX_NOTE_CHARACTERS : MAX_COLUMN_CHARACTERS;

  if (chosen > 0)
    return chosen;

  return fit_characters (CLAMP (MAX (heading, column->width + 1), MIN_COLUMN_CHARACTERS, most),
                         digit_width);
}

static void
add_column (PlaitGridLayout *layout, int width)
{
  int edge = plait_grid_layout_get_edge (layout, layout->edges->len - 1) + width;

  g_array_append_val (layout->edges, edge);
}

void
plait_grid_layout_update (PlaitGridLayout *layout,
                          const PlaitListing *listing,
                          double digit_width,
                          int text_height)
{
  guint64 last_number = MAX (listing->records->n_records, plait_rows_get_count (listing->all_rows));
  guint digits = (guint) log10 ((double) MAX (last_number, 1)) + 1;

  layout->gutter_width = fit_characters (MAX (digits, MIN_GUTTER_DIGITS), digit_width);
  g_array_set_size (layout->edges, 1);

  if (listing->lines != NULL)
    {
      guint width = MIN (listing->lines->width, 2 * PLAIT_MAX_CELL_CHARACTERS);

      layout->line_height = text_height + 3;
      layout->header_height = 0;
      add_column (layout, fit_characters (width, digit_width));
      return;
    }

  layout->line_height = text_height + 10;
  layout->header_height = text_height + 16;
  for (guint i = 0; i < plait_column_list_get_count (listing->columns); i++)
    add_column (layout,
                choose_width (layout, plait_column_list_get (listing->columns, i), digit_width));
}

void
plait_grid_layout_resize_column (PlaitGridLayout *layout,
                                 const PlaitListing *listing,
                                 guint column,
                                 int width)
{
  int allowed = CLAMP (width, PLAIT_MIN_COLUMN_WIDTH, MAX_COLUMN_WIDTH);
  int growth = allowed - plait_grid_layout_get_width (layout, column);

  g_hash_table_insert (layout->chosen_widths,
                       g_strdup (plait_column_list_get (listing->columns, column)->name),
                       GINT_TO_POINTER (allowed));
  for (guint i = column + 1; i < layout->edges->len; i++)
    g_array_index (layout->edges, int, i) += growth;
}

guint
plait_grid_layout_get_n_columns (const PlaitGridLayout *layout)
{
  return layout->edges->len - 1;
}

int
plait_grid_layout_get_edge (const PlaitGridLayout *layout, guint column)
{
  return g_array_index (layout->edges, int, MIN (column, layout->edges->len - 1));
}

int
plait_grid_layout_get_width (const PlaitGridLayout *layout, guint column)
{
  return plait_grid_layout_get_edge (layout, column + 1) -
         plait_grid_layout_get_edge (layout, column);
}

guint
plait_grid_layout_find_column (const PlaitGridLayout *layout, double x)
{
  guint low = 0;
  guint high = plait_grid_layout_get_n_columns (layout);

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (x < plait_grid_layout_get_edge (layout, middle + 1))
        high = middle;
      else
        low = middle + 1;
    }

  return low;
}
