/* A target is somewhere to write. A regular file is written beside its final place, and takes
 * that place only on commit, so it is always wholly old or wholly new. Standard output ("-"),
 * pipes and devices are written directly. */
#pragma once

#include "engine/base/span.h"

typedef struct _PlaitTarget PlaitTarget;

/* Freeing a target that was not committed leaves the old file as it was. */
PlaitTarget *plait_target_open (const char *path, GError **error);
void plait_target_free (PlaitTarget *target);

/* Syncs every one of @targets, and only then renames them. */
gboolean plait_target_commit_all (GPtrArray *targets, GError **error);

/* Opens, writes and commits in one call, waiting for a pipe if need be. */
gboolean plait_target_write_whole (const char *path, PlaitSpan bytes, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitTarget, plait_target_free)
