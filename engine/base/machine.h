/* How much of the machine this process may use. A container, a service manager, ulimit or taskset
 * can make that less than there is. */
#pragma once

#include <glib.h>

/* In bytes. */
guint64 plait_machine_get_memory (void);

/* How many threads the processors and the memory allow. At least one. */
guint plait_machine_count_threads (void);

/* G_MAXUINT64 where there is no limit. */
typedef struct
{
  guint64 memory;
  guint64 processors; /* Rounded up. */
} PlaitMachineLimits;

/* The least limits of this process's control groups and of those above them, in either version.
 * @root is the folder that holds "proc" and "sys". */
PlaitMachineLimits plait_cgroup_read_limits (const char *root);
