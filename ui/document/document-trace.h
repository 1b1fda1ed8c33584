/* The trace that is on show, whose path the canvas highlights. */
#pragma once

#include "engine/trace/trace.h"
#include "ui/document/document.h"

/* NULL for none. It belongs to the document, and may be of an earlier layout of the pipeline. */
const PlaitTrace *plait_document_get_trace (PlaitDocument *self);

/* Takes over @trace, which may be NULL. */
void plait_document_take_trace (PlaitDocument *self, PlaitTrace *trace);
