/* The canvas in words, for tooltips and screen readers. The caller frees each text. */
#pragma once

#include "ui/canvas/model.h"
#include "ui/graph/hit.h"

char *plait_describe_link (const PlaitLink *link);

/* The line under a node's title. */
char *plait_describe_settings (const PlaitNode *node);

/* A node with all its wires. */
char *plait_describe_node (const PlaitCanvasModel *model, const PlaitCard *card);

/* A frame, by its nodes. */
char *plait_describe_frame (const PlaitCard *frame);

/* A tooltip, which may be empty. */
char *plait_describe_spot (const PlaitCanvasModel *model, PlaitSpot spot);
