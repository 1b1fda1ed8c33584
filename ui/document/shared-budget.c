#include "ui/document/shared-budget.h"

static PlaitBudget *shared;

void
plait_shared_budget_set (PlaitBudget *budget)
{
  g_assert (shared == NULL);

  shared = budget;
}

PlaitBudget *
plait_shared_budget_get (void)
{
  if (shared == NULL)
    shared = plait_budget_new (0, 0);

  return shared;
}
