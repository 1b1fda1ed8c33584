/* The memory budget that all of the editor's previews and runs share. For the UI thread. */
#pragma once

#include "engine/store/budget.h"

/* Takes over @budget. Call it before any document is made, or the default one is used. */
void plait_shared_budget_set (PlaitBudget *budget);

/* It lasts as long as the process. */
PlaitBudget *plait_shared_budget_get (void);
