#include "engine/io/input.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/io/file-guard.h"
#include "engine/io/read-error.h"

#define HEAD_BYTES 32
#define FILTER_BYTES ((gsize) 128 << 10)

typedef PlaitRead (*ReadFunc) (PlaitInput *input, char *buffer, gsize *count, GError **error);

/* A converter, and the bytes that wait to go through it. */
typedef struct
{
  GConverter *converter; /* NULL where there is nothing to convert. */
  char *buffer;
  PlaitSpan waiting;
  gboolean fed_all;
  gboolean finished;
} Filter;

struct _PlaitInput
{
  char *path;    /* NULL for a text. */
  GString *text; /* NULL for a file. */
  int fd;
  PlaitFileGuard *guard; /* NULL unless it is a regular file. */
  gboolean has_ended;
  guint64 position;
  guint64 furthest; /* The position before it was rewound. */

  Filter gzip;
  Filter charset;
  GString *head;
};

gboolean
plait_path_is_gzip (const char *path)
{
  const char *dot = strrchr (path, '.');

  return dot != NULL && g_ascii_strcasecmp (dot, ".gz") == 0;
}

gboolean
plait_encoding_is_utf8 (const char *encoding)
{
  return encoding == NULL || g_ascii_strcasecmp (encoding, "UTF-8") == 0 ||
         g_ascii_strcasecmp (encoding, "UTF8") == 0;
}

gboolean
plait_encoding_is_known (const char *encoding)
{
  /* With GNU libiconv, a GCharsetConverter crashes on an encoding that does not exist. */
  GIConv converter = g_iconv_open ("UTF-8", encoding);

  if ((gintptr) converter == -1)
    return FALSE;
  g_iconv_close (converter);

  /* After a slash come iconv's options, which can drop what does not fit. */
  return strchr (encoding, '/') == NULL;
}

gboolean
plait_input_is_live (const char *path, guint64 *size)
{
  struct stat status;

  *size = 0;
  if (g_str_equal (path, "-"))
    return TRUE;
  if (stat (path, &status) != 0 || S_ISDIR (status.st_mode))
    return FALSE;

  *size = (guint64) status.st_size;
  return !S_ISREG (status.st_mode);
}

static void
filter_init (Filter *filter, gpointer converter)
{
  filter->converter = converter;
  filter->buffer = g_malloc (FILTER_BYTES);
  filter->waiting = (PlaitSpan){ filter->buffer, 0 };
}

static void
filter_clear (Filter *filter)
{
  g_clear_object (&filter->converter);
  g_free (filter->buffer);
}

static PlaitInput *
input_new (void)
{
  PlaitInput *input = g_new0 (PlaitInput, 1);

  input->fd = -1;
  input->head = g_string_new (NULL);
  return input;
}

