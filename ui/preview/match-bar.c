#include "ui/preview/match-bar.h"

#include <glib/gi18n.h>

#include "engine/run/report-text.h"
#include "ui/preview/looks.h"
#include "ui/widgets/controls.h"

#define BAR_HEIGHT 12
#define GAP 2
#define MIN_PART_WIDTH 6
#define N_PARTS 3

struct _PlaitMatchBar
{
  AdwBin parent_instance;

  PlaitJoinSide side;
  guint input;

  GtkLabel *name;
  GtkLabel *figures;
  GtkWidget *bar;
};

G_DEFINE_FINAL_TYPE (PlaitMatchBar, plait_match_bar, ADW_TYPE_BIN)

static void
fill_part (cairo_t *cr, GdkRGBA color, double x, double width)
{
  gdk_cairo_set_source_rgba (cr, &color);
  cairo_rectangle (cr, x, 0, width, BAR_HEIGHT);
  cairo_fill (cr);
}

/* One row among a million still gets a part that can be seen. */
static void
draw_bar (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user_data)
{
  PlaitMatchBar *self = user_data;
  const guint64 counts[N_PARTS] = { self->side.matched, self->side.unmatched,
                                    self->side.blank_keys };
  const GdkRGBA colors[N_PARTS] = {
    plait_input_get_color ((int) self->input),
    { 0.88f, 0.11f, 0.14f, 1 },
    { 0.6f, 0.6f, 0.59f, 1 },
  };
  double shared = width + GAP;
  double x = 0;

  for (guint i = 0; i < N_PARTS; i++)
    shared -= counts[i] > 0 ? MIN_PART_WIDTH + GAP : 0;

  for (guint i = 0; i < N_PARTS; i++)
    if (counts[i] > 0)
      {
        double part = MIN_PART_WIDTH + shared * (double) counts[i] / (double) self->side.rows;

        fill_part (cr, colors[i], x, part);
        x += part + GAP;
      }
}

/* The input's label, and the title of the first node that feeds it. */
static char *
name_input (const PlaitPipeline *pipeline, const PlaitNode *node, guint input)
{
  const PlaitPort *port = node->ports.inputs->pdata[input];

  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = node->wires->pdata[i];

      if (g_str_equal (wire->input, port->name))
        return g_strdup_printf (
            "%s · %s", port->label,
            plait_node_get_title (plait_pipeline_find_node (pipeline, wire->from_node)));
    }

  return g_strdup (port->label);
}

void
plait_match_bar_show (PlaitMatchBar *self,
                      const PlaitPipeline *pipeline,
                      const char *id,
                      const PlaitNodeReport *report,
                      guint input)
{
  g_autofree char *name = name_input (pipeline, plait_pipeline_find_node (pipeline, id), input);
  g_autofree char *figures = plait_join_side_describe (&report->sides[input]);
  /* Translators: an input of a join, then how its rows fared, as "812 matched, 18 unmatched". */
  g_autofree char *spoken = g_strdup_printf (_ ("Input %s: %s"), name, figures);

  self->side = report->sides[input];
  self->input = input;

  gtk_label_set_text (self->name, name);
  gtk_label_set_text (self->figures, figures);
  plait_name_control (self->bar, spoken);
  gtk_widget_set_tooltip_text (
      self->bar, _ ("From left to right: matched, unmatched in red, and blank keys in grey"));
  gtk_widget_queue_draw (self->bar);
}

static void
plait_match_bar_class_init (PlaitMatchBarClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "matchbar");
}

static void
plait_match_bar_init (PlaitMatchBar *self)
{
  GtkWidget *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *words = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  self->name = GTK_LABEL (plait_line_new (NULL, "heading"));
  self->figures = GTK_LABEL (plait_line_new (NULL, "dim-label"));
  gtk_widget_set_hexpand (GTK_WIDGET (self->name), TRUE);
  gtk_box_append (GTK_BOX (words), GTK_WIDGET (self->name));
  gtk_box_append (GTK_BOX (words), GTK_WIDGET (self->figures));

  self->bar = g_object_new (GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG,
                            "content-height", BAR_HEIGHT, "overflow", GTK_OVERFLOW_HIDDEN,
                            "css-name", "bar", NULL);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->bar), draw_bar, self, NULL);

  gtk_box_append (GTK_BOX (column), words);
  gtk_box_append (GTK_BOX (column), self->bar);
  adw_bin_set_child (ADW_BIN (self), column);
}
