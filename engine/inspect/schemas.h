/* A pipeline's named schemas, and making them from files. The caller frees each result. */
#pragma once

#include <gio/gio.h>

#include "engine/pipeline/pipeline.h"

typedef enum
{
  PLAIT_SCHEMA_FROM_JSON_SCHEMA,
  PLAIT_SCHEMA_FROM_SAMPLE, /* A file that a source can read. */
} PlaitSchemaOrigin;

/* Returns the schema as compact JSON. It blocks while it reads the absolute @path. */
char *plait_schema_read (const PlaitPipeline *pipeline,
                         PlaitSchemaOrigin origin,
                         const char *path,
                         GError **error);

/* A name for the schema of the file at @path that the pipeline does not use yet. */
char *plait_schema_dup_free_name (const PlaitPipeline *pipeline, const char *path);

/* An absent @schema removes it. */
PlaitPipeline *
plait_pipeline_with_schema (const PlaitPipeline *pipeline, const char *name, PlaitSpan schema);

/* Updates the settings that name schemas which were renamed or removed. The object @renames has a
 * member for each old name, whose value is the new name or null. */
PlaitPipeline *plait_pipeline_with_schemas_renamed (PlaitPipeline *pipeline, PlaitSpan renames);
