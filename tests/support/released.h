/* The files that a release saved, in tests/released. Any fault ends the test. */
#pragma once

#include "tests/support/sandbox.h"

#define PLAIT_RELEASED PLAIT_SOURCE_ROOT "/tests/released/format-1"

/* Copies all that is in one of its folders to the top of @sandbox, where a test may change it. */
void plait_released_copy (const char *folder, const PlaitSandbox *sandbox);

/* The text of one of its files, for the caller to free. */
char *plait_released_read (const char *name);

/* Asserts that the JSON @now has every member of @then, at any depth and spelled as it was. Members
 * may have been added, or put in another order. */
void plait_assert_nothing_lost (const char *then, const char *now);
