#include "app/cli/console.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "engine/base/message.h"
#include "engine/io/file-target.h"

#define CLEAR_LINE "\r\033[K"

static GMutex error_stream_lock;
static gboolean progress_is_shown;

/* GLib's own printing would turn what the locale lacks into question marks. */
static void
print_help (const char *text)
{
  plait_console_print (text);
}

void
plait_console_init (void)
{
  /* Opened the wrong way round, so that using one still fails. */
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
    if (fcntl (fd, F_GETFD) < 0)
      (void) open ("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);

  g_set_print_handler (print_help);
}

/* There is nowhere to report that standard error cannot be written. */
static void
write_error_stream (const char *text)
{
  (void) fputs (text, stderr);
}

static void
take_progress_away (void)
{
  if (progress_is_shown)
    write_error_stream (CLEAR_LINE);
  progress_is_shown = FALSE;
}

void
plait_console_say_framed (const char *frame, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *text = plait_message_to_text (message);
  g_autofree char *framed = g_strdup_printf (frame, text);
  g_auto (GStrv) lines = g_strsplit (framed, "\n", -1);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&error_stream_lock);

  take_progress_away ();
  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_autofree char *escaped = plait_message_shorten (plait_span_of_text (lines[i]), G_MAXSIZE);
      g_autofree char *line = g_strconcat (escaped, "\n", NULL);

      write_error_stream (line);
    }
}

int
plait_console_measure (const char *text)
{
  int width = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    if (!g_unichar_iszerowidth (g_utf8_get_char (text)))
      width += g_unichar_iswide (g_utf8_get_char (text)) ? 2 : 1;
  return width;
}

void
plait_console_show_progress (const char *text)
{
  g_autofree char *line = g_strconcat (CLEAR_LINE, text, NULL);

  g_mutex_lock (&error_stream_lock);
  write_error_stream (line);
  progress_is_shown = TRUE;
  g_mutex_unlock (&error_stream_lock);
}

void
plait_console_clear_progress (void)
{
  g_mutex_lock (&error_stream_lock);
  take_progress_away ();
  g_mutex_unlock (&error_stream_lock);
}

gboolean
plait_console_reader_has_left (void)
{
  struct pollfd output = { .fd = STDOUT_FILENO, .events = POLLOUT };

  return poll (&output, 1, 0) > 0 && (output.revents & POLLERR) != 0;
}

PlaitExit
plait_console_print (const char *text)
{
  g_autoptr (GError) error = NULL;

  if (plait_file_target_write_whole ("-", plait_span_of_text (text), NULL, &error) ||
      plait_console_reader_has_left ())
    return PLAIT_EXIT_DONE;

  plait_console_error ("%s", error->message);
  return PLAIT_EXIT_FAILED;
}
