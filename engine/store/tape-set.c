#include "engine/store/tape-set.h"

/* Reading fewer side by side would save little memory, at the cost of many more passes. */
#define FEW_TAPES 8

struct _PlaitTapeSet
{
  const PlaitWorkspace *workspace;

  GMutex lock;
  GPtrArray *tapes;

  /* Where new tapes go. It is replaced at each merging, so that a file goes with its last tape. */
  PlaitSpillFile *file;
};

static GPtrArray *
new_tape_list (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) plait_tape_free);
}

PlaitTapeSet *
plait_tape_set_new (const PlaitWorkspace *workspace)
{
  PlaitTapeSet *set = g_new0 (PlaitTapeSet, 1);

  g_mutex_init (&set->lock);
  set->workspace = workspace;
  set->tapes = new_tape_list ();
  set->file = plait_spill_file_new (workspace->budget);
  return set;
}

void
plait_tape_set_free (PlaitTapeSet *set)
{
  g_ptr_array_unref (set->tapes);
  plait_spill_file_unref (set->file);
  g_mutex_clear (&set->lock);
  g_free (set);
}

PlaitTape *
plait_tape_set_begin (PlaitTapeSet *set)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&set->lock);

  return plait_tape_new (set->workspace, set->file);
}

static int
compare_largest_first (gconstpointer a, gconstpointer b)
{
  return PLAIT_COMPARE (plait_tape_get_size (*(PlaitTape *const *) b),
                        plait_tape_get_size (*(PlaitTape *const *) a));
}

static gboolean
can_be_read_together (const PlaitTapeSet *set)
{
  guint64 memory = 0;

  for (guint i = 0; i < set->tapes->len; i++)
    memory += plait_tape_get_reading_memory (set->tapes->pdata[i]);
  return set->tapes->len <= FEW_TAPES ||
         memory <= (guint64) set->workspace->fan_out * set->workspace->block;
}

/* Keeps @tape. Returns the smaller half of the tapes if they must be merged, or else NULL. */
static GPtrArray *
keep (PlaitTapeSet *set, PlaitTape *tape)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&set->lock);

  g_ptr_array_add (set->tapes, tape);
  if (can_be_read_together (set))
    return NULL;

  GPtrArray *surplus = new_tape_list ();

  g_ptr_array_sort (set->tapes, compare_largest_first);
  while (set->tapes->len > surplus->len)
    g_ptr_array_add (surplus, g_ptr_array_steal_index (set->tapes, set->tapes->len - 1));

  plait_spill_file_unref (set->file);
  set->file = plait_spill_file_new (set->workspace->budget);
  return surplus;
}

static PlaitTape *
merge_into_one (const PlaitWorkspace *workspace, const GPtrArray *tapes, GError **error)
{
  g_autoptr (PlaitSpillFile) file = plait_spill_file_new (workspace->budget);
  g_autoptr (PlaitTape) merged = plait_tape_new (workspace, file);
  g_autoptr (PlaitMerger) merger = plait_merger_new ((PlaitTape **) tapes->pdata, tapes->len);

  for (; plait_merger_peek (merger) != NULL; plait_merger_advance (merger))
    if (!plait_tape_append (merged, plait_merger_peek (merger), error))
      return NULL;

  return plait_merger_check (merger, error) ? g_steal_pointer (&merged) : NULL;
}

gboolean
plait_tape_set_add (PlaitTapeSet *set, PlaitTape *tape, GError **error)
{
  g_autoptr (PlaitTape) added = tape;

  while (added != NULL && plait_tape_finish (added, error))
    {
      g_autoptr (GPtrArray) surplus = NULL;

      if (plait_tape_get_size (added) > 0)
        surplus = keep (set, g_steal_pointer (&added));
      if (surplus == NULL)
        return TRUE;
      added = merge_into_one (set->workspace, surplus, error);
    }

  return FALSE;
}

PlaitMerger *
plait_tape_set_merge (const PlaitTapeSet *set)
{
  return plait_merger_new ((PlaitTape **) set->tapes->pdata, set->tapes->len);
}
