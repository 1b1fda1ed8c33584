#include "engine/io/file-target.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <limits.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/io/atomic-file.h"

/* How much of a file's end stays in the cache, and how often the rest is evicted. */
#define CACHED_BYTES ((off_t) 128 << 20)
#define UNCACHE_BYTES ((off_t) 32 << 20)

#define WRITE_BACK_BYTES ((off_t) 4 << 20)

struct _PlaitFileTarget
{
  PlaitTarget parent;
  char *path;
  PlaitAtomicFile *file; /* NULL for one that is written directly. */
  int fd;                /* The atomic file's, or its own. */
  gboolean awaits_reader;

  /* Standard output is shared with other programs, so it cannot be made non-blocking. */
  gboolean may_block;

  off_t written;
  off_t written_back;
};

static const char *
get_remedy (int cause)
{
  switch (cause)
    {
    case ENOENT:
    case ENOTDIR:
      return _ ("Create its folder, or choose another.");
    case EISDIR:
      return _ ("Name a file in that folder.");
    case ENOSPC:
    case EDQUOT:
      return _ ("Free some space, or write to another disk.");
    case EFBIG:
      return _ ("Raise the limit on a file’s size, or write to another disk.");
    case EBUSY:
      return _ (
          "A file that is mounted by itself cannot be replaced, so mount its folder instead.");
    case EPERM:
      return _ ("The file is protected, or is another user’s in a shared folder. Choose another "
                "name or folder.");
    case EACCES:
    case EROFS:
      return _ ("Choose a place that you may write to.");
    case ENAMETOOLONG:
      return _ ("Give it a shorter name.");
    case EPIPE:
      return _ ("The program that was reading it has stopped.");
    default:
      return _ ("Check the place that it goes to, and run again.");
    }
}

/* Turns errno into @error. */
static gboolean
fail (const PlaitFileTarget *target, GError **error)
{
  int cause = errno;
  g_autofree char *name = plait_message_escape (plait_span_of_text (target->path));

  if (g_str_equal (target->path, "-"))
    plait_set_error (error, PLAIT_ERROR_FILE,
                     /* Translators: the system's reason, then a sentence of advice. */
                     _ ("Cannot write to standard output: %s. %s"), g_strerror (cause),
                     get_remedy (cause));
  else
    plait_set_error (error, PLAIT_ERROR_FILE,
                     /* Translators: a file, the system's reason, then a sentence of advice. */
                     _ ("Cannot write “%s”: %s. %s"), name, g_strerror (cause), get_remedy (cause));
  return FALSE;
}

