/* Learns what a sheet's columns hold before any record is made. It is shown the table's first rows,
 * and takes the rest from the sheet's census. Without one, it is shown them all. */
#pragma once

#include "engine/formats/tabular/header.h"
#include "engine/formats/workbook/cell-census.h"

typedef struct _PlaitKindSurvey PlaitKindSurvey;

/* The table lies within @area. @header and @census, which may be NULL, must outlive the survey. */
PlaitKindSurvey *
plait_kind_survey_new (PlaitHeader *header, const PlaitArea *area, const PlaitCellCensus *census);
void plait_kind_survey_free (PlaitKindSurvey *survey);

void plait_kind_survey_add_row (PlaitKindSurvey *survey,
                                const PlaitCellRows *rows,
                                const PlaitCellRow *row);

/* Whether it needs no further row. Where rows are arrays, it waits for a value in the area's first
 * column. */
gboolean plait_kind_survey_is_sure (const PlaitKindSurvey *survey);

/* The leftmost column that has a value. */
guint plait_kind_survey_get_first_column (const PlaitKindSurvey *survey);

/* Tells the header what its columns hold, and widens it to all that hold anything. Its first is the
 * sheet's @first_column. The formats are the workbook's. */
void plait_kind_survey_finish (PlaitKindSurvey *survey, guint first_column);
