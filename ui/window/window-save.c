/* Saving, reloading and closing, with the questions that keep work from being lost. */

#include <glib/gi18n.h>

#include "ui/document/document-file.h"
#include "ui/document/document-run.h"
#include "ui/widgets/notices.h"
#include "ui/window/alert.h"
#include "ui/window/recent.h"
#include "ui/window/window-private.h"

static void
stay_open (PlaitWindow *self)
{
  self->closing = FALSE;
}

static void
save_to (PlaitWindow *self, const char *path)
{
  g_autoptr (GError) error = NULL;

  if (!plait_document_save (self->document, path, &error))
    {
      stay_open (self);
      plait_show_message (GTK_WIDGET (self), _ ("Could Not Save the Pipeline"), error->message);
      return;
    }

  plait_recent_add (path);
  if (self->closing)
    gtk_window_destroy (GTK_WINDOW (self));
}

static void
on_name_chosen (GtkWidget *owner, const char *const *paths)
{
  if (paths == NULL)
    stay_open (PLAIT_WINDOW (owner));
  else
    save_to (PLAIT_WINDOW (owner), paths[0]);
}

static char *
propose_name (PlaitWindow *self)
{
  const char *path = plait_document_get_path (self->document);
  g_autofree char *title = plait_document_dup_title (self->document);

  if (path != NULL)
    return g_filename_display_basename (path);

  return g_strconcat (g_strdelimit (title, "/\n", '-'), PLAIT_PIPELINE_SUFFIX, NULL);
}

void
plait_window_save_as (PlaitWindow *self)
{
  g_autofree char *name = propose_name (self);
  PlaitFileRequest request = {
    .title = _ ("Save Pipeline"),
    .filter = PLAIT_FILES_PIPELINES,
    .folder = plait_window_get_folder (self),
    .save_name = name,
  };

  plait_choose_files (GTK_WIDGET (self), &request, on_name_chosen);
}

static void
save_in_place (PlaitWindow *self, GPtrArray *subject)
{
  save_to (self, plait_document_get_path (self->document));
}

static void
save_elsewhere (PlaitWindow *self, GPtrArray *subject)
{
  plait_window_save_as (self);
}

static void
ask_to_overwrite (PlaitWindow *self)
{
  AdwMessageDialog *alert = plait_alert_new (
      self, NULL, _ ("Replace the Changed File?"),
      _ ("Another program has changed this pipeline’s file since it was opened. Saving replaces "
         "those changes."));

  plait_alert_add_answer (alert, "save-as", _ ("Save _As…"), ADW_RESPONSE_DEFAULT, save_elsewhere);
  plait_alert_add_answer (alert, "replace", _ ("_Replace"), ADW_RESPONSE_DESTRUCTIVE,
                          save_in_place);
  g_signal_connect_swapped (alert, "response::cancel", G_CALLBACK (stay_open), self);
  plait_present_alert (alert);
}

void
plait_window_save (PlaitWindow *self)
{
  if (plait_document_get_path (self->document) == NULL)
    plait_window_save_as (self);
  else if (plait_document_is_changed_on_disk (self->document))
    ask_to_overwrite (self);
  else
    save_in_place (self, NULL);
}

static void
discard_and_close (PlaitWindow *self, GPtrArray *subject)
{
  plait_document_drop_backup (self->document);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
save_and_close (PlaitWindow *self, GPtrArray *subject)
{
  self->closing = TRUE;
  plait_window_save (self);
}

static void
ask_to_save (PlaitWindow *self)
{
  g_autofree char *title = plait_document_dup_title (self->document);
  g_autofree char *body = g_strdup_printf (
      _ ("“%s” has unsaved changes. Changes that are not saved will be lost for good."), title);
  AdwMessageDialog *alert = plait_alert_new (self, NULL, _ ("Save Changes?"), body);

  plait_alert_add_answer (alert, "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE,
                          discard_and_close);
  plait_alert_add_answer (alert, "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED, save_and_close);
  adw_message_dialog_set_default_response (alert, "save");
  plait_present_alert (alert);
}

static void
stop_and_close (PlaitWindow *self, GPtrArray *subject)
{
  self->closing = plait_document_is_running (self->document);
  if (self->closing)
    plait_document_stop (self->document);
  else
    gtk_window_close (GTK_WINDOW (self));
}

static void
ask_to_stop (PlaitWindow *self)
{
  AdwMessageDialog *alert = plait_alert_new (
      self, NULL, _ ("Stop the Run?"),
      _ ("The pipeline is still running. If it stops now, its output files stay as they were."));

  plait_alert_add_answer (alert, "stop", _ ("_Stop and Close"), ADW_RESPONSE_DESTRUCTIVE,
                          stop_and_close);
  plait_present_alert (alert);
}

gboolean
plait_window_close_request (GtkWindow *window)
{
  PlaitWindow *self = PLAIT_WINDOW (window);

  stay_open (self);
  if (plait_document_is_running (self->document))
    ask_to_stop (self);
  else if (plait_document_is_modified (self->document))
    ask_to_save (self);
  else
    return GDK_EVENT_PROPAGATE;

  return GDK_EVENT_STOP;
}
