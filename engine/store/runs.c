#include "engine/store/runs.h"

struct _PlaitRuns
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

PlaitRuns *
plait_runs_new (const PlaitWorkspace *workspace)
{
  PlaitRuns *runs = g_new0 (PlaitRuns, 1);

  g_mutex_init (&runs->lock);
  runs->workspace = workspace;
  runs->tapes = new_tape_list ();
  runs->file = plait_spill_file_new (workspace->budget);
  return runs;
}

void
plait_runs_free (PlaitRuns *runs)
{
  if (runs == NULL)
    return;

  g_ptr_array_unref (runs->tapes);
  plait_spill_file_unref (runs->file);
  g_mutex_clear (&runs->lock);
  g_free (runs);
}

PlaitTape *
plait_runs_begin (PlaitRuns *runs)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&runs->lock);

  return plait_tape_new (runs->workspace, runs->file);
}

static int
compare_largest_first (gconstpointer a, gconstpointer b)
{
  guint64 size_a = plait_tape_get_size (*(PlaitTape *const *) a);
  guint64 size_b = plait_tape_get_size (*(PlaitTape *const *) b);

  return (size_a < size_b) - (size_a > size_b);
}

/* Keeps @tape. Returns the smaller half of the tapes if they must be merged, or else NULL. */
static GPtrArray *
keep (PlaitRuns *runs, PlaitTape *tape)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&runs->lock);

  g_ptr_array_add (runs->tapes, tape);
  if (runs->tapes->len <= runs->workspace->fan_out)
    return NULL;

  GPtrArray *surplus = new_tape_list ();

  g_ptr_array_sort (runs->tapes, compare_largest_first);
  while (runs->tapes->len > surplus->len)
    g_ptr_array_add (surplus, g_ptr_array_steal_index (runs->tapes, runs->tapes->len - 1));

  plait_spill_file_unref (runs->file);
  runs->file = plait_spill_file_new (runs->workspace->budget);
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
plait_runs_add (PlaitRuns *runs, PlaitTape *tape, GError **error)
{
  g_autoptr (PlaitTape) added = tape;

  while (added != NULL && plait_tape_finish (added, error))
    {
      g_autoptr (GPtrArray) surplus = NULL;

      if (plait_tape_get_size (added) > 0)
        surplus = keep (runs, g_steal_pointer (&added));
      if (surplus == NULL)
        return TRUE;
      added = merge_into_one (runs->workspace, surplus, error);
    }

  return FALSE;
}

PlaitMerger *
plait_runs_merge (const PlaitRuns *runs)
{
  return plait_merger_new ((PlaitTape **) runs->tapes->pdata, runs->tapes->len);
}
