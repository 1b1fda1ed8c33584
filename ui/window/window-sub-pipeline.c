/* Make Sub-pipeline, and which dropped pipelines become one. */
#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/pipeline/inner.h"
#include "engine/pipeline/resource.h"
#include "engine/pipeline/save.h"
#include "ui/document/document-file.h"
#include "ui/document/document-selection.h"
#include "ui/graph/sub-pipeline.h"
#include "ui/widgets/notices.h"
#include "ui/window/window-private.h"

static gboolean
is_own_file (const PlaitPipeline *pipeline, const char *identity)
{
  g_autofree char *own = plait_pipeline_identify (pipeline);

  return g_strcmp0 (own, identity) == 0;
}

static gboolean
check_not_in_use (const PlaitPipeline *pipeline, const char *path, GError **error)
{
  g_autoptr (GPtrArray) files = plait_pipeline_list_resources (pipeline, PLAIT_RESOURCE_FILE);
  g_autofree char *identity = plait_file_identify (path);
  gboolean is_used = identity == NULL || is_own_file (pipeline, identity);

  for (guint i = 0; i < files->len && !is_used; i++)
    {
      const PlaitResource *file = files->pdata[i];
      g_auto (GStrv) identities = file->type->list_identities (file->address);

      is_used = g_strv_contains ((const char *const *) identities, identity);
    }

  return !is_used ||
         plait_set_error (error, PLAIT_ERROR_FILE,
                          _ ("This pipeline needs that file as it is. Choose another name."));
}

static void
show_refusal (PlaitWindow *self, const GError *error)
{
  plait_show_message (GTK_WIDGET (self), _ ("Could Not Make a Sub-pipeline"), error->message);
}

static gboolean
refuses_name (GtkWidget *owner, const char *path)
{
  PlaitWindow *self = PLAIT_WINDOW (owner);
  g_autoptr (GError) error = NULL;

  if (check_not_in_use (plait_document_get_pipeline (self->document), path, &error))
    return FALSE;

  show_refusal (self, error);
  return TRUE;
}

static void
on_name_chosen (GtkWidget *owner, const char *const *paths)
{
  if (paths == NULL)
    return;

  PlaitWindow *self = PLAIT_WINDOW (owner);
  g_auto (PlaitExtraction) parts = { 0 };
  g_autoptr (GError) error = NULL;
  g_autofree char *id = plait_sub_pipeline_make (plait_document_get_pipeline (self->document),
                                                 plait_document_get_selected_keys (self->document),
                                                 paths[0], &parts, &error);

  if (id == NULL || !plait_pipeline_save_file (parts.inner, paths[0], PLAIT_SAVE_WHOLE, &error))
    {
      show_refusal (self, error);
      return;
    }

  plait_document_edit (self->document, parts.outer);
  plait_document_reveal_node (self->document, id);
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

static char *
propose_name (const char *folder)
{
  /* Translators: the name that is offered for a new file. */
  const char *stem = _ ("steps");

  for (guint number = 1;; number++)
    {
      g_autofree char *name = number == 1
                                  ? g_strconcat (stem, PLAIT_PIPELINE_SUFFIX, NULL)
                                  : g_strdup_printf ("%s-%u" PLAIT_PIPELINE_SUFFIX, stem, number);
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (!g_file_test (path, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&name);
    }
}

void
plait_window_make_sub_pipeline (PlaitWindow *self)
{
  g_autofree char *name = propose_name (plait_window_get_folder (self));
  g_autoptr (GError) error = NULL;
  PlaitFileRequest request = {
    .title = _ ("Save Sub-pipeline"),
    .filter = PLAIT_FILES_PIPELINES,
    .folder = plait_window_get_folder (self),
    .save_name = name,
    .refuses = refuses_name,
  };

  if (plait_pipeline_check_extraction (plait_document_get_pipeline (self->document),
                                       plait_document_get_selected_keys (self->document), &error))
    plait_choose_files (GTK_WIDGET (self), &request, on_name_chosen);
  else
    show_refusal (self, error);
}

/* One that has ports is meant to be used, unless there is nothing here to use it yet. */
gboolean
plait_window_takes_as_sub_pipeline (PlaitWindow *self, const char *path)
{
  const PlaitPipeline *pipeline = plait_document_get_pipeline (self->document);
  g_autofree char *identity = plait_file_identify (path);
  g_autoptr (PlaitPipeline) dropped = NULL;

  if (plait_pipeline_get_n_nodes (pipeline) > 0 && g_file_test (path, G_FILE_TEST_IS_REGULAR) &&
      !is_own_file (pipeline, identity))
    dropped = plait_pipeline_load_file (plait_pipeline_get_types (pipeline), path, NULL);
  return dropped != NULL && plait_pipeline_count_ports (dropped) > 0;
}
