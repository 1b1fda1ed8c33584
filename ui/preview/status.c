#include "ui/preview/status.h"

struct _PlaitStatus
{
  AdwBin parent_instance;

  GtkWidget *icon;
  GtkWidget *spinner;
  GtkLabel *title;
  GtkLabel *description;
  GtkButton *button;
};

G_DEFINE_FINAL_TYPE (PlaitStatus, plait_status, ADW_TYPE_BIN)

void
plait_status_show (PlaitStatus *self, const PlaitStatusText *text)
{
  const char *classes[] = { text->style != NULL ? text->style : "dim-label", NULL };
  GtkActionable *button = GTK_ACTIONABLE (self->button);

  gtk_image_set_from_icon_name (GTK_IMAGE (self->icon), text->icon);
  gtk_widget_set_css_classes (self->icon, classes);
  gtk_widget_set_visible (self->icon, text->icon != NULL);
  gtk_widget_set_visible (self->spinner, text->icon == NULL);

  gtk_label_set_text (self->title, text->title);
  gtk_label_set_text (self->description, text->description != NULL ? text->description : "");
  gtk_widget_set_visible (GTK_WIDGET (self->description), text->description != NULL);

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
plait_status_class_init (PlaitStatusClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/plait/Plait/preview/status.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitStatus, icon);
  gtk_widget_class_bind_template_child (widget_class, PlaitStatus, spinner);
  gtk_widget_class_bind_template_child (widget_class, PlaitStatus, title);
  gtk_widget_class_bind_template_child (widget_class, PlaitStatus, description);
  gtk_widget_class_bind_template_child (widget_class, PlaitStatus, button);
}

static void
plait_status_init (PlaitStatus *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
