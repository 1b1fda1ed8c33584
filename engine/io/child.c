#include "engine/io/child.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/base/error.h"
#include "engine/base/message.h"

#define READ_BYTES ((gsize) 64 << 10)
#define QUOTED_BYTES 2000

/* The watchdog leads the process group, and reads a pipe that nobody writes to. The pipe ends when
 * this process does, even by SIGKILL, and the watchdog then kills the group. */
static const char *const watchdog_command[] = {
  "/bin/sh",
  "-c",
  "trap '' HUP INT QUIT TERM TSTP TTIN TTOU; read -r line; kill -s KILL 0",
  NULL,
};

struct _PlaitChild
{
  char *name; /* The program's, fit for a message. */

  /* Neither is reaped until the child is freed, so no other process can take its id. */
  pid_t watchdog;
  pid_t program;

  /* Our ends of the program's pipes, by the number that it knows them by. */
  int *pipes;
  int n_pipes;
  int lifeline;
  GString *errors;

  /* The waiter fills in @exit, sets @exited, and then closes the pipe's writing end. */
  GThread *waiter;
  int exit_pipe[2];
  siginfo_t exit;
  gint exited;
};

static void
close_fd (int *fd)
{
  if (*fd >= 0)
    close (*fd);
  *fd = -1;
}

static int
pipe_of_input (guint input)
{
  return input == 0 ? STDIN_FILENO : STDERR_FILENO + (int) input;
}

/* The next functions return 0, or an errno. */

/* The program's end is moved up to @floor or above, out of the way of the numbers it will get. */
static int
open_pipe (gboolean program_reads, int floor, int *ours, int *theirs)
{
  int ends[2];

  if (pipe2 (ends, O_CLOEXEC) != 0)
    return errno;

  *ours = ends[program_reads];
  *theirs = fcntl (ends[!program_reads], F_DUPFD_CLOEXEC, floor);

  int code = *theirs < 0 || fcntl (*ours, F_SETFL, O_NONBLOCK) != 0 ? errno : 0;

  close (ends[!program_reads]);
  return code;
}

/* Unlike GLib's spawning, this can set the group without copying the page tables of a large run. */
static int
spawn (const char *const *command,
       const char *folder,
       pid_t group,
       const int *fds,
       int n_fds,
       pid_t *pid)
{
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  sigset_t signals;

  posix_spawn_file_actions_init (&actions);
  posix_spawn_file_actions_addchdir_np (&actions, folder);
  for (int i = 0; i < n_fds; i++)
    posix_spawn_file_actions_adddup2 (&actions, fds[i], i);
  posix_spawn_file_actions_addclosefrom_np (&actions, n_fds);

  posix_spawnattr_init (&attributes);
  posix_spawnattr_setflags (&attributes,
                            POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  posix_spawnattr_setpgroup (&attributes, group);
  sigfillset (&signals);
  posix_spawnattr_setsigdefault (&attributes, &signals);
  sigemptyset (&signals);
  posix_spawnattr_setsigmask (&attributes, &signals);

  int code = posix_spawnp (pid, command[0], &actions, &attributes, (char *const *) command,
                           environ);

  posix_spawnattr_destroy (&attributes);
  posix_spawn_file_actions_destroy (&actions);
  return code;
}

static int
start_watchdog (PlaitChild *child)
{
  int theirs = -1;
  int code = open_pipe (TRUE, 1, &child->lifeline, &theirs);

  if (code == 0)
    code = spawn (watchdog_command, "/", 0, &theirs, 1, &child->watchdog);
  close_fd (&theirs);
  return code;
}

static int *
new_closed_fds (int count)
{
  int *fds = g_new (int, count);

  for (int i = 0; i < count; i++)
    fds[i] = -1;
  return fds;
}

static int
start_program (PlaitChild *child, const char *const *command, const char *folder)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  int n_pipes = child->n_pipes;
  g_autofree int *theirs = new_closed_fds (n_pipes);
  int code = 0;

  g_strv_builder_addv (builder, (const char **) command);
  for (int i = STDERR_FILENO + 1; i < n_pipes; i++)
    {
      g_autofree char *path = g_strdup_printf ("/dev/fd/%d", i);

      g_strv_builder_add (builder, path);
    }

  g_auto (GStrv) arguments = g_strv_builder_end (builder);

  for (int i = 0; i < n_pipes && code == 0; i++)
    code = open_pipe (i != STDOUT_FILENO && i != STDERR_FILENO, n_pipes, &child->pipes[i],
                      &theirs[i]);
  if (code == 0)
    code = spawn ((const char *const *) arguments, folder, child->watchdog, theirs, n_pipes,
                  &child->program);

  for (int i = 0; i < n_pipes; i++)
    close_fd (&theirs[i]);
  return code;
}

