/* The commands that take records out of a records view: to the clipboard, or to a file. */

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/inspect/detail.h"
#include "engine/inspect/save-rows.h"
#include "engine/nodes/registry.h"
#include "ui/document/background-task.h"
#include "ui/preview/records-private.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file-chooser.h"
#include "ui/widgets/notices.h"

typedef struct
{
  PlaitListing *listing;
  PlaitSelection selection;
  const PlaitFormat *format; /* NULL to copy the value under the cursor. */
  char *path;
} Export;

static void
free_export (gpointer data)
{
  Export *export = data;

  plait_listing_unref (export->listing);
  g_free (export->path);
  g_free (export);
}

static PlaitSaveRequest
describe_export (const Export *export, PlaitRows *rows)
{
  return (PlaitSaveRequest){
    .types = plait_node_types (),
    .rows = rows,
    .columns = export->listing->unwrapped ? NULL : export->listing->records->columns,
    .format = export->format->name,
  };
}

static gpointer
make_copy (gpointer input, GCancellable *cancellable, GError **error)
{
  const Export *export = input;
  const PlaitSelection *at = &export->selection;
  g_autoptr (PlaitRows) rows = NULL;
  PlaitSaveRequest request;

  if (export->format == NULL)
    return plait_detail_dup_value (export->listing, at->line, at->column, error);

  rows = plait_listing_select (export->listing, MIN (at->line, at->anchor),
                               MAX (at->line, at->anchor), error);
  request = describe_export (export, rows);

  return rows != NULL ? plait_rows_to_text (&request, cancellable, error) : NULL;
}

static void
on_copied (gpointer owner, gpointer result, const GError *error)
{
  g_autofree char *text = result;

  if (text != NULL)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (owner), text);
  else
    plait_records_view_tell (owner, error->message);
}

static void
start_copy (PlaitRecordsView *self, const PlaitFormat *format)
{
  static const PlaitBackgroundTaskType copying = { make_copy, on_copied, free_export, g_free };
  Export *export = g_new0 (Export, 1);

  export->listing = plait_listing_ref (plait_grid_get_page (self->grid)->listing);
  export->selection = plait_grid_get_selection (self->grid);
  export->format = format;
  plait_background_task_start (&self->copying, &copying, export, self);
}

static void
copy_value (PlaitRecordsView *self)
{
  start_copy (self, NULL);
}

static void
copy_table (PlaitRecordsView *self)
{
  start_copy (self, plait_default_formats.cells);
}

static void
copy_records (PlaitRecordsView *self)
{
  start_copy (self, plait_default_formats.stream);
}

/* Copies what is selected in the form in which it is shown. */
static void
copy (PlaitRecordsView *self)
{
  PlaitSelection selection = plait_grid_get_selection (self->grid);

  if (!g_action_group_get_action_enabled (G_ACTION_GROUP (self->actions), "copy-value"))
    copy_records (self);
  else
    start_copy (self, selection.line == selection.anchor ? NULL : plait_default_formats.cells);
}

/* The result is what to tell the user. */
static gpointer
write_file (gpointer input, GCancellable *cancellable, GError **error)
{
  const Export *export = input;
  PlaitSaveRequest request = describe_export (export, export->listing->rows);
  guint64 n_rows = plait_rows_get_count (request.rows);
  g_autofree char *count = plait_count_to_text (n_rows);
  g_autofree char *name = g_filename_display_basename (export->path);
  g_autofree char *warnings = plait_rows_save (&request, export->path, cancellable, error);
  g_autofree char *saved = NULL;

  if (warnings == NULL)
    return NULL;

  saved = g_strdup_printf (ngettext ("Saved %s row to “%s”", "Saved %s rows to “%s”", n_rows),
                           count, name);
  return g_strjoin ("\n", saved, *warnings != '\0' ? warnings : NULL, NULL);
}

static void
end_saving (PlaitRecordsView *self)
{
  plait_background_task_stop (&self->saving);
  if (self->saving_toast != NULL)
    adw_toast_dismiss (self->saving_toast);
  g_clear_weak_pointer (&self->saving_toast);
  plait_records_view_update_actions (self);
}

