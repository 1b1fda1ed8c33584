/* Opens pipelines, examples and data files, whether chosen, dropped or named on the command line.
 */

#include <glib/gi18n.h>

#include "engine/nodes/registry.h"
#include "ui/document/document-file.h"
#include "ui/document/examples.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/notices.h"
#include "ui/window/recent.h"
#include "ui/window/window-private.h"

PlaitWindow *
plait_window_find (GtkApplication *application, const char *path)
{
  for (GList *link = gtk_application_get_windows (application); link != NULL; link = link->next)
    if (PLAIT_IS_WINDOW (link->data) &&
        g_strcmp0 (plait_document_get_path (PLAIT_WINDOW (link->data)->document), path) == 0)
      return link->data;

  return NULL;
}

void
plait_window_open_pipeline (PlaitWindow *self, const char *path)
{
  PlaitWindow *showing = plait_window_find (gtk_window_get_application (GTK_WINDOW (self)), path);
  g_autofree char *example = plait_example_recognise (path);
  g_autoptr (PlaitDocument) document = NULL;
  g_autoptr (GError) error = NULL;

  if (example != NULL)
    {
      plait_window_open_example (self, example);
      return;
    }

  if (showing != NULL)
    {
      gtk_window_present (GTK_WINDOW (showing));
      return;
    }

  document = plait_document_open (path, &error);
  if (document == NULL)
    {
      plait_show_message (GTK_WIDGET (self), _ ("Could Not Open the Pipeline"), error->message);
      return;
    }

  plait_window_show_document (self, document);
  plait_recent_add (path);
}

void
plait_window_open_example (PlaitWindow *self, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlaitDocument) document = plait_example_open (name, &error);

  if (document != NULL)
    plait_window_show_document (self, document);
  else
    plait_show_message (GTK_WIDGET (self), _ ("Could Not Open the Example"), error->message);
}

/* Returns a window with an empty pipeline whose folder is that of the file at @path. */
PlaitWindow *
plait_window_start_beside (PlaitWindow *self, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (PlaitPipeline) empty = plait_pipeline_new (plait_node_types (), folder);
  g_autoptr (PlaitDocument) document = plait_document_new_for_pipeline (empty);

  return plait_window_show_document (self, document);
}

void
plait_window_add_sources (PlaitWindow *self, const char *const *paths, const graphene_point_t *at)
{
  if (plait_document_is_blank (self->document))
    {
      plait_window_start_beside (self, paths[0]);
      at = NULL;
    }

  plait_canvas_place_sources (self->canvas, paths, at);
}

static void
take_files (PlaitWindow *self, const char *const *paths, const graphene_point_t *at)
{
  g_autoptr (GPtrArray) data = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  for (guint i = 0; paths[i] != NULL; i++)
    if (plait_is_pipeline_file (paths[i]) &&
        (at == NULL || !plait_window_takes_as_sub_pipeline (self, paths[i])))
      plait_window_open_pipeline (self, paths[i]);
    else
      g_ptr_array_add (data, (gpointer) paths[i]);

  if (data->len > 0)
    plait_window_add_sources (self, (const char *const *) data->pdata, at);
}

void
plait_window_open_files (PlaitWindow *self, const char *const *paths)
{
  g_return_if_fail (PLAIT_IS_WINDOW (self) && paths != NULL);

  take_files (self, paths, NULL);
}

/* Asks for one file or several, starting in the pipeline's folder. */
void
plait_window_choose_files (PlaitWindow *self,
                           const char *title,
                           PlaitFileFilter filter,
                           PlaitFilesChosen chosen)
{
  PlaitFileRequest request = { title, filter, plait_window_get_folder (self), .several = TRUE };

  plait_choose_files (GTK_WIDGET (self), &request, chosen);
}

static void
on_pipelines_chosen (GtkWidget *owner, const char *const *paths)
{
  for (guint i = 0; paths != NULL && paths[i] != NULL; i++)
    plait_window_open_pipeline (PLAIT_WINDOW (owner), paths[i]);
}

void
plait_window_choose_pipeline (PlaitWindow *self)
{
  plait_window_choose_files (self, _ ("Open Pipeline"), PLAIT_FILES_PIPELINES, on_pipelines_chosen);
}

static void
on_data_chosen (GtkWidget *owner, const char *const *paths)
{
  if (paths != NULL)
    plait_window_add_sources (PLAIT_WINDOW (owner), paths, NULL);
}

void
plait_window_choose_data (PlaitWindow *self)
{
  plait_window_choose_files (self, _ ("Add Data Files"), PLAIT_FILES_DATA, on_data_chosen);
}

static gboolean
find_on_canvas (PlaitWindow *self, double x, double y, graphene_point_t *at)
{
  GtkWidget *canvas = GTK_WIDGET (self->canvas);

  return gtk_widget_compute_point (GTK_WIDGET (self), canvas, &GRAPHENE_POINT_INIT (x, y), at) &&
         gtk_widget_contains (canvas, at->x, at->y);
}

/* A source's card takes one data file. Returns the source's id, or NULL. @value may be NULL. */
static const char *
aim_files (PlaitWindow *self, const GValue *value, double x, double y)
{
  const GSList *files = value != NULL ? g_value_get_boxed (value) : NULL;
  const char *path = files != NULL && files->next == NULL ? g_file_peek_path (files->data) : NULL;
  graphene_point_t at;
  gboolean may_replace = path != NULL && find_on_canvas (self, x, y, &at) &&
                         !plait_is_pipeline_file (path);

  return plait_canvas_aim_file (self->canvas, may_replace ? &at : NULL);
}

static GdkDragAction
on_files_moved (PlaitWindow *self, double x, double y, GtkDropTarget *target)
{
  aim_files (self, gtk_drop_target_get_value (target), x, y);
  return GDK_ACTION_COPY;
}

static void
on_files_left (PlaitWindow *self)
{
  plait_canvas_aim_file (self->canvas, NULL);
}

static gboolean
on_files_dropped (PlaitWindow *self, const GValue *value, double x, double y)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autofree char *source = g_strdup (aim_files (self, value, x, y));
  graphene_point_t at;
  gboolean on_canvas = find_on_canvas (self, x, y, &at);

  on_files_left (self);
  for (GSList *link = g_value_get_boxed (value); link != NULL; link = link->next)
    if (g_file_peek_path (link->data) != NULL)
      g_ptr_array_add (paths, g_file_get_path (link->data));

  if (paths->len == 0)
    {
      plait_window_toast (self, _ ("Only files on this computer can be read. Download it first."));
      return FALSE;
    }

  if (source != NULL)
    plait_window_replace_file (self, source, paths->pdata[0]);
  else
    take_files (self, (const char *const *) paths->pdata, on_canvas ? &at : NULL);

  return TRUE;
}

void
plait_window_init_opening (PlaitWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_autoptr (GMenuModel) recent = plait_recent_menu_new ();

  gtk_drop_target_set_preload (target, TRUE);
  g_signal_connect_swapped (target, "motion", G_CALLBACK (on_files_moved), self);
  g_signal_connect_swapped (target, "leave", G_CALLBACK (on_files_left), self);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_files_dropped), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
  adw_split_button_set_menu_model (self->open_button, recent);
  plait_name_control (gtk_widget_get_last_child (GTK_WIDGET (self->open_button)),
                      _ ("Recent Pipelines"));
}
