/* What all the cells of a source's table allow: a decimal mark, and a kind for each column. */
#pragma once

#include "engine/inspect/cell-survey.h"
#include "engine/inspect/source-reading.h"

/* Any further ones stay text. */
#define PLAIT_MAX_SURVEYED_COLUMNS 1000

typedef struct
{
  char *name;
  PlaitCellSurvey *survey;
  PlaitFinding finding;
  gboolean is_held_back; /* See shared-keys.h. */
} PlaitSurveyedColumn;

static inline gboolean
plait_surveyed_column_gets_kind (const PlaitSurveyedColumn *column)
{
  return column->finding.kind != PLAIT_COLUMN_UNTYPED && column->finding.doubt == NULL &&
         !column->is_held_back;
}

/* It owns all that it points to. Unless the reading was done, it has found nothing. */
typedef struct
{
  PlaitReading reading;
  char decimal_mark; /* The one that was chosen or that the cells decide, or 0. */
  GArray *columns;   /* Of PlaitSurveyedColumn. */
} PlaitTableSurvey;

/* Reads all of @source, so it blocks. */
PlaitTableSurvey *plait_table_survey_new (const PlaitReadingContext *context, PlaitNode *source);
void plait_table_survey_free (PlaitTableSurvey *table);
