/* A pipeline made ready to hand on: its JSON without layout, with or without its sources' data. */
#pragma once

#include <gio/gio.h>

#include "engine/nodes/files/source-inline.h"

/* It owns all that it points to. */
typedef struct
{
  PlaitPipeline *pipeline;
  GPtrArray *files; /* Of PlaitInlinedFile; empty without the data. */
  guint n_problems;
  char *text;
  char *excerpt; /* The text with its longest lines cut short, so that a text view can hold it. */
} PlaitExport;

/* Reads the files off the UI thread. */
void plait_export_make_async (PlaitPipeline *pipeline,
                              gboolean with_data,
                              GCancellable *cancellable,
                              GAsyncReadyCallback callback,
                              gpointer user_data);

/* Returns what the caller frees, or NULL if it was cancelled. */
PlaitExport *plait_export_make_finish (GAsyncResult *result);
void plait_export_free (PlaitExport *export);

/* The line for a shell that runs it once it is saved at @path. The caller frees it. */
char *plait_export_dup_command (const PlaitExport *export, const char *path);
