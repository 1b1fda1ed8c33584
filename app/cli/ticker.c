#include "app/cli/ticker.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include "app/cli/console.h"

#define USUAL_WIDTH 80

struct _PlaitTicker
{
  PlaitMeter *meter;
  GAsyncQueue *stop; /* Anything in it tells the thread to end. */
  GThread *thread;
};

/* Asked each time, since the window may be resized. */
static int
get_terminal_width (void)
{
  struct winsize size = { 0 };

  ioctl (STDERR_FILENO, TIOCGWINSZ, &size);
  return size.ws_col > 0 ? size.ws_col : USUAL_WIDTH;
}

/* A line that reached the last column would wrap, and could then not be replaced. */
static void
show_what_fits (const PlaitProgress *progress)
{
  int width = get_terminal_width ();

  for (PlaitProgressLength length = 0; length < PLAIT_N_PROGRESS_LENGTHS; length++)
    {
      g_autofree char *text = plait_progress_describe (progress, length);

      if (text != NULL && plait_console_measure (text) < width)
        {
          plait_console_show_progress (text);
          return;
        }
    }

  plait_console_clear_progress ();
}

static gpointer
tick_until_stopped (gpointer data)
{
  const PlaitTicker *ticker = data;

  while (g_async_queue_timeout_pop (ticker->stop, PLAIT_PROGRESS_INTERVAL) == NULL)
    {
      PlaitProgress progress = plait_meter_read (ticker->meter, g_get_monotonic_time ());

      show_what_fits (&progress);
    }

  return NULL;
}

static gboolean
has_terminal (void)
{
  return isatty (STDERR_FILENO) && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0;
}

PlaitTicker *
plait_ticker_new (PlaitMeter *meter)
{
  if (!has_terminal ())
    return NULL;

  PlaitTicker *ticker = g_new (PlaitTicker, 1);

  ticker->meter = meter;
  ticker->stop = g_async_queue_new ();
  ticker->thread = g_thread_new ("progress", tick_until_stopped, ticker);
  return ticker;
}

void
plait_ticker_free (PlaitTicker *ticker)
{
  g_async_queue_push (ticker->stop, ticker);
  g_thread_join (ticker->thread);
  g_async_queue_unref (ticker->stop);
  g_free (ticker);
  plait_console_clear_progress ();
}
