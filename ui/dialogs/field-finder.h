/* Finds, off the UI thread, the fields of the records on a node's ports in each preview. */
#pragma once

#include "engine/inspect/fields.h"
#include "ui/document/previewer.h"

typedef struct PlaitFieldFinder PlaitFieldFinder;

/* @previewer must outlive it. It calls @changed with @data whenever it may have learnt something.
 */
PlaitFieldFinder *plait_field_finder_new (PlaitPreviewer *previewer,
                                          const char *id,
                                          void (*changed) (gpointer data),
                                          gpointer data);
void plait_field_finder_free (PlaitFieldFinder *self);

/* The fields on an input or output @port, which belong to the finder. They are NULL until some are
 * known: the first call starts the search. The last that were known outlast a failed preview.
 * With a @list of steps, they are what its first @n_steps make of those on the input. */
PlaitFields *plait_field_finder_get (PlaitFieldFinder *self,
                                     const char *port,
                                     const PlaitSetting *list,
                                     guint n_steps);

/* Whether a search is under way, or the records for one are still to come. */
gboolean plait_field_finder_is_busy (PlaitFieldFinder *self);
