#include "engine/base/machine.h"

#include <sched.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* A thread's stack and its batches take about a quarter of this. */
#define MEMORY_PER_THREAD ((guint64) 64 << 20)

/* Places in /proc/self/statm. */
#define PAGES_MAPPED 0
#define PAGES_OF_DATA 5

/* Word number @index of a file; 0 if there is no such file, or it is "max" or negative. */
static guint64
read_number (const char *folder, const char *name, guint index)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *text = NULL;

  if (!g_file_get_contents (path, &text, NULL, NULL))
    return 0;

  g_auto (GStrv) words = g_strsplit (text, " ", -1);

  return index < g_strv_length (words) ? (guint64) MAX (g_ascii_strtoll (words[index], NULL, 10), 0)
                                       : 0;
}

static void
lower (guint64 *limit, guint64 amount, guint64 unit)
{
  if (amount > 0 && unit > 0)
    *limit = MIN (*limit, (amount + unit - 1) / unit);
}

static void
read_group (const char *folder, PlaitMachineLimits *limits)
{
  lower (&limits->memory, read_number (folder, "memory.max", 0), 1);
  lower (&limits->memory, read_number (folder, "memory.high", 0), 1);
  lower (&limits->processors, read_number (folder, "cpu.max", 0),
         read_number (folder, "cpu.max", 1));

  lower (&limits->memory, read_number (folder, "memory.limit_in_bytes", 0), 1);
  lower (&limits->processors, read_number (folder, "cpu.cfs_quota_us", 0),
         read_number (folder, "cpu.cfs_period_us", 0));
}

/* A container may see its own group as the top one, so every step of the way up is tried. */
static void
read_ancestors (const char *root, const char *controllers, char *group, PlaitMachineLimits *limits)
{
  for (char *end = group + strlen (group); end != NULL; end = strrchr (group, '/'))
    {
      *end = '\0';

      g_autofree char *folder = g_build_filename (root, "sys/fs/cgroup", controllers, group, NULL);

      read_group (folder, limits);
    }
}

PlaitMachineLimits
plait_cgroup_read_limits (const char *root)
{
  PlaitMachineLimits limits = { G_MAXUINT64, G_MAXUINT64 };
  g_autofree char *path = g_build_filename (root, "proc/self/cgroup", NULL);
  g_autofree char *text = NULL;

  if (!g_file_get_contents (path, &text, NULL, NULL))
    return limits;

  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  /* Each line is NUMBER:CONTROLLERS:GROUP, and version 2 names no controllers. */
  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit (lines[i], ":", 3);

      if (g_strv_length (parts) == 3 &&
          (*parts[1] == '\0' || strstr (parts[1], "memory") || strstr (parts[1], "cpu")))
        read_ancestors (root, parts[1], parts[2], &limits);
    }

  return limits;
}

/* What is left under a limit of ulimit, of which number @place in statm says how much is used. */
static guint64
measure_room (int resource, guint place)
{
  struct rlimit limit;

  if (getrlimit (resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
    return G_MAXUINT64;

  guint64 used = read_number ("/proc/self", "statm", place) * (guint64) getpagesize ();

  return limit.rlim_cur - MIN (used, limit.rlim_cur);
}

static PlaitMachineLimits
read_all_limits (void)
{
  PlaitMachineLimits limits = plait_cgroup_read_limits ("/");
  guint64 data = measure_room (RLIMIT_DATA, PAGES_OF_DATA);
  guint64 addresses = measure_room (RLIMIT_AS, PAGES_MAPPED);
  cpu_set_t allowed;

  lower (&limits.memory, (guint64) sysconf (_SC_PHYS_PAGES) * (guint64) getpagesize (), 1);
  limits.memory = MIN (limits.memory, MIN (data, addresses));

  lower (&limits.processors, g_get_num_processors (), 1);
  if (sched_getaffinity (0, sizeof allowed, &allowed) == 0)
    lower (&limits.processors, (guint64) CPU_COUNT (&allowed), 1);
  return limits;
}

/* They are read once, since the editor starts a run for every edit. */
static const PlaitMachineLimits *
get_limits (void)
{
  static PlaitMachineLimits limits;
  static gsize is_read;

  if (g_once_init_enter (&is_read))
    {
      limits = read_all_limits ();
      g_once_init_leave (&is_read, TRUE);
    }

  return &limits;
}

guint64
plait_machine_get_memory (void)
{
  return get_limits ()->memory;
}

guint
plait_machine_count_threads (void)
{
  return (guint) CLAMP (get_limits ()->memory / MEMORY_PER_THREAD, 1, get_limits ()->processors);
}
