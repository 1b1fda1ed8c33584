#include "ui/join/threshold-panel.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/explain/advice.h"
#include "engine/pipeline/members.h"
#include "ui/join/histogram.h"
#include "ui/join/verdicts.h"

struct _PlaitThresholdPanel
{
  AdwBin parent_instance;

  const PlaitAdviser *adviser;
  PlaitExplanation *explanation; /* The one on show, or NULL. */
  gboolean is_held;              /* By the pointer. */
  gboolean has_moved;            /* Since the node was last edited. */

  /* An explanation has the threshold that the data chooses only while none is given. So the last is
   * kept, with the other settings that it was chosen under. */
  int chosen;
  char *chosen_for;

  GtkLabel *title;
  GtkWidget *origin;
  GtkButton *reset;
  GtkLabel *count;
  PlaitHistogram *histogram;
};

G_DEFINE_FINAL_TYPE (PlaitThresholdPanel, plait_threshold_panel, ADW_TYPE_BIN)

static PlaitNode *
with_threshold (const PlaitNode *node, gconstpointer hundredths)
{
  return plait_node_with_threshold (node, *(const int *) hundredths);
}

static void
commit (PlaitThresholdPanel *self, int hundredths)
{
  self->has_moved = FALSE;
  g_signal_emit_by_name (self->adviser->panels, "edit", with_threshold, &hundredths);
}

static int
get_given (PlaitThresholdPanel *self)
{
  return plait_join_read_threshold (&plait_panels_get_node (self->adviser->panels)->config);
}

static char *
describe_matches (PlaitThresholdPanel *self, int threshold)
{
  guint64 n = plait_explanation_count_matches_at (self->explanation, threshold);
  g_autofree char *some = plait_count_to_text (n);
  g_autofree char *all = plait_count_to_text (self->explanation->forecast.sides[PLAIT_A].rows);

  return g_strdup_printf (ngettext ("%s of %s rows matches", "%s of %s rows match", n), some, all);
}

static void
show_words (PlaitThresholdPanel *self)
{
  int threshold = plait_histogram_get_threshold (self->histogram);
  g_autofree char *number = plait_similarity_to_text ((guint) threshold);
  g_autofree char *chosen = plait_similarity_to_text ((guint) MAX (self->chosen, 0));
  /* Translators: %s is a number such as 0.62. */
  g_autofree char *title = g_strdup_printf (_ ("Threshold %s"), number);
  g_autofree char *back = g_strdup_printf (_ ("Back to %s"), chosen);
  g_autofree char *matches = describe_matches (self, threshold);
  g_autofree char *spoken = g_strdup_printf (_ ("%s: %s"), number, matches);

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->count, matches);
  gtk_widget_set_visible (self->origin, !self->has_moved && get_given (self) == PLAIT_NO_THRESHOLD);
  gtk_button_set_label (self->reset,
                        self->chosen != PLAIT_NO_THRESHOLD ? back : _ ("Choose from the Data"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->histogram),
                                  GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, spoken,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, matches, -1);
}

static void
on_moved (PlaitThresholdPanel *self)
{
  self->has_moved = TRUE;
  if (self->is_held)
    show_words (self);
  else
    commit (self, plait_histogram_get_threshold (self->histogram));
}

/* A slider does not say when it is let go, and its gestures leave no other a turn. */
static gboolean
on_event (PlaitThresholdPanel *self, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
    self->is_held = TRUE;
  else if (type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_TOUCH_CANCEL ||
           type == GDK_GRAB_BROKEN || type == GDK_KEY_PRESS)
    self->is_held = FALSE;

  if (!self->is_held && self->has_moved)
    commit (self, plait_histogram_get_threshold (self->histogram));
  return GDK_EVENT_PROPAGATE;
}

static void
on_reset (PlaitThresholdPanel *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->histogram));
  commit (self, PLAIT_NO_THRESHOLD);
}

static void
follow_explanation (PlaitThresholdPanel *self)
{
  g_autoptr (GString) settings = plait_node_dup_all_but_decisions (self->adviser->explained);

  plait_member_set (settings, "threshold", PLAIT_ABSENT);
  if (self->explanation->threshold_is_chosen)
    self->chosen = self->explanation->threshold;
  else if (g_strcmp0 (settings->str, self->chosen_for) != 0)
    self->chosen = PLAIT_NO_THRESHOLD;

  g_free (self->chosen_for);
  self->chosen_for = g_strdup (settings->str);
  plait_histogram_show (self->histogram, self->explanation, self->chosen);
}

void
plait_threshold_panel_update (PlaitThresholdPanel *self)
{
  g_return_if_fail (PLAIT_IS_THRESHOLD_PANEL (self));

  PlaitExplanation *explanation = plait_adviser_get_forecast (self->adviser);
  gboolean applies = explanation != NULL && explanation->threshold != PLAIT_NO_THRESHOLD;

  gtk_widget_set_visible (GTK_WIDGET (self), applies);
  if (!applies)
    return;
  if (plait_explanation_set (&self->explanation, explanation))
    follow_explanation (self);

  /* The node has the last word: its explanation may be of a threshold that has been left behind. */
  int threshold = get_given (self) != PLAIT_NO_THRESHOLD ? get_given (self) : self->chosen;

  if (!self->has_moved && threshold != PLAIT_NO_THRESHOLD)
    {
      g_signal_handlers_block_by_func (self->histogram, on_moved, self);
      plait_histogram_set_threshold (self->histogram, threshold);
      g_signal_handlers_unblock_by_func (self->histogram, on_moved, self);
    }

  show_words (self);
}

PlaitThresholdPanel *
plait_threshold_panel_new (const PlaitAdviser *adviser)
{
  PlaitThresholdPanel *self = g_object_new (PLAIT_TYPE_THRESHOLD_PANEL, NULL);

  self->adviser = adviser;
  return self;
}

static void
plait_threshold_panel_finalize (GObject *object)
{
  PlaitThresholdPanel *self = PLAIT_THRESHOLD_PANEL (object);

  plait_explanation_set (&self->explanation, NULL);
  g_free (self->chosen_for);

  G_OBJECT_CLASS (plait_threshold_panel_parent_class)->finalize (object);
}

static void
plait_threshold_panel_class_init (PlaitThresholdPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plait_threshold_panel_finalize;

  g_type_ensure (PLAIT_TYPE_HISTOGRAM);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/join/threshold-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitThresholdPanel, title);
  gtk_widget_class_bind_template_child (widget_class, PlaitThresholdPanel, origin);
  gtk_widget_class_bind_template_child (widget_class, PlaitThresholdPanel, reset);
  gtk_widget_class_bind_template_child (widget_class, PlaitThresholdPanel, count);
  gtk_widget_class_bind_template_child (widget_class, PlaitThresholdPanel, histogram);
  gtk_widget_class_bind_template_callback (widget_class, on_moved);
  gtk_widget_class_bind_template_callback (widget_class, on_event);
  gtk_widget_class_bind_template_callback (widget_class, on_reset);
  gtk_widget_class_set_css_name (widget_class, "thresholdpanel");
}

static void
plait_threshold_panel_init (PlaitThresholdPanel *self)
{
  self->chosen = PLAIT_NO_THRESHOLD;
  gtk_widget_init_template (GTK_WIDGET (self));
}
