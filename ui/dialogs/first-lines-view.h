/* The first lines of a source's file, with its header, its skipped lines and its kinds marked.
 * Activating a line makes it the header. It is visible while its node reads a table. */
#pragma once

#include <adwaita.h>

#include "ui/dialogs/node-draft.h"

#define PLAIT_TYPE_FIRST_LINES_VIEW (plait_first_lines_view_get_type ())
G_DECLARE_FINAL_TYPE (PlaitFirstLinesView, plait_first_lines_view, PLAIT, FIRST_LINES_VIEW, AdwBin)

/* It holds a reference to @draft. Call it once. */
void plait_first_lines_view_follow (PlaitFirstLinesView *self, PlaitNodeDraft *draft);
