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

struct _PlaitDraft
{
  char *path; /* With its links followed. */
  char *folder;
  char *name; /* The draft's own path, while it has one. */
  int fd;     /* Locked, which tells other runs that the draft is in use. */
  mode_t new_file_mode;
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

/* The names follow from the file's, so what a killed run left is found and removed by the next. */
static gboolean
take_name (PlaitDraft *draft, gboolean (*take) (PlaitDraft *draft, const char *name))
{
  g_autofree char *base = g_path_get_basename (draft->path);

  for (guint i = 0; i < MAX_NAMES; i++)
    {
      g_autofree char *name = g_strdup_printf ("%s/.plait-%08x-%u.tmp", draft->folder,
                                               g_str_hash (base), i);

      remove_if_abandoned (name);
      if (take (draft, name))
        {
          draft->name = g_steal_pointer (&name);
          return TRUE;
        }
      if (errno != EEXIST)
        break;
    }

  return FALSE;
}

static gboolean
create (PlaitDraft *draft)
{
  struct stat status;

  /* A rename would replace a file that its owner has protected. */
  if (access (draft->path, W_OK) != 0 && errno != ENOENT)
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
  if (draft->fd >= 0)
    close (draft->fd);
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

  if (fsync (draft->fd) != 0)
    return FALSE;

  return draft->name != NULL || take_name (draft, link_as);
}

gboolean
plait_draft_publish (PlaitDraft *draft)
{
  int folder_fd;

  if (rename (draft->name, draft->path) != 0)
    return FALSE;
  g_clear_pointer (&draft->name, g_free);

  /* The file is whole whether or not this works; it only makes the new one outlast a power cut. */
  folder_fd = open (draft->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder_fd >= 0)
    {
      fsync (folder_fd);
      close (folder_fd);
    }

  return TRUE;
}
