/* For tests that run plait-cli on real pipes. One that waits for something that never comes is
 * ended by its alarm. */
#pragma once

#include "tests/support/cli.h"

/* Its sandbox has the named pipes a.jsonl, b.jsonl, a.json, a.csv and out.jsonl. */
typedef struct
{
  PlaitSandbox *sandbox;
  GSubprocess *process;
  const char *flags; /* For the run, or NULL. */
} PlaitPipeTest;

void plait_pipe_test_add (const char *path,
                          void (*test) (PlaitPipeTest *, gconstpointer),
                          gconstpointer data);

/* Starts a run of the text of a pipeline file. */
void plait_pipe_test_start (PlaitPipeTest *fixture, const char *pipeline);

/* Waits for the other end. The caller closes the result. */
int plait_pipe_test_open (const PlaitPipeTest *fixture, const char *name, int mode);

/* The run's standard output, which the process owns. */
int plait_pipe_test_get_output (const PlaitPipeTest *fixture);

/* Waits for the run to end, with @message among its errors and nothing more on its output. */
void plait_pipe_test_expect_end (PlaitPipeTest *fixture, int status, const char *message);

void plait_send_text (int fd, const char *text);

/* Waits for as many bytes as are @expected, which they must equal. */
void plait_expect_text (int fd, const char *expected);
