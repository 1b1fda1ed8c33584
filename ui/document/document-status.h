/* A node's status, from the preview or, where that cannot tell, from the last run. */
#pragma once

#include "ui/document/document.h"

typedef enum
{
  PLAIT_STATE_STALE,
  PLAIT_STATE_RUNNING,
  PLAIT_STATE_READY,
  PLAIT_STATE_WARNING,
  PLAIT_STATE_PROBLEM,
  PLAIT_STATE_FAILED,
} PlaitState;

typedef struct
{
  PlaitState state;
  const char *message; /* Why, or NULL. It holds until the main loop next runs. */
} PlaitNodeStatus;

PlaitNodeStatus plait_document_get_status (PlaitDocument *self, const char *id);

/* What the node's type says of its result in a few words, or NULL. The caller frees it. */
char *plait_document_dup_remark (PlaitDocument *self, const char *id);

/* How many records leave by that port, so far. Returns FALSE if that is not known. */
gboolean plait_document_count_records (PlaitDocument *self,
                                       const char *id,
                                       const char *port,
                                       guint64 *count);
