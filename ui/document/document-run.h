/* Runs a document's pipeline off the UI thread. A run keeps its document alive until it ends. */
#pragma once

#include "engine/pipeline/run-values.h"
#include "engine/run/progress.h"
#include "ui/document/consent.h"
#include "ui/document/document.h"

/* Returns a new reference to the part of the present pipeline that a run up to the node @up_to
 * covers, or with NULL to all of it. */
PlaitPipeline *plait_document_ref_run_scope (PlaitDocument *self, const char *up_to);

/* It belongs to the document. Running stores what has been allowed. */
PlaitConsent *plait_document_get_consent (PlaitDocument *self);

/* The caller first checks that the run's scope has no problems, and has the user's consent. */
void plait_document_run (PlaitDocument *self, const char *up_to);

/* The same for all of a @pipeline that stands in for its own, which stays as it is. The log starts
 * with the texts @lines. */
void plait_document_run_with (PlaitDocument *self, PlaitPipeline *pipeline, const GPtrArray *lines);

/* Whether it has a report, and an edit has changed what it does since that run began. */
gboolean plait_document_is_edited_since_run (PlaitDocument *self);

/* Allows the paths that the user has entered among @values. */
void plait_document_vouch_for_values (PlaitDocument *self, const GPtrArray *values);

void plait_document_stop (PlaitDocument *self);

/* The progress of the run under way. Without one, its phase is "starting". */
PlaitProgress plait_document_get_progress (PlaitDocument *self);
