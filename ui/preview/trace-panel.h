/* The panel that traces a row of the preview and lists what it finds. It is visible only while it
 * has a trace to work on or show, and emits "closed" when the user dismisses it. */
#pragma once

#include <adwaita.h>

#include "engine/inspect/listing.h"
#include "ui/document/document.h"

#define PLAIT_TYPE_TRACE_PANEL (plait_trace_panel_get_type ())
G_DECLARE_FINAL_TYPE (PlaitTracePanel, plait_trace_panel, PLAIT, TRACE_PANEL, AdwBin)

/* It holds a reference to @document, and ends any trace of an earlier one. */
void plait_trace_panel_set_document (PlaitTracePanel *self, PlaitDocument *document);

/* Traces the record at @line of @listing, which is of the document's present preview. The trace
 * ends when that preview is replaced. */
void plait_trace_panel_start (PlaitTracePanel *self,
                              PlaitListing *listing,
                              guint64 line,
                              gboolean forwards);