static gboolean
open_standard_output (PlaitFileTarget *target)
{
  struct stat status;

  target->fd = fcntl (STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (target->fd < 0 || fstat (target->fd, &status) != 0)
    return FALSE;

  target->may_block = !S_ISREG (status.st_mode);
  return TRUE;
}

static gboolean
open_directly (PlaitFileTarget *target, gboolean is_pipe)
{
  target->fd = open (target->path, O_WRONLY | O_APPEND | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  target->awaits_reader = target->fd < 0 && is_pipe && errno == ENXIO;
  return target->fd >= 0 || target->awaits_reader;
}

static gboolean
open_path (PlaitFileTarget *target)
{
  const char *path = target->path;
  struct stat status;

  if (g_str_equal (path, "-") || g_str_equal (path, "/dev/stdout"))
    return open_standard_output (target);

  /* A descriptor that the shell opened may lead to a regular file, which is not ours to replace. */
  if (stat (path, &status) == 0 &&
      (!S_ISREG (status.st_mode) || g_str_equal (path, "/dev/stderr") ||
       g_str_has_prefix (path, "/dev/fd/")))
    return open_directly (target, S_ISFIFO (status.st_mode));

  target->file = plait_atomic_file_new (path);
  if (target->file == NULL)
    return FALSE;

  target->fd = plait_atomic_file_get_fd (target->file);
  return TRUE;
}

void
plait_file_target_free (PlaitFileTarget *target)
{
  if (target->file != NULL)
    plait_atomic_file_free (target->file);
  else if (target->fd >= 0)
    close (target->fd);
  g_free (target->path);
  g_free (target);
}

gboolean
plait_file_target_is_direct (const PlaitFileTarget *target)
{
  return target->file == NULL;
}

int
plait_file_target_get_fd (const PlaitFileTarget *target)
{
  return target->fd;
}

/* Sends what is written on its way to the disk, so that the final sync has little left to do.
 * It is only a hint: that sync reports any failure. */
static void
start_write_back (PlaitFileTarget *target)
{
  sync_file_range (target->fd, target->written_back, target->written - target->written_back,
                   SYNC_FILE_RANGE_WRITE);

  /* A large output would otherwise push the inputs, and other programs' files, out of memory. */
  if (target->written > CACHED_BYTES &&
      target->written / UNCACHE_BYTES > target->written_back / UNCACHE_BYTES)
    posix_fadvise (target->fd, 0, target->written - CACHED_BYTES, POSIX_FADV_DONTNEED);
  target->written_back = target->written;
}

static gssize
write_some (PlaitFileTarget *target, PlaitSpan bytes)
{
  struct pollfd room = { .fd = target->fd, .events = POLLOUT };

  if (!target->may_block)
    return write (target->fd, bytes.data, bytes.len);

  /* A descriptor that polls as writable takes this much without waiting. */
  if (poll (&room, 1, 0) > 0)
    return write (target->fd, bytes.data, MIN (bytes.len, PIPE_BUF));

  errno = EAGAIN;
  return -1;
}

gboolean
plait_file_target_write (PlaitFileTarget *target, PlaitSpan *bytes, GError **error)
{
  if (target->awaits_reader && !open_directly (target, TRUE))
    return fail (target, error);

  while (bytes->len > 0 && !target->awaits_reader)
    {
      gssize count = write_some (target, *bytes);

      if (count < 0)
        return errno == EAGAIN || errno == EINTR || fail (target, error);

      *bytes = plait_span_between (bytes->data + count, plait_span_end (*bytes));
      target->written += count;
    }

  if (target->file != NULL && target->written - target->written_back >= WRITE_BACK_BYTES)
    start_write_back (target);
  return TRUE;
}

gboolean
plait_file_target_write_all (PlaitFileTarget *target,
                             PlaitSpan bytes,
                             GCancellable *cancellable,
                             GError **error)
{
  while (plait_file_target_write (target, &bytes, error))
    {
      struct pollfd room = { .fd = target->fd, .events = POLLOUT };

      if (bytes.len == 0 && !target->awaits_reader)
        return TRUE;
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        break;
      poll (&room, 1, PLAIT_FILE_TARGET_RETRY_INTERVAL / G_TIME_SPAN_MILLISECOND);
    }

  return FALSE;
}

void
plait_file_target_end (PlaitFileTarget *target)
{
  if (target->file != NULL)
    {
      start_write_back (target);
    }
  else if (target->fd >= 0)
    {
      close (target->fd);
      target->fd = -1;
    }
}

gboolean
plait_file_target_spare_fd (PlaitFileTarget *target,
                            const char *template,
                            PlaitStaging **staging,
                            GError **error)
{
  if (target->file == NULL || target->fd < sysconf (_SC_OPEN_MAX) / 2)
    return TRUE;

  if (*staging == NULL)
    *staging = plait_staging_new (template);
  if (*staging == NULL || !plait_atomic_file_park (target->file, *staging))
    return fail (target, error);

  target->fd = -1;
  return TRUE;
}

static gboolean
prepare (PlaitTarget *parent, GError **error)
{
  const PlaitFileTarget *target = (PlaitFileTarget *) parent;

  return target->file == NULL || plait_atomic_file_prepare (target->file) || fail (target, error);
}

static gboolean
begin_commit (PlaitTarget *parent, gboolean *can_undo, GError **error)
{
  const PlaitFileTarget *target = (PlaitFileTarget *) parent;

  if (target->file != NULL && !plait_atomic_file_take_name (target->file))
    return fail (target, error);

  *can_undo = target->file != NULL && plait_atomic_file_keep_old (target->file);
  return TRUE;
}

static gboolean
commit (PlaitTarget *parent, GError **error)
{
  const PlaitFileTarget *target = (PlaitFileTarget *) parent;

  return target->file == NULL || plait_atomic_file_publish (target->file) || fail (target, error);
}

static void
sync_folder (PlaitTarget *parent, GHashTable *synced)
{
  const PlaitFileTarget *target = (PlaitFileTarget *) parent;

  if (target->file != NULL)
    plait_atomic_file_sync_folder (target->file, synced);
}

static void
add_revert_failure (const PlaitFileTarget *target, const char *old_name, GError **error)
{
  g_autoptr (GError) cause = g_steal_pointer (error);
  g_autofree char *name = plait_message_escape (plait_span_of_text (target->path));
  g_autofree char *old = old_name != NULL ? plait_message_escape (plait_span_of_text (old_name))
                                          : NULL;

  if (old == NULL)
    /* Translators: the first %s is an error, in whole sentences. */
    plait_set_error (
        error, PLAIT_ERROR_FILE,
        _ ("%s\n“%s” had been replaced by then, and the old file could not be put back."),
        cause->message, name);
  else
    /* Translators: the first %s is an error, in whole sentences. */
    plait_set_error (
        error, PLAIT_ERROR_FILE,
        _ ("%s\n“%s” had been replaced by then. The old file is “%s”: move it before the next run."),
        cause->message, name, old);
}

static void
revert (PlaitTarget *parent, GError **error)
{
  const PlaitFileTarget *target = (PlaitFileTarget *) parent;
  g_autofree char *old_name = NULL;

  if (target->file != NULL && !plait_atomic_file_revert (target->file, &old_name))
    add_revert_failure (target, old_name, error);
  sync_folder (parent, NULL);
}

static const PlaitTargetType file_target_type = {
  .prepare = prepare,
  .begin_commit = begin_commit,
  .commit = commit,
  .sync = sync_folder,
  .abort = revert,
  .free = (void (*) (PlaitTarget *)) plait_file_target_free,
};

PlaitFileTarget *
plait_file_target_open (const char *path, GError **error)
{
  g_autoptr (PlaitFileTarget) target = g_new0 (PlaitFileTarget, 1);

  target->parent.type = &file_target_type;
  target->path = g_strdup (path);
  target->parent.path = g_str_equal (path, "-") || g_str_equal (path, "/dev/stdout") ? NULL
                                                                                     : target->path;
  target->fd = -1;
  if (!open_path (target))
    {
      fail (target, error);
      return NULL;
    }

  return g_steal_pointer (&target);
}

PlaitTarget *
plait_file_target_new_prepared (const char *path,
                                PlaitSpan bytes,
                                GCancellable *cancellable,
                                GError **error)
{
  g_autoptr (PlaitFileTarget) target = plait_file_target_open (path, error);

  if (target == NULL || !plait_file_target_write_all (target, bytes, cancellable, error) ||
      !prepare (&target->parent, error))
    return NULL;
  return PLAIT_TARGET (g_steal_pointer (&target));
}

gboolean
plait_file_target_write_whole (const char *path,
                               PlaitSpan bytes,
                               GCancellable *cancellable,
                               GError **error)
{
  g_autoptr (PlaitFileTarget) target =
      (PlaitFileTarget *) plait_file_target_new_prepared (path, bytes, cancellable, error);

  if (target == NULL || target->file == NULL)
    return target != NULL;
  if (!plait_atomic_file_take_name (target->file) || !plait_atomic_file_publish (target->file))
    return fail (target, error);

  plait_atomic_file_sync_folder (target->file, NULL);
  return TRUE;
}