PlaitInput *
plait_input_open (const char *path, const char *encoding, GError **error)
{
  g_autoptr (PlaitInput) input = input_new ();
  struct stat status;

  input->path = g_strdup (path);
  if (g_str_equal (path, "-"))
    input->fd = fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  else
    input->fd = open (path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);

  if (input->fd < 0 || fstat (input->fd, &status) != 0)
    {
      plait_set_read_error (error, path, errno);
      return NULL;
    }

  if (S_ISREG (status.st_mode))
    input->guard = plait_file_guard_new (input->fd, &status);
  if (plait_path_is_gzip (path))
    filter_init (&input->gzip, g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
  if (plait_encoding_is_utf8 (encoding))
    return g_steal_pointer (&input);

  filter_init (&input->charset, g_charset_converter_new ("UTF-8", encoding, error));
  return input->charset.converter != NULL ? g_steal_pointer (&input) : NULL;
}

PlaitInput *
plait_input_new_for_text (PlaitSpan text)
{
  PlaitInput *input = input_new ();

  input->text = g_string_new_len (text.data, (gssize) text.len);
  return input;
}

void
plait_input_free (PlaitInput *input)
{
  g_clear_pointer (&input->guard, plait_file_guard_free);
  if (input->fd >= 0)
    close (input->fd);
  if (input->text != NULL)
    g_string_free (input->text, TRUE);
  filter_clear (&input->gzip);
  filter_clear (&input->charset);
  g_string_free (input->head, TRUE);
  g_free (input->path);
  g_free (input);
}

gboolean
plait_input_can_rewind (const PlaitInput *input)
{
  return input->text != NULL || input->guard != NULL;
}

static void
filter_reset (Filter *filter)
{
  if (filter->converter != NULL)
    g_converter_reset (filter->converter);
  *filter = (Filter){ filter->converter, filter->buffer, { filter->buffer, 0 }, FALSE, FALSE };
}

gboolean
plait_input_rewind (PlaitInput *input, GError **error)
{
  g_return_val_if_fail (plait_input_can_rewind (input), FALSE);

  if (input->guard != NULL)
    {
      struct stat status;

      if (lseek (input->fd, -(off_t) input->position, SEEK_CUR) < 0 ||
          fstat (input->fd, &status) != 0)
        {
          plait_set_read_error (error, input->path, errno);
          return FALSE;
        }
      plait_file_guard_free (input->guard);
      input->guard = plait_file_guard_new (input->fd, &status);
    }

  input->furthest = plait_input_get_position (input);
  input->position = 0;
  input->has_ended = FALSE;
  filter_reset (&input->gzip);
  filter_reset (&input->charset);
  g_string_truncate (input->head, 0);
  return TRUE;
}

int
plait_input_get_fd (const PlaitInput *input)
{
  return input->fd;
}

guint64
plait_input_get_position (const PlaitInput *input)
{
  return MAX (input->position, input->furthest);
}

PlaitSpan
plait_input_get_head (const PlaitInput *input)
{
  return plait_span_of_string (input->head);
}

/* @format has one place, for the file. */
static PlaitRead
fail (const PlaitInput *input, const char *format, GError **error)
{
  g_autofree char *shown = plait_message_escape (plait_span_of_text (input->path));

  plait_set_error (error, PLAIT_ERROR_FILE, format, shown);
  return PLAIT_READ_FAILED;
}

static PlaitRead
read_file (PlaitInput *input, char *buffer, gsize *count, GError **error)
{
  struct pollfd ready = { .fd = input->fd, .events = POLLIN };
  gsize room = *count;
  PlaitGuardVerdict verdict = input->guard != NULL
                                  ? plait_file_guard_check (input->guard, input->has_ended)
                                  : PLAIT_GUARD_SOUND;

  *count = 0;
  if (verdict == PLAIT_GUARD_CHECKING)
    return PLAIT_READ_SOME;
  if (verdict == PLAIT_GUARD_CUT_SHORT)
    return fail (input,
                 _ ("“%s” was cut short while it was being read. "
                    "Run again once nothing is writing to it."),
                 error);
  if (verdict == PLAIT_GUARD_OVERWRITTEN)
    return fail (input,
                 _ ("“%s” was overwritten while it was being read. "
                    "Run again once nothing is writing to it."),
                 error);
  if (input->has_ended)
    return PLAIT_READ_END;

  /* Standard input may block, and a pipe that has had no writer yet would read as ended. */
  if (input->guard == NULL && poll (&ready, 1, 0) <= 0)
    return PLAIT_READ_WAIT;

  gssize got = read (input->fd, buffer, room);
  if (got < 0 && (errno == EAGAIN || errno == EINTR))
    return PLAIT_READ_WAIT;
  if (got < 0)
    {
      plait_set_read_error (error, input->path, errno);
      return PLAIT_READ_FAILED;
    }

  *count = (gsize) got;
  input->position += *count;
  input->has_ended = got == 0;
  if (input->guard != NULL)
    plait_file_guard_add (input->guard, (PlaitSpan){ buffer, *count });
  return PLAIT_READ_SOME;
}

static PlaitRead
read_text (PlaitInput *input, char *buffer, gsize *count)
{
  *count = MIN (*count, input->text->len - input->position);
  memcpy (buffer, input->text->str + input->position, *count);
  input->position += *count;
  return *count > 0 ? PLAIT_READ_SOME : PLAIT_READ_END;
}

static PlaitRead
filter_feed (Filter *filter, PlaitInput *input, ReadFunc upstream, GError **error)
{
  gsize count = FILTER_BYTES - filter->waiting.len;

  filter->waiting.data = memmove (filter->buffer, filter->waiting.data, filter->waiting.len);
  PlaitRead result = upstream (input, filter->buffer + filter->waiting.len, &count, error);
  filter->waiting.len += count;
  filter->fed_all = result == PLAIT_READ_END;
  return filter->fed_all ? PLAIT_READ_SOME : result;
}

/* Gives PLAIT_READ_WAIT if it must be fed, and PLAIT_READ_FAILED for bytes that do not fit. */
static PlaitRead
filter_convert (Filter *filter, char *buffer, gsize *count)
{
  g_autoptr (GError) error = NULL;
  gsize used = 0;
  GConverterResult result = g_converter_convert (
      filter->converter, filter->waiting.data, filter->waiting.len, buffer, *count,
      filter->fed_all ? G_CONVERTER_INPUT_AT_END : G_CONVERTER_NO_FLAGS, &used, count, &error);

  if (result == G_CONVERTER_ERROR)
    {
      *count = 0;
      return !filter->fed_all && g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT)
                 ? PLAIT_READ_WAIT
                 : PLAIT_READ_FAILED;
    }

  filter->waiting.data += used;
  filter->waiting.len -= used;
  filter->finished = result == G_CONVERTER_FINISHED;
  return PLAIT_READ_SOME;
}

