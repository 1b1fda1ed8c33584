/* A sticky note is an element of the layout's "notes": {"text": "...", "at": [x, y]}.
 *
 * Whatever lies on the canvas has a key. A node's is its id; a note's is made from its place in
 * the list, and is never an id. */
#pragma once

#include <graphene.h>

#include "engine/pipeline/pipeline.h"

/* The list, which belongs to @pipeline; absent if there is none. */
PlaitSpan plait_stickies_get (const PlaitPipeline *pipeline);

graphene_point_t plait_sticky_get_position (PlaitSpan sticky);

/* The caller frees each of these results. */
char *plait_sticky_dup_text (PlaitSpan sticky);
char *plait_sticky_make_key (guint index);

/* Returns FALSE if @key is a node's. */
gboolean plait_sticky_parse_key (const char *key, guint *index);
