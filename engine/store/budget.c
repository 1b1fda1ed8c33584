#include "engine/store/budget.h"

#include <glib/gi18n.h>
#include <malloc.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "engine/base/error.h"
#include "engine/base/machine.h"
#include "engine/base/ref-counting.h"

/* By default it has one part in this many of what the process may use. */
#define DEFAULT_PART 4

/* One part in this many of the memory is kept for work. */
#define WORKING_PART 4

/* How much memory may be claimed anew before what has been freed goes back to the system. */
#define MAX_UNTRIMMED_BYTES ((guint64) 16 << 20)

typedef struct
{
  guint64 limit;
  guint64 taken;
} Allowance;

struct _PlaitBudget
{
  GMutex lock;
  Allowance memory;
  Allowance space;
  guint64 working_memory;
  guint64 untrimmed;

  gint has_had_caches; /* Atomic. */
  GMutex caches_lock;  /* Held while one shrinks. */
  GQueue caches;
};

static guint64
default_space (void)
{
  struct statvfs disk;

  /* Making the first temporary file then fails too, and says why. */
  if (statvfs (g_get_tmp_dir (), &disk) != 0)
    return G_MAXUINT64;
  return (guint64) disk.f_bavail * disk.f_frsize / 2;
}

PlaitBudget *
plait_budget_new (guint64 memory, guint64 temp_space)
{
  PlaitBudget *budget = g_atomic_rc_box_new0 (PlaitBudget);

  g_mutex_init (&budget->lock);
  g_mutex_init (&budget->caches_lock);
  budget->memory.limit = memory > 0 ? memory : plait_machine_get_memory () / DEFAULT_PART;
  budget->working_memory = budget->memory.limit / WORKING_PART;
  budget->memory.limit -= budget->working_memory;
  budget->space.limit = temp_space > 0 ? temp_space : default_space ();
  return budget;
}

static void
budget_clear (gpointer data)
{
  PlaitBudget *budget = data;

  g_mutex_clear (&budget->lock);
  g_mutex_clear (&budget->caches_lock);
}

PLAIT_DEFINE_REF_COUNTING (PlaitBudget, plait_budget, budget_clear)

static gboolean
take (PlaitBudget *budget, Allowance *allowance, guint64 bytes)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&budget->lock);

  if (allowance->taken > allowance->limit || bytes > allowance->limit - allowance->taken)
    return FALSE;

  allowance->taken += bytes;
  return TRUE;
}

static void
exchange (PlaitBudget *budget, Allowance *allowance, guint64 given_back, guint64 taken)
{
  g_mutex_lock (&budget->lock);
  allowance->taken = allowance->taken - given_back + taken;
  g_mutex_unlock (&budget->lock);
}

guint64
plait_budget_get_working_memory (const PlaitBudget *budget)
{
  return budget->working_memory;
}

gboolean
plait_budget_take_space (PlaitBudget *budget, guint64 bytes, GError **error)
{
  if (take (budget, &budget->space, bytes))
    return TRUE;

  g_autofree char *limit = g_format_size_full (budget->space.limit, G_FORMAT_SIZE_IEC_UNITS);

  return plait_set_error (
      error, PLAIT_ERROR_LIMIT,
      _ ("The temporary files would pass their limit of %s. Raise --temp-space or "
         "--memory, or set TMPDIR to a folder with more room."),
      limit);
}

void
plait_budget_return_space (PlaitBudget *budget, guint64 bytes)
{
  exchange (budget, &budget->space, bytes, 0);
}

void
plait_budget_add_cache (PlaitBudget *budget, PlaitCache *cache)
{
  g_atomic_int_set (&budget->has_had_caches, TRUE);
  g_mutex_lock (&budget->caches_lock);
  g_queue_push_tail (&budget->caches, cache);
  g_mutex_unlock (&budget->caches_lock);
}

void
plait_budget_remove_cache (PlaitBudget *budget, PlaitCache *cache)
{
  g_mutex_lock (&budget->caches_lock);
  g_queue_remove (&budget->caches, cache);
  g_mutex_unlock (&budget->caches_lock);
}

static gboolean
shrink_a_cache (PlaitBudget *budget)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&budget->caches_lock);

  for (const GList *link = budget->caches.head; link != NULL; link = link->next)
    {
      const PlaitCache *cache = link->data;

      if (cache->shrink (cache->data))
        return TRUE;
    }

  return FALSE;
}

gboolean
plait_claim_try (PlaitClaim *claim, guint64 bytes)
{
  while (!plait_claim_try_free (claim, bytes))
    if (bytes > claim->budget->memory.limit || !shrink_a_cache (claim->budget))
      return FALSE;

  return TRUE;
}

static gboolean
is_due_for_trim (PlaitBudget *budget, guint64 claimed)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&budget->lock);

  budget->untrimmed += claimed;
  if (budget->untrimmed < MAX_UNTRIMMED_BYTES)
    return FALSE;

  budget->untrimmed = 0;
  return TRUE;
}

/* A cache that shrinks leaves gaps in the heap, which stay resident, while the large tables that
 * take its place are mapped afresh. */
static void
trim_freed_memory (PlaitBudget *budget, guint64 claimed)
{
  if (!g_atomic_int_get (&budget->has_had_caches) || !is_due_for_trim (budget, claimed))
    return;

#ifdef __GLIBC__
  malloc_trim (0);
#endif
}

gboolean
plait_claim_try_free (PlaitClaim *claim, guint64 bytes)
{
  if (bytes <= claim->bytes)
    plait_claim_set (claim, bytes);
  else if (take (claim->budget, &claim->budget->memory, bytes - claim->bytes))
    {
      trim_freed_memory (claim->budget, bytes - claim->bytes);
      claim->bytes = bytes;
    }

  return claim->bytes == bytes;
}

void
plait_claim_set (PlaitClaim *claim, guint64 bytes)
{
  exchange (claim->budget, &claim->budget->memory, claim->bytes, bytes);
  claim->bytes = bytes;
}
