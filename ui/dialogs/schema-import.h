/* A button whose menu imports a schema from a JSON Schema or from a sample file. The file is read
 * off the UI thread, and a failure is shown to the user.
 *
 * It emits "imported" with two strings: the file's path, and the schema as compact JSON. */
#pragma once

#include <adwaita.h>

#include "engine/pipeline/pipeline.h"

#define PLAIT_TYPE_SCHEMA_IMPORT (plait_schema_import_get_type ())
G_DECLARE_FINAL_TYPE (PlaitSchemaImport, plait_schema_import, PLAIT, SCHEMA_IMPORT, AdwBin)

/* @pipeline gives the folder to start in, and the node types. @name is its accessible name. */
GtkWidget *plait_schema_import_new (PlaitPipeline *pipeline, const char *name);
