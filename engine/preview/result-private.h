/* The inside of one node's preview. The thread that computes it fills it in and then settles it;
 * until then other threads may look only at its spools. */
#pragma once

#include "engine/preview/preview.h"

struct _PlaitResult
{
  PlaitNode *node;
  char *fingerprint;      /* Of all that its records depend on; NULL if it cannot have any. */
  PlaitSpool **records;   /* One for each output. */
  PlaitColumns **columns; /* Likewise, and each may be NULL. */
  PlaitNodeReport *report;
  char *message;
  gint state; /* Atomic. */
};

/* Takes over @fingerprint. */
PlaitResult *plait_result_new (PlaitNode *node, char *fingerprint, PlaitBudget *budget);

/* Gives it its final state, and a copy of @message. */
void plait_result_settle (PlaitResult *result, PlaitResultState state, const char *message);
