#include "ui/dialogs/diagram.h"

#include <adwaita.h>

#define STROKE_WIDTH 1.5
#define CORNER_RADIUS 2.5

#define VENN_RADIUS 17
#define VENN_A_X 24
#define VENN_B_X 44

typedef enum
{
  INK_A,
  INK_B,
  INK_C,
  INK_BOTH,
  INK_PLAIN,
} Ink;

typedef enum
{
  END,
  BLOCK,   /* x, y, width, height */
  OUTLINE, /* The same, not filled. */
  LINE,    /* From x, y to x, y, level at both ends. */
  STROKE,  /* The same, straight. */
  DISC,    /* One input's circle in a Venn diagram. */
  LENS,    /* Where the two circles overlap. */
  RINGS,   /* Both circles' edges. */
} Form;

typedef struct
{
  Form form;
  Ink ink;
  double at[4];
} Shape;

typedef struct
{
  const char *name;
  Shape shapes[16];
} Diagram;

/* For light and for dark. These are fills: text in an input's colour needs more contrast. */
static const char *const inks[][2] = {
  [INK_A] = { "#3584e4", "#62a0ea" },     [INK_B] = { "#a347ba", "#cf7bd8" },
  [INK_C] = { "#26a269", "#57e389" },     [INK_BOTH] = { "#5546c8", "#8d84f2" },
  [INK_PLAIN] = { "#8b8a8f", "#a5a4a0" },
};

/* clang-format off */
static const Diagram diagrams[] = {
  { "inner_join", { { .form = LENS, .ink = INK_BOTH }, { .form = RINGS } } },
  { "left_join", {
    { .form = DISC, .ink = INK_A }, { .form = LENS, .ink = INK_BOTH }, { .form = RINGS } } },
  { "right_join", {
    { .form = DISC, .ink = INK_B }, { .form = LENS, .ink = INK_BOTH }, { .form = RINGS } } },
  { "outer_join", {
    { .form = DISC, .ink = INK_A }, { .form = DISC, .ink = INK_B },
    { .form = LENS, .ink = INK_BOTH }, { .form = RINGS } } },
  { "union", {
    { BLOCK, INK_A, { 14, 2, 40, 7 } }, { BLOCK, INK_A, { 14, 11, 40, 7 } },
    { BLOCK, INK_B, { 14, 20, 40, 7 } }, { BLOCK, INK_B, { 14, 29, 40, 7 } } } },
  { "combine", {
    { STROKE, INK_PLAIN, { 9, 8, 5, 8 } }, { STROKE, INK_PLAIN, { 5, 8, 5, 30 } },
    { STROKE, INK_PLAIN, { 5, 30, 9, 30 } },
    { BLOCK, INK_A, { 12, 13, 12, 12 } }, { BLOCK, INK_A, { 28, 13, 12, 12 } },
    { BLOCK, INK_A, { 44, 13, 12, 12 } },
    { STROKE, INK_PLAIN, { 59, 8, 63, 8 } }, { STROKE, INK_PLAIN, { 63, 8, 63, 30 } },
    { STROKE, INK_PLAIN, { 63, 30, 59, 30 } } } },
  { "insert_at", {
    { BLOCK, INK_A, { 6, 23, 17, 13 } }, { BLOCK, INK_A, { 45, 23, 17, 13 } },
    { BLOCK, INK_B, { 26, 2, 16, 13 } }, { STROKE, INK_PLAIN, { 34, 19, 34, 31 } },
    { STROKE, INK_PLAIN, { 30, 27, 34, 31 } }, { STROKE, INK_PLAIN, { 38, 27, 34, 31 } } } },
  { "position_join", {
    { LINE, INK_PLAIN, { 24, 7, 44, 7 } }, { LINE, INK_PLAIN, { 24, 19, 44, 19 } },
    { LINE, INK_PLAIN, { 24, 31, 44, 31 } },
    { BLOCK, INK_A, { 5, 3, 20, 8 } }, { BLOCK, INK_A, { 5, 15, 20, 8 } },
    { BLOCK, INK_A, { 5, 27, 20, 8 } },
    { BLOCK, INK_B, { 43, 3, 20, 8 } }, { BLOCK, INK_B, { 43, 15, 20, 8 } },
    { BLOCK, INK_B, { 43, 27, 20, 8 } } } },
  { "cross_join", {
    { LINE, INK_PLAIN, { 20, 9, 48, 9 } }, { LINE, INK_PLAIN, { 20, 9, 48, 29 } },
    { LINE, INK_PLAIN, { 20, 29, 48, 9 } }, { LINE, INK_PLAIN, { 20, 29, 48, 29 } },
    { BLOCK, INK_A, { 5, 4, 16, 10 } }, { BLOCK, INK_A, { 5, 24, 16, 10 } },
    { BLOCK, INK_B, { 47, 4, 16, 10 } }, { BLOCK, INK_B, { 47, 24, 16, 10 } } } },
  { "rows", {
    { BLOCK, INK_A, { 8, 2, 16, 10 } }, { BLOCK, INK_A, { 26, 2, 16, 10 } },
    { OUTLINE, INK_A, { 45, 3, 14, 8 } },
    { BLOCK, INK_B, { 8, 14, 16, 10 } }, { BLOCK, INK_B, { 26, 14, 16, 10 } },
    { BLOCK, INK_B, { 44, 14, 16, 10 } },
    { BLOCK, INK_C, { 8, 26, 16, 10 } }, { OUTLINE, INK_C, { 27, 27, 14, 8 } },
    { BLOCK, INK_C, { 44, 26, 16, 10 } } } },
  { "columns", {
    { BLOCK, INK_PLAIN, { 7, 2, 6, 10 } }, { BLOCK, INK_PLAIN, { 7, 14, 6, 10 } },
    { BLOCK, INK_PLAIN, { 7, 26, 6, 10 } },
    { BLOCK, INK_A, { 15, 2, 14, 34 } }, { BLOCK, INK_B, { 31, 2, 14, 34 } },
    { BLOCK, INK_C, { 47, 2, 14, 34 } } } },
  { "interleave", {
    { LINE, INK_A, { 3, 6, 22, 19 } }, { LINE, INK_B, { 3, 32, 22, 19 } },
    { BLOCK, INK_A, { 25, 13, 9, 12 } }, { BLOCK, INK_B, { 36, 13, 9, 12 } },
    { BLOCK, INK_A, { 47, 13, 9, 12 } }, { BLOCK, INK_B, { 58, 13, 9, 12 } } } },
  { "priority", {
    { BLOCK, INK_B, { 7, 28, 9, 8 } }, { BLOCK, INK_A, { 18, 22, 9, 14 } },
    { BLOCK, INK_A, { 29, 16, 9, 20 } }, { BLOCK, INK_C, { 40, 9, 9, 27 } },
    { BLOCK, INK_B, { 51, 2, 9, 34 } } } },
  { "custom", {
    { LINE, INK_A, { 3, 6, 22, 15 } }, { LINE, INK_B, { 3, 32, 22, 23 } },
    { OUTLINE, INK_PLAIN, { 23, 6, 32, 26 } },
    { STROKE, INK_PLAIN, { 30, 14, 35, 19 } }, { STROKE, INK_PLAIN, { 35, 19, 30, 24 } },
    { STROKE, INK_PLAIN, { 39, 24, 47, 24 } }, { LINE, INK_BOTH, { 56, 19, 66, 19 } } } },
  { PLAIT_DIAGRAM_MORE, {
    { BLOCK, INK_PLAIN, { 21, 17, 5, 5 } }, { BLOCK, INK_PLAIN, { 32, 17, 5, 5 } },
    { BLOCK, INK_PLAIN, { 43, 17, 5, 5 } } } },
};
/* clang-format on */

