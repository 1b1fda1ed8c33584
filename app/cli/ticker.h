/* Keeps the terminal's progress line up to date, from a thread of its own. */
#pragma once

#include "engine/run/progress.h"

typedef struct _PlaitTicker PlaitTicker;

/* NULL unless standard error is a terminal that can replace a line. @meter must outlive it.
 * Freeing it clears the line. */
PlaitTicker *plait_ticker_new (PlaitMeter *meter);
void plait_ticker_free (PlaitTicker *ticker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitTicker, plait_ticker_free)
