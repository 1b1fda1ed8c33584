/* Whatever goes wrong in a run that replaces two files, each is wholly old or wholly new. */
#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "tests/support/copying.h"

#define N_RECORDS 20000
#define N_KILLS 200
#define HANG_SECONDS 60
#define STRANGER 12345
#define ACCESS_ACL "system.posix_acl_access"
#define ALL_FILES "a.jsonl b.csv in.jsonl p.plait.json"

#ifdef SYS_rename
#define RENAME_CALL SYS_rename
#else
#define RENAME_CALL SYS_renameat
#endif

/* Runs in the child, before it becomes plait-cli. */
typedef void (*Fault) (void);

typedef struct
{
  PlaitSandbox *sandbox;
  char *new_lines;
  char *new_table;
} Fixture;

static void
make_outputs_old (const Fixture *fixture)
{
  plait_sandbox_write (fixture->sandbox, "a.jsonl", "old");
  plait_sandbox_write (fixture->sandbox, "b.csv", "old");
}

static void
set_up (Fixture *fixture, gconstpointer data)
{
  g_autofree char *rows = plait_repeat ("1,text\n", N_RECORDS);

  fixture->sandbox = plait_sandbox_new ();
  fixture->new_lines = plait_repeat ("{\"a\":1,\"b\":\"text\"}\n", N_RECORDS);
  fixture->new_table = g_strconcat ("a,b\n", rows, NULL);
  plait_sandbox_write (fixture->sandbox, "in.jsonl", fixture->new_lines);
  plait_sandbox_plan_copy (fixture->sandbox, "in.jsonl", "a.jsonl b.csv");
  make_outputs_old (fixture);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  plait_sandbox_free (fixture->sandbox);
  g_free (fixture->new_lines);
  g_free (fixture->new_table);
}

/* Has the kernel answer @action to the system call @call: always, or if it has one of @flags in its
 * third argument. It lasts for this process only. */
