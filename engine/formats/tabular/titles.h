/* Tells the titles, comments and lines of labels above a table from its header. */
#pragma once

#include "engine/formats/tabular/table-top.h"

/* Gives the place of the header, or of the first record if there is none, and any doubt of that. */
PlaitTableTop plait_titles_skip (const PlaitRowSample *sample,
                                 const PlaitTableSettings *settings,
                                 const GArray *merges);

/* Whether @rows look like a header with records, and not like labels with their values. */
gboolean plait_rows_form_table (const PlaitSampledRow *rows, guint n_rows);
