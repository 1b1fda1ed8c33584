/* The pipeline as JSON to copy or save, and the command that runs it. */
#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

#include "engine/base/message.h"
#include "engine/pipeline/resource.h"
#include "engine/pipeline/save.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/frame.h"
#include "ui/document/background-task.h"
#include "ui/document/document-file.h"
#include "ui/document/export.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file-chooser.h"
#include "ui/widgets/notices.h"

#define PLAIT_TYPE_EXPORT_DIALOG (plait_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlaitExportDialog, plait_export_dialog, PLAIT, EXPORT_DIALOG, AdwWindow)

struct _PlaitExportDialog
{
  AdwWindow parent_instance;

  PlaitPipeline *pipeline;
  char *path; /* Where it was saved last, or is proposed to be. */
  PlaitExport *export;
  GCancellable *working;

  GtkWidget *save;
  AdwToastOverlay *toasts;
  GtkTextView *view;
  GtkSourceBuffer *buffer;
  GtkSwitch *include_data;
  GtkWidget *sub_pipelines_row;
  GtkSwitch *include_sub_pipelines;
  AdwBin *files;
  AdwPreferencesGroup *command_group;
  GtkLabel *command;
  GtkLabel *notices;
};

G_DEFINE_FINAL_TYPE (PlaitExportDialog, plait_export_dialog, ADW_TYPE_WINDOW)

static void
show_command (PlaitExportDialog *self, gboolean is_saved)
{
  g_autofree char *command = plait_export_dup_command (self->export, self->path);

  gtk_label_set_text (self->command, command);
  adw_preferences_group_set_description (self->command_group,
                                         is_saved ? _ ("This runs the file that you saved.")
                                                  : _ ("Once the JSON is saved, this runs it."));
}

static GtkWidget *
file_row_new (const PlaitInlinedFile *file)
{
  gboolean is_in = file->reason == NULL;
  g_autofree char *size = g_format_size (file->bytes);
  g_autofree char *fate = is_in ? g_strdup_printf (_ ("Included, %s"), size)
                                : g_strdup_printf (_ ("Not included. %s"), file->reason);
  GtkWidget *icon = gtk_image_new_from_icon_name (is_in ? "object-select-symbolic"
                                                        : "dialog-warning-symbolic");
  GtkWidget *row = plait_hbox_new (12, icon, plait_explained_label_new (file->name, fate), NULL);

  gtk_widget_add_css_class (icon, is_in ? "success" : "warning");
  gtk_widget_add_css_class (row, "setting-row");
  return row;
}

static void
show_files (PlaitExportDialog *self)
{
  GtkWidget *card = plait_card_new ();

  for (guint i = 0; i < self->export->files->len; i++)
    gtk_box_append (GTK_BOX (card), file_row_new (g_ptr_array_index (self->export->files, i)));

  adw_bin_set_child (self->files, card);
  gtk_widget_set_visible (GTK_WIDGET (self->files), self->export->files->len > 0);
}

static void
show_notices (PlaitExportDialog *self)
{
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  guint count = self->export->n_problems;
  gsize n_decisions = self->export->n_decisions;

  if (count > 0)
    g_ptr_array_add (
        notices,
        g_strdup_printf (ngettext ("The pipeline has %u problem, so it will not run yet.",
                                   "The pipeline has %u problems, so it will not run yet.", count),
                         count));
  if (n_decisions > 0)
    g_ptr_array_add (
        notices,
        plait_count_format (
            ngettext ("The pipeline holds values from your data, in %s decision on a pair of rows.",
                      "The pipeline holds values from your data, in %s decisions on pairs of rows.",
                      n_decisions),
            n_decisions));
  if (!g_str_equal (self->export->text, self->export->excerpt))
    g_ptr_array_add (
        notices, g_strdup (_ ("Long lines are cut short here, but are copied and saved whole.")));
  plait_show_notices (self->notices, notices);
}

static void
set_ready (PlaitExportDialog *self, gboolean is_ready)
{
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "export.copy", is_ready);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "export.save", is_ready);
}

typedef struct
{
  PlaitPipeline *pipeline;
  PlaitExportParts parts;
} Request;

static void
request_free (gpointer data)
{
  plait_pipeline_unref (((Request *) data)->pipeline);
  g_free (data);
}

static gpointer
make_export (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;

  return plait_export_new (request->pipeline, request->parts);
}

static void
on_prepared (gpointer owner, gpointer export, const GError *error)
{
  PlaitExportDialog *self = owner;

  set_ready (self, TRUE);
  if (self->export == NULL)
    gtk_window_set_focus (GTK_WINDOW (self), self->save);

  g_clear_pointer (&self->export, plait_export_free);
  self->export = export;

  gtk_text_buffer_set_text (GTK_TEXT_BUFFER (self->buffer), self->export->excerpt, -1);
  plait_text_view_measure (self->view);
  show_files (self);
  show_command (self, FALSE);
  show_notices (self);
}

static void
prepare (PlaitExportDialog *self)
{
  static const PlaitBackgroundTaskType task = { make_export, on_prepared, request_free,
                                                (GDestroyNotify) plait_export_free };
  Request request = { plait_pipeline_ref (self->pipeline), 0 };

  if (gtk_switch_get_active (self->include_data))
    request.parts |= PLAIT_EXPORT_DATA;
  if (gtk_switch_get_active (self->include_sub_pipelines))
    request.parts |= PLAIT_EXPORT_SUB_PIPELINES;

  set_ready (self, FALSE);
  plait_background_task_start (&self->working, &task, g_memdup2 (&request, sizeof request), self);
}

