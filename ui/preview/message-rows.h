/* What the Problems and Run Log pages say, as arrays of messages that the caller frees. */
#pragma once

#include "ui/document/document.h"

#include "engine/inspect/port-records.h"

/* The node errors that @preview has met, then the pipeline's problems, then the nodes' warnings.
 * They have buttons only @with_answers. The main records of the @selected node, which may be NULL,
 * have those that its panels found. */
GPtrArray *plait_message_rows_of_problems (PlaitPreview *preview,
                                           const PlaitPortRecords *selected,
                                           gboolean with_answers);

/* The last run: how it ended, each node's report, and the lines that it logged. */
GPtrArray *plait_message_rows_of_run (PlaitDocument *document);
