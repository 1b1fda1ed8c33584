#include "ui/preview/status.h"

#include "ui/preview/answer-buttons.h"
#include "ui/widgets/controls.h"

struct _PlaitStatus
{
  AdwBin parent_instance;

  GtkWidget *icon;
  GtkWidget *spinner;
  GtkLabel *title;
  GtkLabel *description;
  AdwBin *answers;
  GtkButton *button;
  GPtrArray *offered; /* The answers on show, or NULL. */
  char *asker;
};

G_DEFINE_FINAL_TYPE (PlaitStatus, plait_status, ADW_TYPE_BIN)

/* The buttons stay while the question does, so that none loses the focus or a click. */
static void
show_answers (PlaitStatus *self, const PlaitStatusText *text)
{
  if (plait_answers_equal (text->answers, self->offered) &&
      g_strcmp0 (text->asker, self->asker) == 0)
    return;

  g_free (self->asker);
  g_clear_pointer (&self->offered, g_ptr_array_unref);
  self->asker = g_strdup (text->asker);
  self->offered = plait_answers_copy (text->answers);
  adw_bin_set_child (self->answers, text->answers != NULL
                                        ? plait_answer_buttons_new (text->asker, text->answers)
                                        : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->answers), text->answers != NULL);
  plait_set_style (GTK_WIDGET (self->button), "flat", text->answers != NULL);
}

void
plait_status_show (PlaitStatus *self, const PlaitStatusText *text)
{
  const char *classes[] = { text->style != NULL ? text->style : "dim-label", NULL };
  GtkActionable *button = GTK_ACTIONABLE (self->button);

  gtk_image_set_from_icon_name (GTK_IMAGE (self->icon), text->icon);
  gtk_widget_set_css_classes (self->icon, classes);
  gtk_widget_set_visible (self->icon, text->icon != NULL);
  gtk_widget_set_visible (self->spinner, text->icon == NULL);

  /* The scroller takes the focus where there is no button. */
  plait_name_control (adw_bin_get_child (ADW_BIN (self)), text->title);
  gtk_label_set_text (self->title, text->title);
  gtk_label_set_text (self->description, text->description != NULL ? text->description : "");
  gtk_widget_set_visible (GTK_WIDGET (self->description), text->description != NULL);

  show_answers (self, text);
  gtk_actionable_set_action_name (button, NULL);
  gtk_actionable_set_action_target_value (
      button, text->target != NULL ? g_variant_new_string (text->target) : NULL);
  gtk_actionable_set_action_name (button, text->action);

  if (text->action != NULL)
    gtk_button_set_label (self->button, text->button);
  else
    gtk_widget_set_sensitive (GTK_WIDGET (button), FALSE);
}

static void
plait_status_finalize (GObject *object)
{
  g_free (PLAIT_STATUS (object)->asker);
  g_clear_pointer (&PLAIT_STATUS (object)->offered, g_ptr_array_unref);

  G_OBJECT_CLASS (plait_status_parent_class)->finalize (object);
}

static void
plait_status_class_init (PlaitStatusClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plait_status_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, "/org/plait/Plait/preview/status.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitStatus, icon);
  gtk_widget_class_bind_template_child (widget_class, PlaitStatus, spinner);
  gtk_widget_class_bind_template_child (widget_class, PlaitStatus, title);
  gtk_widget_class_bind_template_child (widget_class, PlaitStatus, description);
  gtk_widget_class_bind_template_child (widget_class, PlaitStatus, answers);
  gtk_widget_class_bind_template_child (widget_class, PlaitStatus, button);
}

static void
plait_status_init (PlaitStatus *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
