#include "ui/document/state.h"

char *
plait_state_path (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (g_get_user_state_dir (), "plait", folder, NULL);

  g_mkdir_with_parents (path, 0700);

  return g_build_filename (path, name, NULL);
}

void
plait_state_write (const char *path, const char *text)
{
  g_autoptr (GError) error = NULL;

  if (!g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error))
    g_message ("%s", error->message);
}