/* After a member may come padding, another member, or the end. */
static PlaitRead
find_next_member (PlaitInput *input, GError **error)
{
  Filter *gzip = &input->gzip;

  for (; gzip->waiting.len > 0 && gzip->waiting.data[0] == '\0'; gzip->waiting.len--)
    gzip->waiting.data++;
  if (gzip->waiting.len == 0)
    return gzip->fed_all ? PLAIT_READ_END : filter_feed (gzip, input, read_file, error);

  g_converter_reset (gzip->converter);
  gzip->finished = FALSE;
  return PLAIT_READ_SOME;
}

static PlaitRead
read_gzip (PlaitInput *input, char *buffer, gsize *count, GError **error)
{
  if (input->gzip.finished)
    {
      *count = 0;
      return find_next_member (input, error);
    }

  PlaitRead result = filter_convert (&input->gzip, buffer, count);
  if (result == PLAIT_READ_WAIT)
    return filter_feed (&input->gzip, input, read_file, error);
  if (result == PLAIT_READ_SOME)
    return result;

  if (input->gzip.fed_all)
    return fail (input, _ ("The gzip file “%s” is cut short. Get a whole copy of it."), error);
  return fail (input,
               _ ("“%s” is damaged, or is not a gzip file. "
                  "Get a whole copy of it, or take “.gz” off its name."),
               error);
}

static PlaitRead
read_unpacked (PlaitInput *input, char *buffer, gsize *count, GError **error)
{
  PlaitRead result;

  if (input->text != NULL)
    result = read_text (input, buffer, count);
  else if (input->gzip.converter != NULL)
    result = read_gzip (input, buffer, count, error);
  else
    result = read_file (input, buffer, count, error);

  plait_append (input->head, (PlaitSpan){ buffer, MIN (*count, HEAD_BYTES - input->head->len) });
  return result;
}

PlaitRead
plait_input_read (PlaitInput *input, char *buffer, gsize *count, GError **error)
{
  g_return_val_if_fail (*count >= PLAIT_INPUT_MIN_ROOM, PLAIT_READ_FAILED);

  Filter *charset = &input->charset;

  if (charset->converter == NULL)
    return read_unpacked (input, buffer, count, error);
  if (charset->finished)
    {
      *count = 0;
      return PLAIT_READ_END;
    }

  PlaitRead result = filter_convert (charset, buffer, count);
  if (result == PLAIT_READ_WAIT)
    return filter_feed (charset, input, read_unpacked, error);
  if (result == PLAIT_READ_FAILED)
    {
      buffer[(*count)++] = PLAIT_INPUT_BAD_BYTE;
      charset->finished = TRUE;
    }

  return PLAIT_READ_SOME;
}

gboolean
plait_input_read_up_to (PlaitInput *input, gsize limit, GString *out, GError **error)
{
  PlaitRead result = PLAIT_READ_SOME;

  while (result == PLAIT_READ_SOME && out->len < limit)
    {
      gsize filled = out->len;
      gsize count = (gsize) 16 * PLAIT_INPUT_MIN_ROOM;

      g_string_set_size (out, filled + count);
      result = plait_input_read (input, out->str + filled, &count, error);
      g_string_truncate (out, filled + (result == PLAIT_READ_SOME ? count : 0));
    }

  return result != PLAIT_READ_FAILED;
}
