/* A document's file. Paths are absolute. */
#pragma once

#include "engine/pipeline/load.h"
#include "ui/document/backup.h"
#include "ui/document/document.h"

/* Where a pipeline goes that was to be saved as @path: "job", "job.plait" and "job.json" become
 * "job.plait.json", unless they are pipelines already. The caller frees it. */
char *plait_complete_pipeline_path (const char *path);

/* Each returns a new document. The second takes @backup over if it succeeds. */
PlaitDocument *plait_document_open (const char *path, GError **error);
PlaitDocument *plait_document_recover (PlaitBackup *backup, GError **error);

gboolean plait_document_save (PlaitDocument *self, const char *path, GError **error);

/* Reads the file again, as one undo step. */
gboolean plait_document_reload (PlaitDocument *self, GError **error);

/* NULL until it is saved. */
const char *plait_document_get_path (PlaitDocument *self);

/* Its title, or else its file's name. The caller frees it. */
char *plait_document_dup_title (PlaitDocument *self);

gboolean plait_document_is_modified (PlaitDocument *self);

/* Whether it has no file, no nodes and no history, so that nothing is lost if it is replaced. */
gboolean plait_document_is_blank (PlaitDocument *self);

/* Whether something else has written its file since it was read or saved. */
gboolean plait_document_is_changed_on_disk (PlaitDocument *self);

/* Deletes the copy of unsaved work that is kept in case of a crash. */
void plait_document_drop_backup (PlaitDocument *self);
