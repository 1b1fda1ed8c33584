/* Finds the rows of one side of a join that fared alike, and is the strip that says which they are.
 * Its button activates "preview.tab" with the name of that side's own tab.
 *
 * It emits "changed", without arguments, once it has found them. */
#pragma once

#include <adwaita.h>

#include "engine/explain/match-filter.h"
#include "engine/inspect/port-records.h"
#include "ui/preview/adviser.h"

#define PLAIT_TYPE_ROW_FILTER (plait_row_filter_get_type ())
G_DECLARE_FINAL_TYPE (PlaitRowFilter, plait_row_filter, PLAIT, ROW_FILTER, AdwBin)

/* The name by which it is chosen, as a tab is; and "18 unmatched rows of A". The caller frees both.
 */
char *plait_row_filter_name (guint side, PlaitRowFate fate);
char *plait_row_filter_describe (guint side, PlaitRowFate fate, guint64 count);

/* Returns the rows that @tab names, which belong to the filter. If it names none that @adviser has
 * counted, it hides itself and returns NULL. @ports are those of the adviser's node. */
PlaitPortRecords *plait_row_filter_follow (PlaitRowFilter *self,
                                           PlaitAdviser *adviser,
                                           const GPtrArray *ports,
                                           const char *tab);
