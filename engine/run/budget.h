/* How much memory and temporary space a run, or the editor's previews, may hold records in.
 * Reference-counted, and safe to use from any thread. */
#pragma once

#include <glib.h>

typedef struct _PlaitBudget PlaitBudget;

/* 0 means the default: a quarter of RAM, and half of the free temporary space. */
PlaitBudget *plait_budget_new (guint64 memory, guint64 temp_space);
PlaitBudget *plait_budget_ref (PlaitBudget *budget);
void plait_budget_unref (PlaitBudget *budget);

/* Each takes the bytes only if they fit. */
gboolean plait_budget_take_memory (PlaitBudget *budget, guint64 bytes);
gboolean plait_budget_take_space (PlaitBudget *budget, guint64 bytes, GError **error);

void plait_budget_return_memory (PlaitBudget *budget, guint64 bytes);
void plait_budget_return_space (PlaitBudget *budget, guint64 bytes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitBudget, plait_budget_unref)
