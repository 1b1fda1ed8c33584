#include "engine/io/atomic-file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/io/permissions.h"

#define MAX_LINKS 40
#define MAX_NAMES 1000
#define PRIVATE_MODE 0600
#define USUAL_MODE 0666
#define SUFFIX ".tmp"

struct _PlaitAtomicFile
{
  char *path; /* With its links followed. */
  char *folder;
  char *name; /* The atomic file's own path, while it has one. */
  int fd;     /* Locked, which tells other runs that the atomic file is in use. */
  mode_t new_file_mode;
  PlaitStaging *staging; /* Set once it is parked. */

  char *old_name;    /* A second name for the file that it replaces, while that has one. */
  gboolean is_first; /* There was no such file. */
  gboolean is_published;
};

/* Unlike realpath(), this also follows a link to a file that is not there yet. */
static char *
follow_links (const char *path)
{
  char *current = g_strdup (path);

  for (guint i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *link = g_file_read_link (current, NULL);
      g_autofree char *folder = g_path_get_dirname (current);

      if (link == NULL)
        break;

      g_free (current);
      current = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
    }

  return current;
}

static void
remove_if_abandoned (const char *name)
{
  int fd = open (name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  struct stat locked;
  struct stat named;

  if (fd < 0)
    return;

  if (flock (fd, LOCK_EX | LOCK_NB) == 0 && fstat (fd, &locked) == 0 && lstat (name, &named) == 0 &&
      locked.st_ino == named.st_ino)
    unlink (name);
  close (fd);
}

static gboolean
create_as (PlaitAtomicFile *file, const char *name)
{
  file->fd = open (name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, USUAL_MODE);
  return file->fd >= 0;
}

static gboolean
link_as (PlaitAtomicFile *file, const char *name)
{
  g_autofree char *self = g_strdup_printf ("/proc/self/fd/%d", file->fd);

  return linkat (AT_FDCWD, self, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

static char *
make_old_name (const char *name)
{
  return g_strdup_printf ("%.*s-old" SUFFIX, (int) (strlen (name) - strlen (SUFFIX)), name);
}

/* The names follow from the file's, so what a killed run left is found and removed by the next. */
static gboolean
take_name (PlaitAtomicFile *file, gboolean (*take) (PlaitAtomicFile *file, const char *name))
{
  g_autofree char *base = g_path_get_basename (file->path);

  for (guint i = 0; i < MAX_NAMES; i++)
    {
      g_autofree char *name = g_strdup_printf ("%s/.plait-%08x-%u" SUFFIX, file->folder,
                                               g_str_hash (base), i);

      remove_if_abandoned (name);
      if (take (file, name))
        {
          g_autofree char *old_name = make_old_name (name);

          unlink (old_name);
          file->name = g_steal_pointer (&name);
          return TRUE;
        }
      if (errno != EEXIST)
        break;
    }

  return FALSE;
}

/* Returns the errno that would keep the atomic file from its place, or 0. */
static int
predict_error (const PlaitAtomicFile *file)
{
  struct statx old;
  struct stat folder;
  uid_t user = geteuid ();

  /* A rename would replace a file that its owner has protected. */
  if (access (file->path, W_OK) != 0)
    return errno == ENOENT ? 0 : errno;
  if (statx (AT_FDCWD, file->path, 0, STATX_UID, &old) != 0 || stat (file->folder, &folder) != 0)
    return 0;

  if (old.stx_attributes & STATX_ATTR_MOUNT_ROOT)
    return EBUSY;
  if ((old.stx_attributes & STATX_ATTR_APPEND) ||
      ((folder.st_mode & S_ISVTX) && user != 0 && user != old.stx_uid && user != folder.st_uid))
    return EPERM;
  return 0;
}

static gboolean
create (PlaitAtomicFile *file)
{
  struct stat status;

  errno = predict_error (file);
  if (errno != 0)
    return FALSE;

  file->fd = open (file->folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, USUAL_MODE);
  if (file->fd < 0 && !take_name (file, create_as))
    return FALSE;
  if (fstat (file->fd, &status) != 0)
    return FALSE;

  /* Some file systems have neither locks nor modes. */
  file->new_file_mode = status.st_mode & ALLPERMS;
  flock (file->fd, LOCK_EX | LOCK_NB);
  fchmod (file->fd, PRIVATE_MODE);
  return TRUE;
}

PlaitAtomicFile *
plait_atomic_file_new (const char *path)
{
  PlaitAtomicFile *file = g_new0 (PlaitAtomicFile, 1);

  file->path = follow_links (path);
  file->folder = g_path_get_dirname (file->path);
  file->fd = -1;
  if (!create (file))
    {
      int cause = errno;

      g_clear_pointer (&file, plait_atomic_file_free);
      errno = cause;
    }

  return file;
}

void
plait_atomic_file_free (PlaitAtomicFile *file)
{
  if (file->name != NULL)
    unlink (file->name);
  if (file->old_name != NULL)
    unlink (file->old_name);
  if (file->fd >= 0)
    close (file->fd);
  g_clear_pointer (&file->staging, plait_staging_unref);
  g_free (file->old_name);
  g_free (file->name);
  g_free (file->folder);
  g_free (file->path);
  g_free (file);
}

int
plait_atomic_file_get_fd (const PlaitAtomicFile *file)
{
  return file->fd;
}

static gboolean
prepare_as (const PlaitAtomicFile *file, int fd)
{
  struct stat old;

  if (stat (file->path, &old) != 0)
    fchmod (fd, file->new_file_mode);
  else if (!plait_permissions_copy (file->path, &old, fd))
    return FALSE;

  return fsync (fd) == 0;
}

gboolean
plait_atomic_file_prepare (PlaitAtomicFile *file)
{
  if (file->staging == NULL)
    return prepare_as (file, file->fd);

  int fd = open (file->name, O_WRONLY | O_NOFOLLOW | O_CLOEXEC);
  if (fd < 0)
    return FALSE;

  gboolean is_prepared = prepare_as (file, fd);
  int cause = errno;
  close (fd);
  errno = cause;
  return is_prepared;
}

gboolean
plait_atomic_file_take_name (PlaitAtomicFile *file)
{
  return file->name != NULL || take_name (file, link_as);
}

gboolean
plait_atomic_file_park (PlaitAtomicFile *file, PlaitStaging *staging)
{
  g_autofree char *name = plait_staging_make_name (staging, SUFFIX);

  if (file->name != NULL ? rename (file->name, name) != 0 : !link_as (file, name))
    return FALSE;

  g_free (file->name);
  file->name = g_steal_pointer (&name);
  file->staging = plait_staging_ref (staging);
  return close (g_steal_fd (&file->fd)) == 0;
}

gboolean
plait_atomic_file_keep_old (PlaitAtomicFile *file)
{
  g_autofree char *old_name = make_old_name (file->name);

  if (link (file->path, old_name) == 0)
    file->old_name = g_steal_pointer (&old_name);
  else
    file->is_first = errno == ENOENT;
  return file->old_name != NULL || file->is_first;
}

gboolean
plait_atomic_file_publish (PlaitAtomicFile *file)
{
  if (rename (file->name, file->path) != 0)
    return FALSE;

  g_clear_pointer (&file->name, g_free);
  file->is_published = TRUE;
  return TRUE;
}

gboolean
plait_atomic_file_revert (PlaitAtomicFile *file, char **old_name)
{
  *old_name = NULL;
  if (!file->is_published)
    return TRUE;
  if (file->is_first)
    return unlink (file->path) == 0;

  *old_name = g_steal_pointer (&file->old_name);
  return *old_name != NULL && rename (*old_name, file->path) == 0;
}

void
plait_atomic_file_sync_folder (const PlaitAtomicFile *file, GHashTable *synced)
{
  if (file->staging != NULL || (synced != NULL && !g_hash_table_add (synced, file->folder)))
    return;

  int fd = open (file->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (fd < 0)
    return;

  fsync (fd);
  close (fd);
}
