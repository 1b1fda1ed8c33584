/* What it takes to give a source another file: the settings that still suit it, the columns that
 * the new file lacks, and which of its columns those may have become. */
#pragma once

#include "engine/inspect/column-samples.h"
#include "engine/inspect/table-survey.h"

#define PLAIT_MAX_MISSING_COLUMNS 100
#define PLAIT_NO_MATCH (-1)

typedef struct
{
  char *name;
  char *examples;   /* NULL without the old file. */
  GStrv users;      /* The titles of the nodes that name it. */
  gboolean is_used; /* A node names it, or it gets to the end of the pipeline. */
  int match; /* A place among the spare columns, or PLAIT_NO_MATCH. The caller may change it. */
} PlaitMissingColumn;

/* It owns its members. */
typedef struct
{
  PlaitNode *before; /* The source as it was. */
  char *path;
  GPtrArray *missing; /* Of PlaitMissingColumn. */
  GPtrArray *spare;   /* The PlaitColumnSamples that only the new file is known to have. */

  /*< private >*/
  PlaitNode *after;
  PlaitColumnSamples *columns;
  PlaitTableSurvey *spelling;
  gboolean is_like_old; /* In its format and separator. */
} PlaitReplacement;

/* For the source @id of the context's pipeline, and the absolute @path. It blocks while it reads
 * the start of that file, and of the old one if that is still there. A decimal mark or a date
 * format is checked against all of it. It fails only if it is cancelled: a file that cannot be read
 * lacks no column. */
PlaitReplacement *plait_replacement_new (const PlaitReadingContext *context,
                                         const char *id,
                                         const char *path,
                                         GError **error);
void plait_replacement_free (PlaitReplacement *self);

/* Whether any missing column is used, so that the user should see the matches. */
gboolean plait_replacement_needs_review (const PlaitReplacement *self);

/* The new name of one of its missing columns, or NULL. */
const char *plait_replacement_get_new_name (const PlaitReplacement *self,
                                            const PlaitMissingColumn *column);

/* Returns a new reference to the source with its new file. Kinds go by the matches, and those of
 * columns without a match are gone. */
PlaitNode *plait_replacement_make_source (const PlaitReplacement *self);

/* The translated labels of the settings that did not suit the new file, for the caller to free. */
GStrv plait_replacement_dup_changed_settings (const PlaitReplacement *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitReplacement, plait_replacement_free)
