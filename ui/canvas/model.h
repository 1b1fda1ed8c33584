/* What the canvas shows. The canvas owns it and keeps it up to date; its parts only read it. */
#pragma once

#include "ui/document/document-selection.h"
#include "ui/graph/overview.h"

typedef struct
{
  PlaitDocument *document;
  PlaitScene *scene;
  PlaitOverview *overview;  /* How the scene was last drawn, if it was zoomed out; else NULL. */
  PlaitCard *current;       /* The card that was selected last, or NULL. */
  PlaitLink *selected_link; /* May be NULL. */
  GHashTable *traced;       /* The cards and links on the path of the document's trace. */
} PlaitCanvasModel;

/* Both must also be called for each new scene. */
void plait_canvas_model_update_selection (PlaitCanvasModel *model);
void plait_canvas_model_update_trace (PlaitCanvasModel *model);

/* With no trace, both are FALSE. */
gboolean plait_is_on_trace (const PlaitCanvasModel *model, gconstpointer card_or_link);
gboolean plait_is_off_trace (const PlaitCanvasModel *model, gconstpointer card_or_link);
