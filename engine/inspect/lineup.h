/* How the columns of tables that are stacked line up, and which may be one under two names. */
#pragma once

#include "engine/inspect/fields.h"

#define PLAIT_NO_LIKELY_COLUMN G_MAXUINT

typedef struct
{
  GPtrArray *names; /* Its own, and then any that were made one with it. */
  guint32 inputs;   /* A bit for each input that has one of them. */
  guint likely;     /* The place of an earlier column that it may well be the same as. */

  /* The first input that has values in it, and the first whose values are of no kind of those. The
   * kinds are as in PlaitField, without null, and 0 if there is no such input. */
  struct
  {
    guint input;
    guint kinds;
  } first, odd;
} PlaitLinedColumn;

/* Returns an array that owns its PlaitLinedColumns, in the order of the result. Any of the @inputs
 * may be NULL. @sets is as in same-names.h. */
GArray *plait_lineup_new (PlaitFields *const *inputs, guint n_inputs, PlaitSpan sets);

/* Says how the kinds of @column differ between the inputs, which are called @first and @odd. The
 * caller frees it. */
char *plait_lined_column_describe_kinds (const PlaitLinedColumn *column,
                                         const char *first,
                                         const char *odd);

/* These return the sets with the column at @from made one with that at @into, whose name it takes,
 * and with the column at @place parted again. The caller frees them. */
char *plait_lineup_dup_united (const GArray *lineup, guint into, guint from);
char *plait_lineup_dup_parted (const GArray *lineup, guint place);
