/* Finds, off the UI thread, the fields of the records on a node's ports in a previewer's previews.
 * It emits "changed", without arguments, when it has learnt something new. */
#pragma once

#include "engine/inspect/fields.h"
#include "ui/document/previewer.h"

#define PLAIT_TYPE_FIELD_FINDER (plait_field_finder_get_type ())
G_DECLARE_FINAL_TYPE (PlaitFieldFinder, plait_field_finder, PLAIT, FIELD_FINDER, GObject)

PlaitFieldFinder *plait_field_finder_new (PlaitPreviewer *previewer, const char *id);

/* The fields on an input or output @port, which belong to the finder. They are NULL until some are
 * known: the first call starts the search. The last that were known outlast a failed preview. */
PlaitFields *plait_field_finder_get (PlaitFieldFinder *self, const char *port);

/* Whether a search is under way, or the records for one are still to come. */
gboolean plait_field_finder_is_busy (PlaitFieldFinder *self);
