/* Words problems for "plait-cli merge", whose user gave files and flags and knows nothing of its
 * nodes, ports and settings. */
#pragma once

#include "engine/pipeline/pipeline.h"
#include "engine/pipeline/problem.h"

/* The ids of the nodes that the command makes. */
#define PLAIT_MERGE_A "a"
#define PLAIT_MERGE_B "b"
#define PLAIT_MERGE_NODE "merge"
#define PLAIT_MERGE_OUTPUT "output"
#define PLAIT_MERGE_FAILED "failed"

/* The static name of the match that @flag, such as "--similar", is for, or NULL. */
const char *plait_merge_get_match (const char *flag);

/* The setting that @flag, such as "--on", stands for under @config's method and match, or NULL. */
const PlaitSetting *plait_merge_find_setting (const PlaitConfig *config, const char *flag);

/* Like plait_problem_describe(), for a problem, warning or error of the command's @pipeline.
 * The caller frees the result. */
char *plait_merge_describe (const PlaitPipeline *pipeline, const PlaitProblem *problem);
