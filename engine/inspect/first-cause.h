/* Tells a cause from its consequences. */
#pragma once

#include "engine/preview/preview.h"

/* The node furthest upstream whose fault keeps records from the node @id, or NULL. It belongs to
 * the preview's pipeline. */
const PlaitNode *plait_preview_find_first_cause (PlaitPreview *preview, const char *id);

/* Whether @problem only asks for a field, which cannot be chosen while such a fault stands.
 * @preview may be NULL. */
gboolean plait_problem_is_consequence (const PlaitProblem *problem, PlaitPreview *preview);

/* Whether that is so of all the problems of the node @id, which has some. */
gboolean plait_preview_has_only_consequences (PlaitPreview *preview, const char *id);
