/* Puts cells from the clipboard on the canvas. */
#pragma once

#include "ui/canvas/viewport.h"

/* For a @text that holds no nodes, for the reason @why. If it is cells, this adds a source of them
 * where there is room, as one undo step, and has kinds proposed for it. Otherwise it returns a
 * message for the caller to free. */
char *plait_paste_cells (const PlaitCanvasModel *model,
                         const PlaitViewport *viewport,
                         const char *text,
                         const GError *why);
