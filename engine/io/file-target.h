/* A file as a target. A regular file is written beside its final place, and renamed on commit, so
 * it is always wholly old or wholly new. Standard output ("-"), pipes and devices are written
 * directly. */
#pragma once

#include "engine/base/span.h"
#include "engine/io/staging.h"
#include "engine/io/target.h"

/* How long to leave a named pipe that has no reader before trying it again. */
#define PLAIT_FILE_TARGET_RETRY_INTERVAL (20 * G_TIME_SPAN_MILLISECOND)

typedef struct _PlaitFileTarget PlaitFileTarget;

/* Opening never waits. The caller frees it. */
PlaitFileTarget *plait_file_target_open (const char *path, GError **error);
void plait_file_target_free (PlaitFileTarget *target);

/* Writes as much of @bytes as can be written without waiting for a reader, and moves it past
 * that. Even with no bytes, it tries to reach a named pipe that had no reader before. */
gboolean plait_file_target_write (PlaitFileTarget *target, PlaitSpan *bytes, GError **error);

/* Whether it is something other than a regular file, so that a reader may be waiting on it. */
gboolean plait_file_target_is_direct (const PlaitFileTarget *target);

/* What to poll before writing the rest, or -1 while a named pipe has no reader. */
int plait_file_target_get_fd (const PlaitFileTarget *target);

/* Writes all of @bytes, waiting for a pipe if need be. */
gboolean plait_file_target_write_all (PlaitFileTarget *target,
                                      PlaitSpan bytes,
                                      GCancellable *cancellable,
                                      GError **error);

/* Nothing more will be written: a pipe's reader sees the end now, and a file heads for the disk. */
void plait_file_target_end (PlaitFileTarget *target);

/* For any but the last of many files named after @template, once it has ended: if descriptors run
 * short, parks it in *@staging. That is made if it is NULL, for the caller to unref. */
gboolean plait_file_target_spare_fd (PlaitFileTarget *target,
                                     const char *template,
                                     PlaitStaging **staging,
                                     GError **error);

/* Opens, writes and prepares in one call, waiting for a pipe if need be. The caller frees it. */
PlaitTarget *plait_file_target_new_prepared (const char *path,
                                             PlaitSpan bytes,
                                             GCancellable *cancellable,
                                             GError **error);

/* The same, and commits it. */
gboolean plait_file_target_write_whole (const char *path,
                                        PlaitSpan bytes,
                                        GCancellable *cancellable,
                                        GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitFileTarget, plait_file_target_free)
