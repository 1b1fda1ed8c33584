#include "ui/join/histogram.h"

#include <glib/gi18n.h>
#include <math.h>

#include "engine/base/message.h"
#include "ui/widgets/looks.h"

#define EQUAL 100 /* The similarity of equal texts. */

#define MIN_BAR_HEIGHT 2
#define HEADROOM 16 /* Over the other bars, for the count of equal texts. */
#define LABEL_GAP 7
#define DASH 3

struct _PlaitHistogram
{
  GtkScale parent_instance;

  guint64 counts[EQUAL + 1];
  int chosen;
};

G_DEFINE_FINAL_TYPE (PlaitHistogram, plait_histogram, GTK_TYPE_SCALE)

/* The style sheet leaves room for the bars above the trough, and for the labels under it. */
typedef struct
{
  GtkSnapshot *snapshot;
  GdkRectangle trough;
  GdkRGBA matched;
  GdkRGBA unmatched;
  GdkRGBA ink;
} Plot;

int
plait_histogram_get_threshold (PlaitHistogram *self)
{
  return (int) lround (gtk_range_get_value (GTK_RANGE (self)) * EQUAL);
}

void
plait_histogram_set_threshold (PlaitHistogram *self, int hundredths)
{
  gtk_range_set_value (GTK_RANGE (self), (double) hundredths / EQUAL);
}

void
plait_histogram_show (PlaitHistogram *self, const PlaitExplanation *explanation, int chosen)
{
  G_STATIC_ASSERT (sizeof self->counts == sizeof explanation->similarities);

  memcpy (self->counts, explanation->similarities, sizeof self->counts);
  self->chosen = chosen;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static int
locate (const Plot *plot, int similarity)
{
  return plot->trough.x + plot->trough.width * similarity / EQUAL;
}

static void
fill (const Plot *plot, const GdkRGBA *color, int x, int y, int width, int height)
{
  gtk_snapshot_append_color (
      plot->snapshot, color,
      &GRAPHENE_RECT_INIT ((float) x, (float) y, (float) width, (float) height));
}

/* Heights go by the square root, so that a few rows show beside many. Equal texts are often most of
 * all, so they have no say in the scale, and their bar is cut off. */
static void
paint_bars (PlaitHistogram *self, const Plot *plot)
{
  int threshold = plait_histogram_get_threshold (self);
  int base = plot->trough.y;
  guint64 most = 1;

  for (int similarity = 0; similarity < EQUAL; similarity++)
    most = MAX (most, self->counts[similarity]);

  for (int similarity = 0; similarity <= EQUAL; similarity++)
    {
      double share = sqrt ((double) self->counts[similarity] / (double) most);
      int height = (int) CLAMP (share * (base - HEADROOM), MIN_BAR_HEIGHT, base);
      int x = locate (plot, similarity);

      if (self->counts[similarity] > 0)
        fill (plot, similarity >= threshold ? &plot->matched : &plot->unmatched, x, base - height,
              MAX (locate (plot, similarity + 1) - x - 1, 1), height);
    }
}

/* @alignment is the share of the text's width that lies before @x. */
static void
paint_text (PlaitHistogram *self, const Plot *plot, const char *text, int x, int y, float alignment)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  gtk_snapshot_save (plot->snapshot);
  gtk_snapshot_translate (plot->snapshot,
                          &GRAPHENE_POINT_INIT (roundf ((float) x - alignment * (float) width), y));
  gtk_snapshot_append_layout (plot->snapshot, layout, &plot->ink);
  gtk_snapshot_restore (plot->snapshot);
}

static void
paint_labels (PlaitHistogram *self, const Plot *plot)
{
  guint64 n_equal = self->counts[EQUAL];
  /* Translators: over a histogram's last bar, which counts rows whose text equals another's. */
  g_autofree char *equal = plait_count_format (ngettext ("%s equal", "%s equal", n_equal), n_equal);

  for (int similarity = 0; similarity <= EQUAL; similarity += EQUAL / 4)
    {
      g_autofree char *number = plait_similarity_to_text ((guint) similarity);
      float alignment = similarity % EQUAL == 0 ? (float) similarity / EQUAL : 0.5F;

      paint_text (self, plot, number, locate (plot, similarity),
                  plot->trough.y + plot->trough.height + LABEL_GAP, alignment);
    }

  if (n_equal > 0)
    paint_text (self, plot, equal, locate (plot, EQUAL) - LABEL_GAP, 0, 1);
}

static void
paint_thresholds (PlaitHistogram *self, const Plot *plot)
{
  int threshold = plait_histogram_get_threshold (self);

  if (self->chosen != PLAIT_NO_THRESHOLD && self->chosen != threshold)
    for (int y = 0; y + DASH <= plot->trough.y; y += 2 * DASH)
      fill (plot, &plot->ink, locate (plot, self->chosen) - 1, y, 1, DASH);

  fill (plot, &plot->matched, locate (plot, threshold) - 2, 0, 2, plot->trough.y);
}

static void
plait_histogram_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlaitHistogram *self = PLAIT_HISTOGRAM (widget);
  float grey = adw_style_manager_get_dark (adw_style_manager_get_default ()) ? 1 : 0;
  Plot plot = {
    .snapshot = snapshot,
    .matched = plait_input_get_color (PLAIT_A),
    .unmatched = { grey, grey, grey, 0.28F },
    .ink = { grey, grey, grey, 0.6F },
  };

  gtk_range_get_range_rect (GTK_RANGE (self), &plot.trough);
  paint_bars (self, &plot);
  paint_labels (self, &plot);
  paint_thresholds (self, &plot);

  GTK_WIDGET_CLASS (plait_histogram_parent_class)->snapshot (widget, snapshot);
}

static void
plait_histogram_constructed (GObject *object)
{
  GtkRange *range = GTK_RANGE (object);

  G_OBJECT_CLASS (plait_histogram_parent_class)->constructed (object);

  gtk_range_set_range (range, 0, 1);
  gtk_range_set_increments (range, 0.01, 0.05);
  gtk_range_set_round_digits (range, 2);
}

static void
plait_histogram_class_init (PlaitHistogramClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = plait_histogram_constructed;
  GTK_WIDGET_CLASS (klass)->snapshot = plait_histogram_snapshot;
}

static void
plait_histogram_init (PlaitHistogram *self)
{
  self->chosen = PLAIT_NO_THRESHOLD;
  gtk_scale_set_has_origin (GTK_SCALE (self), FALSE);
  gtk_widget_add_css_class (GTK_WIDGET (self), "histogram");

  /* A chart's axis runs the same way in every script. */
  gtk_widget_set_direction (GTK_WIDGET (self), GTK_TEXT_DIR_LTR);
  g_signal_connect (self, "value-changed", G_CALLBACK (gtk_widget_queue_draw), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}
