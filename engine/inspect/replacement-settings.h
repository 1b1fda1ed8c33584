/* Which of a source's settings still suit it once it has another file. */
#pragma once

#include "engine/inspect/column-samples.h"

/* Returns a new reference to @source with the absolute @path for its file, and without the settings
 * that would cut that file short or under which it reads worse. It blocks while it tries them.
 * @wanted is a set of the case-folded names that the file should have. It sets @columns to those of
 * the result, for the caller to free, or to NULL. Without @has_old_file, @source cannot be
 * compared. */
PlaitNode *plait_source_with_file (const PlaitReadingContext *context,
                                   const PlaitNode *source,
                                   const char *path,
                                   gboolean has_old_file,
                                   GHashTable *wanted,
                                   PlaitColumnSamples **columns);

/* For a @source that has another file than @before: a warning that names the settings which it has
 * kept and which may not suit that file, for the caller to free; or NULL if there are none. */
char *plait_source_warn_of_other_file (const PlaitNode *before, const PlaitNode *source);

/* The name of the column that a kind is given to, which may be @spelled in backticks. The caller
 * frees it. */
char *plait_column_name_unquote (const char *spelled);

/* Returns the name that is to stand for the column @name, or NULL if that is gone. */
typedef const char *(*PlaitColumnMapFunc) (const char *name, gpointer data);

/* Returns a new reference to @source with each column that its settings name mapped. */
PlaitNode *
plait_source_map_columns (const PlaitNode *source, PlaitColumnMapFunc map, gpointer data);
