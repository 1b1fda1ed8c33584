/* What a frame of panning costs with 20 nodes and with 1,000, at several zooms. It counts the
 * UI thread's processor time from the pan to the end of the painting.
 *
 *   GSK_RENDERER=cairo xvfb-run -a -s '-screen 0 1280x800x24' build/tests/bench/bench-panning */

#include "config.h"

#include <time.h>

#include "engine/nodes/registry.h"
#include "ui/canvas/canvas.h"
#include "ui/graph/edits.h"

#define N_FRAMES 60
#define PAN_STEP 7
#define ROW_PITCH 140

typedef struct
{
  const char *name;
  double zoom;  /* 0 to fit. */
  int turns_at; /* The frames after which the pan turns back. */
} Case;

/* A pan that never turns back keeps coming to parts that have not been drawn yet. */
static const Case cases[] = {
  { "at 100%", 1, 10 },     { "at 70%", 0.7, 10 },
  { "at 40%", 0.4, 10 },    { "40%, onward", 0.4, N_FRAMES },
  { "zoom to fit", 0, 10 },
};

static void
add_row (PlaitChange *change, int row, int length)
{
  const PlaitNodeType *source = plait_node_type_find (plait_node_types (), "source");
  const PlaitNodeType *dedupe = plait_node_type_find (plait_node_types (), "dedupe");
  graphene_point_t place = { 0, (float) (row * ROW_PITCH) };
  g_autofree char *last = plait_edit_add_node (change, source, place);

  plait_change_take_node (change, plait_node_with_text_setting (
                                      plait_change_find_node (change, last), "text", "[1,2]"));

  for (int column = 1; column < length; column++)
    {
      g_autofree char *before = last;

      /* Up and down, so that the wires bend. */
      place.x += PLAIT_COLUMN_PITCH;
      place.y += column % 2 == 1 ? 60 : -60;
      last = plait_edit_add_node (change, dedupe, place);
      plait_change_connect (change, last, &(PlaitWire){ "in", before, "success" });
    }
}

static PlaitDocument *
document_new (int rows, int columns)
{
  g_autoptr (PlaitPipeline) empty = plait_pipeline_new (plait_node_types (), "/");
  g_autoptr (PlaitChange) change = plait_change_new (empty);
  g_autoptr (PlaitPipeline) pipeline = NULL;
  PlaitDocument *document;

  for (int row = 0; row < rows; row++)
    add_row (change, row, columns);

  pipeline = plait_change_finish (change);
  document = plait_document_new_for_pipeline (pipeline);
  while (plait_previewer_is_busy (plait_document_get_previewer (document)))
    g_main_context_iteration (NULL, TRUE);

  return document;
}

static double
read_milliseconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);

  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static void
wait_for_frame (PlaitCanvas *canvas)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (canvas));
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);

  gtk_widget_queue_draw (GTK_WIDGET (canvas));
  while (gdk_frame_clock_get_frame_counter (clock) == frame)
    g_main_context_iteration (NULL, TRUE);
}

static double
time_a_frame (PlaitCanvas *canvas, const Case *wanted)
{
  double start;

  plait_viewport_fit (plait_canvas_get_viewport (canvas), PLAIT_FIT_ALL);
  wait_for_frame (canvas);
  if (wanted->zoom > 0)
    plait_viewport_zoom_to (plait_canvas_get_viewport (canvas), wanted->zoom);
  wait_for_frame (canvas);
  start = read_milliseconds ();
  for (int i = 0; i < N_FRAMES; i++)
    {
      int step = i / wanted->turns_at % 2 == 0 ? PAN_STEP : -PAN_STEP;

      plait_viewport_pan (plait_canvas_get_viewport (canvas), step, step);
      wait_for_frame (canvas);
    }

  return (read_milliseconds () - start) / N_FRAMES;
}

static void
measure (PlaitCanvas *canvas, int rows, int columns, double *times)
{
  g_autoptr (PlaitDocument) document = document_new (rows, columns);

  plait_canvas_set_document (canvas, document);
  gtk_window_present (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (canvas))));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    times[i] = time_a_frame (canvas, &cases[i]);
}

int
main (void)
{
  g_autoptr (AdwApplication) application = adw_application_new (PLAIT_APP_ID,
                                                                G_APPLICATION_NON_UNIQUE);
  PlaitCanvas *canvas;
  GtkWindow *window;
  double few[G_N_ELEMENTS (cases)];
  double many[G_N_ELEMENTS (cases)];

  g_application_register (G_APPLICATION (application), NULL, NULL);
  canvas = g_object_new (PLAIT_TYPE_CANVAS, NULL);
  window = g_object_new (GTK_TYPE_WINDOW, "child", canvas, "default-width", 1280, "default-height",
                         720, NULL);

  measure (canvas, 4, 5, few);
  measure (canvas, 40, 25, many);
  gtk_window_destroy (window);

  g_print ("%-12s %10s %12s %6s\n", "ms a frame", "20 nodes", "1,000 nodes", "ratio");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_print ("%-12s %10.2f %12.2f %6.2f\n", cases[i].name, few[i], many[i], many[i] / few[i]);

  return EXIT_SUCCESS;
}
