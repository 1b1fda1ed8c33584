/* Scenes for the tests of ui/graph. JSON is written with ' for ". The caller frees each result. */
#pragma once

#include "ui/graph/change.h"

/* @nodes is the inside of a list. Those that @layout, which may be NULL, does not place are
 * arranged. */
PlaitScene *plait_graph_load_in (const char *folder, const char *nodes, const char *layout);
PlaitScene *plait_graph_load (const char *nodes);

/* The scene that @change leads to. */
PlaitScene *plait_graph_finish (PlaitChange *change);

/* @text is what the clipboard holds. */
PlaitPipeline *plait_graph_paste (const PlaitScene *target, const char *text);

/* It belongs to @scene. */
const graphene_rect_t *plait_bounds_of (const PlaitScene *scene, const char *key);

/* That the saved text has @part in it. */
void plait_assert_holds (PlaitPipeline *pipeline, const char *part);
void plait_assert_gives (PlaitChange *change, const char *part);

void plait_assert_no_overlap (const PlaitScene *scene);
