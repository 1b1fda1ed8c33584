#include "ui/join/review.h"

#include <glib/gi18n.h>

#include "engine/explain/wording.h"
#include "ui/join/advice-bar.h"
#include "ui/join/doubt-row.h"
#include "ui/join/near-miss-list.h"
#include "ui/widgets/click-guard.h"
#include "ui/widgets/controls.h"

/* What a decision replaced. */
typedef struct
{
  PlaitDoubtRow *row;
  guint candidate;
  PlaitVerdict verdict;
} Step;

struct _PlaitReview
{
  AdwBin parent_instance;

  const PlaitAdviser *adviser;
  GString *basis;                /* The settings, bar decisions, that the rows are of; or NULL. */
  PlaitExplanation *explanation; /* The last that the rows have followed. */
  PlaitNode *node;               /* Whose verdicts they show. */
  GPtrArray *rows;
  GArray *history; /* Of Step. */

  PlaitAdviceBar *advice;
  GtkWidget *offer;
  GtkLabel *gain;
  GtkScrolledWindow *scroller;
  GtkWidget *content;
  GtkWidget *nothing;
  GtkListBox *list;
  AdwBin *other_misses;
  GtkWidget *actions;
  GtkLabel *progress;
};

G_DEFINE_FINAL_TYPE (PlaitReview, plait_review, ADW_TYPE_BIN)

/* Ctrl and an arrow move the focus without the selection. */
static PlaitDoubtRow *
get_current (PlaitReview *self)
{
  gpointer row = gtk_widget_get_focus_child (GTK_WIDGET (self->list));

  return row != NULL ? row : (gpointer) gtk_list_box_get_selected_row (self->list);
}

/* A viewport would go by its last frame, and so overshoot when keys come faster than frames. */
static void
scroll_to (PlaitReview *self, GtkWidget *widget)
{
  graphene_rect_t bounds;

  if (gtk_widget_compute_bounds (widget, self->content, &bounds))
    gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (self->scroller),
                               bounds.origin.y, bounds.origin.y + bounds.size.height);
}

static void
on_focus_moved (PlaitReview *self, GParamSpec *property, GtkRoot *root)
{
  GtkWidget *focus = gtk_root_get_focus (root);

  if (focus != NULL && gtk_widget_is_ancestor (focus, self->content))
    scroll_to (self, focus);
}

static void
go_to (PlaitReview *self, PlaitDoubtRow *row)
{
  gtk_list_box_select_row (self->list, GTK_LIST_BOX_ROW (row));
  gtk_widget_grab_focus (GTK_WIDGET (row));
  scroll_to (self, GTK_WIDGET (row));
}

/* The next that is undecided, or else @row itself. */
static PlaitDoubtRow *
find_next (PlaitReview *self, PlaitDoubtRow *row)
{
  for (guint i = gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (row)) + 1; i < self->rows->len; i++)
    if (!plait_doubt_row_is_decided (self->rows->pdata[i]))
      return self->rows->pdata[i];
  return row;
}

static void
edit (PlaitReview *self, PlaitDoubtRow *row, guint candidate, PlaitVerdict verdict)
{
  PlaitPairVerdict pair = plait_doubt_row_get_pair (row, candidate);

  pair.verdict = verdict;
  go_to (self, row);
  g_signal_emit_by_name (self->adviser->panels, "edit", plait_node_with_pair_verdict, &pair);
}

static void
decide (PlaitReview *self, guint candidate, PlaitVerdict verdict, PlaitDoubtRow *row)
{
  Step step = { row, candidate, plait_doubt_row_get_pair (row, candidate).verdict };

  if (verdict == step.verdict)
    return;

  g_array_append_val (self->history, step);
  edit (self, row, candidate, verdict);
}

static void
decide_and_go_on (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlaitReview *self = PLAIT_REVIEW (widget);
  PlaitDoubtRow *row = get_current (self);
  guint candidate = g_variant_get_uint32 (parameter);

  if (row == NULL || plait_doubt_row_get_pair (row, candidate).b == NULL)
    return;

  decide (self, candidate, g_str_equal (action, "review.accept") ? PLAIT_ACCEPTED : PLAIT_REJECTED,
          row);
  go_to (self, find_next (self, row));
}

