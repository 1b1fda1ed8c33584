/* What the rows of one input look like, taken together: their kinds, widths and field names. */
#pragma once

#include "engine/record/batch.h"
#include "engine/record/columns.h"
#include "engine/record/names.h"
#include "engine/record/path.h"

typedef struct
{
  /* Of the objects' fields, in first-seen order. Rows add none past PLAIT_MAX_COLUMNS + 1. */
  PlaitNames *names;
  const PlaitNames *wanted; /* NULL, or borrowed: those that it notes even when it is full. */
  gboolean has_objects;
  gsize width; /* Of the widest array. */
} PlaitSurvey;

PlaitSurvey *plait_survey_new (void);
void plait_survey_free (PlaitSurvey *survey);

/* A keyed reader's way to prepare a batch: returns its survey, for the caller to free. */
gpointer plait_survey_prepare (gconstpointer state, const PlaitBatch *rows);

/* Whether its rows may have names that it lacks. */
gboolean plait_survey_is_full (const PlaitSurvey *survey);

void plait_survey_add_rows (PlaitSurvey *survey, const PlaitBatch *rows);
void plait_survey_add_survey (PlaitSurvey *survey, const PlaitSurvey *later);

/* Adds the names of @columns, which may be NULL, though no row may fill them. */
void plait_survey_add_columns (PlaitSurvey *survey, const PlaitColumns *columns);

/* The same, but where @columns know their order, it is given to the names from number @first on. */
void plait_survey_follow_columns (PlaitSurvey *survey, guint first, const PlaitColumns *columns);

/* For each of @paths, the number of the top-level name that it reads, or PLAIT_NO_NAME. The caller
 * frees the result. */
guint *plait_survey_find_paths (const PlaitSurvey *survey, const GPtrArray *paths);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSurvey, plait_survey_free)
