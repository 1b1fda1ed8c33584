#include "ui/document/source-watch.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "engine/io/glob.h"

#define QUIET_MILLISECONDS 250

/* It watches folders, since programs save by renaming and a glob may come to match more. */
struct _PlaitSourceWatch
{
  PlaitResourceFlags flags;
  GSourceOnceFunc changed;
  gpointer user_data;
  GHashTable *patterns; /* The set of absolute paths and globs. */
  GHashTable *monitors; /* From a folder to its GFileMonitor. */
  guint timeout;
};

static void
close_monitor (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

static GHashTable *
new_monitor_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, close_monitor);
}

PlaitSourceWatch *
plait_source_watch_new (PlaitResourceFlags flags, GSourceOnceFunc changed, gpointer user_data)
{
  PlaitSourceWatch *watch = g_new0 (PlaitSourceWatch, 1);

  watch->flags = flags;
  watch->changed = changed;
  watch->user_data = user_data;
  watch->patterns = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  watch->monitors = new_monitor_table ();

  return watch;
}

void
plait_source_watch_free (PlaitSourceWatch *watch)
{
  g_clear_handle_id (&watch->timeout, g_source_remove);
  g_hash_table_unref (watch->monitors);
  g_hash_table_unref (watch->patterns);
  g_free (watch);
}

static void
on_quiet (gpointer user_data)
{
  PlaitSourceWatch *watch = user_data;

  watch->timeout = 0;
  watch->changed (watch->user_data);
}

static gboolean
pattern_matches (gpointer pattern, gpointer value, gpointer path)
{
  return g_str_equal (pattern, path) || fnmatch (pattern, path, FNM_PATHNAME) == 0;
}

static void
on_folder_changed (PlaitSourceWatch *watch, GFile *file)
{
  if (g_hash_table_find (watch->patterns, pattern_matches, (char *) g_file_peek_path (file)) ==
      NULL)
    return;

  g_clear_handle_id (&watch->timeout, g_source_remove);
  watch->timeout = g_timeout_add_once (QUIET_MILLISECONDS, on_quiet, watch);
}

/* Takes the monitor from @before if it is there, so that no change slips by between two. */
static void
watch_folder_of (PlaitSourceWatch *watch, const char *path, GHashTable *before)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree gpointer old_key = NULL;
  gpointer monitor = NULL;

  if (g_hash_table_contains (watch->monitors, folder))
    return;

  if (!g_hash_table_steal_extended (before, folder, &old_key, &monitor))
    {
      g_autoptr (GFile) file = g_file_new_for_path (folder);

      monitor = g_file_monitor_directory (file, G_FILE_MONITOR_NONE, NULL, NULL);
      if (monitor == NULL)
        return;
      g_signal_connect_swapped (monitor, "changed", G_CALLBACK (on_folder_changed), watch);
    }

  g_hash_table_insert (watch->monitors, g_steal_pointer (&folder), monitor);
}

static void
watch_path (PlaitSourceWatch *watch, const char *path, GHashTable *before)
{
  char *pattern = g_canonicalize_filename (path, NULL);
  char *link_target = realpath (pattern, NULL);
  g_auto (GStrv) matches = plait_glob_list_visible (pattern);

  watch_folder_of (watch, pattern, before);
  for (guint i = 0; matches[i] != NULL; i++)
    watch_folder_of (watch, matches[i], before);
  g_hash_table_add (watch->patterns, pattern);

  if (link_target != NULL)
    {
      watch_folder_of (watch, link_target, before);
      g_hash_table_add (watch->patterns, link_target);
    }
}

void
plait_source_watch_follow (PlaitSourceWatch *watch, const PlaitPipeline *pipeline)
{
  g_autoptr (GPtrArray) resources = plait_pipeline_list_resources (pipeline, PLAIT_RESOURCE_FILE |
                                                                                 watch->flags);
  g_autoptr (GHashTable) before = watch->monitors;

  watch->monitors = new_monitor_table ();
  g_hash_table_remove_all (watch->patterns);

  for (guint i = 0; i < resources->len; i++)
    {
      const PlaitResource *resource = g_ptr_array_index (resources, i);

      if (g_path_is_absolute (resource->address))
        watch_path (watch, resource->address, before);
    }
}
