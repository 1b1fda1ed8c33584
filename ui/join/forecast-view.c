#include "ui/join/forecast-view.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/explain/difference.h"
#include "engine/explain/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/looks.h"

#define MAX_WIDTH 760

static void
add_cell (GtkGrid *table, int column, int row, const char *text)
{
  GtkWidget *label = plait_line_new (text, row == 0 ? "heading" : "numeric");

  gtk_widget_set_hexpand (label, column == 0);
  if (column > 0)
    g_object_set (label, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_NONE, NULL);
  gtk_grid_attach (table, label, column, row, 1, 1);
}

static void
add_count (GtkGrid *table, int column, int row, guint64 count)
{
  g_autofree char *text = plait_count_to_text (count);

  add_cell (table, column, row, text);
}

static GtkWidget *
make_table (const GArray *heaviest)
{
  const char *const headings[] = { _ ("Heaviest keys"), _ ("In A"), _ ("In B"), _ ("Rows out") };
  GtkGrid *table = g_object_new (GTK_TYPE_GRID, "column-spacing", 24, "row-spacing", 4, NULL);

  for (int column = 0; column < (int) G_N_ELEMENTS (headings); column++)
    add_cell (table, column, 0, headings[column]);

  for (int row = 1; row <= (int) heaviest->len; row++)
    {
      const PlaitHeavyKey *heavy = &g_array_index (heaviest, PlaitHeavyKey, row - 1);
      g_autofree char *key = plait_key_show (heavy->key);

      add_cell (table, 0, row, key);
      add_count (table, 1, row, heavy->rows[PLAIT_A]);
      add_count (table, 2, row, heavy->rows[PLAIT_B]);
      add_count (table, 3, row, heavy->output_rows);
    }

  return GTK_WIDGET (table);
}

static char *
describe_forecast (const PlaitExplanation *explanation)
{
  const PlaitForecast *forecast = &explanation->forecast;
  g_autofree char *size = plait_explanation_describe_outcome (explanation);
  g_autofree char *a = plait_join_side_describe (&forecast->sides[PLAIT_A]);
  g_autofree char *b = plait_join_side_describe (&forecast->sides[PLAIT_B]);

  /* Translators: as "812 rows out, many to one", and then twice as "812 matched, 18 unmatched". */
  return g_strdup_printf (_ ("Forecast: %s. A: %s. B: %s."), size, a, b);
}

GtkWidget *
plait_forecast_view_new (const PlaitExplanation *explanation, const char *reason)
{
  const GArray *heaviest = explanation->forecast.heaviest_keys;
  g_autofree char *forecast = describe_forecast (explanation);
  GtkWidget *content = plait_vbox_new (10, plait_line_new (_ ("Preview Stopped"), "title-4"),
                                       plait_message_label_new (forecast), NULL);

  if (heaviest->len > 0)
    gtk_box_append (GTK_BOX (content), make_table (heaviest));
  gtk_box_append (GTK_BOX (content), plait_remark_new (reason));

  return plait_page_scroller_new (g_object_new (ADW_TYPE_CLAMP, "child", content, "maximum-size",
                                                MAX_WIDTH, "tightening-threshold", MAX_WIDTH,
                                                NULL));
}
