/* Opens each window in the shape in which the last one was closed. */

#include "ui/document/state.h"
#include "ui/window/window-private.h"

#define GROUP "Window"

static char *
dup_path (void)
{
  return plait_state_path ("settings", "window");
}

static void
save_shape (PlaitWindow *self)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *path = dup_path ();
  g_autofree char *text = NULL;
  int width = 0;
  int height = 0;

  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  g_key_file_set_integer (file, GROUP, "width", width);
  g_key_file_set_integer (file, GROUP, "height", height);
  g_key_file_set_boolean (file, GROUP, "maximized", gtk_window_is_maximized (GTK_WINDOW (self)));
  g_key_file_set_boolean (file, GROUP, "hides-palette",
                          !gtk_revealer_get_reveal_child (self->sidebar));

  text = g_key_file_to_data (file, NULL, NULL);
  plait_state_write (path, text);
}

void
plait_window_init_shape (PlaitWindow *self)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *path = dup_path ();
  int width;
  int height;

  /* Whatever cannot be read counts as 0 or as false. */
  g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, NULL);
  width = g_key_file_get_integer (file, GROUP, "width", NULL);
  height = g_key_file_get_integer (file, GROUP, "height", NULL);

  if (width > 0 && height > 0)
    gtk_window_set_default_size (GTK_WINDOW (self), width, height);
  if (g_key_file_get_boolean (file, GROUP, "maximized", NULL))
    gtk_window_maximize (GTK_WINDOW (self));
  gtk_revealer_set_reveal_child (self->sidebar,
                                 !g_key_file_get_boolean (file, GROUP, "hides-palette", NULL));

  g_signal_connect (self, "unmap", G_CALLBACK (save_shape), NULL);
}
