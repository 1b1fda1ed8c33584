/* A survey sees every cell of a column of text, and finds the kind that all of them could take
 * without loss. */
#pragma once

#include "engine/record/column-type.h"
#include "engine/record/names.h"

typedef struct _PlaitCellSurvey PlaitCellSurvey;

/* Sets of decimal marks. */
typedef enum
{
  PLAIT_DECIMAL_POINT = 1 << 0,
  PLAIT_DECIMAL_COMMA = 1 << 1,
} PlaitDecimalMarks;

/* What the cells allow. Its texts are static, or belong to the survey. */
typedef struct
{
  PlaitColumnKind kind; /* UNTYPED if they stay text, or for a number that is in doubt. */
  const char *format;   /* A date's, or NULL. In doubt, it has the day first. */

  const char *doubt;        /* A cell that the whole column leaves with two readings, or NULL. */
  const char *other_format; /* For such a date, the format that has the month first. */
} PlaitFinding;

/* It keeps up to @max_kept of the texts that its kind would respell. */
PlaitCellSurvey *plait_cell_survey_new (PlaitColumnType type, guint max_kept);
void plait_cell_survey_free (PlaitCellSurvey *survey);

/* @value is a cell as JSON. */
void plait_cell_survey_add (PlaitCellSurvey *survey, PlaitSpan value);

/* Whether some kind still fits. */
gboolean plait_cell_survey_is_hopeful (const PlaitCellSurvey *survey);

/* The marks that any of its cells can only be read with; and whether all its cells are numbers. */
PlaitDecimalMarks plait_cell_survey_get_needed_marks (const PlaitCellSurvey *survey);
gboolean plait_cell_survey_is_numeric (const PlaitCellSurvey *survey);

/* @decimal_mark is the one that the column would be read by, or 0. */
PlaitFinding plait_cell_survey_conclude (const PlaitCellSurvey *survey, char decimal_mark);

/* The texts that would no longer be the same key under its kind, as 1,50 and 13/04/2026. Past
 * @max_kept, it holds their shapes instead. It belongs to the survey. */
const PlaitNames *plait_cell_survey_get_respelled (const PlaitCellSurvey *survey);

/* Whether the plain @text spells a number with zeros before it, as 007 does. */
gboolean plait_text_is_code (PlaitSpan text);

/* No longer cell takes a kind. */
#define PLAIT_MAX_SURVEYED_BYTES 64

/* Returns @text with # for each digit. The result points into @scratch, which it overwrites. */
PlaitSpan plait_text_get_shape (PlaitSpan text, GString *scratch);
