/* A pipeline made ready to hand on: its JSON without layout, with or without its sources' data. */
#pragma once

#include "engine/pipeline/inline.h"

typedef enum
{
  PLAIT_EXPORT_DATA = 1 << 0,
  PLAIT_EXPORT_SUB_PIPELINES = 1 << 1,
} PlaitExportParts;

/* It owns all that it points to. */
typedef struct
{
  PlaitPipeline *pipeline;
  GPtrArray *files; /* Of PlaitInlinedFile; one for each that was to be included. */
  guint n_problems;
  gsize n_decisions; /* They hold users' values, even without the data. */
  char *text;
  char *excerpt; /* The text with its longest lines cut short, so that a text view can hold it. */
} PlaitExport;

/* It blocks while it reads the files of its @parts. The caller frees the result. */
PlaitExport *plait_export_new (PlaitPipeline *pipeline, PlaitExportParts parts);
void plait_export_free (PlaitExport *export);

/* The line for a shell that runs it once it is saved at @path. The caller frees it. */
char *plait_export_dup_command (const PlaitExport *export, const char *path);
