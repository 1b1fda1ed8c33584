/* A strip with the most pressing thing to know of a join: that it explodes or would fail, or else
 * its best fix; and that its condition is slow to test. It hides itself when there is none of
 * these.
 *
 * Taking a fix activates "advice.fix" with its place among the explanation's, as a guint32. */
#pragma once

#include <adwaita.h>

#include "engine/explain/explanation.h"

#define PLAIT_TYPE_ADVICE_BAR (plait_advice_bar_get_type ())
G_DECLARE_FINAL_TYPE (PlaitAdviceBar, plait_advice_bar, PLAIT, ADVICE_BAR, AdwBin)

/* Runs its words together, on at most three lines. */
void plait_advice_bar_make_compact (PlaitAdviceBar *self);

/* @explanation is of the join @node, or is NULL. */
void plait_advice_bar_show (PlaitAdviceBar *self,
                            const PlaitExplanation *explanation,
                            const PlaitNode *node);
