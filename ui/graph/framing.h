/* The edits that put nodes in frames and take them out. @scene is that of the pipeline that
 * @change started from. */
#pragma once

#include "ui/graph/change.h"

gboolean plait_scene_has_selected_node (const PlaitScene *scene);

/* The first frame that is selected, or NULL. */
const PlaitCard *plait_scene_find_selected_frame (const PlaitScene *scene);

/* Moves the selected nodes, and those of the selected frames, into the first of those frames, or if
 * there is none into a new one called @title. */
void plait_edit_gather (PlaitChange *change, const PlaitScene *scene, const char *title);

/* Takes the selected nodes out of their frames, and puts them where no frame is round them. */
void plait_edit_ungather (PlaitChange *change, const PlaitScene *scene);

/* Puts the new node @id in the frame that lies round @point, if there is one. */
void plait_edit_join_frame (PlaitChange *change,
                            const PlaitScene *scene,
                            const char *id,
                            graphene_point_t point);

/* Puts each selected node in the frame that it has been dragged to, if any. */
void plait_edit_join_frames (PlaitChange *change, const PlaitScene *scene);

/* Returns a new set of @keys and of the nodes in the frames among them. It borrows the keys. */
GHashTable *plait_scene_add_members (const PlaitScene *scene, GHashTable *keys);
