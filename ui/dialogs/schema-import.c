#include "ui/dialogs/schema-import.h"

#include <glib/gi18n.h>

#include "engine/inspect/schemas.h"
#include "ui/document/background-task.h"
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
  char *path;               /* Of the file that is being read. */
  GCancellable *working;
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

static gpointer
read_schema (gpointer input, GCancellable *cancellable, GError **error)
{
  const Reading *reading = input;

  return plait_schema_read (reading->pipeline, reading->origin, reading->path, error);
}

static void
on_read (gpointer owner, gpointer result, const GError *error)
{
  g_autofree char *schema = result;

  /* Its dialog was closed meanwhile. */
  if (gtk_widget_get_root (owner) == NULL)
    return;

  if (schema != NULL)
    g_signal_emit (owner, imported_signal, 0, PLAIT_SCHEMA_IMPORT (owner)->path, schema);
  else
    plait_show_message (owner, _ ("Could Not Import the Schema"), error->message);
}

static void
on_chosen (GtkWidget *owner, const char *const *paths)
{
  static const PlaitBackgroundTaskType task = { read_schema, on_read, reading_free, g_free };
  PlaitSchemaImport *self = PLAIT_SCHEMA_IMPORT (owner);
  Reading *reading;

  if (paths == NULL)
    return;

  reading = g_new (Reading, 1);
  *reading = (Reading){ plait_pipeline_ref (self->pipeline), self->origin, g_strdup (paths[0]) };

  g_free (self->path);
  self->path = g_strdup (paths[0]);
  plait_background_task_start (&self->working, &task, reading, self);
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
  PlaitSchemaImport *self = PLAIT_SCHEMA_IMPORT (object);

  plait_background_task_stop (&self->working);
  g_clear_pointer (&self->pipeline, plait_pipeline_unref);
  g_free (self->path);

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
