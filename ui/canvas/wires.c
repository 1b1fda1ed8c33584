#include "ui/canvas/wires.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/canvas/paint.h"
#include "ui/document/document-status.h"

#define PILL_HEIGHT 20.0F
#define PILL_PADDING 8.0F
#define COUNT_SIZE 12
#define STUB_CLEARANCE 13.0F

/* How far a wire's line and count may reach past its curve. */
#define OVERHANG 60

#define FADED_OPACITY 0.4F
#define GLOW_OPACITY 0.2F
#define GLOW_WIDTH 11

typedef enum
{
  KIND_PLAIN,
  KIND_FAIL,
  KIND_BROKEN,
  N_KINDS,
} Kind;

/* The kinds differ by their dashes, so that no one has to tell them by colour. */
static const struct
{
  const char *color;
  double dashes[2];
  int n_dashes;
} styles[N_KINDS] = {
  [KIND_PLAIN] = { "plait_wire", { 0, 0 }, 0 },
  [KIND_FAIL] = { "error_color", { 6, 6 }, 2 },
  [KIND_BROKEN] = { "warning_color", { 0.1, 5 }, 2 },
};

/* What one frame's wires have in common. */
typedef struct
{
  GtkWidget *widget;
  const PlaitCanvasModel *model;
  const PlaitDrag *drag;
  const PlaitViewport *viewport;
  graphene_rect_t visible;
  GdkRGBA colors[N_KINDS];
  GdkRGBA accent;
} Pen;

static Kind
get_kind (const PlaitLink *link)
{
  if (plait_link_is_broken (link))
    return KIND_BROKEN;

  return link->from->role == PLAIT_PORT_FAIL ? KIND_FAIL : KIND_PLAIN;
}

static gboolean
is_shown (const Pen *pen, const PlaitLink *link, const PlaitCurve *curve)
{
  return link != pen->drag->wire.lifted && plait_curve_may_meet (curve, &pen->visible);
}

static gboolean
is_lit (const Pen *pen, const PlaitLink *link)
{
  return link == pen->model->selected_link || link == pen->drag->crossed ||
         plait_is_on_trace (pen->model, link);
}

static GdkRGBA
get_color (const Pen *pen, const PlaitLink *link)
{
  GdkRGBA color = is_lit (pen, link) ? pen->accent : pen->colors[get_kind (link)];

  if (plait_is_off_trace (pen->model, link) ||
      link->to == plait_wire_drag_get_replaced (&pen->drag->wire))
    color.alpha *= FADED_OPACITY;
  return color;
}

static void
stroke (const Pen *pen, cairo_t *cr, const PlaitCurve *curve, Kind kind, double width)
{
  const graphene_point_t *points = curve->points;

  cairo_move_to (cr, points[0].x, points[0].y);
  if (pen->viewport->zoom < PLAIT_DETAIL_ZOOM)
    {
      cairo_line_to (cr, points[3].x, points[3].y);
      cairo_set_line_width (cr, width / 2 / pen->viewport->zoom);
    }
  else
    {
      cairo_curve_to (cr, points[1].x, points[1].y, points[2].x, points[2].y, points[3].x,
                      points[3].y);
      cairo_set_dash (cr, styles[kind].dashes, styles[kind].n_dashes, 0);
      cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
      cairo_set_line_width (cr, width);
    }

  cairo_stroke (cr);
}

/* A wire that is not made yet, from @anchor to the point @loose. */
static void
stroke_loose (const Pen *pen,
              cairo_t *cr,
              const PlaitStub *anchor,
              graphene_point_t loose,
              gboolean refused)
{
  graphene_point_t fixed = plait_stub_get_point (anchor);
  gboolean forwards = anchor->side == PLAIT_CARD_SIDE_OUTPUT;
  PlaitCurve curve = plait_curve_between (forwards ? fixed : loose, forwards ? loose : fixed);

  gdk_cairo_set_source_rgba (cr, refused ? &pen->colors[KIND_FAIL] : &pen->accent);
  stroke (pen, cr, &curve, refused ? KIND_BROKEN : KIND_PLAIN, 2.5);
}

static void
stroke_glow (const Pen *pen, cairo_t *cr, const PlaitCurve *curve)
{
  GdkRGBA glow = pen->accent;

  glow.alpha *= GLOW_OPACITY;
  gdk_cairo_set_source_rgba (cr, &glow);
  stroke (pen, cr, curve, KIND_PLAIN, GLOW_WIDTH);
}

static void
draw_lines (const Pen *pen, GtkSnapshot *snapshot, const PlaitNodePlace *loose)
{
  const PlaitWireDrag *dragged = &pen->drag->wire;
  cairo_t *cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (pen->widget),
                                     gtk_widget_get_height (pen->widget)));

  cairo_translate (cr, pen->viewport->origin.x, pen->viewport->origin.y);
  cairo_scale (cr, pen->viewport->zoom, pen->viewport->zoom);

  for (const PlaitLink *link = pen->model->scene->links; link->to != NULL; link++)
    {
      PlaitCurve curve = plait_link_get_curve (link);
      gboolean lit = is_lit (pen, link);

      if (!is_shown (pen, link, &curve))
        continue;

      GdkRGBA color = get_color (pen, link);

      if (plait_is_on_trace (pen->model, link))
        stroke_glow (pen, cr, &curve);
      gdk_cairo_set_source_rgba (cr, &color);
      stroke (pen, cr, &curve, get_kind (link), lit || link == pen->drag->hovered.link ? 3.2 : 2);
    }

  if (dragged->goal != NULL)
    stroke_loose (pen, cr, dragged->anchor, plait_stub_get_point (dragged->goal),
                  !plait_stubs_fit (dragged->anchor, dragged->barred, dragged->goal));
  else if (dragged->anchor != NULL)
    stroke_loose (pen, cr, dragged->anchor, dragged->end, FALSE);
  else if (loose != NULL)
    stroke_loose (pen, cr, loose->stub, loose->point, FALSE);

  cairo_destroy (cr);
}

