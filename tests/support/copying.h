/* Small pipelines that copy files, for tests of what happens around them. */
#pragma once

#include "tests/support/cli.h"

#define PLAIT_RUN_COPY "run p.plait.json --quiet"

/* Writes p.plait.json, in which all of the files @from go into each of the files @to. Both are
 * lists of plain names with spaces between. */
void plait_sandbox_plan_copy (const PlaitSandbox *sandbox, const char *from, const char *to);

/* Plans and runs a copy, which must fail with a message that holds @part. */
void plait_assert_copy_fails (const PlaitSandbox *sandbox,
                              const char *from,
                              const char *to,
                              const char *part);

/* Returns @count copies of @text, for the caller to free. */
char *plait_repeat (const char *text, gsize count);
