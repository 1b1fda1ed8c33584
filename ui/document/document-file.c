#include "ui/document/document-file.h"

#include <glib/gi18n.h>

#include "engine/nodes/registry.h"
#include "engine/pipeline/save.h"
#include "engine/record/json.h"
#include "ui/document/document-private.h"

#define BACKUP_DELAY_MS 1000

/* NULL if the file is gone. */
static char *
read_stamp (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_query_info (file, G_FILE_ATTRIBUTE_ETAG_VALUE,
                                                  G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info != NULL ? g_strdup (g_file_info_get_etag (info)) : NULL;
}

gboolean
plait_document_is_changed_on_disk (PlaitDocument *self)
{
  g_autofree char *stamp = self->path != NULL ? read_stamp (self->path) : NULL;

  return stamp != NULL && g_strcmp0 (stamp, self->stamp) != 0;
}

static void
on_file_changed (PlaitDocument *self)
{
  /* The only copy is now the one in memory. */
  if (!g_file_test (self->path, G_FILE_TEST_EXISTS))
    plait_history_set_saved (self->history, FALSE);

  plait_document_update_file_state (self);
}

/* Takes @stamp over. */
static void
set_file (PlaitDocument *self, const char *path, char *stamp)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  g_free (self->stamp);
  self->stamp = stamp;
  if (g_strcmp0 (path, self->path) == 0)
    return;

  g_free (self->path);
  self->path = g_strdup (path);

  g_clear_object (&self->monitor);
  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_file_changed), self,
                             G_CONNECT_SWAPPED);
}

static void
mark_saved (PlaitDocument *self, const char *path, char *stamp)
{
  set_file (self, path, stamp);
  plait_history_set_saved (self->history, TRUE);
  plait_document_update_file_state (self);
}

char *
plait_complete_pipeline_path (const char *path)
{
  gsize ending = g_str_has_suffix (path, ".json") || g_str_has_suffix (path, ".plait")
                     ? strlen (strrchr (path, '.'))
                     : 0;
  g_autofree char *stem = g_strndup (path, strlen (path) - ending);

  if (plait_is_pipeline_file (path))
    return g_strdup (path);
  return g_strconcat (stem, PLAIT_PIPELINE_SUFFIX, NULL);
}

PlaitDocument *
plait_document_open (const char *path, GError **error)
{
  g_autofree char *stamp = read_stamp (path);
  g_autoptr (PlaitPipeline) pipeline = plait_pipeline_load_file (plait_node_types (), path, error);
  PlaitDocument *self;

  if (pipeline == NULL)
    return NULL;

  self = plait_document_new_for_pipeline (pipeline);
  plait_consent_load (self->consent, path);
  mark_saved (self, path, g_steal_pointer (&stamp));

  return self;
}

gboolean
plait_document_reload (PlaitDocument *self, GError **error)
{
  g_return_val_if_fail (PLAIT_IS_DOCUMENT (self), FALSE);
  g_return_val_if_fail (self->path != NULL, FALSE);

  g_autofree char *stamp = read_stamp (self->path);
  g_autoptr (PlaitPipeline) pipeline = plait_pipeline_load_file (plait_node_types (), self->path,
                                                                 error);

  if (pipeline == NULL)
    return FALSE;

  plait_document_push (self, pipeline);
  mark_saved (self, self->path, g_steal_pointer (&stamp));

  return TRUE;
}

PlaitDocument *
plait_document_recover (PlaitBackup *backup, GError **error)
{
  g_autofree char *path = NULL;
  g_autofree char *stamp = NULL;
  g_autoptr (PlaitPipeline) pipeline = plait_backup_read (backup, &path, &stamp, error);
  PlaitDocument *self;

  if (pipeline == NULL)
    return NULL;

  self = plait_document_new_for_pipeline (pipeline);
  self->backup = backup;
  plait_history_set_saved (self->history, FALSE);
  if (path != NULL)
    {
      plait_consent_load (self->consent, path);
      set_file (self, path, g_steal_pointer (&stamp));
    }

  plait_document_update_file_state (self);

  return self;
}

gboolean
plait_document_save (PlaitDocument *self, const char *path, GError **error)
{
  g_return_val_if_fail (PLAIT_IS_DOCUMENT (self), FALSE);
  g_return_val_if_fail (g_path_is_absolute (path), FALSE);

  g_autoptr (PlaitPipeline) before = plait_pipeline_ref (plait_document_get_pipeline (self));
  g_autofree char *folder = g_path_get_dirname (path);

  if (!plait_pipeline_save_file (before, path, PLAIT_SAVE_WHOLE, error))
    return FALSE;

  /* An output that was inside the old folder stays trusted if it is outside the new one. */
  plait_history_move (self->history, folder, path);
  plait_consent_vouch (self->consent, before, plait_document_get_pipeline (self));
  plait_consent_store (self->consent, path, plait_document_get_pipeline (self));

  mark_saved (self, path, read_stamp (path));
  plait_document_follow_pipeline (self, before);

  return TRUE;
}

const char *
plait_document_get_path (PlaitDocument *self)
{
  return self->path;
}

char *
plait_document_dup_title (PlaitDocument *self)
{
  PlaitSpan title = plait_pipeline_get_member (plait_document_get_pipeline (self), "title");
  char *name;

  if (plait_json_kind (title) == PLAIT_KIND_TEXT && !plait_json_is_blank (title))
    return plait_json_dup_text (title);

  if (self->path == NULL)
    return g_strdup (_ ("Untitled Pipeline"));

  name = g_filename_display_basename (self->path);
  plait_cut_pipeline_suffix (name);

  return name;
}

gboolean
plait_document_is_modified (PlaitDocument *self)
{
  return !plait_history_is_saved (self->history);
}

gboolean
plait_document_is_blank (PlaitDocument *self)
{
  return self->path == NULL && !plait_document_can_undo (self) && !plait_document_can_redo (self) &&
         !plait_document_is_modified (self) &&
         plait_pipeline_get_n_nodes (plait_document_get_pipeline (self)) == 0;
}

static void
write_backup (gpointer user_data)
{
  PlaitDocument *self = user_data;

  self->backup_timer = 0;
  if (self->backup == NULL)
    self->backup = plait_backup_new ();

  plait_backup_write (self->backup, plait_document_get_pipeline (self), self->path, self->stamp);
}

void
plait_document_drop_backup (PlaitDocument *self)
{
  g_clear_handle_id (&self->backup_timer, g_source_remove);
  g_clear_pointer (&self->backup, plait_backup_discard);
}

void
plait_document_update_file_state (PlaitDocument *self)
{
  if (!plait_document_is_modified (self))
    plait_document_drop_backup (self);
  else if (self->backup_timer == 0)
    self->backup_timer = g_timeout_add_once (BACKUP_DELAY_MS, write_backup, self);

  self->was_changed_on_disk = plait_document_is_changed_on_disk (self);
  plait_document_notify_changes (self);
}
