#include "engine/io/staging.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/base/ref-counting.h"

#define MAX_NAMES 1000
#define PRIVATE_MODE 0700

struct _PlaitStaging
{
  char *path;
  DIR *folder; /* Locked, which tells other runs that it is in use. */
  guint n_names;
};

/* Whether @fd is still the folder at @path, and is this user's. */
static gboolean
is_own (int fd, const char *path, gboolean is_new)
{
  struct stat opened;
  struct stat named;

  return fstat (fd, &opened) == 0 && lstat (path, &named) == 0 && opened.st_ino == named.st_ino &&
         (is_new || opened.st_uid == geteuid ());
}

/* Opens and empties the folder at @path, unless another run has it. */
static DIR *
take_folder (const char *path, gboolean is_new)
{
  int fd = open (path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);

  if (fd < 0)
    return NULL;

  /* Some file systems have no locks, and there only a new folder is known to be free. */
  gboolean is_free = flock (fd, LOCK_EX | LOCK_NB) == 0 || (is_new && errno != EWOULDBLOCK);
  DIR *folder = is_free && is_own (fd, path, is_new) ? fdopendir (fd) : NULL;
  if (folder == NULL)
    {
      close (fd);
      return NULL;
    }

  for (const struct dirent *entry; (entry = readdir (folder)) != NULL;)
    unlinkat (fd, entry->d_name, 0);
  return folder;
}

PlaitStaging *
plait_staging_new (const char *path)
{
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *base = g_path_get_basename (path);

  for (guint i = 0; i < MAX_NAMES; i++)
    {
      g_autofree char *name = g_strdup_printf ("%s/.plait-%08x-%u-files.tmp", parent,
                                               g_str_hash (base), i);
      gboolean is_new = mkdir (name, PRIVATE_MODE) == 0;

      if (!is_new && errno != EEXIST)
        return NULL;

      PlaitStaging staging = { .folder = take_folder (name, is_new) };
      if (staging.folder != NULL)
        {
          staging.path = g_steal_pointer (&name);
          return g_atomic_rc_box_dup (sizeof staging, &staging);
        }
      if (is_new && errno != EWOULDBLOCK)
        {
          int cause = errno;

          rmdir (name);
          errno = cause;
          return NULL;
        }
    }

  errno = EEXIST;
  return NULL;
}

/* An old file that could not be put back keeps the folder there. */
static void
staging_clear (gpointer data)
{
  PlaitStaging *staging = data;

  rmdir (staging->path);
  closedir (staging->folder);
  g_free (staging->path);
}

PLAIT_DEFINE_REF_COUNTING (PlaitStaging, plait_staging, staging_clear)

char *
plait_staging_make_name (PlaitStaging *staging, const char *suffix)
{
  return g_strdup_printf ("%s/%u%s", staging->path, staging->n_names++, suffix);
}
