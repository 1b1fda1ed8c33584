/* A program at work for a run, on pipes that never block. It stands in a process group of its own,
 * which is killed when the child is freed, or when this process dies in whatever way. Only a
 * process that leaves the group, as a daemon does, can outlive that.
 * This process must ignore SIGPIPE, and must not ignore SIGCHLD. */
#pragma once

#include "engine/base/span.h"

/* Its standard output, its standard error, and a pipe that ends when it exits. */
#define PLAIT_CHILD_N_OUTPUTS 3

typedef struct _PlaitChild PlaitChild;

/* Starts the argument list @command in @folder. Input 0 is its standard input. Each further one,
 * up to number @n_extra_inputs, adds an argument: the path of its pipe, as /dev/fd/N. */
PlaitChild *plait_child_start (const char *const *command,
                               const char *folder,
                               guint n_extra_inputs,
                               GError **error);

/* Kills the program, if it still runs, and all that it started. */
void plait_child_free (PlaitChild *child);

/* What to poll: inputs for G_IO_OUT, outputs for G_IO_IN. A pipe that is closed gives -1. */
int plait_child_get_input_fd (const PlaitChild *child, guint input);
int plait_child_get_output_fd (const PlaitChild *child, guint output);

/* Moves @data past what the pipe takes, which may be none. If the program has closed its end, the
 * input closes, and all that is written to it from then on counts as taken. */
void plait_child_write (PlaitChild *child, guint input, PlaitSpan *data);
void plait_child_close_input (PlaitChild *child, guint input);

/* Appends some of its standard output to @out, and returns how much. At its end the pipe closes. */
gsize plait_child_read_output (PlaitChild *child, GString *out);

/* Takes in some of its standard error, and keeps the last of it for plait_child_check_exit(). */
void plait_child_read_errors (PlaitChild *child);

/* One that is stopped for using the terminal counts as having exited, and failed. */
gboolean plait_child_has_exited (const PlaitChild *child);

/* For a program that has exited. The error says how it ended, and quotes its standard error. */
gboolean plait_child_check_exit (PlaitChild *child, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitChild, plait_child_free)