/* Its group is not the terminal's, so using that stops it, and nothing would ever wake it. */
static gboolean
wants_terminal (const siginfo_t *state)
{
  return state->si_code == CLD_STOPPED &&
         (state->si_status == SIGTTIN || state->si_status == SIGTTOU);
}

static gboolean
await_change (const PlaitChild *child, siginfo_t *state, int options)
{
  return TEMP_FAILURE_RETRY (waitid (P_PID, (id_t) child->program, state, options)) == 0;
}

static gpointer
wait_for_exit (gpointer data)
{
  PlaitChild *child = data;
  siginfo_t pause;

  /* Any other stop is consumed, so that the next wait does not find it again. */
  while (await_change (child, &child->exit, WEXITED | WSTOPPED | WNOWAIT) &&
         child->exit.si_code == CLD_STOPPED && !wants_terminal (&child->exit))
    await_change (child, &pause, WSTOPPED | WNOHANG);

  g_atomic_int_set (&child->exited, TRUE);
  close_fd (&child->exit_pipe[1]);
  return NULL;
}

PlaitChild *
plait_child_start (const char *const *command,
                   const char *folder,
                   guint n_extra_inputs,
                   GError **error)
{
  g_return_val_if_fail (command[0] != NULL, NULL);

  g_autoptr (PlaitChild) child = g_new0 (PlaitChild, 1);

  child->name = plait_message_excerpt (plait_span_of_text (command[0]));
  child->n_pipes = STDERR_FILENO + 1 + (int) n_extra_inputs;
  child->pipes = new_closed_fds (child->n_pipes);
  child->lifeline = child->exit_pipe[0] = child->exit_pipe[1] = -1;
  child->errors = g_string_new (NULL);

  int code = pipe2 (child->exit_pipe, O_CLOEXEC) != 0 ? errno : start_watchdog (child);

  if (code == 0)
    code = start_program (child, command, folder);
  if (code != 0)
    {
      /* This may become data, and g_strerror() stays in the language that it was first asked in. */
      plait_set_error (error, PLAIT_ERROR_FILE,
                       _ ("“%s” could not be started: %s. Check the command’s first item, "
                          "which is the program alone, without its arguments."),
                       child->name, strerror (code));
      return NULL;
    }

  child->waiter = g_thread_try_new ("plait-child", wait_for_exit, child, error);
  return child->waiter != NULL ? g_steal_pointer (&child) : NULL;
}

void
plait_child_free (PlaitChild *child)
{
  if (child->watchdog > 0)
    {
      kill (-child->watchdog, SIGKILL);
      TEMP_FAILURE_RETRY (waitpid (child->watchdog, NULL, 0));
    }

  /* It may have made a group of its own, as timeout(1) does. */
  if (child->program > 0)
    {
      kill (-child->program, SIGKILL);
      kill (child->program, SIGKILL);
      g_clear_pointer (&child->waiter, g_thread_join);
      TEMP_FAILURE_RETRY (waitpid (child->program, NULL, 0));
    }

  for (int i = 0; i < child->n_pipes; i++)
    close_fd (&child->pipes[i]);
  close_fd (&child->lifeline);
  close_fd (&child->exit_pipe[0]);
  close_fd (&child->exit_pipe[1]);
  g_string_free (child->errors, TRUE);
  g_free (child->pipes);
  g_free (child->name);
  g_free (child);
}