static char *
dup_count (const Pen *pen, const PlaitLink *link)
{
  guint64 count = 0;

  if (plait_link_is_broken (link))
    return g_strdup (link->from == NULL ? _ ("No node") : _ ("No port"));

  if (!plait_document_count_records (pen->model->document, link->wire->from_node,
                                     link->wire->from_port, &count))
    return NULL;

  return plait_count_to_text (count);
}

static void
draw_pill (GtkWidget *widget,
           GtkSnapshot *snapshot,
           const char *text,
           graphene_point_t centre,
           const GdkRGBA *border)
{
  g_autoptr (PangoLayout) layout = plait_layout_new (widget, text, COUNT_SIZE, PANGO_WEIGHT_MEDIUM);
  GdkRGBA paper = plait_color (widget, "plait_card");
  GdkRGBA ink = plait_color (widget, "card_fg_color");
  graphene_rect_t pill = plait_square_around (centre, PILL_HEIGHT / 2);
  int width = 0;
  int height = 0;

  pango_layout_get_pixel_size (layout, &width, &height);
  pill.size.width = (float) width + 2 * PILL_PADDING;
  pill.origin.x = roundf (centre.x - pill.size.width / 2);
  pill.origin.y = roundf (pill.origin.y);

  plait_paint_box (snapshot, &pill, PILL_HEIGHT / 2, &paper, border, 1);
  plait_paint_text (snapshot, layout,
                    GRAPHENE_POINT_INIT (pill.origin.x + PILL_PADDING, centre.y - height / 2.0F),
                    &ink);
}

/* How far along its wire a count stands: away from a stub where several wires run together. */
static float
find_count_place (const PlaitLink *link)
{
  gboolean fans_out = link->from != NULL && link->from->n_links > 1;
  gboolean fans_in = link->to->n_links > 1;

  if (fans_out == fans_in)
    return 0.5F;

  return fans_out ? 0.7F : 0.3F;
}

static void
draw_stub_count (const Pen *pen, GtkSnapshot *snapshot, const PlaitStub *stub)
{
  guint64 count = 0;

  if (!plait_document_count_records (pen->model->document, stub->card->key, stub->name, &count))
    return;

  g_autofree char *text = plait_count_to_text (count);
  g_autoptr (PangoLayout) layout = plait_layout_new (pen->widget, text, COUNT_SIZE,
                                                     PANGO_WEIGHT_MEDIUM);
  gboolean has_failed = stub->role == PLAIT_PORT_FAIL && count > 0;
  GdkRGBA ink = plait_color (pen->widget, has_failed ? "error_color" : "window_fg_color");
  graphene_point_t at = plait_stub_get_point (stub);
  int height = 0;

  pango_layout_get_pixel_size (layout, NULL, &height);
  plait_paint_text (snapshot, layout,
                    GRAPHENE_POINT_INIT (at.x + STUB_CLEARANCE, at.y - height / 2.0F), &ink);
}

static void
draw_counts (const Pen *pen, GtkSnapshot *snapshot)
{
  /* An output without a wire has its count beside it. */
  for (const PlaitStub *stub = pen->model->scene->stubs; stub->card != NULL; stub++)
    if (stub->side == PLAIT_CARD_SIDE_OUTPUT && stub->n_links == 0 &&
        stub != pen->drag->wire.anchor && plait_rects_meet (&stub->card->bounds, &pen->visible))
      draw_stub_count (pen, snapshot, stub);

  for (const PlaitLink *link = pen->model->scene->links; link->to != NULL; link++)
    {
      PlaitCurve curve = plait_link_get_curve (link);
      g_autofree char *text = is_shown (pen, link, &curve) ? dup_count (pen, link) : NULL;
      GdkRGBA color = get_color (pen, link);

      if (text != NULL)
        draw_pill (pen->widget, snapshot, text,
                   plait_curve_get_point (&curve, find_count_place (link)), &color);
    }
}

void
plait_draw_wires (GtkWidget *widget,
                  GtkSnapshot *snapshot,
                  const PlaitCanvasModel *model,
                  const PlaitViewport *viewport,
                  const PlaitDrag *drag,
                  const PlaitNodePlace *loose)
{
  Pen pen = {
    .widget = widget,
    .model = model,
    .drag = drag,
    .viewport = viewport,
    .visible = plait_viewport_get_visible (viewport),
    .accent = plait_color (widget, "accent_color"),
  };

  graphene_rect_inset (&pen.visible, -OVERHANG, -OVERHANG);
  for (Kind kind = 0; kind < N_KINDS; kind++)
    pen.colors[kind] = plait_color (widget, styles[kind].color);

  draw_lines (&pen, snapshot, loose);
  if (viewport->zoom < PLAIT_DETAIL_ZOOM)
    return;

  plait_viewport_enter_scene (viewport, snapshot);
  draw_counts (&pen, snapshot);
  gtk_snapshot_restore (snapshot);
}
