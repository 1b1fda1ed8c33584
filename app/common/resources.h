/* What both programs do about memory and disk space. */
#pragma once

#include <glib/gi18n.h>

#include "engine/store/budget.h"

/* The flags that set a budget, as two GOptionEntry, whose texts go to these two places. */
#define PLAIT_BUDGET_FLAGS(memory, temp_space)                                                     \
  { "memory",   0,                                                                                 \
    0,          G_OPTION_ARG_FILENAME,                                                             \
    (memory),   N_ ("Memory for records, as 512M (default: a quarter of what it may use)"),        \
    N_ ("SIZE") },                                                                                 \
  {                                                                                                \
    "temp-space", 0, 0, G_OPTION_ARG_FILENAME, (temp_space),                                       \
        N_ ("Temporary disk space, as 20G (default: half of what is free)"), N_ ("SIZE")           \
  }

/* Returns the budget that those texts ask for, for the caller to unref. Each is NULL if its flag
 * was not given, or else bytes, or K, M, G or T of them in powers of 1,024: "512M", "1.5GiB". */
PlaitBudget *plait_read_budget_flags (const char *memory, const char *temp_space, GError **error);

/* Call these before any thread starts. The second is for the editor, where one piece of work after
 * another fills the budget, each on a thread of its own. */
void plait_tune_allocator (void);
void plait_share_one_heap (void);

/* Makes a closed pipe, or a file past the size that the system allows, an error like any other.
 * Undoes an ignored SIGCHLD, under which no command's exit status could be learnt. */
void plait_settle_signals (void);
