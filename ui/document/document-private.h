/* What the files that make up a document share. */
#pragma once

#include "ui/document/backup.h"
#include "ui/document/consent.h"
#include "ui/document/document.h"
#include "ui/document/history.h"
#include "ui/document/key-proposer.h"
#include "ui/document/proposer.h"
#include "ui/document/source-watch.h"

typedef struct _PlaitRunJob PlaitRunJob;

struct _PlaitDocument
{
  GObject parent_instance;

  PlaitHistory *history;
  PlaitPreviewer *previewer;
  PlaitProposer *proposer;
  PlaitKeyProposer *key_proposer;
  PlaitConsent *consent;
  PlaitSourceWatch *watch; /* Of the files of its sub-pipelines. */
  GValue *notified;        /* The value of each property when it was last notified. */

  /* The selection is some cards or one wire, never both. Any change of it replaces the set. */
  GHashTable *selected_keys;
  const char *current_key; /* The key in that set that was selected last. */
  char *wire_node;         /* The node that the selected wire goes into, or NULL. */
  PlaitWire wire;

  char *path;                   /* NULL until it is saved. */
  char *stamp;                  /* Of the file as it was last read or written. */
  gboolean was_changed_on_disk; /* When that was last checked. */
  GFileMonitor *monitor;
  PlaitBackup *backup; /* NULL while there is no unsaved work. */
  guint backup_timer;

  PlaitRunJob *job; /* NULL unless it is running. */
  guint run_timer;
  GPtrArray *log;
  PlaitReport *report;
  gboolean report_is_current; /* It is of the pipeline as that is now. */
  gboolean is_edited_since_run;

  PlaitTrace *trace;
};

/* Notifies each property whose value has changed. Call it after any change of state. */
void plait_document_notify_changes (PlaitDocument *self);

/* Updates the preview, selection and backup after the present pipeline has replaced @before. */
void plait_document_follow_pipeline (PlaitDocument *self, PlaitPipeline *before);

/* Whether a proposal must wait, for a run or for the end of an edit. */
gboolean plait_document_is_held (PlaitDocument *self);

/* Its proposer's PlaitProposedFunc. */
gboolean plait_document_take_proposals (gpointer document,
                                        const GPtrArray *proposals,
                                        const GPtrArray *changed);

/* Drops from the selection whatever is gone from the pipeline. */
void plait_document_prune_selection (PlaitDocument *self);
void plait_document_clear_selection (PlaitDocument *self);

/* Schedules or drops the backup, checks the file on disk, and notifies what has changed. */
void plait_document_update_file_state (PlaitDocument *self);

gboolean plait_document_is_running_node (PlaitDocument *self, const char *id);

/* As plait_document_edit(), but no name follows its file and no join takes a key. */
void plait_document_push (PlaitDocument *self, PlaitPipeline *pipeline);
