#include "ui/chart/chart-view.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/chart/wording.h"
#include "ui/chart/chart-chooser.h"
#include "ui/chart/chart-nodes.h"
#include "ui/chart/live-chart.h"
#include "ui/chart/plot.h"
#include "ui/document/wording.h"
#include "ui/widgets/controls.h"

struct _PlaitChartView
{
  AdwBin parent_instance;

  PlaitLiveChart live;
  PlaitDocument *document;
  GActionMap *actions;
  gboolean awaits_kept; /* The focus is to return once the chart that was kept is on show. */

  GtkWidget *tools;
  PlaitChartChooser *chooser;
  GtkWidget *keep_button;
  GtkWidget *write_button;
  GtkWidget *area;
  PlaitPlot *plot;
  GtkSpinner *spinner;
  GtkLabel *message;
  GtkLabel *notes;
};

G_DEFINE_FINAL_TYPE (PlaitChartView, plait_chart_view, ADW_TYPE_BIN)

static gboolean
is_of_chart_node (PlaitChartView *self)
{
  return self->live.records != NULL && plait_node_is_chart (self->live.records->node);
}

static gboolean
can_edit (PlaitChartView *self)
{
  return self->document != NULL && self->live.records != NULL &&
         plait_document_has_port (self->document, self->live.records);
}

static gboolean
is_searched (PlaitChartView *self)
{
  return self->live.listing != NULL && self->live.listing->query.search != NULL;
}

static char *
describe_lack (const PlaitLiveChart *live)
{
  if (live->error != NULL)
    return plait_node_label_message (NULL, live->error->message);
  if (live->chart != NULL && live->chart->marks->len == 0)
    return g_strdup (_ ("There is nothing to draw with these fields."));
  return NULL;
}

static void
update_texts (PlaitChartView *self)
{
  const PlaitChart *chart = self->live.chart;
  g_autofree char *lack = describe_lack (&self->live);
  g_auto (GStrv) notes = chart != NULL ? plait_chart_list_notes (chart) : g_new0 (char *, 1);
  g_autofree char *joined = g_strjoinv (" ", notes);
  g_autofree char *text = g_strjoin (
      " ", joined,
      is_searched (self) ? _ ("It shows only the rows that the search found, so it cannot be kept.")
                         : NULL,
      NULL);

  gtk_label_set_text (self->message, lack);
  gtk_widget_set_visible (GTK_WIDGET (self->message), lack != NULL);
  gtk_label_set_text (self->notes, g_strstrip (text));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->notes), text);
  gtk_widget_set_visible (GTK_WIDGET (self->notes), *text != '\0');
}

static void
offer_file (PlaitChartView *self, gboolean is_possible)
{
  g_autofree char *name =
      is_possible ? plait_document_propose_chart_file (self->document, self->live.records->node->id)
                  : NULL;
  /* Translators: a button above a chart. %s is the name of a file. */
  g_autofree char *label = name != NULL ? g_strdup_printf (_ ("Write to “%s”"), name) : NULL;

  if (label != NULL)
    gtk_button_set_label (GTK_BUTTON (self->write_button), label);
  gtk_widget_set_visible (self->write_button, label != NULL);
  if (self->actions != NULL)
    plait_set_action_enabled (self->actions, "write-chart", label != NULL);
}

/* While the new node is worked out, GTK moves the focus to whatever is left nearby. A focus that
 * is further off is the user's doing. */
static void
return_focus (PlaitChartView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (widget));

  self->awaits_kept = FALSE;
  if (focus == NULL || gtk_widget_is_ancestor (widget, focus) ||
      gtk_widget_is_ancestor (focus, gtk_widget_get_parent (widget)))
    gtk_widget_grab_focus (self->write_button);
}

static void
update (gpointer user_data)
{
  PlaitChartView *self = user_data;
  const PlaitLiveChart *live = &self->live;
  gboolean is_busy = plait_live_chart_is_busy (live);
  gboolean has_spec = live->spec != NULL && live->columns != NULL;
  gboolean is_editable = can_edit (self);

  /* Until a choice has been taken up, the lists must not go back on it. */
  if (has_spec && live->settings != NULL)
    plait_chart_chooser_show (self->chooser, live->columns, live->spec);
  gtk_widget_set_opacity (GTK_WIDGET (self->chooser), has_spec);
  gtk_widget_set_sensitive (GTK_WIDGET (self->chooser), has_spec);
  gtk_widget_set_visible (self->tools, is_editable || !is_of_chart_node (self));
  gtk_widget_set_visible (self->keep_button, self->document != NULL && !is_of_chart_node (self));
  if (self->actions != NULL)
    {
      plait_set_action_enabled (self->actions, "chart-kind",
                                has_spec && (is_editable || !is_of_chart_node (self)));
      plait_set_action_enabled (self->actions, "keep-chart",
                                is_editable && !is_of_chart_node (self) && !is_busy &&
                                    live->chart != NULL && !is_searched (self));
    }

  plait_plot_set_chart (self->plot, live->chart);
  plait_set_style (self->area, "busy", is_busy);
  gtk_spinner_set_spinning (self->spinner, is_busy);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_BUSY, is_busy, -1);
  update_texts (self);
  offer_file (self, is_editable && is_of_chart_node (self));
  if (self->awaits_kept && gtk_widget_get_mapped (self->write_button))
    return_focus (self);
}

