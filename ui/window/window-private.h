/* What the files that make up the window share. */
#pragma once

#include "ui/canvas/canvas.h"
#include "ui/graph/run-plan.h"
#include "ui/preview/preview-pane.h"
#include "ui/table/table-editor.h"
#include "ui/widgets/file-chooser.h"
#include "ui/window/alert.h"
#include "ui/window/window.h"

struct _PlaitWindow
{
  AdwApplicationWindow parent_instance;

  AdwSplitButton *open_button;
  GtkStack *run_stack;
  GtkWidget *run_button;
  GtkWidget *stop_button;
  GtkProgressBar *progress;
  GtkWidget *disk_bar;
  AdwToastOverlay *toasts;
  GtkRevealer *sidebar;
  GtkWidget *palette;
  GtkPaned *paned;
  PlaitCanvas *canvas;
  GtkWidget *welcome;
  GtkLabel *zoom_label;
  PlaitPreviewPane *preview;
  PlaitTableEditor *table_editor;

  PlaitDocument *document;
  AdwToast *toast; /* The one on show, or NULL. */
  int last_height; /* GTK forgets it as the window closes. */

  GtkWidget *last_focus; /* Where the focus last came to rest. A weak pointer. */
  gboolean focus_was_in_preview;
  guint focus_check; /* An idle source, or 0. */

  char *run_up_to;         /* The node that the run being asked about goes up to, or NULL. */
  GPtrArray *run_values;   /* The PlaitRunValues that were last given, or NULL. */
  PlaitRunPlan *run_plan;  /* If the run being asked about has those; else NULL. */
  GCancellable *comparing; /* A source's new file with its old one. */
  void (*compared) (PlaitWindow *self, PlaitReplacement *replacement);
  char *source_to_replace; /* While its new file is being chosen. */
  gboolean closing;        /* It closes once the save or the run that it waits for has ended. */
  char *first_to_merge;    /* While the second file is being chosen. */
};

/* window.c: @text is plain. The toast belongs to the window. */
AdwToast *plait_window_toast (PlaitWindow *self, const char *text);
const char *plait_window_get_folder (PlaitWindow *self);

/* window-actions.c */
void plait_window_init_actions (PlaitWindow *self);
void plait_window_update_actions (PlaitWindow *self);

/* window-focus.c */
void plait_window_init_focus (PlaitWindow *self);
void plait_window_clear_focus (PlaitWindow *self);

/* window-open.c */
void plait_window_init_opening (PlaitWindow *self);
void plait_window_choose_files (PlaitWindow *self,
                                const char *title,
                                PlaitFileFilter filter,
                                PlaitFilesChosen chosen);
void plait_window_choose_pipeline (PlaitWindow *self);
void plait_window_choose_data (PlaitWindow *self);
void
plait_window_add_sources (PlaitWindow *self, const char *const *paths, const graphene_point_t *at);
void plait_window_open_pipeline (PlaitWindow *self, const char *path);
void plait_window_open_example (PlaitWindow *self, const char *name);
PlaitWindow *plait_window_start_beside (PlaitWindow *self, const char *path);

/* window-merge.c */
void plait_window_merge_two_files (PlaitWindow *self);

void plait_window_save (PlaitWindow *self);
void plait_window_save_as (PlaitWindow *self);
gboolean plait_window_close_request (GtkWindow *window);

/* window-replace.c */
typedef void (*PlaitFilesCompared) (PlaitWindow *self, PlaitReplacement *replacement);

void plait_window_choose_replacement (PlaitWindow *self);
void plait_window_cancel_replacement (PlaitWindow *self);
void plait_window_replace_file (PlaitWindow *self, const char *id, const char *path);

/* Compares the file of the source @id with @path in the background, under a toast that can cancel
 * it. @done takes over the replacement. */
void plait_window_compare_files (PlaitWindow *self,
                                 PlaitPipeline *pipeline,
                                 const char *id,
                                 const char *path,
                                 PlaitFilesCompared done);

/* window-sub-pipeline.c */
void plait_window_make_sub_pipeline (PlaitWindow *self);
gboolean plait_window_takes_as_sub_pipeline (PlaitWindow *self, const char *path);

/* window-shape.c */
void plait_window_init_shape (PlaitWindow *self);
void plait_window_divide (PlaitWindow *self, int height);

/* window-run.c */
void plait_window_run (PlaitWindow *self, const char *up_to);
void plait_window_run_with (PlaitWindow *self);
void plait_window_follow_run (PlaitWindow *self);
void plait_window_update_progress (PlaitWindow *self);
