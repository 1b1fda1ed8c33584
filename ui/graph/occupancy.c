#include "ui/graph/occupancy.h"

#include <math.h>

#define CELL_SIZE 64

/* The grid repeats after so many cells each way, so that it covers any scene. */
#define N_CELLS 64

typedef struct
{
  graphene_rect_t rect;
  gconstpointer owner;
} Entry;

struct _PlaitOccupancy
{
  GArray *cells[N_CELLS][N_CELLS]; /* NULL while empty. */
};

typedef struct
{
  guint first;
  guint count;
} Stretch;

static Stretch
find_cells (float start, float length)
{
  int first = (int) floorf (start / CELL_SIZE);
  int last = (int) floorf ((start + length) / CELL_SIZE);

  return (Stretch){ (guint) first % N_CELLS, (guint) MIN (last - first + 1, N_CELLS) };
}

PlaitOccupancy *
plait_occupancy_new (void)
{
  return g_new0 (PlaitOccupancy, 1);
}

void
plait_occupancy_free (PlaitOccupancy *occupancy)
{
  for (guint x = 0; x < N_CELLS; x++)
    for (guint y = 0; y < N_CELLS; y++)
      g_clear_pointer (&occupancy->cells[x][y], g_array_unref);

  g_free (occupancy);
}

void
plait_occupancy_add (PlaitOccupancy *occupancy, graphene_rect_t rect, gconstpointer owner)
{
  Stretch across = find_cells (rect.origin.x, rect.size.width);
  Stretch down = find_cells (rect.origin.y, rect.size.height);
  Entry entry = { rect, owner };

  for (guint x = across.first; x < across.first + across.count; x++)
    for (guint y = down.first; y < down.first + down.count; y++)
      {
        GArray **cell = &occupancy->cells[x % N_CELLS][y % N_CELLS];

        if (*cell == NULL)
          *cell = g_array_new (FALSE, FALSE, sizeof (Entry));
        g_array_append_val (*cell, entry);
      }
}

static gboolean
meets_any (const GArray *cell, const graphene_rect_t *rect, gconstpointer owner)
{
  for (guint i = 0; cell != NULL && i < cell->len; i++)
    {
      const Entry *entry = &g_array_index (cell, Entry, i);

      if (plait_rects_meet (&entry->rect, rect) && (owner == NULL || entry->owner != owner))
        return TRUE;
    }

  return FALSE;
}

gboolean
plait_occupancy_is_free (const PlaitOccupancy *occupancy, graphene_rect_t rect, gconstpointer owner)
{
  Stretch across = find_cells (rect.origin.x, rect.size.width);
  Stretch down = find_cells (rect.origin.y, rect.size.height);

  for (guint x = across.first; x < across.first + across.count; x++)
    for (guint y = down.first; y < down.first + down.count; y++)
      if (meets_any (occupancy->cells[x % N_CELLS][y % N_CELLS], &rect, owner))
        return FALSE;

  return TRUE;
}
