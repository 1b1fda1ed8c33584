#include "ui/canvas/chips.h"

#include "ui/canvas/paint.h"
#include "ui/widgets/choice-row.h"

#define RADIUS 4
#define MAX_ICON_SIZE 14
#define STATE_SIZE 10
#define STUB_RADIUS 2.5

/* How far a border, a stub or a state reaches past its chip. */
#define OVERHANG 8

#define FADED_OPACITY 0.45F

struct _PlaitChipPainter
{
  GtkWidget *widget;
  const PlaitCanvasModel *model;
  const PlaitViewport *viewport;

  PangoLayout *layout;
  GHashTable *widths; /* A character to its width in Pango's units. */
  GHashTable *icons;  /* "SIZE NAME" to a surface. Tinting an icon anew costs far more. */
  GHashTable *colors; /* A name to its GdkRGBA. */

  /* While it draws. */
  cairo_t *cr;
  float opacity;
};

PlaitChipPainter *
plait_chip_painter_new (GtkWidget *widget,
                        const PlaitCanvasModel *model,
                        const PlaitViewport *viewport)
{
  PlaitChipPainter *self = g_new (PlaitChipPainter, 1);

  *self = (PlaitChipPainter){ .widget = widget, .model = model, .viewport = viewport };
  self->widths = g_hash_table_new (NULL, NULL);
  self->icons = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                       (GDestroyNotify) cairo_surface_destroy);
  self->colors = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

  return self;
}

void
plait_chip_painter_free (PlaitChipPainter *self)
{
  g_clear_object (&self->layout);
  g_hash_table_unref (self->widths);
  g_hash_table_unref (self->icons);
  g_hash_table_unref (self->colors);
  g_free (self);
}

void
plait_chip_painter_reset (PlaitChipPainter *self)
{
  g_clear_object (&self->layout);
  g_hash_table_remove_all (self->widths);
  g_hash_table_remove_all (self->icons);
  g_hash_table_remove_all (self->colors);
}

static PangoLayout *
lay_out (PlaitChipPainter *self, const char *text, int length)
{
  if (self->layout == NULL)
    self->layout = plait_layout_new (self->widget, NULL, PLAIT_SMALL_TEXT, PANGO_WEIGHT_NORMAL);
  pango_layout_set_text (self->layout, text, length);

  return self->layout;
}

static float
get_width (gunichar character, gpointer data)
{
  PlaitChipPainter *self = data;
  gpointer key = GUINT_TO_POINTER (character);
  gpointer known = NULL;

  if (!g_hash_table_lookup_extended (self->widths, key, NULL, &known))
    {
      char text[6];
      int width = 0;

      pango_layout_get_size (lay_out (self, text, g_unichar_to_utf8 (character, text)), &width,
                             NULL);
      known = GINT_TO_POINTER (width);
      g_hash_table_insert (self->widths, key, known);
    }

  return (float) GPOINTER_TO_INT (known) / PANGO_SCALE;
}

PlaitFontWidths
plait_chip_painter_get_widths (PlaitChipPainter *self)
{
  return (PlaitFontWidths){ get_width, self };
}

/* @name is static. */
static void
set_color (PlaitChipPainter *self, const char *name, float opacity)
{
  const GdkRGBA *color = g_hash_table_lookup (self->colors, name);

  if (color == NULL)
    {
      GdkRGBA found = plait_color (self->widget, name);

      color = g_memdup2 (&found, sizeof found);
      g_hash_table_insert (self->colors, (gpointer) name, (gpointer) color);
    }

  cairo_set_source_rgba (self->cr, color->red, color->green, color->blue,
                         color->alpha * opacity * self->opacity);
}

static cairo_surface_t *
render_icon (GtkWidget *widget, const char *name, int size)
{
  int scale = gtk_widget_get_scale_factor (widget);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size * scale,
                                                         size * scale);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) node = NULL;
  cairo_t *cr;

  plait_paint_icon (widget, snapshot, name, &GRAPHENE_RECT_INIT (0, 0, size, size),
                    &(GdkRGBA){ 1, 1, 1, 1 });
  node = gtk_snapshot_free_to_node (snapshot);
  cairo_surface_set_device_scale (surface, scale, scale);
  cr = cairo_create (surface);
  if (node != NULL)
    gsk_render_node_draw (node, cr);
  cairo_destroy (cr);

  return surface;
}

