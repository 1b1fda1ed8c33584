/* Reads the header of every file of a pattern before any record is sent. The files may spell
 * numbers differently, and a node must know that from the first record on: otherwise its result
 * would depend on how far the source had got. */
#pragma once

#include "engine/pipeline/node.h"
#include "engine/record/columns.h"

typedef struct _PlaitPatternSurvey PlaitPatternSurvey;

/* Returns NULL if the first file tells enough. The source @node and the @paths, which are of
 * regular files, must outlive the survey. */
PlaitPatternSurvey *plait_pattern_survey_new (const PlaitNode *node, const char *const *paths);
void plait_pattern_survey_free (PlaitPatternSurvey *survey);

/* Does a little work, and returns FALSE once there is none. A file that cannot be read is passed
 * over, for the source to report in its turn. */
gboolean plait_pattern_survey_step (PlaitPatternSurvey *survey);

/* The types of all the files' records. They belong to the survey. */
PlaitTypes plait_pattern_survey_get_types (const PlaitPatternSurvey *survey);
