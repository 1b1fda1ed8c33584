#include "engine/store/spill-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/base/ref-counting.h"

struct _PlaitSpillFile
{
  GMutex lock;
  PlaitBudget *budget;
  int fd; /* -1 until room is first reserved. */
  guint64 size;
};

static gboolean
set_error (GError **error, int number)
{
  g_autofree char *folder = plait_message_escape (plait_span_of_text (g_get_tmp_dir ()));

  return plait_set_error (
      error, PLAIT_ERROR_FILE,
      _ ("A temporary file in “%s” could not be used: %s. Make room there, or set TMPDIR "
         "to another folder."),
      folder, g_strerror (number));
}

PlaitSpillFile *
plait_spill_file_new (PlaitBudget *budget)
{
  PlaitSpillFile *file = g_atomic_rc_box_new0 (PlaitSpillFile);

  g_mutex_init (&file->lock);
  file->budget = plait_budget_ref (budget);
  file->fd = -1;
  return file;
}

static void
spill_file_clear (gpointer data)
{
  PlaitSpillFile *file = data;

  if (file->fd >= 0)
    close (file->fd);
  plait_budget_return_space (file->budget, file->size);
  plait_budget_unref (file->budget);
  g_mutex_clear (&file->lock);
}

PLAIT_DEFINE_REF_COUNTING (PlaitSpillFile, plait_spill_file, spill_file_clear)

static gboolean
create (PlaitSpillFile *file, GError **error)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "plait-XXXXXX", NULL);

  file->fd = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600);
  if (file->fd < 0)
    return set_error (error, errno);

  unlink (path);
  return TRUE;
}

gboolean
plait_spill_file_reserve (PlaitSpillFile *file, guint64 size, guint64 *offset, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&file->lock);

  if ((file->fd < 0 && !create (file, error)) ||
      !plait_budget_take_space (file->budget, size, error))
    return FALSE;

  *offset = file->size;
  file->size += size;
  return TRUE;
}

gboolean
plait_spill_file_write (PlaitSpillFile *file, guint64 offset, PlaitSpan bytes, GError **error)
{
  for (gsize done = 0; done < bytes.len;)
    {
      gssize written = TEMP_FAILURE_RETRY (
          pwrite (file->fd, bytes.data + done, bytes.len - done, (off_t) (offset + done)));

      if (written < 0)
        return set_error (error, errno);
      done += (gsize) written;
    }

  return TRUE;
}

gboolean
plait_spill_file_append (PlaitSpillFile *file, PlaitSpan bytes, guint64 *offset, GError **error)
{
  return plait_spill_file_reserve (file, bytes.len, offset, error) &&
         plait_spill_file_write (file, *offset, bytes, error);
}

gboolean
plait_spill_file_read (PlaitSpillFile *file, guint64 offset, char *into, gsize size, GError **error)
{
  for (gsize done = 0; done < size;)
    {
      gssize got =
          TEMP_FAILURE_RETRY (pread (file->fd, into + done, size - done, (off_t) (offset + done)));

      if (got <= 0)
        return set_error (error, got < 0 ? errno : EIO);
      done += (gsize) got;
    }

  return TRUE;
}
