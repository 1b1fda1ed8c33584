/* Makes a source of the cells that a spreadsheet puts on the clipboard. */
#pragma once

#include "ui/graph/change.h"

/* They are kept in the pipeline, which every edit and backup writes out. */
#define PLAIT_MAX_PASTED_BYTES ((gsize) 2 << 20)

/* Whether @text has a tab or several lines, and is not meant as JSON. */
gboolean plait_text_is_cells (const char *text);

/* Adds a source that holds the cells of @text, each as it is. Returns its id for the caller to
 * free, or NULL if they are too many. */
char *plait_edit_add_cells (PlaitChange *change,
                            const char *text,
                            graphene_point_t position,
                            GError **error);
