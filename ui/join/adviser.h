/* Keeps the explanation of a node up to date, off the UI thread, for as long as that node is a join
 * whose inputs are ready. Its panels emit "changed" when there is a new one. */
#pragma once

#include "engine/explain/explanation.h"
#include "ui/preview/panels.h"

typedef struct
{
  PlaitPanels *panels; /* Its owner. Set this first; the rest is read only. */

  PlaitExplanation *explanation; /* NULL if there is none. */
  PlaitNode *explained;          /* The node as it was for that. */
  GPtrArray *ports;              /* Of the node as it was last asked about, or NULL. */
  GCancellable *working;
  gboolean awaits_inputs;
} PlaitAdviser;

void plait_adviser_follow_preview (PlaitAdviser *self);
void plait_adviser_clear (PlaitAdviser *self);

/* The explanation if it has a forecast, or else NULL. It belongs to the adviser. */
PlaitExplanation *plait_adviser_get_forecast (const PlaitAdviser *self);

/* Whether the explanation, if any, is of earlier settings or records, and a new one is to come. */
gboolean plait_adviser_is_behind (const PlaitAdviser *self);
