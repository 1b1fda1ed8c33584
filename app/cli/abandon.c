#include "app/cli/abandon.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "app/cli/command.h"
#include "app/cli/summary.h"
#include "engine/io/file-target.h"
#include "engine/run/report-text.h"

/* Printing the reason may itself get stuck, on a lock or on a full pipe. */
#define REPORTING_MICROSECONDS 500000

enum
{
  POSSIBLE,
  RULED_OUT,
  UNDER_WAY,
};

static atomic_int state = POSSIBLE;
static atomic_int exit_status;
static const char *_Atomic report_path;

static void
exit_now (int signal_number)
{
  _exit (exit_status);
}

G_NORETURN static void
wait_for_exit (void)
{
  for (;;)
    pause ();
}

/* @error is NULL for an interrupted run. */
G_NORETURN static void
abandon (const char *error)
{
  exit_status = error != NULL ? PLAIT_EXIT_FAILED : PLAIT_EXIT_INTERRUPTED;
  signal (SIGALRM, exit_now);
  ualarm (REPORTING_MICROSECONDS, 0);

  g_autoptr (PlaitReport) report = plait_report_new ();

  report->status = error != NULL ? PLAIT_RUN_FAILED : PLAIT_RUN_CANCELLED;
  report->error = g_strdup (error);

  g_autofree char *json = plait_report_to_json (report);

  if (report_path != NULL)
    plait_file_target_write_whole (report_path, plait_span_of_text (json), NULL, NULL);
  plait_summary_print (report, NULL, NULL, FALSE);
  _exit (exit_status);
}

static void
abandon_if_out_of_memory (void)
{
  int found = POSSIBLE;

  if (errno != ENOMEM)
    return;

  /* Once outputs may be new, status 1 would be a lie, so the program ends as if it were killed. */
  atomic_compare_exchange_strong (&state, &found, UNDER_WAY);
  if (found == RULED_OUT)
    return;
  if (found == UNDER_WAY)
    wait_for_exit ();

  abandon (_ ("There is not enough memory. Lower --memory or --jobs, or raise the limit that Plait "
              "runs under. A run needs a few times the size of its largest record."));
}

/* GLib logs a failed allocation, and then traps. Other libraries abort. */
static void
on_fatal_message (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  abandon_if_out_of_memory ();
  g_log_default_handler (domain, level, message, data);
}

static void
on_abort (int signal_number)
{
  abandon_if_out_of_memory ();
}

void
plait_abandon_init (void)
{
  struct sigaction handle = { .sa_handler = on_abort, .sa_flags = SA_NODEFER };

  sigaction (SIGABRT, &handle, NULL);
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                     on_fatal_message, NULL);
}

void
plait_abandon_set_report (const char *path)
{
  report_path = path;
}

void
plait_abandon_run (void)
{
  if (atomic_compare_exchange_strong (&state, &(int){ POSSIBLE }, UNDER_WAY))
    abandon (NULL);
}

void
plait_abandon_forbid (void)
{
  if (atomic_exchange (&state, RULED_OUT) == UNDER_WAY)
    wait_for_exit ();
}
