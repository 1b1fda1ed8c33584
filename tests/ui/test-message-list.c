/* A long list of messages lays out only the rows near the view. */

#include "tests/support/widgets.h"
#include "ui/preview/message-list.h"

#define N_ROWS 150

static void
test_rows_are_filled_as_they_come_near (void)
{
  PlaitMessageList *list = g_object_new (PLAIT_TYPE_MESSAGE_LIST, NULL);
  GtkWidget *window = plait_test_window_new (GTK_WIDGET (list), 600, 500);
  g_autoptr (GPtrArray) messages = plait_message_rows_new ();

  for (guint i = 1; i <= N_ROWS; i++)
    {
      g_autofree char *text = g_strdup_printf ("Line %u.", i);

      plait_message_rows_add (messages, &(PlaitMessageRow){ .text = text });
    }

  plait_message_list_show (list, messages, NULL);
  plait_wait_until (plait_widget_says (list, "Line 14."));
  g_assert_false (plait_widget_says (list, "Line 100."));

  gtk_widget_activate_action (plait_find_widget (list, GTK_TYPE_LIST_VIEW), "list.scroll-to-item",
                              "u", N_ROWS - 1);
  plait_wait_until (plait_widget_says (list, "Line 150."));
  gtk_window_destroy (GTK_WINDOW (window));
}

int
main (int argc, char **argv)
{
  g_autoptr (PlaitSandbox) home = plait_test_home_new ();

  g_test_init (&argc, &argv, NULL);
  adw_init ();

  g_test_add_func ("/message-list/near-rows", test_rows_are_filled_as_they_come_near);

  return g_test_run ();
}
