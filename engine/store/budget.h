/* How much memory and temporary space a run, or the editor's previews, may use. Most of the memory
 * is for holding data, and is claimed by whoever holds some. The rest is kept for working through
 * data that has spilled. Reference-counted, and safe to use from any thread. */
#pragma once

#include <glib.h>

typedef struct _PlaitBudget PlaitBudget;

/* 0 means the default: a quarter of the memory that the process may use, and half of the free
 * temporary space. */
PlaitBudget *plait_budget_new (guint64 memory, guint64 temp_space);
PlaitBudget *plait_budget_ref (PlaitBudget *budget);
void plait_budget_unref (PlaitBudget *budget);

/* The part of the memory that cannot be claimed. */
guint64 plait_budget_get_working_memory (const PlaitBudget *budget);

/* Takes the bytes only if they fit. */
gboolean plait_budget_take_space (PlaitBudget *budget, guint64 bytes, GError **error);
void plait_budget_return_space (PlaitBudget *budget, guint64 bytes);

/* The memory that one holder has. Make it with a budget that outlives it, and no bytes. */
typedef struct
{
  PlaitBudget *budget;
  guint64 bytes;
} PlaitClaim;

/* Sets the claim to @bytes if they fit, or are no more than before. Caches shrink to make room. */
gboolean plait_claim_try (PlaitClaim *claim, guint64 bytes);

/* The same for a cache, which gets only memory that is free. */
gboolean plait_claim_try_free (PlaitClaim *claim, guint64 bytes);

/* Sets it to @bytes whether or not they fit, for what cannot spill. Others then spill sooner. */
void plait_claim_set (PlaitClaim *claim, guint64 bytes);

/* A holder that gives its memory back when another claims it. */
typedef struct
{
  /* Gives a little back, and returns FALSE if it cannot. Any thread may call it, one at a time. */
  gboolean (*shrink) (gpointer data);
  gpointer data;
} PlaitCache;

/* Those added first shrink first. Call neither under a lock that shrinking takes. */
void plait_budget_add_cache (PlaitBudget *budget, PlaitCache *cache);
void plait_budget_remove_cache (PlaitBudget *budget, PlaitCache *cache);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitBudget, plait_budget_unref)
