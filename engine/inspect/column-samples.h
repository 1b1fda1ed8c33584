/* The columns of a source, and a sample of what each holds. In JSON they are the outermost fields.
 */
#pragma once

#include "engine/inspect/source-reading.h"

/* It owns its members. */
typedef struct
{
  char *name;
  guint place;        /* From 0. */
  GString *examples;  /* Its first few different values, for people. */
  GHashTable *values; /* A set of some of its values. */

  /* From the look of some values to how many have it. A look has "9" for a run of digits and "a"
   * for one of letters, so that of "INV-1042" is "a-9". */
  GHashTable *looks;
  guint n_filled; /* The sum of those counts. */
} PlaitColumnSample;

typedef struct
{
  GPtrArray *list; /* Of PlaitColumnSample, in order. */
  GHashTable *by_name;
  gboolean is_ascii; /* As far as it was read. */
  char separator;    /* As a PlaitColumnType has it. */
} PlaitColumnSamples;

/* Returns a new reference to @source without the settings that name its columns. */
PlaitNode *plait_source_without_kinds (const PlaitNode *source);

/* Returns a new reference to @source such that it asks neither for its encoding nor about its last
 * rows. That serves to compare a file before the user has answered. */
PlaitNode *plait_source_without_questions (const PlaitNode *source);

/* Blocks while it reads the first records of @source, without the settings that name its columns.
 * Returns NULL if it cannot be read, or gives no named field. */
PlaitColumnSamples *plait_column_samples_new (const PlaitReadingContext *context,
                                              const PlaitNode *source);

/* The same, but if it cannot be read it is tried again without questions. */
PlaitColumnSamples *plait_column_samples_new_lenient (const PlaitReadingContext *context,
                                                      const PlaitNode *source);
void plait_column_samples_free (PlaitColumnSamples *columns);

/* NULL if there is none of exactly that name, or if @columns is NULL. */
const PlaitColumnSample *plait_column_samples_find (const PlaitColumnSamples *columns,
                                                    const char *name);

/* Whether this setting of a source names some of its columns, as their kinds do. */
gboolean plait_setting_names_columns (const PlaitSetting *setting);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitColumnSamples, plait_column_samples_free)