void
plait_chart_view_show (PlaitChartView *self, PlaitPortRecords *records, PlaitListing *listing)
{
  g_return_if_fail (PLAIT_IS_CHART_VIEW (self));

  if (records == NULL && self->live.records == NULL)
    return;

  plait_live_chart_follow (&self->live, records, listing);
  update (self);
}

void
plait_chart_view_set_document (PlaitChartView *self, PlaitDocument *document)
{
  g_return_if_fail (PLAIT_IS_CHART_VIEW (self));

  g_set_object (&self->document, document);
  update (self);
}

gboolean
plait_chart_view_is_busy (PlaitChartView *self)
{
  return plait_live_chart_is_busy (&self->live) || plait_plot_is_painting (self->plot);
}

static void
on_chosen (PlaitChartView *self, const PlaitChartSpec *spec)
{
  plait_chart_chooser_show (self->chooser, self->live.columns, spec);
  if (!is_of_chart_node (self))
    plait_live_chart_choose (&self->live, spec);
  else if (can_edit (self))
    plait_document_change_chart (self->document, self->live.records, spec);
  update (self);
}

static void
choose_kind (PlaitChartView *self, GVariant *name)
{
  for (PlaitChartKind kind = 0; kind < PLAIT_N_CHART_KINDS; kind++)
    if (g_str_equal (plait_chart_kinds[kind].name, g_variant_get_string (name, NULL)))
      {
        g_autoptr (PlaitChartSpec) spec = plait_chart_propose_kind (self->live.columns,
                                                                    self->live.spec, kind);

        on_chosen (self, spec);
      }
}

static void
keep (PlaitChartView *self)
{
  g_autoptr (PlaitPortRecords) records = plait_port_records_ref (self->live.records);

  /* The button is about to go. */
  if (gtk_widget_is_focus (self->keep_button))
    gtk_widget_child_focus (GTK_WIDGET (self->chooser), GTK_DIR_TAB_FORWARD);
  self->awaits_kept = TRUE;
  plait_document_keep_chart (self->document, records, self->live.spec);
}

static void
give_file (PlaitChartView *self)
{
  g_autofree char *id = g_strdup (self->live.records->node->id);

  if (gtk_widget_is_focus (self->write_button) &&
      !gtk_widget_child_focus (GTK_WIDGET (self->plot), GTK_DIR_TAB_FORWARD))
    gtk_widget_child_focus (GTK_WIDGET (self->chooser), GTK_DIR_TAB_FORWARD);
  plait_document_give_chart_file (self->document, id);
  update (self);
}

void
plait_chart_view_add_actions (PlaitChartView *self, GActionMap *actions)
{
  g_return_if_fail (PLAIT_IS_CHART_VIEW (self) && self->actions == NULL);

  self->actions = g_object_ref (actions);
  plait_add_action (actions, "chart-kind", "s", G_CALLBACK (choose_kind), self);
  plait_add_action (actions, "keep-chart", NULL, G_CALLBACK (keep), self);
  plait_add_action (actions, "write-chart", NULL, G_CALLBACK (give_file), self);
  update (self);
}

static void
plait_chart_view_dispose (GObject *object)
{
  PlaitChartView *self = PLAIT_CHART_VIEW (object);

  plait_live_chart_clear (&self->live);
  g_clear_object (&self->document);
  g_clear_object (&self->actions);

  G_OBJECT_CLASS (plait_chart_view_parent_class)->dispose (object);
}

static void
plait_chart_view_class_init (PlaitChartViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plait_chart_view_dispose;

  g_type_ensure (PLAIT_TYPE_CHART_CHOOSER);
  g_type_ensure (PLAIT_TYPE_PLOT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/chart/chart-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitChartView, tools);
  gtk_widget_class_bind_template_child (widget_class, PlaitChartView, chooser);
  gtk_widget_class_bind_template_child (widget_class, PlaitChartView, keep_button);
  gtk_widget_class_bind_template_child (widget_class, PlaitChartView, write_button);
  gtk_widget_class_bind_template_child (widget_class, PlaitChartView, area);
  gtk_widget_class_bind_template_child (widget_class, PlaitChartView, plot);
  gtk_widget_class_bind_template_child (widget_class, PlaitChartView, spinner);
  gtk_widget_class_bind_template_child (widget_class, PlaitChartView, message);
  gtk_widget_class_bind_template_child (widget_class, PlaitChartView, notes);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_set_css_name (widget_class, "chartview");
}

static void
plait_chart_view_init (PlaitChartView *self)
{
  self->live = (PlaitLiveChart){ .changed = update, .user_data = self };
  gtk_widget_init_template (GTK_WIDGET (self));
}
