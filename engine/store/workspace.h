/* The sizes that spilling works with, worked out from a budget, and the cancellable that stops it.
 * It never changes, so any thread may read it. */
#pragma once

#include <gio/gio.h>

#include "engine/store/budget.h"

typedef struct
{
  PlaitBudget *budget;
  GCancellable *cancellable; /* May be NULL. */
  gsize share;               /* The memory that each thread's work may take. */
  guint64 floor;             /* The memory that a holder may always claim. */
  gsize block;               /* How much of a tape is written or read at once. */
  guint fan_out;             /* How many tapes may be written or read side by side. */
} PlaitWorkspace;

/* @budget and @cancellable must outlive the result. @n_holders may spill at the same time. */
PlaitWorkspace plait_workspace_make (PlaitBudget *budget,
                                     guint n_threads,
                                     guint n_holders,
                                     GCancellable *cancellable);

/* plait_claim_try() for a holder that needs some memory to make progress: a claim of up to the
 * floor always succeeds, even if the budget is used up. */
gboolean plait_workspace_claim (const PlaitWorkspace *workspace, PlaitClaim *claim, guint64 bytes);