/* In the present colour, in the middle of @box. */
static void
draw_icon (PlaitChipPainter *self, const char *name, int size, graphene_rect_t box)
{
  g_autofree char *key = g_strdup_printf ("%d %s", size, name);
  cairo_surface_t *icon = g_hash_table_lookup (self->icons, key);

  if (icon == NULL)
    {
      icon = render_icon (self->widget, name, size);
      g_hash_table_insert (self->icons, g_steal_pointer (&key), icon);
    }

  cairo_mask_surface (self->cr, icon, box.origin.x + floorf ((box.size.width - (float) size) / 2),
                      box.origin.y + floorf ((box.size.height - (float) size) / 2));
}

/* Small boxes are many, and square corners are far cheaper. */
static void
fill_box (PlaitChipPainter *self, graphene_rect_t box, float margin, double radius)
{
  graphene_rect_inset (&box, -margin, -margin);

  double left = box.origin.x + radius;
  double top = box.origin.y + radius;
  double right = box.origin.x + box.size.width - radius;
  double bottom = box.origin.y + box.size.height - radius;

  if (radius == 0)
    cairo_rectangle (self->cr, left, top, right - left, bottom - top);
  else
    {
      cairo_new_sub_path (self->cr);
      cairo_arc (self->cr, right, top, radius, -G_PI_2, 0);
      cairo_arc (self->cr, right, bottom, radius, 0, G_PI_2);
      cairo_arc (self->cr, left, bottom, radius, G_PI_2, G_PI);
      cairo_arc (self->cr, left, top, radius, G_PI, -G_PI_2);
    }

  cairo_fill (self->cr);
}

static double
get_radius (const graphene_rect_t *box)
{
  return box->size.height >= 4 * RADIUS ? RADIUS : 0;
}

static void
draw_name (PlaitChipPainter *self, const PlaitChip *chip)
{
  g_auto (GStrv) lines = g_strsplit (chip->name, "\n", -1);

  for (int i = 0; lines[i] != NULL; i++)
    {
      PangoLayout *layout = lay_out (self, lines[i], -1);
      graphene_point_t at = chip->name_box.origin;
      int width = 0;
      int height = 0;

      pango_layout_get_pixel_size (layout, &width, &height);
      if (chip->is_captioned)
        at.x += floorf ((chip->name_box.size.width - (float) width) / 2);
      at.y += (float) (i * PLAIT_SMALL_LINE) + floorf ((float) (PLAIT_SMALL_LINE - height) / 2);
      cairo_move_to (self->cr, at.x, at.y);
      pango_cairo_show_layout (self->cr, layout);
    }

  cairo_new_path (self->cr);
}

static void
draw_stubs (PlaitChipPainter *self, const PlaitCard *card, const PlaitChip *chip)
{
  for (PlaitCardSide side = 0; side < PLAIT_N_CARD_SIDES; side++)
    for (guint i = 0; i < card->stubs[side]->len; i++)
      {
        const PlaitStub *stub = g_ptr_array_index (card->stubs[side], i);
        graphene_point_t centre = { chip->box.origin.x +
                                        (side == PLAIT_CARD_SIDE_OUTPUT ? chip->box.size.width : 0),
                                    plait_stub_get_point (stub).y * self->viewport->zoom };

        set_color (self, stub->role == PLAIT_PORT_FAIL ? "error_color" : "plait_wire", 1);
        fill_box (self, plait_square_around (centre, STUB_RADIUS), 0, STUB_RADIUS);
        set_color (self, "plait_card", 1);
        if (stub->n_links == 0)
          fill_box (self, plait_square_around (centre, STUB_RADIUS), -1, STUB_RADIUS - 1);
      }
}

/* Beside the icon if the chip has nothing else there, or else on its corner. A chip that is all
 * icon gives up a corner of that only for bad news. */
static void
draw_state (PlaitChipPainter *self, const PlaitCard *card, const PlaitChip *chip, float tile_width)
{
  PlaitState state = plait_document_get_status (self->model->document, card->key).state;
  graphene_rect_t place = chip->box;
  gboolean is_all_icon = tile_width == place.size.width;

  if (is_all_icon && state < PLAIT_STATE_WARNING)
    return;

  if (is_all_icon || (chip->name != NULL && !chip->is_captioned))
    {
      place = plait_square_around (
          GRAPHENE_POINT_INIT (place.origin.x + place.size.width - 2, place.origin.y + 1),
          STATE_SIZE / 2.0F);
      set_color (self, "plait_card", 1);
      fill_box (self, place, 1, STATE_SIZE / 2.0 + 1);
    }
  else
    {
      place.origin.x += tile_width;
      place.size.width -= tile_width;
    }

  set_color (self, plait_state_get_color (state), 1);
  draw_icon (self, plait_state_get_icon (state), STATE_SIZE, place);
}

