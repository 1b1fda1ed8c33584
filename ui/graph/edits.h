/* The edits that the canvas offers. Cards, stubs and links are those of a scene of the pipeline
 * that @change started from. Where an id is returned, the caller frees it. */
#pragma once

#include "ui/graph/change.h"

/* Adds a node with an id and a label of its own. */
char *
plait_edit_add_node (PlaitChange *change, const PlaitNodeType *type, graphene_point_t position);

/* Adds a source that reads the absolute @path, or a sub-pipeline that runs it, named after it. */
char *plait_edit_add_source (PlaitChange *change, const char *path, graphene_point_t position);

/* Wires an output and an input, given in either order. */
void plait_edit_connect (PlaitChange *change, const PlaitStub *one, const PlaitStub *other);
void plait_edit_disconnect (PlaitChange *change, const PlaitLink *link);

/* Removes every wire into @input. */
void plait_edit_unwire (PlaitChange *change, const PlaitStub *input);

/* Wires @stub to the first port on the other side of the node @id, if it has one. */
void plait_edit_attach (PlaitChange *change, const PlaitStub *stub, const char *id);

/* Wires the set of cards @keys, from the top down, to the inputs of the node @id, if there is just
 * one card for each input, or if it takes many inputs, or has no settings yet and can be set to. */
void
plait_edit_feed (PlaitChange *change, const PlaitScene *scene, GHashTable *keys, const char *id);

/* Has the first output of the node @id feed what @link feeds, in its place. */
void plait_edit_refeed (PlaitChange *change, const PlaitLink *link, const char *id);

/* Leads @link through the node @id, and moves what comes after it aside if there is no room. */
void
plait_edit_insert (PlaitChange *change, const PlaitLink *link, const char *id, graphene_point_t at);

/* Saves where the selected cards are in @scene, moved by so much. */
void plait_edit_place_selected (PlaitChange *change, const PlaitScene *scene, float dx, float dy);

/* Both remove a set of cards. Dissolving first wires what fed each node's first input to what its
 * first output fed. */
void plait_edit_delete (PlaitChange *change, GHashTable *keys);
void plait_edit_dissolve (PlaitChange *change, const PlaitScene *scene, GHashTable *keys);

/* Whether a node, or a new one of @type, has a port on @side. A fail port does not count. */
gboolean plait_node_has_side (const PlaitNode *node, PlaitCardSide side);
gboolean plait_node_type_has_side (const PlaitNodeType *type, PlaitCardSide side);
gboolean plait_node_type_can_be_inserted (const PlaitNodeType *type); /* It has both. */
