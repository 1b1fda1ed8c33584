/* Keeps the explanation of one node up to date with a previewer, off the UI thread, for as long as
 * that node is a join whose inputs are ready.
 *
 * It emits "changed", without arguments, when the previewer does and when it has an explanation. */
#pragma once

#include "engine/explain/explanation.h"
#include "ui/document/previewer.h"

#define PLAIT_TYPE_ADVISER (plait_adviser_get_type ())
G_DECLARE_FINAL_TYPE (PlaitAdviser, plait_adviser, PLAIT, ADVISER, GObject)

/* It holds a reference to @previewer. @id may be NULL. */
PlaitAdviser *plait_adviser_new (PlaitPreviewer *previewer, const char *id);

/* These belong to the adviser. */
PlaitPreviewer *plait_adviser_get_previewer (PlaitAdviser *self);
const char *plait_adviser_get_id (PlaitAdviser *self);

/* NULL if there is none. It belongs to the adviser. */
PlaitExplanation *plait_adviser_get_explanation (PlaitAdviser *self);

/* Whether the explanation, if any, is of earlier settings or records, and a new one is to come. */
gboolean plait_adviser_is_behind (PlaitAdviser *self);