/* A toast holds one short line, so whatever is more than that gets a dialog. */
static void
on_saved (gpointer owner, gpointer result, const GError *error)
{
  g_autofree char *text = result;
  g_auto (GStrv) parts = text != NULL ? g_strsplit (text, "\n", 2) : NULL;

  end_saving (owner);
  if (text == NULL)
    plait_show_message (owner, _ ("Could Not Save the Rows"), error->message);
  else if (parts[1] != NULL)
    plait_show_message (owner, parts[0], parts[1]);
  else
    plait_records_view_tell (owner, text);
}

static void
on_file_chosen (GtkWidget *owner, const char *const *paths)
{
  static const PlaitBackgroundTaskType saving = { write_file, on_saved, free_export, g_free };
  PlaitRecordsView *self = PLAIT_RECORDS_VIEW (owner);
  g_autoptr (PlaitListing) listing = g_steal_pointer (&self->to_save);
  Export *export;

  if (paths == NULL || listing == NULL)
    return;

  export = g_new0 (Export, 1);
  export->listing = g_steal_pointer (&listing);
  export->format = self->save_format;
  export->path = g_strdup (paths[0]);
  plait_background_task_start (&self->saving, &saving, export, self);

  g_set_weak_pointer (&self->saving_toast, adw_toast_new (_ ("Saving…")));
  adw_toast_set_timeout (self->saving_toast, 0);
  adw_toast_set_button_label (self->saving_toast, _ ("_Cancel"));
  adw_toast_set_action_name (self->saving_toast, "records.cancel-save");
  adw_toast_overlay_add_toast (self->toasts, self->saving_toast);
  plait_records_view_update_actions (self);
}

static void
save (PlaitRecordsView *self, GVariant *parameter)
{
  const PlaitFormat *format = plait_format_find (g_variant_get_string (parameter, NULL));
  const PlaitPortRecords *records = self->lister.records;
  const char *what = g_str_equal (records->port->name, "success") ? "rows" : records->port->name;
  g_autofree char *name = g_strconcat (records->node->id, "-", what, format->extensions[0], NULL);
  PlaitFileRequest request = {
    .title = self->lister.query.search != NULL ? _ ("Save Found Rows As") : _ ("Save Rows As"),
    .filter = PLAIT_FILES_DATA,
    .folder = records->folder,
    .save_name = name,
  };

  g_clear_pointer (&self->to_save, plait_listing_unref);
  self->to_save = plait_listing_ref (self->lister.listing);
  self->save_format = format;
  plait_choose_files (GTK_WIDGET (self), &request, on_file_chosen);
}

static void
cancel_save (PlaitRecordsView *self)
{
  /* The toast's button has dismissed it. */
  g_clear_weak_pointer (&self->saving_toast);
  end_saving (self);
}

void
plait_records_view_add_export_actions (PlaitRecordsView *self)
{
  plait_add_action (self->actions, "copy", NULL, G_CALLBACK (copy), self);
  plait_add_action (self->actions, "copy-value", NULL, G_CALLBACK (copy_value), self);
  plait_add_action (self->actions, "copy-table", NULL, G_CALLBACK (copy_table), self);
  plait_add_action (self->actions, "copy-records", NULL, G_CALLBACK (copy_records), self);
  plait_add_action (self->actions, "save", "s", G_CALLBACK (save), self);
  plait_add_action (self->actions, "cancel-save", NULL, G_CALLBACK (cancel_save), self);

  for (const PlaitFormat *const *format = plait_formats (); *format != NULL; format++)
    {
      /* Translators: a menu item; %s is a file format, such as CSV. */
      g_autofree char *label = g_strdup_printf (_ ("Save as %s…"), _ ((*format)->label));
      g_autofree char *action = g_strconcat ("records.save::", (*format)->name, NULL);

      if ((*format)->writer != NULL)
        g_menu_append (self->save_menu, label, action);
    }
}

void
plait_records_view_stop_exports (PlaitRecordsView *self)
{
  plait_background_task_stop (&self->copying);
  plait_background_task_stop (&self->saving);
  g_clear_weak_pointer (&self->saving_toast);
  g_clear_pointer (&self->to_save, plait_listing_unref);
}