static void
copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlaitExportDialog *self = PLAIT_EXPORT_DIALOG (widget);
  gboolean is_json = g_str_equal (action, "export.copy");

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget),
                          is_json ? self->export->text : gtk_label_get_text (self->command));
  adw_toast_overlay_add_toast (self->toasts,
                               adw_toast_new (is_json ? _ ("JSON copied") : _ ("Command copied")));
}

static void
on_file_chosen (GtkWidget *owner, const char *const *paths)
{
  PlaitExportDialog *self = PLAIT_EXPORT_DIALOG (owner);
  g_autoptr (GError) error = NULL;

  if (paths == NULL)
    return;

  if (!plait_pipeline_save_file (self->export->pipeline, paths[0], PLAIT_SAVE_WITHOUT_LAYOUT,
                                 &error))
    {
      plait_show_message (owner, _ ("Could Not Save the JSON"), error->message);
      return;
    }

  g_free (self->path);
  self->path = g_strdup (paths[0]);
  show_command (self, TRUE);
  adw_toast_overlay_add_toast (self->toasts, adw_toast_new (_ ("JSON saved")));
}

static void
save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlaitExportDialog *self = PLAIT_EXPORT_DIALOG (widget);
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofree char *name = g_filename_display_basename (self->path);
  PlaitFileRequest request = {
    .title = _ ("Save Pipeline JSON"),
    .filter = PLAIT_FILES_PIPELINES,
    .folder = folder,
    .save_name = name,
  };

  plait_choose_files (widget, &request, on_file_chosen);
}

static void
update_colours (PlaitExportDialog *self)
{
  GtkSourceStyleSchemeManager *schemes = gtk_source_style_scheme_manager_get_default ();
  gboolean is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  gtk_source_buffer_set_style_scheme (
      self->buffer,
      gtk_source_style_scheme_manager_get_scheme (schemes, is_dark ? "Adwaita-dark" : "Adwaita"));
}

static void
plait_export_dialog_dispose (GObject *object)
{
  PlaitExportDialog *self = PLAIT_EXPORT_DIALOG (object);

  plait_background_task_stop (&self->working);
  g_clear_pointer (&self->export, plait_export_free);
  g_clear_pointer (&self->pipeline, plait_pipeline_unref);
  g_clear_pointer (&self->path, g_free);

  G_OBJECT_CLASS (plait_export_dialog_parent_class)->dispose (object);
}

static void
plait_export_dialog_class_init (PlaitExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plait_export_dialog_dispose;

  gtk_widget_class_install_action (widget_class, "export.copy", NULL, copy);
  gtk_widget_class_install_action (widget_class, "export.copy-command", NULL, copy);
  gtk_widget_class_install_action (widget_class, "export.save", NULL, save);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "export.save",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  gtk_source_init ();
  g_type_ensure (GTK_SOURCE_TYPE_VIEW);
  g_type_ensure (GTK_SOURCE_TYPE_BUFFER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/dialogs/export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitExportDialog, save);
  gtk_widget_class_bind_template_child (widget_class, PlaitExportDialog, toasts);
  gtk_widget_class_bind_template_child (widget_class, PlaitExportDialog, view);
  gtk_widget_class_bind_template_child (widget_class, PlaitExportDialog, buffer);
  gtk_widget_class_bind_template_child (widget_class, PlaitExportDialog, include_data);
  gtk_widget_class_bind_template_child (widget_class, PlaitExportDialog, sub_pipelines_row);
  gtk_widget_class_bind_template_child (widget_class, PlaitExportDialog, include_sub_pipelines);
  gtk_widget_class_bind_template_child (widget_class, PlaitExportDialog, files);
  gtk_widget_class_bind_template_child (widget_class, PlaitExportDialog, command_group);
  gtk_widget_class_bind_template_child (widget_class, PlaitExportDialog, command);
  gtk_widget_class_bind_template_callback (widget_class, prepare);
}

static void
plait_export_dialog_init (PlaitExportDialog *self)
{
  GtkSourceLanguageManager *languages = gtk_source_language_manager_get_default ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->notices = plait_add_notices (adw_window_get_content (ADW_WINDOW (self)));
  plait_buffer_forbid_hyphens (GTK_TEXT_BUFFER (self->buffer));
  gtk_source_buffer_set_language (self->buffer,
                                  gtk_source_language_manager_get_language (languages, "json"));
  update_colours (self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (update_colours), self, G_CONNECT_SWAPPED);
}

/* Beside the pipeline's own file, and not in its place, since that has the layout. */
static char *
propose_path (PlaitDocument *document)
{
  const char *own = plait_document_get_path (document);
  g_autofree char *stem = own != NULL ? g_path_get_basename (own) : g_strdup ("pipeline");
  g_autofree char *name = NULL;

  plait_cut_pipeline_suffix (stem);
  name = g_strconcat (stem, "-export", PLAIT_PIPELINE_SUFFIX, NULL);
  return g_build_filename (plait_pipeline_get_folder (plait_document_get_pipeline (document)), name,
                           NULL);
}

void
plait_show_export_dialog (GtkWindow *parent, PlaitDocument *document)
{
  PlaitExportDialog *self = g_object_new (PLAIT_TYPE_EXPORT_DIALOG, NULL);
  g_autoptr (GPtrArray) inner_files = plait_pipeline_list_resources (
      plait_document_get_pipeline (document), PLAIT_RESOURCE_PIPELINE);

  self->pipeline = plait_pipeline_ref (plait_document_get_pipeline (document));
  self->path = propose_path (document);
  gtk_widget_set_visible (self->sub_pipelines_row, inner_files->len > 0);
  prepare (self);
  plait_present_dialog (GTK_WINDOW (self), parent);
}
