#include "ui/preview/question-bar.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/preview/answer-buttons.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/looks.h"

struct _PlaitQuestionBar
{
  AdwBin parent_instance;

  PlaitProposal *shown;
};

G_DEFINE_FINAL_TYPE (PlaitQuestionBar, plait_question_bar, ADW_TYPE_BIN)

static GtkWidget *
content_new (const PlaitProposal *proposal)
{
  g_autofree char *text = plait_message_to_text (proposal->question);
  GtkWidget *icon = g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-information-symbolic",
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  GtkWidget *label = plait_message_label_new (text);
  GtkWidget *close = plait_icon_button_new ("window-close-symbolic", _ ("Leave It as Text"));
  GtkWidget *buttons =
      plait_hbox_new (6, plait_answer_buttons_new (proposal->id, proposal->answers), close, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (close), "s", proposal->id);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (close), PLAIT_DISMISS_ACTION);
  gtk_widget_set_hexpand (label, TRUE);
  gtk_widget_set_valign (buttons, GTK_ALIGN_CENTER);

  /* The bin hides the label's baseline: see plait_box_append_at_top(). */
  return plait_hbox_new (
      8, icon, g_object_new (ADW_TYPE_BIN, "child", label, "valign", GTK_ALIGN_CENTER, NULL),
      buttons, NULL);
}

void
plait_question_bar_show (PlaitQuestionBar *self, PlaitProposal *proposal)
{
  if (proposal == self->shown)
    return;

  g_clear_pointer (&self->shown, plait_proposal_unref);
  self->shown = proposal != NULL ? plait_proposal_ref (proposal) : NULL;
  adw_bin_set_child (ADW_BIN (self), proposal != NULL ? content_new (proposal) : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), proposal != NULL);
}

static void
plait_question_bar_finalize (GObject *object)
{
  g_clear_pointer (&PLAIT_QUESTION_BAR (object)->shown, plait_proposal_unref);

  G_OBJECT_CLASS (plait_question_bar_parent_class)->finalize (object);
}

static void
plait_question_bar_class_init (PlaitQuestionBarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plait_question_bar_finalize;

  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "questionbar");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_STATUS);
}

static void
plait_question_bar_init (PlaitQuestionBar *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
