/* The order in which the keys page through a scene's cards. */
#pragma once

#include "ui/graph/scene.h"

/* Every card once. A node comes after all that feed it, and each branch is followed to its end.
 * Nodes in or after a cycle, notes and frames come last. The caller frees the array. */
GPtrArray *plait_scene_list_along_flow (const PlaitScene *scene);
