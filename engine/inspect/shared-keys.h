/* Any column may become the key of a join. If a kind respells its 1,50 or 13/04/2026 while another
 * source keeps the same text, the two would no longer match, so the column has to stay text. */
#pragma once

#include "engine/inspect/table-survey.h"

/* Reads @other, and takes the kind from each column of @tables that would respell one of its texts.
 * @tables holds PlaitTableSurveys of other sources. Returns whether any lost its kind. */
gboolean plait_hold_back_shared_keys (const PlaitReadingContext *context,
                                      PlaitNode *other,
                                      const GPtrArray *tables);
