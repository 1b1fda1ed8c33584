/* The errors that a user can cause. Their messages name the cause, the place and the remedy. */
#pragma once

#include "engine/base/answers.h"
#include "engine/base/remedies.h"

#define PLAIT_ERROR (plait_error_quark ())

typedef enum
{
  PLAIT_ERROR_DATA,      /* The data is not what the settings say it is. */
  PLAIT_ERROR_FILE,      /* A file, pipe or program could not be used. */
  PLAIT_ERROR_LIMIT,     /* A stated limit was passed. */
  PLAIT_ERROR_SYNTAX,    /* A pipeline file, path or expression cannot be read. */
  PLAIT_ERROR_NEEDS_RUN, /* A preview reached something that only a run may do. */
  PLAIT_ERROR_RUNAWAY,   /* A merge made more than a preview keeps. */
} PlaitError;

GQuark plait_error_quark (void);

/* g_set_error() for a PLAIT_ERROR. It returns FALSE, for the caller to return. */
gboolean plait_set_error (GError **error, PlaitError code, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* These keep remedies on a PLAIT_ERROR. As with g_set_error(), @error may be NULL. An error of
 * another domain has none. */
void plait_error_add_remedy (GError **error, PlaitRemedy remedy);
PlaitRemedies plait_error_get_remedies (const GError *error);

/* Keeps one way to settle an ambiguous input on a PLAIT_ERROR: a button's translated @label, and a
 * JSON object of the @settings to set on the node that failed. Both are copied. @error may be NULL.
 */
void plait_error_add_answer (GError **error, const char *label, const char *settings);

/* An array of PlaitAnswer that @error owns, or NULL if it has none. */
const GPtrArray *plait_error_get_answers (const GError *error);

/* Adds copies of @answers, which may be NULL, as may @error. */
void plait_error_add_answers (GError **error, const GPtrArray *answers);

/* These keep a clue (clue.h) on a PLAIT_ERROR, which takes it over. @error and @clue may be NULL.
 */
void plait_error_take_clue (GError **error, char *clue);
const char *plait_error_get_clue (const GError *error);

/* For a node that would make a record past PLAIT_MAX_RECORD_BYTES. */
void plait_set_record_size_error (GError **error);

/* Refuses a table of more than PLAIT_MAX_COLUMNS. */
gboolean plait_check_column_count (gsize count, GError **error);
