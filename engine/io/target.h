/* A target is somewhere to write. A regular file is written beside its final place, and takes
 * that place only on commit, so it is always wholly old or wholly new. Standard output ("-"),
 * pipes and devices are written directly. */
#pragma once

#include <gio/gio.h>

#include "engine/base/span.h"

/* How long to leave a named pipe that has no reader before trying it again. */
#define PLAIT_TARGET_RETRY_INTERVAL (20 * G_TIME_SPAN_MILLISECOND)

typedef struct _PlaitTarget PlaitTarget;

/* Opening never waits. Freeing a target that was not committed leaves the old file as it was. */
PlaitTarget *plait_target_open (const char *path, GError **error);
void plait_target_free (PlaitTarget *target);

/* Writes as much of @bytes as can be written without waiting for a reader, and moves it past
 * that. Even with no bytes, it tries to reach a named pipe that had no reader before. */
gboolean plait_target_write (PlaitTarget *target, PlaitSpan *bytes, GError **error);

/* Whether it is something other than a regular file, so that a reader may be waiting on it. */
gboolean plait_target_is_direct (const PlaitTarget *target);

/* What to poll before writing the rest, or -1 while a named pipe has no reader. */
int plait_target_get_fd (const PlaitTarget *target);

/* Writes all of @bytes, waiting for a pipe if need be. */
gboolean plait_target_write_all (PlaitTarget *target,
                                 PlaitSpan bytes,
                                 GCancellable *cancellable,
                                 GError **error);

/* Nothing more will be written: a pipe's reader sees the end now, and a file heads for the disk. */
void plait_target_end (PlaitTarget *target);

/* Committing has two steps. The first is slow and changes no file. The second is quick, and gives
 * every one of @targets its place, or else none. */
gboolean plait_target_prepare_all (GPtrArray *targets, GError **error);
gboolean plait_target_publish_all (GPtrArray *targets, GError **error);

/* Undoes publishing, because of the @error that is set. Any file that stays new is named there. */
void plait_target_revert_all (GPtrArray *targets, GError **error);

/* Opens, writes and prepares in one call, waiting for a pipe if need be. The caller frees it. */
PlaitTarget *plait_target_new_prepared (const char *path,
                                        PlaitSpan bytes,
                                        GCancellable *cancellable,
                                        GError **error);

/* The same, and publishes it. */
gboolean plait_target_write_whole (const char *path,
                                   PlaitSpan bytes,
                                   GCancellable *cancellable,
                                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitTarget, plait_target_free)
