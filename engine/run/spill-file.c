#include "engine/run/spill-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "engine/base/error.h"
#include "engine/base/message.h"

struct _PlaitSpillFile
{
  PlaitBudget *budget;
  int fd;
  guint64 size;
};

static void
set_error (GError **error, int number)
{
  g_autofree char *folder = plait_message_escape (plait_span_of_text (g_get_tmp_dir ()));

  g_set_error (error, PLAIT_ERROR, PLAIT_ERROR_FILE,
               _ ("A temporary file in “%s” could not be used: %s. Make room there, or set TMPDIR "
                  "to another folder."),
               folder, g_strerror (number));
}

PlaitSpillFile *
plait_spill_file_new (PlaitBudget *budget, GError **error)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "plait-XXXXXX", NULL);
  int fd = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600);

  if (fd < 0)
    {
      set_error (error, errno);
      return NULL;
    }

  PlaitSpillFile *file = g_new (PlaitSpillFile, 1);

  unlink (path);
  *file = (PlaitSpillFile){ plait_budget_ref (budget), fd, 0 };
  return file;
}

void
plait_spill_file_free (PlaitSpillFile *file)
{
  if (file == NULL)
    return;

  close (file->fd);
  plait_budget_return_space (file->budget, file->size);
  plait_budget_unref (file->budget);
  g_free (file);
}

gboolean
plait_spill_file_append (PlaitSpillFile *file, PlaitSpan bytes, guint64 *offset, GError **error)
{
  if (!plait_budget_take_space (file->budget, bytes.len, error))
    return FALSE;

  *offset = file->size;
  file->size += bytes.len;

  for (gsize done = 0; done < bytes.len;)
    {
      gssize written = TEMP_FAILURE_RETRY (
          pwrite (file->fd, bytes.data + done, bytes.len - done, (off_t) (*offset + done)));

      if (written < 0)
        {
          set_error (error, errno);
          return FALSE;
        }
      done += (gsize) written;
    }

  return TRUE;
}

char *
plait_spill_file_read (const PlaitSpillFile *file, guint64 offset, gsize size, GError **error)
{
  g_autofree char *bytes = g_malloc (size);

  for (gsize done = 0; done < size;)
    {
      gssize got =
          TEMP_FAILURE_RETRY (pread (file->fd, bytes + done, size - done, (off_t) (offset + done)));

      if (got <= 0)
        {
          set_error (error, got < 0 ? errno : EIO);
          return NULL;
        }
      done += (gsize) got;
    }

  return g_steal_pointer (&bytes);
}
