/* The limits that a container, a service manager or taskset puts on a process. */
#include <sched.h>

#include "engine/base/machine.h"
#include "tests/support/sandbox.h"

static void
assert_limits (const PlaitSandbox *root, guint64 memory, guint64 processors)
{
  PlaitMachineLimits limits = plait_cgroup_read_limits (root->path);

  g_assert_cmpuint (limits.memory, ==, memory);
  g_assert_cmpuint (limits.processors, ==, processors);
}

static void
test_cgroup_version_2 (void)
{
  g_autoptr (PlaitSandbox) root = plait_sandbox_new ();

  assert_limits (root, G_MAXUINT64, G_MAXUINT64);
  plait_sandbox_write (root, "proc/self/cgroup", "0::/jobs.slice/nightly.service\n");
  plait_sandbox_write (root, "sys/fs/cgroup/jobs.slice/nightly.service/memory.max", "max\n");
  plait_sandbox_write (root, "sys/fs/cgroup/jobs.slice/nightly.service/cpu.max", "max 100000\n");
  assert_limits (root, G_MAXUINT64, G_MAXUINT64);

  plait_sandbox_write (root, "sys/fs/cgroup/jobs.slice/memory.max", "900000000\n");
  plait_sandbox_write (root, "sys/fs/cgroup/jobs.slice/cpu.max", "250000 100000\n");
  assert_limits (root, 900000000, 3);

  plait_sandbox_write (root, "sys/fs/cgroup/jobs.slice/nightly.service/memory.high", "700000000\n");
  assert_limits (root, 700000000, 3);
}

/* The container sees its own group at the top, and not under the name that the host gave it. */
static void
test_cgroup_version_1 (void)
{
  g_autoptr (PlaitSandbox) root = plait_sandbox_new ();

  plait_sandbox_write (root, "proc/self/cgroup", "5:memory:/box/1f\n3:cpu,cpuacct:/box/1f\n0::/\n");
  plait_sandbox_write (root, "sys/fs/cgroup/memory/memory.limit_in_bytes", "268435456\n");
  plait_sandbox_write (root, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  plait_sandbox_write (root, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  assert_limits (root, 268435456, G_MAXUINT64);

  plait_sandbox_write (root, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  assert_limits (root, 268435456, 1);
}

static void
test_affinity (void)
{
  cpu_set_t one;

  CPU_ZERO (&one);
  CPU_SET (sched_getcpu (), &one);
  g_assert_no_errno (sched_setaffinity (0, sizeof one, &one));
  g_assert_cmpuint (plait_machine_count_threads (), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/machine/cgroup-version-2", test_cgroup_version_2);
  g_test_add_func ("/machine/cgroup-version-1", test_cgroup_version_1);
  g_test_add_func ("/machine/affinity", test_affinity);
  return g_test_run ();
}
