/* Finds the rows of one side of a join that matched, did not match or have a blank key, and
 * shows a strip that says which. Its button activates "preview.tab" with the name of that side's
 * own tab. The panels emit "changed" once it has found them. */
#pragma once

#include <adwaita.h>

#include "engine/explain/match-filter.h"
#include "ui/join/adviser.h"

/* All of it is private. */
typedef struct
{
  const PlaitAdviser *adviser;

  /* What @records has the rows of. */
  PlaitExplanation *explanation;
  char *tab;

  PlaitPortRecords *records; /* NULL while it is hidden. */
  GCancellable *working;

  GtkWidget *strip;
  GtkWidget *label;
  GtkWidget *clear;
} PlaitRowFilter;

/* Returns the floating strip, which must last until the filter is cleared. */
GtkWidget *plait_row_filter_init (PlaitRowFilter *self, const PlaitAdviser *adviser);
void plait_row_filter_clear (PlaitRowFilter *self);

/* The name by which it is chosen, as a tab is; and "18 unmatched rows of A". The caller frees both.
 */
char *plait_row_filter_name (guint side, PlaitRowFate fate);
char *
plait_row_filter_describe (const PlaitExplanation *explanation, guint side, PlaitRowFate fate);

/* Returns the rows that @tab names, which belong to the filter. If it names none that the adviser
 * has counted, it hides itself and returns NULL. @ports are those of the adviser's node. */
PlaitPortRecords *
plait_row_filter_follow (PlaitRowFilter *self, const GPtrArray *ports, const char *tab);
