/* What the top of a table says of the rest: where its records start, and what they are like. It
 * never changes, so jobs may read it. */
#pragma once

#include "engine/formats/tabular/header.h"
#include "engine/formats/tabular/table-top.h"
#include "engine/formats/tabular/table-watch.h"

/* It owns the sample, the survey and the names. */
struct _PlaitTableLayout
{
  const PlaitTableSettings *settings;
  PlaitRowSample *sample;
  PlaitTableTop top;
  guint first_record; /* Its place in the sample. */
  GArray *survey;     /* Of the records in the sample. */
  GPtrArray *names;   /* A GString for each column up to the last that the header names. */
  guint n_names;      /* Of those, the ones that are not empty. */

  const PlaitSampledRow *underline; /* The header's last row if that is a drawn line, or NULL. */

  guint64 first_line; /* The first that counts as skipped, if it is above the header. */
  guint64 header_line;
  guint64 body_line; /* The first that may hold a record. */

  gboolean skips_repeats; /* The header is looked for among the records. */
  gboolean watches_gaps;  /* A second table is looked for after each empty row. */
};

/* How many filled rows the top is judged by, and how many of those it cannot do without. */
guint plait_table_layout_count_wanted_rows (const PlaitTableSettings *settings);
guint plait_table_layout_count_needed_rows (const PlaitTableSettings *settings);

/* Takes over @sample, which has a row. @top, which was found in it with @merges, has no doubt.
 * @settings must outlive the layout. */
PlaitTableLayout *plait_table_layout_new (PlaitRowSample *sample,
                                          PlaitTableTop top,
                                          const PlaitTableSettings *settings,
                                          const GArray *merges);
void plait_table_layout_free (PlaitTableLayout *layout);

/* Whether the header is one cell short of every row, as it is above rows that have names. */
gboolean plait_table_lacks_first_name (const PlaitRowSample *sample,
                                       PlaitTableTop top,
                                       const PlaitTableSettings *settings);

/* Names the columns after the header and "column_names", which start at @first_column. The caller
 * frees the result. */
PlaitHeader *plait_table_layout_make_header (const PlaitTableLayout *layout,
                                             PlaitReader *reader,
                                             guint first_column,
                                             GError **error);

/* How many lines from @first_line on are above the records, and hold none of the names. */
guint64 plait_table_layout_count_skipped (const PlaitTableLayout *layout, guint64 first_line);

/* A quick test of whether a row whose first filled cell is this may be the header again. */
gboolean
plait_table_layout_may_repeat (const PlaitTableLayout *layout, guint column, PlaitSpan text);

gboolean plait_table_layout_is_repeat (const PlaitTableLayout *layout, const PlaitSampledRow *row);

/* Whether @row would be the header of another table, if it were set apart. */
gboolean plait_table_layout_is_new_header (const PlaitTableLayout *layout,
                                           const PlaitSampledRow *row);
