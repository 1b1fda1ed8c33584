#include "engine/io/draft.h"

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

struct _PlaitDraft
{
  char *path; /* With its links followed. */
  char *folder;
  char *name; /* The draft's own path, while it has one. */
  int fd;     /* Locked, which tells other runs that the draft is in use. */
  mode_t new_file_mode;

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
create_as (PlaitDraft *draft, const char *name)
{
  draft->fd = open (name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, USUAL_MODE);
  return draft->fd >= 0;
}

static gboolean
link_as (PlaitDraft *draft, const char *name)
{
  g_autofree char *self = g_strdup_printf ("/proc/self/fd/%d", draft->fd);

  return linkat (AT_FDCWD, self, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

static char *
make_old_name (const char *name)
{
  return g_strdup_printf ("%.*s-old" SUFFIX, (int) (strlen (name) - strlen (SUFFIX)), name);
}

/* The names follow from the file's, so what a killed run left is found and removed by the next. */
static gboolean
take_name (PlaitDraft *draft, gboolean (*take) (PlaitDraft *draft, const char *name))
{
  g_autofree char *base = g_path_get_basename (draft->path);

  for (guint i = 0; i < MAX_NAMES; i++)
    {
      g_autofree char *name = g_strdup_printf ("%s/.plait-%08x-%u" SUFFIX, draft->folder,
                                               g_str_hash (base), i);

      remove_if_abandoned (name);
      if (take (draft, name))
        {
          g_autofree char *old_name = make_old_name (name);

          unlink (old_name);
          draft->name = g_steal_pointer (&name);
          return TRUE;
        }
      if (errno != EEXIST)
        break;
    }

  return FALSE;
}

/* Returns the errno that would keep the draft from its place, or 0. */
static int
foresee_refusal (const PlaitDraft *draft)
{
  struct statx file;
  struct stat folder;
  uid_t user = geteuid ();

  /* A rename would replace a file that its owner has protected. */
  if (access (draft->path, W_OK) != 0)
    return errno == ENOENT ? 0 : errno;
  if (statx (AT_FDCWD, draft->path, 0, STATX_UID, &file) != 0 || stat (draft->folder, &folder) != 0)
    return 0;

  if (file.stx_attributes & STATX_ATTR_MOUNT_ROOT)
    return EBUSY;
  if ((file.stx_attributes & STATX_ATTR_APPEND) ||
      ((folder.st_mode & S_ISVTX) && user != 0 && user != file.stx_uid && user != folder.st_uid))
    return EPERM;
  return 0;
}

static gboolean
create (PlaitDraft *draft)
{
  struct stat status;

  errno = foresee_refusal (draft);
  if (errno != 0)
    return FALSE;

  draft->fd = open (draft->folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, USUAL_MODE);
  if (draft->fd < 0 && !take_name (draft, create_as))
    return FALSE;
  if (fstat (draft->fd, &status) != 0)
    return FALSE;

  /* Some file systems have neither locks nor modes. */
  draft->new_file_mode = status.st_mode & ALLPERMS;
  flock (draft->fd, LOCK_EX | LOCK_NB);
  fchmod (draft->fd, PRIVATE_MODE);
  return TRUE;
}

PlaitDraft *
plait_draft_new (const char *path)
{
  PlaitDraft *draft = g_new0 (PlaitDraft, 1);

  draft->path = follow_links (path);
  draft->folder = g_path_get_dirname (draft->path);
  draft->fd = -1;
  if (!create (draft))
    {
      int cause = errno;

      g_clear_pointer (&draft, plait_draft_free);
      errno = cause;
    }

  return draft;
}

void
plait_draft_free (PlaitDraft *draft)
{
  if (draft->name != NULL)
    unlink (draft->name);
  if (draft->old_name != NULL)
    unlink (draft->old_name);
  if (draft->fd >= 0)
    close (draft->fd);
  g_free (draft->old_name);
  g_free (draft->name);
  g_free (draft->folder);
  g_free (draft->path);
  g_free (draft);
}

int
plait_draft_get_fd (const PlaitDraft *draft)
{
  return draft->fd;
}

gboolean
plait_draft_prepare (PlaitDraft *draft)
{
  struct stat old;

  if (stat (draft->path, &old) != 0)
    fchmod (draft->fd, draft->new_file_mode);
  else if (!plait_permissions_copy (draft->path, &old, draft->fd))
    return FALSE;

  return fsync (draft->fd) == 0;
}

gboolean
plait_draft_take_name (PlaitDraft *draft)
{
  return draft->name != NULL || take_name (draft, link_as);
}

gboolean
plait_draft_keep_old (PlaitDraft *draft)
{
  g_autofree char *old_name = make_old_name (draft->name);

  if (link (draft->path, old_name) == 0)
    draft->old_name = g_steal_pointer (&old_name);
  else
    draft->is_first = errno == ENOENT;
  return draft->old_name != NULL || draft->is_first;
}

gboolean
plait_draft_publish (PlaitDraft *draft)
{
  if (rename (draft->name, draft->path) != 0)
    return FALSE;

  g_clear_pointer (&draft->name, g_free);
  draft->is_published = TRUE;
  return TRUE;
}

gboolean
plait_draft_revert (PlaitDraft *draft, char **old_name)
{
  *old_name = NULL;
  if (!draft->is_published)
    return TRUE;
  if (draft->is_first)
    return unlink (draft->path) == 0;

  *old_name = g_steal_pointer (&draft->old_name);
  return *old_name != NULL && rename (*old_name, draft->path) == 0;
}

void
plait_draft_sync_folder (const PlaitDraft *draft)
{
  int fd = open (draft->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  if (fd < 0)
    return;

  fsync (fd);
  close (fd);
}
