/* An atomic file is the next content of a regular file: a private file in the same folder, which
 * has no name while it is written if the file system allows that, so that a killed run leaves
 * nothing. Functions that fail set errno. */
#pragma once

#include "engine/io/staging.h"

typedef struct _PlaitAtomicFile PlaitAtomicFile;

/* If @path is a symbolic link, the file that it leads to is replaced. It fails at once
 * for a file that could not be replaced: with EBUSY for a mount, and EPERM for another user's in a
 * sticky folder. */
PlaitAtomicFile *plait_atomic_file_new (const char *path);
void plait_atomic_file_free (PlaitAtomicFile *file);

/* The descriptor belongs to @file. */
int plait_atomic_file_get_fd (const PlaitAtomicFile *file);

/* Does all that is slow: gives it the old file's permissions, and syncs it. */
gboolean plait_atomic_file_prepare (PlaitAtomicFile *file);

/* Gives a prepared file a hidden name, which it needs for what follows. */
gboolean plait_atomic_file_take_name (PlaitAtomicFile *file);

/* Closes a file that is whole, and names it in @staging, which is beside it. That folder's lock
 * stands in for its own. It must still be prepared. */
gboolean plait_atomic_file_park (PlaitAtomicFile *file, PlaitStaging *staging);

/* Gives the old file a second name until the atomic file is freed, and returns whether
 * publishing can now be reverted. It cannot on a file system without hard links. */
gboolean plait_atomic_file_keep_old (PlaitAtomicFile *file);

/* Puts it in the file's place. */
gboolean plait_atomic_file_publish (PlaitAtomicFile *file);

/* Returns whether the place is again, or still, as it was before. If not, the old file stays until
 * the next run under *@old_name, unless that is NULL. The caller frees it. */
gboolean plait_atomic_file_revert (PlaitAtomicFile *file, char **old_name);

/* The file is whole without this, which only makes a rename outlast a power cut. A parked file
 * leaves it to the last file of its series, which stays open. Unless @synced is NULL, it passes
 * over a folder in that set, and adds its own, which @file owns. */
void plait_atomic_file_sync_folder (const PlaitAtomicFile *file, GHashTable *synced);
