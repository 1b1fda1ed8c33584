/* Watches a regular file while it is read, to be sure that the bytes all come from one version of
 * it. A file that is written to is read again and compared with a hash of what was read, so one
 * that was only appended to, touched or renamed passes. */
#pragma once

#include <sys/stat.h>

#include "engine/base/span.h"

typedef enum
{
  PLAIT_GUARD_SOUND,
  PLAIT_GUARD_CHECKING, /* Ask again, before reading on. */
  PLAIT_GUARD_CUT_SHORT,
  PLAIT_GUARD_OVERWRITTEN,
} PlaitGuardVerdict;

typedef struct _PlaitFileGuard PlaitFileGuard;

/* @fd must outlive it. It has this @status, and is read from where it now stands. */
PlaitFileGuard *plait_file_guard_new (int fd, const struct stat *status);
void plait_file_guard_free (PlaitFileGuard *guard);

/* Give it all that is read, in order. */
void plait_file_guard_add (PlaitFileGuard *guard, PlaitSpan bytes);

/* Does a little work. Only a verdict @at_end is final: before that, a file that keeps growing is
 * checked only now and then. */
PlaitGuardVerdict plait_file_guard_check (PlaitFileGuard *guard, gboolean at_end);