static void
use_ink (cairo_t *cr, Ink ink, gboolean is_dark)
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
trace_circle (cairo_t *cr, Ink input)
{
  cairo_arc (cr, input == INK_A ? VENN_A_X : VENN_B_X, PLAIT_DIAGRAM_HEIGHT / 2.0, VENN_RADIUS, 0,
             2 * G_PI);
}

static void
draw_rings (cairo_t *cr, gboolean is_dark)
{
  for (Ink input = INK_A; input <= INK_B; input++)
    {
      use_ink (cr, input, is_dark);
      trace_circle (cr, input);
      cairo_stroke (cr);
    }
}

static void
draw_shape (cairo_t *cr, const Shape *shape, gboolean is_dark)
{
  const double *at = shape->at;
  double middle = (at[0] + at[2]) / 2;

  switch (shape->form)
    {
    case BLOCK:
    case OUTLINE:
      trace_block (cr, at);
      break;
    case LINE:
      cairo_move_to (cr, at[0], at[1]);
      cairo_curve_to (cr, middle, at[1], middle, at[3], at[2], at[3]);
      break;
    case STROKE:
      cairo_move_to (cr, at[0], at[1]);
      cairo_line_to (cr, at[2], at[3]);
      break;
    case DISC:
      trace_circle (cr, shape->ink);
      break;
    case LENS:
      trace_circle (cr, INK_A);
      cairo_clip (cr);
      trace_circle (cr, INK_B);
      break;
    case RINGS:
    case END:
      draw_rings (cr, is_dark);
      return;
    }

  use_ink (cr, shape->ink, is_dark);
  if (shape->form == OUTLINE || shape->form == LINE || shape->form == STROKE)
    cairo_stroke (cr);
  else
    cairo_fill (cr);
}

static const Diagram *
find_diagram (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (diagrams); i++)
    if (g_str_equal (diagrams[i].name, name))
      return &diagrams[i];

  g_assert_not_reached ();
}

void
plait_diagram_paint (cairo_t *cr, const char *name, gboolean is_dark)
{
  cairo_set_line_width (cr, STROKE_WIDTH);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);

  for (const Shape *shape = find_diagram (name)->shapes; shape->form != END; shape++)
    {
      cairo_save (cr);
      draw_shape (cr, shape, is_dark);
      cairo_restore (cr);
    }
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer name)
{
  plait_diagram_paint (cr, name, adw_style_manager_get_dark (adw_style_manager_get_default ()));
}

GtkWidget *
plait_diagram_new (const char *name)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", PLAIT_DIAGRAM_WIDTH,
                                  "content-height", PLAIT_DIAGRAM_HEIGHT, "halign",
                                  GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw, g_strdup (name), g_free);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), area, G_CONNECT_SWAPPED);
  return area;
}
