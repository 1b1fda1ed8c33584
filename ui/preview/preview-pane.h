/* The pane under the canvas: the records on each port of the shown node, Problems and Run Log. */
#pragma once

#include <adwaita.h>

#include "ui/document/document.h"
#include "ui/preview/records-view.h"

#define PLAIT_TYPE_PREVIEW_PANE (plait_preview_pane_get_type ())
G_DECLARE_FINAL_TYPE (PlaitPreviewPane, plait_preview_pane, PLAIT, PREVIEW_PANE, AdwBin)

/* It holds a reference to @document, and follows it. */
void plait_preview_pane_set_document (PlaitPreviewPane *self, PlaitDocument *document);

/* It belongs to the pane. */
PlaitRecordsView *plait_preview_pane_get_records (PlaitPreviewPane *self);

void plait_preview_pane_show_problems (PlaitPreviewPane *self);
void plait_preview_pane_show_run_log (PlaitPreviewPane *self);

/* Gives the focus to the table, or to whatever is on show in its place. */
void plait_preview_pane_focus_page (PlaitPreviewPane *self);

/* Shows the records, with the focus in their search bar. */
void plait_preview_pane_find (PlaitPreviewPane *self);
