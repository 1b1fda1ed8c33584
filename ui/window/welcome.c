#include "ui/window/welcome.h"

#include <glib/gi18n.h>

#include "ui/document/examples.h"

#define N_COLUMNS 2

/* The gallery has the rest. */
static const char *const featured[] = { "orders-with-customers", "reconcile-payments",
                                        "match-company-names",   "compare-exports",
                                        "monthly-report",        "stack-monthly-files",
                                        "check-api-export",      NULL };

struct _PlaitWelcome
{
  AdwBin parent_instance;

  GtkGrid *examples;
};

G_DEFINE_FINAL_TYPE (PlaitWelcome, plait_welcome, ADW_TYPE_BIN)

static GtkActionable *
add_button (PlaitWelcome *self, int place, const char *title, const char *action)
{
  GtkWidget *button = gtk_button_new_with_label (title);

  g_object_set (gtk_button_get_child (GTK_BUTTON (button)), "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class (button, "card");
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  gtk_grid_attach (self->examples, button, place % N_COLUMNS, place / N_COLUMNS, 1, 1);

  return GTK_ACTIONABLE (button);
}

static void
plait_welcome_class_init (PlaitWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_css_name (widget_class, "welcome");
  gtk_widget_class_set_template_from_resource (widget_class, "/org/plait/Plait/window/welcome.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitWelcome, examples);
}

static void
plait_welcome_init (PlaitWelcome *self)
{
  g_autoptr (GPtrArray) examples = plait_examples_list ();
  int place = 0;

  gtk_widget_init_template (GTK_WIDGET (self));

  for (guint i = 0; i < examples->len; i++)
    {
      const PlaitExample *example = g_ptr_array_index (examples, i);
      GtkActionable *button;

      if (!g_strv_contains (featured, example->name))
        continue;

      button = add_button (self, place++, example->title, NULL);
      gtk_actionable_set_action_target (button, "s", example->name);
      gtk_actionable_set_action_name (button, "win.open-example");
      gtk_widget_set_tooltip_text (GTK_WIDGET (button), example->description);
    }

  add_button (self, place, _ ("All Examples…"), "win.examples");
}
