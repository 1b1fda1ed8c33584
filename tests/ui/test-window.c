/* The window as a whole, in this process. */

#include "config.h"

#include "engine/nodes/registry.h"
#include "tests/support/widgets.h"
#include "ui/document/document-selection.h"
#include "ui/document/examples.h"
#include "ui/widgets/choice-row.h"
#include "ui/widgets/notices.h"
#include "ui/window/palette.h"
#include "ui/window/window-private.h"

static GtkApplication *application;

static void
count_down (gpointer alive, GObject *object)
{
  (*(guint *) alive)--;
}

static void
watch (gpointer object, guint *alive)
{
  (*alive)++;
  g_object_weak_ref (object, count_down, alive);
}

/* Every widget of ours from @top down. */
static void
watch_widgets (GtkWidget *top, guint *alive)
{
  GQueue waiting = G_QUEUE_INIT;

  for (GtkWidget *widget = top; widget != NULL; widget = g_queue_pop_head (&waiting))
    {
      if (g_str_has_prefix (G_OBJECT_TYPE_NAME (widget), "Plait"))
        watch (widget, alive);

      for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
           child = gtk_widget_get_next_sibling (child))
        g_queue_push_tail (&waiting, child);
    }
}

static void
test_closing_finalizes (void)
{
  PlaitWindow *window = plait_window_new (application);
  PlaitDocument *document = plait_example_open ("orders-with-customers", NULL);
  guint alive = 0;

  watch (window->document, &alive);
  plait_window_show_document (window, document);
  gtk_widget_activate_action (GTK_WIDGET (window), "canvas.duplicate", NULL);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.undo", NULL);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.run", NULL);
  plait_wait_until (plait_document_get_report (document) != NULL);

  watch (document, &alive);
  watch (plait_document_get_previewer (document), &alive);
  watch_widgets (GTK_WIDGET (window), &alive);
  g_object_unref (document);

  /* A leak shows as the test's timeout. */
  gtk_window_close (GTK_WINDOW (window));
  plait_wait_until (alive == 0);
}

static void
test_fits_a_small_screen (void)
{
  PlaitWindow *window = plait_window_new (application);
  g_autoptr (PlaitDocument) document = plait_example_open ("compare-exports", NULL);
  GtkRequisition least;

  plait_window_show_document (window, document);
  gtk_widget_get_preferred_size (GTK_WIDGET (window), &least, NULL);
  g_assert_cmpint (least.width, <=, 1024);
  g_assert_cmpint (least.height, <=, 640);
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_the_selection_comes_into_view (void)
{
  PlaitWindow *window = plait_window_new (application);
  g_autoptr (PlaitDocument) document = plait_example_open ("orders-with-customers", NULL);
  g_autoptr (PlaitScene) scene = plait_scene_new (plait_document_get_pipeline (document));
  const PlaitCard *last = &scene->cards[scene->n_cards - 1];
  PlaitViewport *viewport = plait_canvas_get_viewport (window->canvas);
  graphene_rect_t visible;

  plait_window_show_document (window, document);
  gtk_window_present (GTK_WINDOW (window));
  plait_wait_until (gtk_widget_get_height (GTK_WIDGET (window->canvas)) > 0);
  plait_viewport_pan (viewport, 5000, -5000);

  plait_document_select (document, last->key);
  visible = plait_viewport_get_visible (viewport);
  g_assert_true (graphene_rect_contains_rect (&visible, &last->bounds));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_long_toast_is_whole (void)
{
  AdwToastOverlay *overlay = ADW_TOAST_OVERLAY (adw_toast_overlay_new ());
  GtkWidget *window = plait_test_window_new (GTK_WIDGET (overlay), 720, 300);
  const char *text =
      "The run wrote “<Orders> & their customers, in April.csv” · 1,200 failed rows not kept";
  AdwToast *toast = plait_toast_new (text);
  GtkLabel *title = GTK_LABEL (adw_toast_get_custom_title (toast));

  adw_toast_set_button_label (toast, "Open Folder");
  adw_toast_overlay_add_toast (overlay, toast);
  plait_wait_until (gtk_widget_get_width (GTK_WIDGET (title)) > 0);
  g_assert_cmpstr (gtk_label_get_text (title), ==, text);
  g_assert_false (pango_layout_is_ellipsized (gtk_label_get_layout (title)));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_alert_waits_for_its_window (void)
{
  GtkWindow *window = GTK_WINDOW (plait_window_new (application));
  GtkWidget *alert = adw_message_dialog_new (window, "Heading", "Body");

  gtk_window_present (window);
  plait_present_alert (ADW_MESSAGE_DIALOG (alert));
  plait_wait_until (gtk_widget_get_visible (alert));
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window)), >, 0);
  gtk_window_destroy (window);
}

static void
test_shape_is_remembered (void)
{
  GtkWindow *window = GTK_WINDOW (plait_window_new (application));
  GtkRevealer *sidebar;
  int width = 0;
  int height = 0;

  gtk_window_set_default_size (window, 1111, 666);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.toggle-palette", NULL);
  gtk_window_destroy (window);

  window = GTK_WINDOW (plait_window_new (application));
  gtk_window_get_default_size (window, &width, &height);
  g_assert_cmpint (width, ==, 1111);
  g_assert_cmpint (height, ==, 666);

  sidebar = GTK_REVEALER (gtk_widget_get_parent (plait_find_widget (window, PLAIT_TYPE_PALETTE)));
  g_assert_false (gtk_revealer_get_reveal_child (sidebar));
  gtk_revealer_set_reveal_child (sidebar, TRUE);
  gtk_window_destroy (window);
}

static void
test_every_type_has_an_icon (void)
{
  GtkIconTheme *theme = gtk_icon_theme_get_for_display (gdk_display_get_default ());

  for (const PlaitNodeType *const *type = plait_node_types (); *type != NULL; type++)
    g_assert_true (gtk_icon_theme_has_icon (theme, plait_node_type_get_icon (*type)));

  g_assert_true (gtk_icon_theme_has_icon (theme, plait_node_type_get_icon (NULL)));
  g_assert_true (gtk_icon_theme_has_icon (theme, plait_node_type_get_icon (&(PlaitNodeType){ 0 })));
}

int
main (int argc, char **argv)
{
  g_autoptr (PlaitSandbox) home = plait_test_home_new ();
  int status;

  g_test_init (&argc, &argv, NULL);

  application = GTK_APPLICATION (adw_application_new (PLAIT_APP_ID, G_APPLICATION_NON_UNIQUE));
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));

  g_test_add_func ("/window/closing-finalizes", test_closing_finalizes);
  g_test_add_func ("/window/fits-a-small-screen", test_fits_a_small_screen);
  g_test_add_func ("/window/selection-in-view", test_the_selection_comes_into_view);
  g_test_add_func ("/window/long-toast", test_long_toast_is_whole);
  g_test_add_func ("/window/early-alert", test_alert_waits_for_its_window);
  g_test_add_func ("/window/shape", test_shape_is_remembered);
  g_test_add_func ("/window/icons", test_every_type_has_an_icon);

  status = g_test_run ();
  g_object_unref (application);

  return status;
}
