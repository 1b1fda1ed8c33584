#include "ui/preview/forecast-view.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/explain/difference.h"
#include "engine/explain/wording.h"
#include "engine/run/report-text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/looks.h"

#define MAX_WIDTH 760

struct _PlaitForecastView
{
  AdwBin parent_instance;

  PlaitExplanation *explanation; /* The one on show, or NULL. */
  GtkBox *content;
};

G_DEFINE_FINAL_TYPE (PlaitForecastView, plait_forecast_view, ADW_TYPE_BIN)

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
      g_autofree char *key = plait_key_mark_text (heavy->key, NULL, "", "");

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

static void
refill (PlaitForecastView *self, const char *reason)
{
  const GArray *heaviest = self->explanation->forecast.heaviest_keys;
  g_autofree char *forecast = describe_forecast (self->explanation);

  plait_box_empty (self->content);
  gtk_box_append (self->content, plait_line_new (_ ("Preview Stopped"), "title-4"));
  gtk_box_append (self->content, plait_message_label_new (forecast));
  if (heaviest->len > 0)
    gtk_box_append (self->content, make_table (heaviest));
  gtk_box_append (self->content, plait_remark_new (reason));
}

gboolean
plait_forecast_view_show (PlaitForecastView *self,
                          PlaitAdviser *adviser,
                          const PlaitPortRecords *records)
{
  PlaitExplanation *explanation = plait_adviser_get_explanation (adviser);
  gboolean stands_in = records != NULL && !records->is_input &&
                       records->state == PLAIT_RESULT_STOPPED && explanation != NULL &&
                       explanation->has_forecast && !plait_adviser_is_behind (adviser);

  if (stands_in && plait_explanation_set (&self->explanation, explanation))
    refill (self, records->message);
  gtk_widget_set_visible (GTK_WIDGET (self), stands_in);
  return stands_in;
}

static void
plait_forecast_view_finalize (GObject *object)
{
  plait_explanation_set (&PLAIT_FORECAST_VIEW (object)->explanation, NULL);

  G_OBJECT_CLASS (plait_forecast_view_parent_class)->finalize (object);
}

static void
plait_forecast_view_class_init (PlaitForecastViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plait_forecast_view_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "forecast");
}

static void
plait_forecast_view_init (PlaitForecastView *self)
{
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 10);
  GtkWidget *clamp = g_object_new (ADW_TYPE_CLAMP, "child", content, "maximum-size", MAX_WIDTH,
                                   "tightening-threshold", MAX_WIDTH, NULL);

  self->content = GTK_BOX (content);
  adw_bin_set_child (ADW_BIN (self), plait_page_scroller_new (clamp));
  gtk_widget_set_vexpand (GTK_WIDGET (self), TRUE);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
