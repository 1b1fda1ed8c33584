/* A frame is an element of the layout's "frames": {"title": "...", "nodes": ["id", ...]}. It has no
 * place of its own, but lies round its nodes. A node is in the first frame that lists it.
 *
 * Like a note's, a frame's key is made from its place in the list. */
#pragma once

#include "engine/pipeline/pipeline.h"

/* A working copy of a pipeline's frames. Unknown keys are ignored. */
typedef struct _PlaitFrames PlaitFrames;

PlaitFrames *plait_frames_new (const PlaitPipeline *pipeline);
void plait_frames_free (PlaitFrames *frames);

/* The key of the frame that the node @id is in, or NULL; and a frame's JSON, or absent. Both belong
 * to @frames. */
const char *plait_frames_find (const PlaitFrames *frames, const char *id);
PlaitSpan plait_frames_get (const PlaitFrames *frames, const char *key);

/* Adds a frame like @json, but with no nodes. Its key belongs to @frames. */
const char *plait_frames_add (PlaitFrames *frames, PlaitSpan json);
void plait_frames_set_title (PlaitFrames *frames, const char *key, const char *title);

/* Moves the node @id to the frame @key, or with NULL out of its frame. */
void plait_frames_put (PlaitFrames *frames, const char *id, const char *key);

/* The layout's member for a pipeline of @nodes, without the frames that are empty or in the set
 * @removed. The caller frees it. NULL if there is none. */
char *plait_frames_build (const PlaitFrames *frames, const GPtrArray *nodes, GHashTable *removed);

/* The layout's list, which belongs to @pipeline. It may be absent, or no list. */
PlaitSpan plait_frames_get_list (const PlaitPipeline *pipeline);

/* Returns FALSE if @key is not a frame's. */
gboolean plait_frame_parse_key (const char *key, guint *index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitFrames, plait_frames_free)
