#include "ui/dialogs/diagram.h"

#include <adwaita.h>

#define STROKE_WIDTH 1.5
#define CORNER_RADIUS 2.5

#define VENN_RADIUS 17
#define VENN_A_X 24
#define VENN_B_X 44

/* For light and for dark. These are fills: text in an input's colour needs more contrast. */
static const char *const inks[][2] = {
  [PLAIT_INK_A] = { "#3584e4", "#62a0ea" },     [PLAIT_INK_B] = { "#a347ba", "#cf7bd8" },
  [PLAIT_INK_C] = { "#26a269", "#57e389" },     [PLAIT_INK_BOTH] = { "#5546c8", "#8d84f2" },
  [PLAIT_INK_PLAIN] = { "#8b8a8f", "#a5a4a0" },
};

static const PlaitDiagramShape *const plain_diagram =
    PLAIT_DIAGRAM (PLAIT_SHAPE (LINE, A, 6, 6, 34, 16),
                   PLAIT_SHAPE (LINE, B, 6, 32, 34, 22),
                   PLAIT_SHAPE (BLOCK, BOTH, 34, 11, 28, 16));

static void
use_ink (cairo_t *cr, PlaitInk ink, gboolean is_dark)
{
  GdkRGBA colour;

  gdk_rgba_parse (&colour, inks[ink][is_dark ? 1 : 0]);
  gdk_cairo_set_source_rgba (cr, &colour);
}

static void
trace_block (cairo_t *cr, const double *at)
{
  double left = at[0] + CORNER_RADIUS;
  double top = at[1] + CORNER_RADIUS;
  double right = at[0] + at[2] - CORNER_RADIUS;
  double bottom = at[1] + at[3] - CORNER_RADIUS;

  cairo_arc (cr, right, top, CORNER_RADIUS, -G_PI_2, 0);
  cairo_arc (cr, right, bottom, CORNER_RADIUS, 0, G_PI_2);
  cairo_arc (cr, left, bottom, CORNER_RADIUS, G_PI_2, G_PI);
  cairo_arc (cr, left, top, CORNER_RADIUS, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}

static void
trace_circle (cairo_t *cr, PlaitInk input)
{
  cairo_arc (cr, input == PLAIT_INK_A ? VENN_A_X : VENN_B_X, PLAIT_DIAGRAM_HEIGHT / 2.0,
             VENN_RADIUS, 0, 2 * G_PI);
}

static void
draw_venn (cairo_t *cr, PlaitInk overlap, gboolean is_dark)
{
  cairo_save (cr);
  trace_circle (cr, PLAIT_INK_A);
  cairo_clip (cr);
  trace_circle (cr, PLAIT_INK_B);
  use_ink (cr, overlap, is_dark);
  cairo_fill (cr);
  cairo_restore (cr);

  for (PlaitInk input = PLAIT_INK_A; input <= PLAIT_INK_B; input++)
    {
      use_ink (cr, input, is_dark);
      trace_circle (cr, input);
      cairo_stroke (cr);
    }
}

static void
draw_shape (cairo_t *cr, const PlaitDiagramShape *shape, gboolean is_dark)
{
  const double *at = shape->at;
  double middle = (at[0] + at[2]) / 2;

  switch (shape->form)
    {
    case PLAIT_FORM_BLOCK:
    case PLAIT_FORM_OUTLINE:
      trace_block (cr, at);
      break;
    case PLAIT_FORM_LINE:
      cairo_move_to (cr, at[0], at[1]);
      cairo_curve_to (cr, middle, at[1], middle, at[3], at[2], at[3]);
      break;
    case PLAIT_FORM_STROKE:
      cairo_move_to (cr, at[0], at[1]);
      cairo_line_to (cr, at[2], at[3]);
      break;
    case PLAIT_FORM_DISC:
      trace_circle (cr, shape->ink);
      break;
    case PLAIT_FORM_VENN:
    case PLAIT_FORM_END:
      draw_venn (cr, shape->ink, is_dark);
      return;
    }

  use_ink (cr, shape->ink, is_dark);
  if (shape->form == PLAIT_FORM_OUTLINE || shape->form == PLAIT_FORM_LINE ||
      shape->form == PLAIT_FORM_STROKE)
    cairo_stroke (cr);
  else
    cairo_fill (cr);
}

void
plait_diagram_paint (cairo_t *cr, const PlaitDiagramShape *diagram, gboolean is_dark)
{
  cairo_set_line_width (cr, STROKE_WIDTH);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);

  for (const PlaitDiagramShape *shape = diagram != NULL ? diagram : plain_diagram;
       shape->form != PLAIT_FORM_END; shape++)
    draw_shape (cr, shape, is_dark);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer diagram)
{
  plait_diagram_paint (cr, diagram, adw_style_manager_get_dark (adw_style_manager_get_default ()));
}

GtkWidget *
plait_diagram_new (const PlaitDiagramShape *diagram)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", PLAIT_DIAGRAM_WIDTH,
                                  "content-height", PLAIT_DIAGRAM_HEIGHT, "halign",
                                  GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw, (gpointer) diagram, NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), area, G_CONNECT_SWAPPED);
  return area;
}
