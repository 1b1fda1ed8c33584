#include "ui/join/advice-bar.h"

#include <glib/gi18n.h>

#include "engine/explain/wording.h"
#include "ui/document/wording.h"
#include "ui/widgets/controls.h"

#define MAX_OTHER_FIXES 8
#define COMPACT_LINES 3

struct _PlaitAdviceBar
{
  AdwBin parent_instance;

  gboolean is_compact;

  GtkImage *icon;
  GtkLabel *title;
  GtkLabel *detail;
  GtkWidget *buttons;
  GtkActionable *apply;
  GtkMenuButton *others;
};

G_DEFINE_FINAL_TYPE (PlaitAdviceBar, plait_advice_bar, ADW_TYPE_BIN)

static GMenuModel *
list_other_fixes (const GArray *fixes)
{
  GMenu *menu = g_menu_new ();

  for (guint i = 1; i < MIN (fixes->len, 1 + MAX_OTHER_FIXES); i++)
    {
      const PlaitFix *fix = &g_array_index (fixes, PlaitFix, i);
      g_autofree char *label = plait_fix_describe (fix);
      g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

      g_menu_item_set_action_and_target (item, "advice.fix", "u", i);
      g_menu_append_item (menu, item);
    }

  return G_MENU_MODEL (menu);
}

static void
show_words (PlaitAdviceBar *self, const char *title, const char *detail)
{
  if (self->is_compact)
    {
      g_autofree char *run_on = g_markup_printf_escaped ("<b>%s</b>\u2003%s", title, detail);
      g_autofree char *whole = g_strjoin ("\n", title, detail, NULL);

      gtk_label_set_markup (self->detail, run_on);
      gtk_widget_set_tooltip_text (GTK_WIDGET (self->detail), whole);
      return;
    }

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->detail, detail);
}

static void
show_fixes (PlaitAdviceBar *self, const PlaitExplanation *explanation, const char *slowness)
{
  const PlaitFix *best = &g_array_index (explanation->fixes, PlaitFix, 0);
  g_autoptr (GMenuModel) others = list_other_fixes (explanation->fixes);
  g_autofree char *gain = plait_fix_describe (best);
  g_autofree char *effect = plait_fix_describe_effect (best);

  /* In a dialog, the match bars above it already show the caveat. */
  const char *caveat = self->is_compact ? plait_explanation_describe_caveat (explanation) : NULL;
  g_autofree char *detail = g_strjoin (" ", effect, slowness != NULL ? slowness : caveat, NULL);

  show_words (self, gain, detail);
  gtk_actionable_set_action_target (self->apply, "u", 0);
  gtk_menu_button_set_menu_model (self->others, others);
  gtk_widget_set_visible (GTK_WIDGET (self->others), explanation->fixes->len > 1);
}

void
plait_advice_bar_show (PlaitAdviceBar *self,
                       const PlaitExplanation *explanation,
                       const PlaitNode *node)
{
  if (explanation == NULL)
    {
      gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
      return;
    }

  g_autofree char *danger = plait_explanation_name_danger (explanation);
  g_autofree char *cause = plait_explanation_describe_danger (explanation);
  g_autofree char *slowness = plait_node_label_message (node, explanation->slow_condition);
  g_autofree char *warning = g_strjoin (" ", cause, slowness, NULL);
  gboolean has_fixes = explanation->fixes->len > 0;

  gtk_widget_set_visible (GTK_WIDGET (self), danger != NULL || has_fixes || slowness != NULL);
  gtk_widget_set_visible (self->buttons, danger == NULL && has_fixes);
  gtk_image_set_from_icon_name (self->icon, danger != NULL ? "dialog-warning-symbolic"
                                                           : "dialog-information-symbolic");
  plait_set_style (GTK_WIDGET (self), "danger", danger != NULL);

  if (danger != NULL)
    show_words (self, danger, warning);
  else if (has_fixes)
    show_fixes (self, explanation, slowness);
  else if (slowness != NULL)
    show_words (self, _ ("The condition is slow to test"), slowness);
}

void
plait_advice_bar_make_compact (PlaitAdviceBar *self)
{
  self->is_compact = TRUE;
  gtk_widget_add_css_class (GTK_WIDGET (self), "compact");
  gtk_widget_set_visible (GTK_WIDGET (self->title), FALSE);
  gtk_label_set_lines (self->detail, COMPACT_LINES);
  gtk_label_set_ellipsize (self->detail, PANGO_ELLIPSIZE_END);
}

static void
plait_advice_bar_class_init (PlaitAdviceBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/plait/Plait/join/advice-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitAdviceBar, icon);
  gtk_widget_class_bind_template_child (widget_class, PlaitAdviceBar, title);
  gtk_widget_class_bind_template_child (widget_class, PlaitAdviceBar, detail);
  gtk_widget_class_bind_template_child (widget_class, PlaitAdviceBar, buttons);
  gtk_widget_class_bind_template_child (widget_class, PlaitAdviceBar, apply);
  gtk_widget_class_bind_template_child (widget_class, PlaitAdviceBar, others);
  gtk_widget_class_set_css_name (widget_class, "advicebar");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_STATUS);
}

static void
plait_advice_bar_init (PlaitAdviceBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  plait_name_control (GTK_WIDGET (self->apply), _ ("Apply Fix"));
  plait_name_control (GTK_WIDGET (self->others), _ ("Other Fixes"));
}
