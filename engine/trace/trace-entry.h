/* One finding of a trace. A trace may have millions, so it spools each as the JSON object that
 * `plait-cli trace --json` prints. */
#pragma once

#include "engine/store/spool.h"

typedef enum
{
  PLAIT_FATE_NONE, /* The entry is a source record. */
  PLAIT_FATE_WRITTEN,
  PLAIT_FATE_UNWIRED, /* It left by a port that has no wire. */
  PLAIT_FATE_FAILED,  /* If it has a port, it went on by that. */
  PLAIT_FATE_DROPPED,
  PLAIT_FATE_UNKNOWN, /* The trail ends here. */
} PlaitFate;

/* What it does not have is 0 or NULL. */
typedef struct
{
  PlaitFate fate;
  char *node;
  char *port;
  guint64 record; /* From 1: on the port, or for one that is written, on the node's input. */
  char *file;     /* From the pipeline's folder, if it is in that. */
  char *sheet;    /* Where the source reads several sheets or workbooks. */
  guint64 line;
  char *reason;  /* The public name of a failure's. */
  char *message; /* Why it failed or was dropped, or why the trail ends. */
  char *value;   /* A source record's JSON. */
} PlaitTraceEntry;

void plait_trace_entry_append_json (const PlaitTraceEntry *entry, GString *out);

/* Returns number @index of @entries, from 0, for the caller to free. */
PlaitTraceEntry *plait_trace_entry_read (PlaitSpool *entries, guint64 index, GError **error);
void plait_trace_entry_free (PlaitTraceEntry *entry);

/* A phrase such as "staff.csv, line 4 (record 3)" or "Is dropped", without the node or the message.
 * The caller frees it. */
char *plait_trace_entry_describe (const PlaitTraceEntry *entry);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitTraceEntry, plait_trace_entry_free)