static void
undo (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlaitReview *self = PLAIT_REVIEW (widget);
  Step step = g_array_index (self->history, Step, self->history->len - 1);

  g_array_set_size (self->history, self->history->len - 1);
  edit (self, step.row, step.candidate, step.verdict);
}

static gboolean
is_of_basis (PlaitReview *self, const PlaitNode *node)
{
  g_autoptr (GString) basis = plait_node_dup_all_but_decisions (node);

  return self->basis != NULL && g_string_equal (basis, self->basis);
}

static void
start_over (PlaitReview *self)
{
  if (self->basis != NULL)
    g_string_free (self->basis, TRUE);
  self->basis = plait_node_dup_all_but_decisions (self->adviser->explained);

  gtk_list_box_select_row (self->list, NULL);
  g_array_set_size (self->history, 0);
  while (self->rows->len > 0)
    gtk_list_box_remove (self->list, g_ptr_array_steal_index (self->rows, self->rows->len - 1));

  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
}

static void
add_row (PlaitReview *self, const PlaitDoubt *doubt)
{
  PlaitDoubtRow *row = plait_doubt_row_new (doubt, self->explanation->match);

  g_signal_connect_swapped (row, "decided", G_CALLBACK (decide), self);
  g_ptr_array_add (self->rows, row);
  gtk_list_box_append (self->list, GTK_WIDGET (row));
  if (self->rows->len == 1)
    gtk_list_box_select_row (self->list, GTK_LIST_BOX_ROW (row));
}

static void
follow_doubts (PlaitReview *self, GHashTable *verdicts)
{
  const GArray *doubts = self->explanation->doubtful;
  g_autofree gboolean *has_row = g_new0 (gboolean, doubts->len + 1);

  for (guint i = 0; i < self->rows->len; i++)
    {
      int place = plait_doubt_row_follow (self->rows->pdata[i], doubts, verdicts);

      if (place >= 0)
        has_row[place] = TRUE;
    }

  for (guint i = 0; i < doubts->len; i++)
    if (!has_row[i])
      add_row (self, &g_array_index (doubts, PlaitDoubt, i));
}

static void
show_advice (PlaitReview *self)
{
  g_autofree char *gain = plait_explanation_describe_similar_gain (self->explanation);

  plait_advice_bar_show (self->advice, self->explanation, self->adviser->explained);
  gtk_label_set_text (self->gain, gain != NULL ? gain : "");
  gtk_widget_set_visible (self->offer, gain != NULL);
}

static void
follow_explanation (PlaitReview *self, GHashTable *verdicts)
{
  gboolean is_exact = self->explanation->match == PLAIT_MATCH_EXACT;

  if (!is_of_basis (self, self->adviser->explained))
    start_over (self);

  follow_doubts (self, verdicts);
  show_advice (self);
  adw_bin_set_child (self->other_misses,
                     is_exact ? plait_near_miss_list_new (self->explanation) : NULL);

  gtk_widget_set_visible (self->nothing, self->rows->len == 0 && !is_exact);
  gtk_widget_set_visible (GTK_WIDGET (self->list), self->rows->len > 0);
  gtk_widget_set_visible (self->actions, self->rows->len > 0);
}

static void
show_verdicts (PlaitReview *self, GHashTable *verdicts)
{
  g_autofree char *progress = NULL;
  guint n_decided = 0;

  for (guint i = 0; i < self->rows->len; i++)
    {
      plait_doubt_row_show_verdicts (self->rows->pdata[i], verdicts);
      n_decided += plait_doubt_row_is_decided (self->rows->pdata[i]) ? 1 : 0;
    }

  /* Translators: of the pairs in a review. */
  progress = g_strdup_printf (ngettext ("%u of %u decided", "%u of %u decided", n_decided),
                              n_decided, self->rows->len);
  gtk_label_set_text (self->progress, progress);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "review.undo", self->history->len > 0);
}

gboolean
plait_review_has_content (PlaitReview *self)
{
  const PlaitExplanation *explanation = plait_adviser_get_forecast (self->adviser);

  if (explanation == NULL)
    return FALSE;
  return explanation->match == PLAIT_MATCH_SIMILAR || explanation->near_misses->len > 0 ||
         (self->rows->len > 0 && is_of_basis (self, self->adviser->explained));
}

