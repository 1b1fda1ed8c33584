#include "config.h"

#include "app/common/folders.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "app/common/folders-config.h"

/* Both paths start at the program's folder. */
static char *
locate (const char *installed, const char *in_build)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = program != NULL ? g_path_get_dirname (program)
                                            : g_strdup (PLAIT_BIN_FOLDER);
  g_autofree char *mark = g_build_filename (folder, PLAIT_BUILD_MARK, NULL);

  return g_canonicalize_filename (g_file_test (mark, G_FILE_TEST_EXISTS) ? in_build : installed,
                                  folder);
}

void
plait_init_translations (void)
{
  g_autofree char *folder = locate (PLAIT_LOCALE_FOLDER, "../po");

  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

char *
plait_dup_schema_folder (void)
{
  return locate (PLAIT_SCHEMA_FOLDER, "../data");
}