static void
draw_node (PlaitChipPainter *self, const PlaitCard *card, const PlaitChip *chip)
{
  const PlaitNodeType *type = card->node->type;
  graphene_rect_t tile = chip->box;
  int icon_size;

  if (chip->is_crowded)
    tile = GRAPHENE_RECT_INIT (tile.origin.x - 5, tile.origin.y - 7, STATE_SIZE, STATE_SIZE);
  else if (tile.size.width >= PLAIT_CHIP_WITH_STATE)
    tile.size.width = PLAIT_CHIP_TILE;
  icon_size = (int) fminf (tile.size.width, tile.size.height);

  set_color (
      self,
      plait_category_get_style (plait_node_type_get_category (card->node->bypass ? NULL : type)),
      1);
  fill_box (self, tile, 0, get_radius (&tile));
  if (icon_size >= PLAIT_CHIP_WITH_ICON)
    {
      cairo_set_source_rgb (self->cr, 1, 1, 1);
      draw_icon (self, plait_node_type_get_icon (type),
                 CLAMP (icon_size - 4, PLAIT_CHIP_WITH_ICON, MAX_ICON_SIZE), tile);
    }

  if (self->viewport->zoom >= PLAIT_STUB_ZOOM)
    draw_stubs (self, card, chip);
  draw_state (self, card, chip, tile.size.width);
}

static void
draw_chip (PlaitChipPainter *self, const PlaitCard *card, const PlaitChip *chip)
{
  gboolean is_lit = card->selected || plait_is_on_trace (self->model, card);
  float border = card->selected ? 2 : 1;
  double radius = get_radius (&chip->box);

  self->opacity = 1;
  set_color (self, is_lit ? "accent_color" : "borders", 1);
  if (is_lit || card->members == NULL)
    fill_box (self, chip->box, border, radius > 0 ? radius + border : 0);
  set_color (self,
             plait_card_is_note (card) ? "plait_sticky"
             : card->node != NULL      ? "plait_card"
                                       : "plait_frame_title",
             1);
  fill_box (self, chip->box, 0, radius);

  if (plait_is_off_trace (self->model, card) || (card->node != NULL && card->node->bypass))
    self->opacity = FADED_OPACITY;

  if (chip->is_captioned)
    {
      set_color (self, card->selected ? "accent_color" : "plait_wire", 1);
      fill_box (self, chip->leader, 0, 0);
      /* A wire may pass behind it. */
      set_color (self, card->frame != NULL ? "plait_frame" : "plait_paper", 0.85F);
      fill_box (self, chip->name_box, 0, 0);
    }

  if (card->node != NULL)
    draw_node (self, card, chip);

  set_color (self, chip->is_captioned && card->selected ? "accent_color" : "card_fg_color", 1);
  if (chip->name != NULL)
    draw_name (self, chip);
}

void
plait_chip_painter_draw (PlaitChipPainter *self, GtkSnapshot *snapshot, const graphene_rect_t *area)
{
  graphene_point_t origin = self->viewport->origin;
  graphene_rect_t wanted;

  graphene_rect_offset_r (area, -origin.x, -origin.y, &wanted);
  graphene_rect_inset (&wanted, -OVERHANG, -OVERHANG);
  self->cr = gtk_snapshot_append_cairo (snapshot, area);
  cairo_translate (self->cr, origin.x, origin.y);

  for (const PlaitCard *card = self->model->scene->cards; card->key != NULL; card++)
    {
      const PlaitChip *chip = &self->model->overview->chips[card->index];

      if (plait_rects_meet (&chip->box, &wanted) ||
          (chip->is_captioned && (plait_rects_meet (&chip->name_box, &wanted) ||
                                  plait_rects_meet (&chip->leader, &wanted))))
        draw_chip (self, card, chip);
    }

  g_clear_pointer (&self->cr, cairo_destroy);
}
