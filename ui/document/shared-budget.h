/* The one budget within which all of the editor's windows preview and run. For the UI thread. */
#pragma once

#include "engine/store/budget.h"

/* Takes over @budget. Call it before any document is made, or there is the default one. */
void plait_shared_budget_set (PlaitBudget *budget);

/* It lasts as long as the process. */
PlaitBudget *plait_shared_budget_get (void);
