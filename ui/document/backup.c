#include "ui/document/backup.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "engine/nodes/registry.h"
#include "engine/pipeline/load.h"
#include "engine/pipeline/save.h"
#include "ui/document/state.h"

#define FOLDER "backups"
#define SUFFIX ".backup"
#define GROUP "Backup"

struct _PlaitBackup
{
  char *path;
  char *lock_path; /* A file of its own, since writing replaces the other. */
  int lock;
};

static PlaitBackup *
backup_open (const char *name)
{
  PlaitBackup *backup = g_new0 (PlaitBackup, 1);

  backup->path = plait_state_path (FOLDER, name);
  backup->lock_path = g_strconcat (backup->path, ".lock", NULL);
  backup->lock = g_open (backup->lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);

  return backup;
}

static gboolean
backup_lock (PlaitBackup *backup)
{
  return flock (backup->lock, LOCK_EX | LOCK_NB) == 0;
}

PlaitBackup *
plait_backup_new (void)
{
  g_autofree char *id = g_uuid_string_random ();
  g_autofree char *name = g_strconcat (id, SUFFIX, NULL);
  PlaitBackup *backup = backup_open (name);

  backup_lock (backup);

  return backup;
}

void
plait_backup_release (PlaitBackup *backup)
{
  if (backup->lock >= 0)
    g_close (backup->lock, NULL);

  g_free (backup->path);
  g_free (backup->lock_path);
  g_free (backup);
}

void
plait_backup_discard (PlaitBackup *backup)
{
  g_unlink (backup->path);
  g_unlink (backup->lock_path);
  plait_backup_release (backup);
}

/* As a URI, since a path need not be UTF-8. */
static void
set_path (GKeyFile *file, const char *key, const char *path)
{
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);

  g_key_file_set_string (file, GROUP, key, uri);
}

static char *
get_path (GKeyFile *file, const char *key, GError **error)
{
  g_autofree char *uri = g_key_file_get_string (file, GROUP, key, error);

  return uri != NULL ? g_filename_from_uri (uri, NULL, error) : NULL;
}

void
plait_backup_write (PlaitBackup *backup,
                    const PlaitPipeline *pipeline,
                    const char *path,
                    const char *stamp)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *json = plait_pipeline_to_text (pipeline, PLAIT_SAVE_WHOLE);
  g_autofree char *text = NULL;

  set_path (file, "folder", plait_pipeline_get_folder (pipeline));
  if (path != NULL)
    set_path (file, "file", path);
  if (stamp != NULL)
    g_key_file_set_string (file, GROUP, "stamp", stamp);
  g_key_file_set_string (file, GROUP, "pipeline", json);

  text = g_key_file_to_data (file, NULL, NULL);
  plait_state_write (backup->path, text);
}

PlaitPipeline *
plait_backup_read (PlaitBackup *backup, char **path, char **stamp, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *folder = NULL;
  g_autofree char *json = NULL;
  g_autoptr (PlaitPipeline) pipeline = NULL;

  if (g_key_file_load_from_file (file, backup->path, G_KEY_FILE_NONE, error))
    folder = get_path (file, "folder", error);
  if (folder != NULL)
    json = g_key_file_get_string (file, GROUP, "pipeline", error);
  if (json == NULL)
    return NULL;

  *path = get_path (file, "file", NULL);
  *stamp = g_key_file_get_string (file, GROUP, "stamp", NULL);

  pipeline = plait_pipeline_load_text (plait_node_types (), plait_span_of_text (json), folder,
                                       error);
  return pipeline != NULL ? plait_pipeline_with_file (pipeline, *path) : NULL;
}

GPtrArray *
plait_backup_list_abandoned (void)
{
  GPtrArray *backups = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_backup_release);
  g_autofree char *path = plait_state_path (FOLDER, NULL);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  const char *name;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    if (g_str_has_suffix (name, SUFFIX))
      {
        PlaitBackup *backup = backup_open (name);

        if (backup_lock (backup))
          g_ptr_array_add (backups, backup);
        else
          plait_backup_release (backup);
      }

  return backups;
}
