#include "ui/dialogs/schema-import.h"

#include <glib/gi18n.h>

#include "engine/inspect/schemas.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file-chooser.h"
#include "ui/widgets/notices.h"

typedef struct
{
  PlaitPipeline *pipeline;
  PlaitSchemaOrigin origin;
  char *path;
} Reading;

struct _PlaitSchemaImport
{
  AdwBin parent_instance;

  PlaitPipeline *pipeline;
  PlaitSchemaOrigin origin; /* Of the file that is being asked for. */
};

G_DEFINE_FINAL_TYPE (PlaitSchemaImport, plait_schema_import, ADW_TYPE_BIN)

static guint imported_signal;

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  plait_pipeline_unref (reading->pipeline);
  g_free (reading->path);
  g_free (reading);
}

static void
read_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Reading *reading = data;
  GError *error = NULL;
  char *schema = plait_schema_read (reading->pipeline, reading->origin, reading->path, &error);

  if (schema != NULL)
    g_task_return_pointer (task, schema, g_free);
  else
    g_task_return_error (task, error);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) self = data;
  const Reading *reading = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autofree char *schema = g_task_propagate_pointer (G_TASK (result), &error);

  /* Its dialog was closed meanwhile. */
  if (gtk_widget_get_root (self) == NULL)
    return;

  if (schema != NULL)
    g_signal_emit (self, imported_signal, 0, reading->path, schema);
  else
    plait_show_message (self, _ ("Could Not Import the Schema"), error->message);
}

static void
on_chosen (GtkWidget *owner, const char *const *paths)
{
  PlaitSchemaImport *self = PLAIT_SCHEMA_IMPORT (owner);
  g_autoptr (GTask) task = NULL;
  Reading *reading;

  if (paths == NULL)
    return;

  reading = g_new (Reading, 1);
  *reading = (Reading){ plait_pipeline_ref (self->pipeline), self->origin, g_strdup (paths[0]) };

  task = g_task_new (NULL, NULL, on_read, g_object_ref (self));
  g_task_set_task_data (task, reading, reading_free);
  g_task_run_in_thread (task, read_in_thread);
}

static void
ask_for_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlaitSchemaImport *self = PLAIT_SCHEMA_IMPORT (widget);
  gboolean is_sample = g_str_equal (action, "schema.from-sample");
  PlaitFileRequest request = {
    .title = is_sample ? _ ("Choose a Sample File") : _ ("Choose a JSON Schema"),
    .filter = is_sample ? PLAIT_FILES_DATA : PLAIT_FILES_JSON,
    .folder = plait_pipeline_get_folder (self->pipeline),
  };

  self->origin = is_sample ? PLAIT_SCHEMA_FROM_SAMPLE : PLAIT_SCHEMA_FROM_JSON_SCHEMA;
  plait_choose_files (widget, &request, on_chosen);
}

static void
plait_schema_import_finalize (GObject *object)
{
  g_clear_pointer (&PLAIT_SCHEMA_IMPORT (object)->pipeline, plait_pipeline_unref);

  G_OBJECT_CLASS (plait_schema_import_parent_class)->finalize (object);
}

static void
plait_schema_import_class_init (PlaitSchemaImportClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plait_schema_import_finalize;

  imported_signal = g_signal_new ("imported", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);

  gtk_widget_class_install_action (widget_class, "schema.from-json-schema", NULL, ask_for_file);
  gtk_widget_class_install_action (widget_class, "schema.from-sample", NULL, ask_for_file);
}

static void
plait_schema_import_init (PlaitSchemaImport *self)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  g_menu_append (menu, _ ("From a _Sample File…"), "schema.from-sample");
  g_menu_append (menu, _ ("From a _JSON Schema…"), "schema.from-json-schema");
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("Import"),
                                                   "menu-model", menu, "has-frame", FALSE, NULL));
}

GtkWidget *
plait_schema_import_new (PlaitPipeline *pipeline, const char *name)
{
  PlaitSchemaImport *self = g_object_new (PLAIT_TYPE_SCHEMA_IMPORT, NULL);

  self->pipeline = plait_pipeline_ref (pipeline);
  plait_name_control (adw_bin_get_child (ADW_BIN (self)), name);
  return GTK_WIDGET (self);
}
