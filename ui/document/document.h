/* One open pipeline with its history, selection, preview and last run. It has no widgets: they
 * show it and ask it for changes. Getters return what the document owns.
 *
 * Its properties, which document.c lists, are read-only and are notified only when they change.
 * Its signals are:
 * - "reveal": the shown node should be brought into view.
 * - "run-polled": ten times a second during a run, to animate a progress bar.
 * - "is-held": return TRUE while the user is amid an edit, and a proposal will wait for its end.
 * - "proposed": one has been taken. It has a line for the user, and the id of a node. */
#pragma once

#include "engine/trace/trace.h"
#include "ui/document/previewer.h"
#include "ui/graph/change.h"

#define PLAIT_TYPE_DOCUMENT (plait_document_get_type ())
G_DECLARE_FINAL_TYPE (PlaitDocument, plait_document, PLAIT, DOCUMENT, GObject)

/* An empty one, whose paths start at the current folder. */
PlaitDocument *plait_document_new (void);

/* One that starts as @pipeline, and has no file yet. */
PlaitDocument *plait_document_new_for_pipeline (PlaitPipeline *pipeline);

PlaitPipeline *plait_document_get_pipeline (PlaitDocument *self);

/* Whether @pipeline would be saved as another text than the present one. */
gboolean plait_document_differs_from (PlaitDocument *self, PlaitPipeline *pipeline);

/* Makes @pipeline the present one, as one undo step, unless it would be saved as the same text.
 * It takes its own reference. A source whose file changes is named after it: see names.h. */
void plait_document_edit (PlaitDocument *self, PlaitPipeline *pipeline);

/* The same for settings that the user entered, so the commands and paths that it adds are trusted.
 */
void plait_document_edit_trusted (PlaitDocument *self, PlaitPipeline *pipeline);

/* Makes the pipeline that @change leads to the present one. The caller still owns @change. */
void plait_document_apply (PlaitDocument *self, PlaitChange *change);

/* Reads again those files of its sub-pipelines that have changed. It is no edit. */
void plait_document_relink (PlaitDocument *self);

gboolean plait_document_can_undo (PlaitDocument *self);
gboolean plait_document_can_redo (PlaitDocument *self);
void plait_document_undo (PlaitDocument *self);
void plait_document_redo (PlaitDocument *self);

/* Previews the present pipeline after every edit. */
PlaitPreviewer *plait_document_get_previewer (PlaitDocument *self);

/* The node whose records are on show, or NULL; and its port, if the user selected a wire. */
const char *plait_document_get_shown_node (PlaitDocument *self);
const char *plait_document_get_shown_port (PlaitDocument *self);

/* Selects that node alone, and has the canvas bring it into view. */
void plait_document_reveal_node (PlaitDocument *self, const char *id);

/* The trace whose path the canvas highlights, or NULL. It may be of an earlier layout. */
const PlaitTrace *plait_document_get_trace (PlaitDocument *self);
void plait_document_take_trace (PlaitDocument *self, PlaitTrace *trace);

gboolean plait_document_is_running (PlaitDocument *self);

/* Of the last run: its report, which is NULL until it ends, and the lines that it logged. */
PlaitReport *plait_document_get_report (PlaitDocument *self);
const GPtrArray *plait_document_get_log (PlaitDocument *self);
