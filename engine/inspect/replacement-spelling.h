/* The settings that say how a file spells numbers and dates. Under the wrong ones 1.250 and
 * 03/04/2026 are misread and nothing fails, so the new file's own cells decide. */
#pragma once

#include "engine/inspect/column-samples.h"
#include "engine/inspect/table-survey.h"

/* What the cells of @source allow, for the caller to free; or NULL if it has no such setting. It
 * reads the whole file, and blocks. */
PlaitTableSurvey *plait_source_survey_spelling (const PlaitReadingContext *context,
                                                const PlaitNode *source);

/* Returns a new reference to @source with the decimal mark and the date formats that the @survey
 * and the @columns of its file call for. @columns may be NULL. What they leave open is removed, and
 * so asked for, unless the file @is_like_old one in its format and separator. */
PlaitNode *plait_source_fit_spelling (PlaitNode *source,
                                      const PlaitTableSurvey *survey,
                                      const PlaitColumnSamples *columns,
                                      gboolean is_like_old);

/* Whether any of its columns has a date format. */
gboolean plait_source_has_date_format (const PlaitNode *source);
