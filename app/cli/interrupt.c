/* A signal handler may not cancel anything, so it wakes a thread that does. */

#include "app/cli/interrupt.h"

#include <errno.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#include "app/cli/abandon.h"
#include "app/cli/command.h"

/* How long a cancelled run has to end by itself. */
#define GRACE_SECONDS 1

static atomic_bool is_running;
static atomic_int exit_status = PLAIT_EXIT_INTERRUPTED;
static sem_t wake_up;
static GThread *canceller;

static void
handle_signal (int number)
{
  if (!is_running)
    _exit (exit_status);
  sem_post (&wake_up);
}

void
plait_interrupt_init (void)
{
  struct sigaction handle = { .sa_handler = handle_signal, .sa_flags = SA_RESTART };
  struct sigaction hang_up;

  sem_init (&wake_up, 0, 0);
  sigaction (SIGINT, &handle, NULL);
  sigaction (SIGTERM, &handle, NULL);

  /* Under nohup it stays ignored. */
  sigaction (SIGHUP, NULL, &hang_up);
  if (hang_up.sa_handler != SIG_IGN)
    sigaction (SIGHUP, &handle, NULL);
}

static gpointer
cancel_when_woken (gpointer cancellable)
{
  struct timespec deadline;

  while (sem_wait (&wake_up) != 0)
    continue;

  if (is_running)
    g_cancellable_cancel (cancellable);

  clock_gettime (CLOCK_REALTIME, &deadline);
  deadline.tv_sec += GRACE_SECONDS;
  while (is_running && (sem_timedwait (&wake_up, &deadline) == 0 || errno == EINTR))
    continue;

  if (is_running)
    plait_abandon_run ();
  return NULL;
}

void
plait_interrupt_begin_run (GCancellable *cancellable)
{
  g_return_if_fail (canceller == NULL);

  is_running = TRUE;
  canceller = g_thread_new ("interrupt", cancel_when_woken, cancellable);
}

void
plait_interrupt_end_run (gboolean has_written)
{
  if (has_written)
    exit_status = PLAIT_EXIT_DONE;
  is_running = FALSE;
  sem_post (&wake_up);
  g_thread_join (g_steal_pointer (&canceller));
}
