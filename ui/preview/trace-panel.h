/* The panel that traces a row of the preview and lists what it finds. It is visible only while it
 * has a trace to work on or show, and emits "closed" when the user dismisses it. */
#pragma once

#include <adwaita.h>

#include "engine/inspect/listing.h"
#include "ui/document/document.h"

#define PLAIT_TYPE_TRACE_PANEL (plait_trace_panel_get_type ())
G_DECLARE_FINAL_TYPE (PlaitTracePanel, plait_trace_panel, PLAIT, TRACE_PANEL, AdwBin)

/* Traces the record at @line of @listing, which is of the document's present preview. It holds
 * references to both until the trace ends, which it does by itself with that preview. */
void plait_trace_panel_start (PlaitTracePanel *self,
                              PlaitDocument *document,
                              PlaitListing *listing,
                              guint64 line,
                              gboolean forwards);
void plait_trace_panel_end (PlaitTracePanel *self);
