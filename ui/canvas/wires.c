#include "ui/canvas/wires.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/canvas/paint.h"
#include "ui/document/document-status.h"

#define PILL_HEIGHT 20.0F
#define PILL_PADDING 8.0F
#define COUNT_SIZE 12
#define STUB_CLEARANCE 13.0F

#define CORNER_RADIUS 12.0F

/* Zoomed out, lines and counts shrink no further than this. Below the last there are no counts. */
#define MIN_LINE_SCALE 0.6F
#define MIN_COUNT_SCALE 0.85F
#define COUNT_ZOOM 0.3F

/* How far a wire's line and count may reach past its curve, before they are scaled. */
#define OVERHANG 100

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
  float count_scale;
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

/* The point on the way from @corner to @next at which a rounded corner ends. */
static graphene_point_t
leave_corner (graphene_point_t corner, graphene_point_t next)
{
  float length = graphene_point_distance (&corner, &next, NULL, NULL);
  graphene_point_t point;

  graphene_point_interpolate (&corner, &next, CORNER_RADIUS / fmaxf (length, 2 * CORNER_RADIUS),
                              &point);

  return point;
}

static void
trace_detour (cairo_t *cr, const PlaitCurve *curve)
{
  graphene_point_t corners[PLAIT_DETOUR_CORNERS];

  plait_curve_get_corners (curve, corners);
  for (int i = 1; i < PLAIT_DETOUR_CORNERS - 1; i++)
    {
      graphene_point_t before = leave_corner (corners[i], corners[i - 1]);
      graphene_point_t after = leave_corner (corners[i], corners[i + 1]);

      cairo_line_to (cr, before.x, before.y);
      cairo_curve_to (cr, corners[i].x, corners[i].y, corners[i].x, corners[i].y, after.x, after.y);
    }

  cairo_line_to (cr, curve->points[3].x, curve->points[3].y);
}

static void
stroke (const Pen *pen, cairo_t *cr, const PlaitCurve *curve, Kind kind, double width)
{
  const graphene_point_t *points = curve->points;
  double scale = fmaxf (1, MIN_LINE_SCALE / pen->viewport->zoom);
  const double dashes[] = { styles[kind].dashes[0] * scale, styles[kind].dashes[1] * scale };

  cairo_move_to (cr, points[0].x, points[0].y);
  if (curve->is_detour)
    trace_detour (cr, curve);
  else
    cairo_curve_to (cr, points[1].x, points[1].y, points[2].x, points[2].y, points[3].x,
                    points[3].y);

  cairo_set_dash (cr, dashes, styles[kind].n_dashes, 0);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_width (cr, width * scale);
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
draw_lines (const Pen *pen,
            GtkSnapshot *snapshot,
            const graphene_rect_t *area,
            const PlaitNodePlace *loose)
{
  const PlaitWireDrag *dragged = &pen->drag->wire;
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, area);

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

/* Makes @snapshot draw at the size of counts, with its origin at the scene's @point, until
 * gtk_snapshot_restore(). Returns FALSE instead if @box, drawn so, would meet a chip or a name. */
static gboolean
begin_count (const Pen *pen, GtkSnapshot *snapshot, graphene_point_t point, graphene_rect_t box)
{
  const PlaitOverview *overview = pen->model->overview;
  graphene_point_t origin = pen->viewport->origin;
  graphene_point_t at = { roundf (point.x * pen->viewport->zoom),
                          roundf (point.y * pen->viewport->zoom) };

  graphene_rect_scale (&box, pen->count_scale, pen->count_scale, &box);
  if (overview != NULL &&
      !plait_occupancy_is_free (overview->taken, *graphene_rect_offset (&box, at.x, at.y), NULL))
    return FALSE;

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (origin.x + at.x, origin.y + at.y));
  gtk_snapshot_scale (snapshot, pen->count_scale, pen->count_scale);

  return TRUE;
}

static void
draw_pill (const Pen *pen,
           GtkSnapshot *snapshot,
           const char *text,
           graphene_point_t centre,
           const GdkRGBA *border)
{
  g_autoptr (PangoLayout) layout = plait_layout_new (pen->widget, text, COUNT_SIZE,
                                                     PANGO_WEIGHT_MEDIUM);
  GdkRGBA paper = plait_color (pen->widget, "plait_card");
  GdkRGBA ink = plait_color (pen->widget, "card_fg_color");
  graphene_rect_t pill = GRAPHENE_RECT_INIT (0, -PILL_HEIGHT / 2, 0, PILL_HEIGHT);
  int width = 0;
  int height = 0;

  pango_layout_get_pixel_size (layout, &width, &height);
  pill.size.width = (float) width + 2 * PILL_PADDING;
  pill.origin.x = roundf (-pill.size.width / 2);
  if (!begin_count (pen, snapshot, centre, pill))
    return;

  plait_paint_box (snapshot, &pill, PILL_HEIGHT / 2, &paper, border, 1);
  plait_paint_text (snapshot, layout,
                    GRAPHENE_POINT_INIT (pill.origin.x + PILL_PADDING, -height / 2.0F), &ink);
  gtk_snapshot_restore (snapshot);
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

  /* Zoomed out, they would crowd the wires' counts, so only a loss is worth it. */
  gboolean has_failed = stub->role == PLAIT_PORT_FAIL && count > 0;

  if (pen->model->overview != NULL && !has_failed)
    return;

  g_autofree char *text = plait_count_to_text (count);
  g_autoptr (PangoLayout) layout = plait_layout_new (pen->widget, text, COUNT_SIZE,
                                                     PANGO_WEIGHT_MEDIUM);
  GdkRGBA ink = plait_color (pen->widget, has_failed ? "error_color" : "window_fg_color");
  int width = 0;
  int height = 0;

  pango_layout_get_pixel_size (layout, &width, &height);

  graphene_rect_t box = GRAPHENE_RECT_INIT (STUB_CLEARANCE, -height / 2.0F, width, height);

  if (!begin_count (pen, snapshot, plait_stub_get_point (stub), box))
    return;

  plait_paint_text (snapshot, layout, box.origin, &ink);
  gtk_snapshot_restore (snapshot);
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
        draw_pill (pen, snapshot, text, plait_curve_get_point (&curve, find_count_place (link)),
                   &color);
    }
}

void
plait_draw_wires (GtkWidget *widget,
                  GtkSnapshot *snapshot,
                  const graphene_rect_t *area,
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
    .visible = { plait_viewport_to_scene (viewport, area->origin),
                 { area->size.width / viewport->zoom, area->size.height / viewport->zoom } },
    .count_scale = fmaxf (viewport->zoom, MIN_COUNT_SCALE),
    .accent = plait_color (widget, "accent_color"),
  };

  float overhang = viewport->zoom >= COUNT_ZOOM ? OVERHANG * pen.count_scale : GLOW_WIDTH;

  graphene_rect_inset (&pen.visible, -overhang / viewport->zoom, -overhang / viewport->zoom);
  for (Kind kind = 0; kind < N_KINDS; kind++)
    pen.colors[kind] = plait_color (widget, styles[kind].color);

  draw_lines (&pen, snapshot, area, loose);
  if (viewport->zoom >= COUNT_ZOOM)
    draw_counts (&pen, snapshot);
}
