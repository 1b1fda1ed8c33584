#include "ui/dialogs/list-button.h"

#include "ui/widgets/controls.h"

struct _PlaitListButton
{
  AdwBin parent_instance;

  GtkWidget *button;
  GtkLabel *summary;
};

G_DEFINE_FINAL_TYPE (PlaitListButton, plait_list_button, ADW_TYPE_BIN)

void
plait_list_button_set_summary (PlaitListButton *self, const char *summary)
{
  gtk_label_set_text (self->summary, summary);
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_first_child (self->button)),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, summary, -1);
}

gpointer
plait_list_button_get_popover (PlaitListButton *self)
{
  return gtk_menu_button_get_popover (GTK_MENU_BUTTON (self->button));
}

PlaitListButton *
plait_list_button_new (const char *name, gpointer popover)
{
  PlaitListButton *self = g_object_new (PLAIT_TYPE_LIST_BUTTON, NULL);

  gtk_menu_button_set_popover (GTK_MENU_BUTTON (self->button), popover);
  plait_name_control (self->button, name);
  return self;
}

static void
plait_list_button_class_init (PlaitListButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/dialogs/list-button.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitListButton, button);
  gtk_widget_class_bind_template_child (widget_class, PlaitListButton, summary);
}

static void
plait_list_button_init (PlaitListButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  /* GTK centres what a menu button shows; this one is to look like a drop-down list. */
  gtk_widget_set_halign (gtk_widget_get_parent (gtk_widget_get_parent (GTK_WIDGET (self->summary))),
                         GTK_ALIGN_FILL);
}
