/* What the steps of automatic layout share. */
#pragma once

#include "ui/graph/scene.h"

/* Where a node is to go. There is one for each card of the scene, by its index. */
typedef struct
{
  const PlaitCard *card; /* NULL if it is not being laid out. */
  guint waiting;         /* Links into it from nodes that have no column yet. */
  guint column;
  gboolean settled;
  float y;
} PlaitSlot;

/* Sorts an array of pointers to slots. */
void plait_slots_sort_from_top (GPtrArray *slots);

/* Moves nodes up and down until each frame's lie together, with no other node among them. */
void plait_slots_gather (PlaitSlot *slots, const PlaitScene *scene);

/* Cuts a long layout into rows, so that it has the shape of the canvas, and moves its top to 0. */
void plait_slots_fold (PlaitSlot *slots, const PlaitScene *scene);
