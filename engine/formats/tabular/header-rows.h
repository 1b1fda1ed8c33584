/* A header over several rows: how many it takes, and the names that they make. @merges has a
 * sheet's merged PlaitAreas, or is NULL. */
#pragma once

#include "engine/formats/tabular/table-top.h"

typedef enum
{
  PLAIT_HEADER_ENDS,
  PLAIT_HEADER_MAY_GO_ON,
  PLAIT_HEADER_GOES_ON,
} PlaitHeaderCourse;

/* Whether the row at @index names groups of the columns that the next row names. */
PlaitHeaderCourse
plait_header_continues (const PlaitRowSample *sample, guint index, const GArray *merges);

/* Whether the last of a header's rows is a line drawn under it, which names nothing. */
gboolean plait_header_is_underlined (const PlaitSampledRow *rows, guint n_rows);

/* Sets how many rows the header of @top has, or its doubt. It may move the header up. */
void plait_header_measure (const PlaitRowSample *sample,
                           const PlaitTableSettings *settings,
                           const GArray *merges,
                           PlaitTableTop *top);

/* Returns a GString for each column up to the last that has a name, for the caller to unref. */
GPtrArray *
plait_header_join_names (const PlaitSampledRow *rows, guint n_rows, const GArray *merges);
