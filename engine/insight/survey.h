/* A survey knows the columns of some rows, and takes a row apart into its cells. Failed records
 * get three more columns: their input and reason first, and the message last.
 * Surveys are immutable and reference-counted. */
#pragma once

#include "engine/insight/origins.h"
#include "engine/insight/rows.h"

typedef struct _PlaitSurvey PlaitSurvey;
typedef struct _PlaitSplitter PlaitSplitter;

typedef struct
{
  char *name;
  gboolean is_note; /* It tells why a record failed, and is no part of the record. */
  int input;        /* Which of a join's inputs it came from, or PLAIT_NO_INPUT. */

  /* These two go by the first rows. */
  guint width; /* The longest value, in characters. */
  gboolean numeric;
} PlaitColumn;

/* Reads the rows that @earlier, which may be NULL, has not. @origins may be NULL too. */
PlaitSurvey *plait_survey_new (PlaitFeed *feed,
                               PlaitRows *rows,
                               const PlaitOrigins *origins,
                               const PlaitSurvey *earlier,
                               GCancellable *cancellable,
                               GError **error);
PlaitSurvey *plait_survey_ref (PlaitSurvey *survey);
void plait_survey_unref (PlaitSurvey *survey);

/* These belong to the survey. */
guint plait_survey_get_n_columns (const PlaitSurvey *survey);
const PlaitColumn *plait_survey_get_column (const PlaitSurvey *survey, guint column);

/* The number of the column that is called as @like is, or -1. */
int plait_survey_find_column (const PlaitSurvey *survey, const PlaitColumn *like);

/* A splitter is for one thread. */
PlaitSplitter *plait_splitter_new (PlaitSurvey *survey);
void plait_splitter_free (PlaitSplitter *splitter);

/* Returns a JSON value or an absent span for each column, valid as long as @row and until the
 * next split. */
const PlaitSpan *plait_splitter_split (PlaitSplitter *splitter, const PlaitRow *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSurvey, plait_survey_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSplitter, plait_splitter_free)
