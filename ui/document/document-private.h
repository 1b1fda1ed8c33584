/* What the files that make up a document share. */
#pragma once

#include "engine/trace/trace.h"
#include "ui/document/backup.h"
#include "ui/document/consent.h"
#include "ui/document/document.h"
#include "ui/document/history.h"

typedef struct _PlaitRunJob PlaitRunJob;

struct _PlaitDocument
{
  GObject parent_instance;

  PlaitHistory *history;
  PlaitPreviewer *previewer;
  PlaitConsent *consent;

  /* The selection is some cards or one wire, never both. */
  GHashTable *selected_keys;
  char *current_key; /* The card that was selected last. */
  char *wire_node;   /* The node that the selected wire goes into, or NULL. */
  PlaitWire wire;

  char *path;  /* NULL until it is saved. */
  char *stamp; /* Of the file as it was last read or written. */
  GFileMonitor *monitor;
  PlaitBackup *backup; /* NULL while there is no unsaved work. */
  guint backup_timer;

  PlaitRunJob *job; /* NULL unless it is running. */
  guint run_timer;
  GPtrArray *log;
  PlaitReport *report;
  gboolean report_is_current; /* No edit has come since its run began. */

  PlaitTrace *trace;
};

/* Tells everyone that the present pipeline is no longer @before. */
void plait_document_announce (PlaitDocument *self, PlaitPipeline *before);

/* Drops from the selection whatever is gone from the pipeline. */
void plait_document_prune_selection (PlaitDocument *self);
void plait_document_clear_selection (PlaitDocument *self);

/* Has unsaved work written to the backup shortly, and drops the backup once there is none. */
void plait_document_update_backup (PlaitDocument *self);

gboolean plait_document_is_running_node (PlaitDocument *self, const char *id);
