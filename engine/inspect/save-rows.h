/* Writes the rows of a listing with the same sink that a run uses. Call it off the UI thread. */
#pragma once

#include "engine/inspect/listing.h"

/* The most that is put on the clipboard. */
#define PLAIT_MAX_COPIED_BYTES ((gsize) 32 << 20)

typedef struct
{
  const PlaitNodeType *const *types; /* Where to find the sink. */
  PlaitRows *rows;
  PlaitColumns *columns; /* May be NULL. */
  const char *format;    /* It counts unless the file's extension is another format's first. */
} PlaitSaveRequest;

/* @path is absolute. Returns the sink's warnings, a line each, for the caller to free. */
char *plait_rows_save (const PlaitSaveRequest *request,
                       const char *path,
                       GCancellable *cancellable,
                       GError **error);

/* Returns what the file would hold, for the caller to free. */
char *
plait_rows_to_text (const PlaitSaveRequest *request, GCancellable *cancellable, GError **error);
