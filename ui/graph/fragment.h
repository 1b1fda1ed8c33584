/* A fragment is part of a pipeline as a pipeline of its own, which is what the clipboard holds. */
#pragma once

#include "ui/graph/change.h"

/* Returns a new reference to the cards of a set of @keys, with the wires between them. A frame
 * brings its nodes. */
PlaitPipeline *plait_fragment_cut_out (const PlaitScene *scene, GHashTable *keys);

/* Returns its JSON for the caller to free. Its file paths stay valid wherever it is pasted. */
char *plait_fragment_to_text (const PlaitPipeline *fragment);

/* Reads the JSON of a pipeline, a list of nodes, or one node. Returns a new pipeline to paste into
 * @target, or NULL with @error set. */
PlaitPipeline *plait_fragment_read (const PlaitPipeline *target, const char *text, GError **error);

/* Returns a new reference to @target's pipeline with @fragment added, at @corner or below it. Ids
 * that are taken are changed, and parameters and schemas that @target lacks come along. The new
 * keys are added to @keys, a set that owns them. */
PlaitPipeline *plait_fragment_paste (const PlaitScene *target,
                                     PlaitPipeline *fragment,
                                     graphene_point_t corner,
                                     GHashTable *keys);
