/* Runs the built plait-cli in a sandbox. One that hangs is ended, which fails the test. */
#pragma once

#include <gio/gio.h>

#include "tests/support/sandbox.h"

#define PLAIT_CLI_CAPTURE (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE)

typedef struct
{
  int status;   /* The exit status, or minus the signal that ended it. */
  char *output; /* These two end in a NUL. */
  char *errors;
} PlaitOutcome;

/* @arguments is split as a shell would, and follows the program's name. */

/* Runs it to its end, with @input, which may be NULL, on its standard input. */
PlaitOutcome *plait_cli_run (const PlaitSandbox *sandbox, const char *arguments, const char *input);

/* In steps: a launcher to adjust, a process, and its outcome from what is left in its pipes.
 * There is @input exactly if its standard input is a pipe from the launcher's flags. */
GSubprocessLauncher *plait_cli_new_launcher (const PlaitSandbox *sandbox, GSubprocessFlags flags);
GSubprocess *plait_cli_start (GSubprocessLauncher *launcher, const char *arguments);
PlaitOutcome *plait_cli_finish (GSubprocess *process, const char *input);

void plait_outcome_free (PlaitOutcome *outcome);

/* For a test of how much memory it takes, to which a sanitizer adds its own. Returns whether the
 * test is skipped. */
gboolean plait_skip_if_sanitized (void);

#define plait_assert_holds(text, part) plait_assert_holds_at (text, part, __FILE__, __LINE__)
void plait_assert_holds_at (const char *text, const char *part, const char *file, int line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitOutcome, plait_outcome_free)
