/* A draft is the next content of a regular file: a private file in the same folder, which has no
 * name while it is written if the file system allows that, so that a killed run leaves nothing.
 * Functions that fail set errno. */
#pragma once

#include <glib.h>

typedef struct _PlaitDraft PlaitDraft;

/* If @path is a symbolic link, the draft is of the file that it leads to. It fails at once for a
 * file that could not be replaced: with EBUSY for a mount, and EPERM for another user's in a sticky
 * folder. */
PlaitDraft *plait_draft_new (const char *path);
void plait_draft_free (PlaitDraft *draft);

/* The descriptor belongs to the draft. */
int plait_draft_get_fd (const PlaitDraft *draft);

/* Does all that is slow: gives it the old file's permissions, and syncs it. */
gboolean plait_draft_prepare (PlaitDraft *draft);

/* Gives a prepared draft a hidden name, which it needs for what follows. */
gboolean plait_draft_take_name (PlaitDraft *draft);

/* Gives the old file a second name until the draft is freed, and returns whether
 * publishing can now be reverted. It cannot on a file system without hard links. */
gboolean plait_draft_keep_old (PlaitDraft *draft);

/* Puts it in the file's place. */
gboolean plait_draft_publish (PlaitDraft *draft);

/* Returns whether the place is again, or still, as it was before. If not, the old file stays until
 * the next run under *@old_name, unless that is NULL. The caller frees it. */
gboolean plait_draft_revert (PlaitDraft *draft, char **old_name);

/* The file is whole without this, which only makes a rename outlast a power cut. */
void plait_draft_sync_folder (const PlaitDraft *draft);
