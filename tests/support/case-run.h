/* Carries out a case against the built plait-cli. */
#pragma once

#include "tests/support/case-file.h"

/* A way of running, which must not change any result. */
typedef struct
{
  const char *name;
  const char *flags;    /* For each command that runs a pipeline; a case's own flags win. */
  const char *variable; /* One to set to 1 in its environment, or NULL. */
  const char *locale;   /* One that the build makes, or NULL. Messages go unchecked in it. */
} PlaitCaseMode;

/* Returns NULL if the case holds, and otherwise what is wrong, for the caller to free. */
char *plait_case_run (const PlaitCase *test_case, const PlaitCaseMode *mode);