int
plait_child_get_input_fd (const PlaitChild *child, guint input)
{
  return child->pipes[pipe_of_input (input)];
}

int
plait_child_get_output_fd (const PlaitChild *child, guint output)
{
  int fds[PLAIT_CHILD_N_OUTPUTS] = { child->pipes[STDOUT_FILENO], child->pipes[STDERR_FILENO],
                                     child->exit_pipe[0] };

  g_return_val_if_fail (output < PLAIT_CHILD_N_OUTPUTS, -1);

  return fds[output];
}

void
plait_child_write (PlaitChild *child, guint input, PlaitSpan *data)
{
  int fd = plait_child_get_input_fd (child, input);
  gssize written = fd >= 0 ? TEMP_FAILURE_RETRY (write (fd, data->data, data->len)) : -1;

  if (written >= 0)
    *data = plait_span_between (data->data + written, plait_span_end (*data));
  else if (fd < 0 || errno != EAGAIN)
    {
      plait_child_close_input (child, input);
      data->len = 0;
    }
}

void
plait_child_close_input (PlaitChild *child, guint input)
{
  close_fd (&child->pipes[pipe_of_input (input)]);
}

static gsize
read_pipe (int *fd, GString *out)
{
  gsize start = out->len;

  if (*fd < 0)
    return 0;

  g_string_set_size (out, start + READ_BYTES);

  gssize count = TEMP_FAILURE_RETRY (read (*fd, out->str + start, READ_BYTES));

  if (count == 0 || (count < 0 && errno != EAGAIN))
    close_fd (fd);
  g_string_truncate (out, start + (gsize) MAX (count, 0));
  return out->len - start;
}

gsize
plait_child_read_output (PlaitChild *child, GString *out)
{
  return read_pipe (&child->pipes[STDOUT_FILENO], out);
}

void
plait_child_read_errors (PlaitChild *child)
{
  read_pipe (&child->pipes[STDERR_FILENO], child->errors);
  if (child->errors->len > QUOTED_BYTES)
    g_string_erase (child->errors, 0, (gssize) (child->errors->len - QUOTED_BYTES));
}

gboolean
plait_child_has_exited (const PlaitChild *child)
{
  return g_atomic_int_get (&child->exited);
}

static char *
describe_exit (const PlaitChild *child)
{
  if (wants_terminal (&child->exit))
    return g_strdup_printf (
        _ ("“%s” tried to use the terminal, which a command cannot. Give it what "
           "it would ask for in an argument, a file or the environment."),
        child->name);
  if (child->exit.si_code == CLD_EXITED)
    return g_strdup_printf (_ ("“%s” exited with status %d."), child->name, child->exit.si_status);
  return g_strdup_printf (_ ("“%s” was ended by signal %d."), child->name, child->exit.si_status);
}

gboolean
plait_child_check_exit (PlaitChild *child, GError **error)
{
  g_return_val_if_fail (plait_child_has_exited (child), FALSE);

  if (child->exit.si_code == CLD_EXITED && child->exit.si_status == 0)
    return TRUE;

  plait_child_read_errors (child);

  g_autofree char *ending = describe_exit (child);
  const char *errors = g_strstrip (g_strdelimit (child->errors->str, "\r\n\t", ' '));
  g_autofree char *said = plait_message_escape (plait_span_of_text (errors));

  if (*said == '\0')
    g_set_error_literal (error, PLAIT_ERROR, PLAIT_ERROR_FILE, ending);
  else
    /* Translators: the first %s is a whole sentence that says how a program ended. */
    plait_set_error (error, PLAIT_ERROR_FILE, _ ("%s It said: “%s”"), ending, said);
  return FALSE;
}
