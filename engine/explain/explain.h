/* Explains a join without building its result. Like a preview, it
 * runs only what is upstream, writes nothing and starts no program. It blocks. */
#pragma once

#include "engine/explain/explanation.h"
#include "engine/pipeline/check.h"
#include "engine/preview/preview.h"
#include "engine/run/run.h"

/* For the options of a run up to a join: it takes the join's place, and fills in @explanation,
 * which must be new, if the run succeeds. The join may lack its keys. */
PlaitStandIn plait_explainer_make (PlaitExplanation *explanation);

/* Explains the join @id from the results of @preview that feed it, which must all be ready.
 * Settings that have problems count as not given. The caller unrefs the result. */
PlaitExplanation *plait_explain_preview (PlaitPreview *preview,
                                         const char *id,
                                         GCancellable *cancellable,
                                         GError **error);

/* Whether @problem says only that @join has no keys yet, which does not hinder explaining it. */
gboolean plait_problem_is_missing_key (const PlaitProblem *problem, const PlaitNode *join);

/* Whether @setting, which may be NULL, is one that names a join's keys. */
gboolean plait_setting_is_join_key (const char *setting);