static void
intercept (guint call, guint flags, guint action)
{
  const guint low_half = G_BYTE_ORDER == G_BIG_ENDIAN ? sizeof (guint32) : 0;
  struct sock_filter steps[] = {
    BPF_STMT (BPF_LD | BPF_W | BPF_ABS, offsetof (struct seccomp_data, nr)),
    BPF_JUMP (BPF_JMP | BPF_JEQ | BPF_K, call, 0, 3),
    BPF_STMT (BPF_LD | BPF_W | BPF_ABS, offsetof (struct seccomp_data, args[2]) + low_half),
    BPF_JUMP (BPF_JMP | BPF_JSET | BPF_K, flags, 0, flags != 0),
    BPF_STMT (BPF_RET | BPF_K, action),
    BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  struct sock_fprog program = { G_N_ELEMENTS (steps), steps };

  if (prctl (PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      prctl (PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0)
    abort ();
}

static void
no_fault (void)
{
}

static void
fill_disk (void)
{
  struct rlimit size = { 100000, 100000 };

  setrlimit (RLIMIT_FSIZE, &size);
}

static void
fail_sync (void)
{
  intercept (SYS_fsync, 0, SECCOMP_RET_ERRNO | EIO);
}

static void
fail_rename (void)
{
  intercept (RENAME_CALL, 0, SECCOMP_RET_ERRNO | EBUSY);
}

static void
die_at_rename (void)
{
  struct rlimit none = { 0, 0 };

  setrlimit (RLIMIT_CORE, &none);
  intercept (RENAME_CALL, 0, SECCOMP_RET_KILL_PROCESS);
}

/* As on NFS. */
static void
refuse_nameless_files (void)
{
  intercept (SYS_openat, O_TMPFILE & ~O_DIRECTORY, SECCOMP_RET_ERRNO | EOPNOTSUPP);
}

/* Even as root. */
static void
obey_permissions (void)
{
  prctl (PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0);
}

/* Root may then neither give a file away, nor use a group that is not its own. */
static void
forbid_giving_files (void)
{
  prctl (PR_CAPBSET_DROP, CAP_CHOWN, 0, 0, 0);
}

static void
set_up_child (gpointer fault)
{
  alarm (HANG_SECONDS);
  ((Fault) fault) ();
}

static GSubprocess *
start (const Fixture *fixture, Fault fault)
{
  g_autoptr (GSubprocessLauncher) launcher = plait_cli_new_launcher (fixture->sandbox,
                                                                     PLAIT_CLI_CAPTURE);

  g_subprocess_launcher_set_child_setup (launcher, set_up_child, (gpointer) fault, NULL);
  return plait_cli_start (launcher, PLAIT_RUN_COPY);
}

static void
assert_run (const Fixture *fixture, Fault fault, int status, const char *message)
{
  g_autoptr (GSubprocess) process = start (fixture, fault);
  g_autoptr (PlaitOutcome) outcome = plait_cli_finish (process, NULL);

  plait_assert_holds (outcome->errors, message);
  g_assert_cmpint (outcome->status, ==, status);
}

/* Returns how many of the two are new. The others must be old. */
static guint
count_new (const Fixture *fixture)
{
  g_autofree char *lines = plait_sandbox_read (fixture->sandbox, "a.jsonl", NULL);
  g_autofree char *table = plait_sandbox_read (fixture->sandbox, "b.csv", NULL);

  g_assert_true (g_str_equal (lines, "old") || g_str_equal (lines, fixture->new_lines));
  g_assert_true (g_str_equal (table, "old") || g_str_equal (table, fixture->new_table));
  return !g_str_equal (lines, "old") + !g_str_equal (table, "old");
}

static void
assert_tidy (const Fixture *fixture, guint n_new)
{
  g_autofree char *names = plait_sandbox_list (fixture->sandbox);

  g_assert_cmpuint (count_new (fixture), ==, n_new);
  g_assert_cmpstr (names, ==, ALL_FILES);
}

typedef struct
{
  const char *path;
  Fault fault;
  const char *outputs;
  const char *message;
} Failure;

static void
test_failure (Fixture *fixture, gconstpointer data)
{
  const Failure *failure = data;

  plait_sandbox_plan_copy (fixture->sandbox, "in.jsonl", failure->outputs);
  assert_run (fixture, failure->fault, 1, failure->message);
  assert_tidy (fixture, 0);
}

static void
test_read_only (Fixture *fixture, gconstpointer name)
{
  g_autofree char *path = plait_sandbox_dup_path (fixture->sandbox, name);

  g_assert_no_errno (chmod (path, 0555));
  assert_run (fixture, obey_permissions, 1, "Permission denied. Choose a place");
  g_assert_no_errno (chmod (path, 0755));
  assert_tidy (fixture, 0);
}

static guint
get_mode (const Fixture *fixture, const char *name)
{
  g_autofree char *path = plait_sandbox_dup_path (fixture->sandbox, name);
  struct stat status;

  g_assert_no_errno (stat (path, &status));
  return status.st_mode & ALLPERMS;
}

static void
test_permissions (Fixture *fixture, gconstpointer fault)
{
  g_autofree char *kept = plait_sandbox_dup_path (fixture->sandbox, "a.jsonl");
  g_autofree char *fresh = plait_sandbox_dup_path (fixture->sandbox, "b.csv");
  mode_t own_mask = umask (027);

  g_assert_no_errno (chmod (kept, 0604));
  g_assert_no_errno (unlink (fresh));
  assert_run (fixture, (Fault) fault, 0, "");
  umask (own_mask);

  assert_tidy (fixture, 2);
  g_assert_cmpuint (get_mode (fixture, "a.jsonl"), ==, 0604);
  g_assert_cmpuint (get_mode (fixture, "b.csv"), ==, 0640);
}

typedef struct
{
  struct posix_acl_xattr_header header;
  struct posix_acl_xattr_entry entries[5];
} Acl;

/* The owner and a stranger may read and write, the owning group has @group, and others nothing. */
static Acl
make_acl (guint16 group)
{
  const guint16 tags[] = { ACL_USER_OBJ, ACL_USER, ACL_GROUP_OBJ, ACL_MASK, ACL_OTHER };
  const guint16 bits[] = { 6, 6, group, 6, 0 };
  Acl acl = { .header = { GUINT32_TO_LE (POSIX_ACL_XATTR_VERSION) } };

  for (guint i = 0; i < G_N_ELEMENTS (tags); i++)
    acl.entries[i] = (struct posix_acl_xattr_entry){
      GUINT16_TO_LE (tags[i]),
      GUINT16_TO_LE (bits[i]),
      GUINT32_TO_LE (tags[i] == ACL_USER ? STRANGER : ACL_UNDEFINED_ID),
    };
  return acl;
}

static void
assert_acl (const char *path, Acl expected)
{
  Acl acl;
  gssize size = getxattr (path, ACCESS_ACL, &acl, sizeof acl);

  g_assert_cmpmem (&acl, size, &expected, sizeof expected);
}

static void
test_acl (Fixture *fixture, gconstpointer fault)
{
  g_autofree char *with = plait_sandbox_dup_path (fixture->sandbox, "a.jsonl");
  g_autofree char *without = plait_sandbox_dup_path (fixture->sandbox, "b.csv");
  Acl own = make_acl (0);
  Acl inherited = make_acl (4);

  if (setxattr (with, ACCESS_ACL, &own, sizeof own, 0) != 0)
    {
      g_test_skip ("The temporary folder has no ACLs");
      return;
    }

  g_assert_no_errno (chmod (without, 0640));
  g_assert_no_errno (
      setxattr (fixture->sandbox->path, "system.posix_acl_default", &inherited, sizeof own, 0));
  assert_run (fixture, (Fault) fault, 0, "");

  assert_tidy (fixture, 2);
  assert_acl (with, own);
  g_assert_cmpint (getxattr (without, ACCESS_ACL, NULL, 0), ==, -1);
  g_assert_cmpuint (get_mode (fixture, "b.csv"), ==, 0640);
}

static void
test_acl_under_another_group (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = plait_sandbox_dup_path (fixture->sandbox, "a.jsonl");
  Acl acl = make_acl (6);

  if (chown (path, 0, STRANGER) != 0 || setxattr (path, ACCESS_ACL, &acl, sizeof acl, 0) != 0)
    {
      g_test_skip ("Needs root, and a temporary folder that has ACLs");
      return;
    }

  assert_run (fixture, forbid_giving_files, 0, "");
  assert_acl (path, make_acl (0));
}

/* Returns whether a child process can do it. */
static gboolean
succeeds_in_child (const Fixture *fixture, gboolean (*attempt) (void))
{
  pid_t child = fork ();
  int status = 1;

  if (child == 0)
    _exit (chdir (fixture->sandbox->path) != 0 || !attempt ());
  return waitpid (child, &status, 0) == child && status == 0;
}

/* As a container's volume is. No other process sees it. */
static gboolean
try_to_mount_second_output (void)
{
  return unshare (CLONE_NEWNS) == 0 && mount ("", "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0 &&
         mount ("b.csv", "b.csv", NULL, MS_BIND, NULL) == 0;
}

static void
mount_second_output (void)
{
  try_to_mount_second_output ();
  die_at_rename ();
}

static void
test_mounted_output (Fixture *fixture, gconstpointer data)
{
  if (!succeeds_in_child (fixture, try_to_mount_second_output))
    {
      g_test_skip ("Needs the right to mount");
      return;
    }

  assert_run (fixture, mount_second_output, 1, "mount its folder instead");
  assert_tidy (fixture, 0);
}

static void
test_unwritable_report (Fixture *fixture, gconstpointer data)
{
  g_autofree char *fresh = plait_sandbox_dup_path (fixture->sandbox, "b.csv");
  g_autoptr (PlaitOutcome) replacing = plait_cli_run (fixture->sandbox,
                                                      PLAIT_RUN_COPY " --report /dev/full", NULL);

  g_assert_cmpint (replacing->status, ==, 1);
  g_assert_cmpstr (replacing->errors, ==,
                   "Error: Cannot write “/dev/full”: No space left on device. "
                   "Free some space, or write to another disk.\n");
  assert_tidy (fixture, 0);

  g_assert_no_errno (unlink (fresh));

  g_autoptr (PlaitOutcome) creating = plait_cli_run (
      fixture->sandbox,
      "merge in.jsonl in.jsonl --method union -o b.csv --save s.plait.json --report /dev/full",
      NULL);
  g_autofree char *names = plait_sandbox_list (fixture->sandbox);

  g_assert_cmpint (creating->status, ==, 1);
  g_assert_cmpstr (names, ==, "a.jsonl in.jsonl p.plait.json");
}

static void
test_drafts_do_not_pile_up (Fixture *fixture, gconstpointer data)
{
  g_autofree char *after_one = NULL;
  g_autofree char *after_two = NULL;

  assert_run (fixture, die_at_rename, -SIGSYS, "");
  after_one = plait_sandbox_list (fixture->sandbox);
  assert_run (fixture, die_at_rename, -SIGSYS, "");
  after_two = plait_sandbox_list (fixture->sandbox);
  g_assert_cmpstr (after_one, !=, ALL_FILES);
  g_assert_cmpstr (after_two, ==, after_one);

  assert_run (fixture, no_fault, 0, "");
  assert_tidy (fixture, 2);
}

static void
test_killed_at_random (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  gint64 began = g_get_monotonic_time ();
  double duration;

  assert_run (fixture, no_fault, 0, "");
  duration = (double) (g_get_monotonic_time () - began);

  for (guint i = 0; i < N_KILLS; i++)
    {
      g_autoptr (GSubprocess) process = NULL;

      make_outputs_old (fixture);
      process = start (fixture, i % 2 == 0 ? no_fault : refuse_nameless_files);
      g_usleep ((gulong) g_rand_double_range (rand, 0, duration));
      g_subprocess_force_exit (process);
      g_assert_true (g_subprocess_wait (process, NULL, NULL));
      g_assert_cmpuint (count_new (fixture), >=, g_subprocess_get_successful (process) ? 2 : 0);
    }

  assert_run (fixture, no_fault, 0, "");
  assert_tidy (fixture, 2);
}

static void
add (const char *path, void (*test) (Fixture *, gconstpointer), gconstpointer data)
{
  g_test_add (path, Fixture, data, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  static const Failure failures[] = {
    { "/faults/full-disk", fill_disk, "a.jsonl b.csv", "Raise the limit on a file" },
    { "/faults/full-disk-under-a-workbook", fill_disk, "c.xlsx", "Make room there" },
    { "/faults/failed-sync", fail_sync, "a.jsonl b.csv", "Input/output error" },
    { "/faults/failed-rename", fail_rename, "a.jsonl b.csv", "Device or resource busy" },
  };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (failures); i++)
    add (failures[i].path, test_failure, &failures[i]);
  add ("/faults/read-only/folder", test_read_only, ".");
  add ("/faults/read-only/file", test_read_only, "b.csv");
  add ("/faults/permissions/nameless-draft", test_permissions, (gconstpointer) no_fault);
  add ("/faults/permissions/named-draft", test_permissions, (gconstpointer) refuse_nameless_files);
  add ("/faults/acl/nameless-draft", test_acl, (gconstpointer) no_fault);
  add ("/faults/acl/named-draft", test_acl, (gconstpointer) refuse_nameless_files);
  add ("/faults/acl/another-group", test_acl_under_another_group, NULL);
  add ("/faults/mounted-output", test_mounted_output, NULL);
  add ("/faults/unwritable-report", test_unwritable_report, NULL);
  add ("/faults/drafts-do-not-pile-up", test_drafts_do_not_pile_up, NULL);
  add ("/faults/killed-at-random", test_killed_at_random, NULL);
  return g_test_run ();
}
