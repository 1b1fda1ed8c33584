/* A backup is a copy of unsaved work that outlives a crash. Its owner holds a lock on it, which
 * ends with the process however that ends, so a backup that can be locked has been left behind. */
#pragma once

#include "engine/pipeline/pipeline.h"

typedef struct _PlaitBackup PlaitBackup;

PlaitBackup *plait_backup_new (void);

/* Both free it. Releasing leaves its work for a later start; discarding deletes that too. */
void plait_backup_release (PlaitBackup *backup);
void plait_backup_discard (PlaitBackup *backup);

/* @path and @stamp are those of the document's file, or NULL. */
void plait_backup_write (PlaitBackup *backup,
                         const PlaitPipeline *pipeline,
                         const char *path,
                         const char *stamp);

/* The caller frees all three results. */
PlaitPipeline *plait_backup_read (PlaitBackup *backup, char **path, char **stamp, GError **error);

/* Takes over the backups that were left behind. Freeing the array releases those still in it. */
GPtrArray *plait_backup_list_abandoned (void);
