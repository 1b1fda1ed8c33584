#include "engine/store/workspace.h"

/* Below these, a smaller budget would only make the work slower and not noticeably leaner. */
#define MIN_SHARE ((guint64) 64 << 10)
#define MIN_BLOCK ((guint64) 16 << 10)
#define MIN_FAN_OUT 8

/* Beyond these, caches and disks gain nothing. */
#define MAX_SHARE ((guint64) 1 << 30)
#define MAX_BLOCK ((guint64) 256 << 10)
#define MAX_FAN_OUT 256

PlaitWorkspace
plait_workspace_make (PlaitBudget *budget,
                      guint n_threads,
                      guint n_holders,
                      GCancellable *cancellable)
{
  g_return_val_if_fail (n_threads > 0 && n_holders > 0, (PlaitWorkspace){ .budget = budget });

  guint64 memory = plait_budget_get_working_memory (budget);
  guint64 for_blocks = memory / 2 / n_holders;
  guint64 block = CLAMP (for_blocks / MAX_FAN_OUT, MIN_BLOCK, MAX_BLOCK);

  return (PlaitWorkspace){
    .budget = budget,
    .cancellable = cancellable,
    .share = (gsize) CLAMP (memory / n_threads, MIN_SHARE, MAX_SHARE),
    .floor = memory / MAX (n_threads, n_holders),
    .block = (gsize) block,
    .fan_out = (guint) CLAMP (for_blocks / block, MIN_FAN_OUT, MAX_FAN_OUT),
  };
}

gboolean
plait_workspace_claim (const PlaitWorkspace *workspace, PlaitClaim *claim, guint64 bytes)
{
  if (bytes > workspace->floor)
    return plait_claim_try (claim, bytes);

  plait_claim_set (claim, bytes);
  return TRUE;
}
