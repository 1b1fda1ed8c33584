/* Watches the rows of one side of a join for key fields whose dates, such as 03/04/2026, could have
 * the day or the month first, and whose source could be told which. */
#pragma once

#include "engine/explain/explanation.h"
#include "engine/record/date.h"

typedef struct _PlaitDateSurvey PlaitDateSurvey;

/* @plan and @stage must outlive it. */
PlaitDateSurvey *plait_date_survey_new (const PlaitJoinPlan *plan, PlaitStage *stage, guint side);
void plait_date_survey_free (PlaitDateSurvey *survey);

/* Give it every row, in order. It stops looking at a field at the first value that fits no format.
 */
void plait_date_survey_add_rows (PlaitDateSurvey *survey, const PlaitBatch *rows);

/* Whether there is a field that a format with this @order fits throughout, and would settle. */
gboolean plait_date_survey_allows (const PlaitDateSurvey *survey, PlaitDateOrder order);

/* Appends the key that is spelled @key as it would be if those fields had that format. */
void plait_date_survey_respell (const PlaitDateSurvey *survey,
                                PlaitDateOrder order,
                                PlaitSpan key,
                                GString *out);

/* Appends a PlaitDateFormat for each of those fields to @formats. */
void plait_date_survey_list_formats (const PlaitDateSurvey *survey,
                                     PlaitDateOrder order,
                                     GArray *formats);
