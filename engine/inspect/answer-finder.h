/* Works out the edits that would settle a problem, from its answers, remedies and clue. */
#pragma once

#include "engine/preview/preview.h"

/* Returns an array of PlaitAnswer for the caller to unref, or NULL if there are none. They fit the
 * pipeline of @preview, even if @problem is from a run of an earlier one, and each would change it.
 * A node within a sub-pipeline gets none, since it is changed in its own file. It reads no data. */
GPtrArray *plait_problem_find_answers (const PlaitProblem *problem, PlaitPreview *preview);

/* What @answer, for the node @id, sets: a text for plait_pipeline_with_settings(), which the caller
 * frees. */
char *plait_answer_dup_changes (const PlaitAnswer *answer, const char *id);