void
plait_review_update (PlaitReview *self)
{
  g_return_if_fail (PLAIT_IS_REVIEW (self));

  PlaitNode *node = plait_panels_get_node (self->adviser->panels);

  /* One that has yet to hear of a decision would say the wrong thing of its pair. */
  gboolean is_usable = self->basis == NULL ||
                       plait_span_equal (node->config.json, self->adviser->explained->config.json);
  gboolean is_news = is_usable &&
                     plait_explanation_set (&self->explanation, self->adviser->explanation);

  /* A fix is taken by its place in the adviser's explanation. */
  gtk_widget_set_sensitive (GTK_WIDGET (self->advice),
                            self->explanation == self->adviser->explanation &&
                                !plait_adviser_is_behind (self->adviser));
  if (!is_news && node == self->node)
    return;

  g_clear_pointer (&self->node, plait_node_unref);
  self->node = plait_node_ref (node);

  g_autoptr (GHashTable) verdicts = plait_verdicts_new (node);

  if (is_news)
    follow_explanation (self, verdicts);
  show_verdicts (self, verdicts);

  gtk_widget_set_sensitive (GTK_WIDGET (self), is_of_basis (self, node));
}

void
plait_review_focus_pair (PlaitReview *self)
{
  if (get_current (self) != NULL)
    go_to (self, get_current (self));
}

PlaitReview *
plait_review_new (const PlaitAdviser *adviser)
{
  PlaitReview *self = g_object_new (PLAIT_TYPE_REVIEW, NULL);

  self->adviser = adviser;
  return self;
}

static void
plait_review_root (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (plait_review_parent_class)->root (widget);
  g_signal_connect_swapped (gtk_widget_get_root (widget), "notify::focus-widget",
                            G_CALLBACK (on_focus_moved), widget);
}

static void
plait_review_unroot (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_func (gtk_widget_get_root (widget), on_focus_moved, widget);
  GTK_WIDGET_CLASS (plait_review_parent_class)->unroot (widget);
}

static void
plait_review_finalize (GObject *object)
{
  PlaitReview *self = PLAIT_REVIEW (object);

  if (self->basis != NULL)
    g_string_free (self->basis, TRUE);
  plait_explanation_set (&self->explanation, NULL);
  g_clear_pointer (&self->node, plait_node_unref);
  g_ptr_array_unref (self->rows);
  g_array_unref (self->history);

  G_OBJECT_CLASS (plait_review_parent_class)->finalize (object);
}

static void
plait_review_class_init (PlaitReviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plait_review_finalize;
  widget_class->root = plait_review_root;
  widget_class->unroot = plait_review_unroot;

  gtk_widget_class_install_action (widget_class, "review.accept", "u", decide_and_go_on);
  gtk_widget_class_install_action (widget_class, "review.reject", "u", decide_and_go_on);
  gtk_widget_class_install_action (widget_class, "review.undo", NULL, undo);

  g_type_ensure (PLAIT_TYPE_ADVICE_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/plait/Plait/join/review.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitReview, offer);
  gtk_widget_class_bind_template_child (widget_class, PlaitReview, gain);
  gtk_widget_class_bind_template_child (widget_class, PlaitReview, advice);
  gtk_widget_class_bind_template_child (widget_class, PlaitReview, scroller);
  gtk_widget_class_bind_template_child (widget_class, PlaitReview, content);
  gtk_widget_class_bind_template_child (widget_class, PlaitReview, nothing);
  gtk_widget_class_bind_template_child (widget_class, PlaitReview, list);
  gtk_widget_class_bind_template_child (widget_class, PlaitReview, other_misses);
  gtk_widget_class_bind_template_child (widget_class, PlaitReview, actions);
  gtk_widget_class_bind_template_child (widget_class, PlaitReview, progress);
  gtk_widget_class_set_css_name (widget_class, "review");
}

static void
plait_review_init (PlaitReview *self)
{
  self->rows = g_ptr_array_new ();
  self->history = g_array_new (FALSE, FALSE, sizeof (Step));
  gtk_widget_init_template (GTK_WIDGET (self));
  plait_advice_bar_make_compact (self->advice);

  /* It takes the banners' room, so a pair's buttons may come to lie where its tab was. */
  plait_guard_against_double_click (GTK_WIDGET (self));
}
