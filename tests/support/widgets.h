/* Helps a test to show widgets, find them and wait for them. */
#pragma once

#include <adwaita.h>

#include "tests/support/sandbox.h"

/* Runs the main loop until @condition holds. The test's time limit ends one that never does. */
#define plait_wait_until(condition)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    while (!(condition))                                                                           \
      g_main_context_iteration (NULL, TRUE);                                                       \
  }                                                                                                \
  G_STMT_END

/* Gives the process settings and folders of its own. Call it first, and free the result last. */
PlaitSandbox *plait_test_home_new (void);

/* A window on show, in the editor's style, for the caller to destroy. */
GtkWidget *plait_test_window_new (GtkWidget *content, int width, int height);

/* The first widget of @type in @root, shown or not; or NULL. */
gpointer plait_find_widget (gpointer root, GType type);

/* Whether the labels on show in @root, joined by "|", hold @text. */
gboolean plait_widget_says (gpointer root, const char *text);

/* Starts to record which properties of @object are notified. */
void plait_watch_notifications (gpointer object);

/* Asserts that just the properties in @expected, with spaces between, have been notified since the
 * last call, in that order. */
void plait_assert_notified (gpointer object, const char *expected);
