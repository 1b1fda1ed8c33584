/* A pipeline made ready to hand on: its JSON without layout, with or without its sources' data. */
#pragma once

#include "engine/pipeline/inline.h"

/* It owns all that it points to. */
typedef struct
{
  PlaitPipeline *pipeline;
  GPtrArray *files; /* Of PlaitInlinedFile; empty without the data. */
  guint n_problems;
  gsize n_decisions; /* They hold users' values, even without the data. */
  char *text;
  char *excerpt; /* The text with its longest lines cut short, so that a text view can hold it. */
} PlaitExport;

/* It blocks while it reads the files, if @with_data. The caller frees the result. */
PlaitExport *plait_export_new (PlaitPipeline *pipeline, gboolean with_data);
void plait_export_free (PlaitExport *export);

/* The line for a shell that runs it once it is saved at @path. The caller frees it. */
char *plait_export_dup_command (const PlaitExport *export, const char *path);
