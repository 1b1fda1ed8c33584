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
  g_auto (GStrv) names = NULL;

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

  names = g_strv_builder_end (builder);
  return g_strdup (plait_suggest_name (typed, (const char *const *) names));
}

static char *
describe_missing (const char *path, const char *shown)
{
  g_autofree char *near = find_near_name (path);
  g_autofree char *near_shown = NULL;

  if (near == NULL)
    return g_strdup_printf (_ ("There is no file “%s”. Check its name and folder."), shown);

  near_shown = plait_message_escape (plait_span_of_text (near));
  return g_strdup_printf (_ ("There is no file “%s”. Did you mean “%s”?"), shown, near_shown);
}

void
plait_set_read_error (GError **error, const char *path, int cause)
{
  g_autofree char *shown = plait_message_escape (plait_span_of_text (path));
  g_autofree char *message = NULL;

  if (cause == ENOENT || cause == ENOTDIR)
    message = describe_missing (path, shown);
  else if (cause == EISDIR)
    message = g_strdup_printf (
        _ ("“%s” is a folder. Name a file in it, or several with a pattern such as “*.csv”."),
        shown);
  else
    message = g_strdup_printf (_ ("Cannot read “%s”: %s. Check that you may open it."), shown,
                               g_strerror (cause));

  g_set_error_literal (error, PLAIT_ERROR, PLAIT_ERROR_FILE, message);
}
