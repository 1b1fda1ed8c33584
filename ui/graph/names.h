/* The names that the editor gives cards by itself. */
#pragma once

#include "engine/pipeline/pipeline.h"

/* A file's name without its folder and extension. The caller frees it. */
char *plait_name_of_file (const char *path);

/* A new set of the titles of @pipeline's nodes, which owns them. */
GHashTable *plait_names_in_use (const PlaitPipeline *pipeline);

/* @stem, or else the first of STEM_2, STEM_3 and so on that is not in the set @taken. The caller
 * frees it. */
char *plait_name_make_unique (const char *stem, GHashTable *taken);

/* What the copies of @node are numbered after: its @name, which is its id or label, without the
 * number of an earlier copy. The caller frees it. */
char *plait_name_dup_original (const PlaitNode *node, const char *name, GHashTable *taken);

/* Returns a new reference to @after, in which each source that has another file or sheet than in
 * @before is named after it, unless the user has named it. A document does this for every edit. */
PlaitPipeline *plait_names_follow_files (const PlaitPipeline *before, PlaitPipeline *after);
