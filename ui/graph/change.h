/* A working copy of a pipeline's nodes and layout. However much is changed in it, finishing it
 * costs one pass over the pipeline and gives one undo step. Unknown ids and keys are ignored. */
#pragma once

#include "ui/graph/frames.h"
#include "ui/graph/scene.h"

typedef struct _PlaitChange PlaitChange;

PlaitChange *plait_change_new (PlaitPipeline *pipeline);
void plait_change_free (PlaitChange *change);

/* Returns a new reference to the changed pipeline. Wires from removed nodes are gone from it. */
PlaitPipeline *plait_change_finish (PlaitChange *change);

/* The pipeline that it started from, and a node as it is now. Both belong to the change. */
PlaitPipeline *plait_change_get_base (PlaitChange *change);
PlaitNode *plait_change_find_node (PlaitChange *change, const char *id);

/* An id like @name that no node has, for the caller to free. */
char *plait_change_make_id (PlaitChange *change, const char *name);

/* @name, numbered only if a card shows it already, for the caller to free. */
char *plait_change_make_label (PlaitChange *change, const char *name);

/* The same for a name that is no word, such as a file's: it is numbered as a copy is. */
char *plait_change_make_name (PlaitChange *change, const char *name);

/* Takes ownership of @node, which replaces the node with its id or else is appended. */
void plait_change_take_node (PlaitChange *change, PlaitNode *node);

/* Returns the new note's key, for the caller to free. */
char *plait_change_add_sticky (PlaitChange *change, PlaitSpan sticky);
void plait_change_set_sticky_text (PlaitChange *change, const char *key, const char *text);

/* They belong to the change. */
PlaitFrames *plait_change_get_frames (PlaitChange *change);

/* These two take the key of any card. A frame has no place, and its nodes stay when it goes. */
void plait_change_place (PlaitChange *change, const char *key, graphene_point_t position);
void plait_change_remove (PlaitChange *change, const char *key);

/* Connecting adds nothing if the node @id already has an equal wire. */
void plait_change_connect (PlaitChange *change, const char *id, const PlaitWire *wire);
void plait_change_disconnect (PlaitChange *change, const char *id, const PlaitWire *wire);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitChange, plait_change_free)
