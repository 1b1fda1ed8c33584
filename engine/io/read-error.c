#include "engine/io/read-error.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/base/suggest.h"

#define MAX_NEIGHBOURS 10000

static char *
find_near_name (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *typed = g_filename_display_basename (path);
  g_autofree char *stem = g_strconcat (typed, ".", NULL);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; listing != NULL && i < MAX_NEIGHBOURS; i++)
    {
      const char *name = g_dir_read_name (listing);

      if (name == NULL)
        break;
      if (g_str_has_prefix (name, stem))
        return g_strdup (name);
      if (g_utf8_validate (name, -1, NULL) && !g_str_equal (name, typed))
        g_strv_builder_add (builder, name);
    }

  g_auto (GStrv) names = g_strv_builder_end (builder);
  return g_strdup (plait_suggest_name (typed, (const char *const *) names));
}

void
plait_set_read_error (GError **error, const char *path, int cause)
{
  gboolean is_missing = cause == ENOENT || cause == ENOTDIR;
  g_autofree char *shown = plait_message_escape (plait_span_of_text (path));
  g_autofree char *near = is_missing ? find_near_name (path) : NULL;
  g_autofree char *near_shown = near != NULL ? plait_message_escape (plait_span_of_text (near))
                                             : NULL;

  if (near != NULL)
    plait_set_error (error, PLAIT_ERROR_FILE, _ ("There is no file “%s”. Did you mean “%s”?"),
                     shown, near_shown);
  else if (is_missing)
    plait_set_error (error, PLAIT_ERROR_FILE,
                     _ ("There is no file “%s”. Check its name and folder."), shown);
  else if (cause == EISDIR)
    plait_set_error (
        error, PLAIT_ERROR_FILE,
        _ ("“%s” is a folder. Name a file in it, or several with a pattern such as “*.csv”."),
        shown);
  else
    plait_set_error (error, PLAIT_ERROR_FILE,
                     _ ("Cannot read “%s”: %s. Check that you may open it."), shown,
                     g_strerror (cause));
}
