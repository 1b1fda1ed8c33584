/* What the Problems and Run Log pages say, as arrays of messages that the caller frees. */
#pragma once

#include "ui/document/document.h"

/* The pipeline's problems, then the node errors that @preview has met. */
GPtrArray *plait_message_rows_of_problems (PlaitPreview *preview);

/* The last run: how it ended, each node's report, and the lines that it logged. */
GPtrArray *plait_message_rows_of_run (PlaitDocument *document);
