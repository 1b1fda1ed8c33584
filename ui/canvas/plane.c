#include "ui/canvas/plane.h"

#include "ui/canvas/canvas-private.h"
#include "ui/canvas/paint.h"

/* How far stubs and the focus ring reach past a card. */
#define OVERHANG 12

struct _PlaitPlane
{
  GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (PlaitPlane, plait_plane, GTK_TYPE_WIDGET)

static void
plait_plane_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PlaitCanvas *canvas = PLAIT_CANVAS (gtk_widget_get_parent (widget));

  for (guint i = 0; i < canvas->scene->cards->len; i++)
    {
      const PlaitCard *card = g_ptr_array_index (canvas->scene->cards, i);
      GtkWidget *view = plait_canvas_get_view (canvas, card);

      gtk_widget_measure (view, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
      gtk_widget_allocate (view, (int) card->bounds.size.width, (int) card->bounds.size.height, -1,
                           gsk_transform_translate (NULL, &card->bounds.origin));
    }
}

/* On whole pixels, where it is sharpest and cheapest. */
static void
draw_box (PlaitCanvas *canvas, GtkSnapshot *snapshot, const PlaitCard *card, const GdkRGBA *color)
{
  graphene_point_t corner = plait_canvas_to_widget (canvas, card->bounds.origin);
  graphene_rect_t box = GRAPHENE_RECT_INIT (roundf (corner.x), roundf (corner.y),
                                            ceilf (card->bounds.size.width * canvas->zoom),
                                            ceilf (card->bounds.size.height * canvas->zoom));

  gtk_snapshot_append_color (snapshot, color, &box);
}

static void
draw_overview (PlaitCanvas *canvas, GtkSnapshot *snapshot, const graphene_rect_t *visible)
{
  GtkWidget *widget = GTK_WIDGET (canvas);
  GdkRGBA selected = plait_color (widget, "window_fg_color");
  GdkRGBA sticky = plait_color (widget, "plait_sticky");
  GdkRGBA types[PLAIT_N_CATEGORIES + 1];

  for (PlaitCategory category = 0; category <= PLAIT_N_CATEGORIES; category++)
    types[category] = plait_category_color (widget, category);

  gtk_snapshot_scale (snapshot, 1 / canvas->zoom, 1 / canvas->zoom);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (-canvas->origin.x, -canvas->origin.y));

  for (guint i = 0; i < canvas->scene->cards->len; i++)
    {
      const PlaitCard *card = g_ptr_array_index (canvas->scene->cards, i);
      const GdkRGBA *color = card->node != NULL ? &types[plait_node_category (card->node)]
                                                : &sticky;

      if (plait_rects_meet (&card->bounds, visible))
        draw_box (canvas, snapshot, card,
                  plait_canvas_is_selected (canvas, card) ? &selected : color);
    }
}

static void
plait_plane_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlaitCanvas *canvas = PLAIT_CANVAS (gtk_widget_get_parent (widget));
  graphene_rect_t visible = plait_canvas_get_visible (canvas);

  graphene_rect_inset (&visible, -OVERHANG, -OVERHANG);
  if (canvas->zoom < PLAIT_DETAIL_ZOOM)
    {
      gtk_snapshot_save (snapshot);
      draw_overview (canvas, snapshot, &visible);
      gtk_snapshot_restore (snapshot);
      return;
    }

  for (guint i = 0; i < canvas->scene->cards->len; i++)
    {
      const PlaitCard *card = g_ptr_array_index (canvas->scene->cards, i);

      if (plait_rects_meet (&card->bounds, &visible))
        gtk_widget_snapshot_child (widget, plait_canvas_get_view (canvas, card), snapshot);
    }
}

static void
plait_plane_class_init (PlaitPlaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->size_allocate = plait_plane_size_allocate;
  widget_class->snapshot = plait_plane_snapshot;

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST);
}

static void
plait_plane_init (PlaitPlane *self)
{
}
