#include "ui/canvas/tiles.h"

#include <math.h>

#include "ui/graph/geometry.h"

#define TILE_SIZE 256

typedef struct
{
  graphene_rect_t bounds; /* In the picture. */
  GdkTexture *texture;
} Tile;

struct _PlaitTiles
{
  GtkWidget *widget;
  PlaitTileFunc draw;
  gpointer data;
  GArray *kept;
};

static void
tile_clear (gpointer data)
{
  g_object_unref (((Tile *) data)->texture);
}

PlaitTiles *
plait_tiles_new (GtkWidget *widget, PlaitTileFunc draw, gpointer data)
{
  PlaitTiles *self = g_new (PlaitTiles, 1);

  *self = (PlaitTiles){ widget, draw, data, g_array_new (FALSE, FALSE, sizeof (Tile)) };
  g_array_set_clear_func (self->kept, tile_clear);

  return self;
}

void
plait_tiles_free (PlaitTiles *self)
{
  g_array_unref (self->kept);
  g_free (self);
}

void
plait_tiles_clear (PlaitTiles *self)
{
  g_array_set_size (self->kept, 0);
}

static GdkTexture *
render (PlaitTiles *self, const graphene_rect_t *area)
{
  int scale = gtk_widget_get_scale_factor (self->widget);
  int size = TILE_SIZE * scale;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size, size);
  gsize stride = (gsize) cairo_image_surface_get_stride (surface);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) node = NULL;
  g_autoptr (GBytes) pixels = NULL;
  cairo_t *cr;

  self->draw (snapshot, area, self->data);
  node = gtk_snapshot_free_to_node (snapshot);

  cairo_surface_set_device_scale (surface, scale, scale);
  cr = cairo_create (surface);
  cairo_translate (cr, -area->origin.x, -area->origin.y);
  if (node != NULL)
    gsk_render_node_draw (node, cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);

  pixels = g_bytes_new_with_free_func (cairo_image_surface_get_data (surface),
                                       stride * (gsize) size,
                                       (GDestroyNotify) cairo_surface_destroy, surface);

  return gdk_memory_texture_new (size, size, GDK_MEMORY_DEFAULT, pixels, stride);
}

static void
draw_tile (PlaitTiles *self, GtkSnapshot *snapshot, graphene_point_t origin, int column, int row)
{
  Tile tile = { GRAPHENE_RECT_INIT (column * TILE_SIZE, row * TILE_SIZE, TILE_SIZE, TILE_SIZE),
                NULL };
  graphene_rect_t area;

  graphene_rect_offset_r (&tile.bounds, origin.x, origin.y, &area);
  for (guint i = 0; i < self->kept->len && tile.texture == NULL; i++)
    if (graphene_rect_equal (&g_array_index (self->kept, Tile, i).bounds, &tile.bounds))
      tile = g_array_index (self->kept, Tile, i);

  if (tile.texture == NULL)
    {
      tile.texture = render (self, &area);
      g_array_append_val (self->kept, tile);
    }

  gtk_snapshot_append_texture (snapshot, tile.texture, &area);
}

void
plait_tiles_snapshot (PlaitTiles *self, GtkSnapshot *snapshot, graphene_point_t origin)
{
  graphene_rect_t view = GRAPHENE_RECT_INIT (-origin.x, -origin.y,
                                             gtk_widget_get_width (self->widget),
                                             gtk_widget_get_height (self->widget));
  int last_column = (int) floorf ((view.origin.x + view.size.width - 1) / TILE_SIZE);
  int last_row = (int) floorf ((view.origin.y + view.size.height - 1) / TILE_SIZE);

  for (int row = (int) floorf (view.origin.y / TILE_SIZE); row <= last_row; row++)
    for (int column = (int) floorf (view.origin.x / TILE_SIZE); column <= last_column; column++)
      draw_tile (self, snapshot, origin, column, row);

  graphene_rect_inset (&view, -TILE_SIZE, -TILE_SIZE);
  for (guint i = self->kept->len; i > 0; i--)
    if (!plait_rects_meet (&g_array_index (self->kept, Tile, i - 1).bounds, &view))
      g_array_remove_index_fast (self->kept, i - 1);
}
