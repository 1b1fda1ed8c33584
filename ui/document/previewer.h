/* Keeps a preview up to date off the UI thread, reusing the results that an edit left alone.
 *
 * Its properties "preview", "busy" and "paused" are notified only when they change. A preview fills
 * in as it is computed, so it also emits "results-changed", without arguments: for a new preview, a
 * few times a second while records come in, and at the end. A change to a source file starts a new
 * preview. */
#pragma once

#include "engine/preview/preview.h"

#define PLAIT_TYPE_PREVIEWER (plait_previewer_get_type ())
G_DECLARE_FINAL_TYPE (PlaitPreviewer, plait_previewer, PLAIT, PREVIEWER, GObject)

/* With a @parent, as for a dialog's live result, it shares that one's results. */
PlaitPreviewer *plait_previewer_new (PlaitPreviewer *parent);

/* Gives up any work under way, and previews @pipeline: all of it, or up to the node @up_to. */
void plait_previewer_request (PlaitPreviewer *self, PlaitPipeline *pipeline, const char *up_to);

/* The preview of the last request, at once; NULL before the first. It belongs to the previewer. */
PlaitPreview *plait_previewer_get_preview (PlaitPreviewer *self);

gboolean plait_previewer_is_busy (PlaitPreviewer *self);

/* While it is paused, which stops the work under way, requests are checked but not computed. */
gboolean plait_previewer_get_paused (PlaitPreviewer *self);
void plait_previewer_set_paused (PlaitPreviewer *self, gboolean paused);
