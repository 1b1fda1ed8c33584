/* The one place that asks for files, since GTK's way of doing so differs between versions. */
#pragma once

#include <gtk/gtk.h>

#include "engine/pipeline/pipeline.h"

typedef enum
{
  PLAIT_FILES_PIPELINES,
  PLAIT_FILES_DATA,
  PLAIT_FILES_JSON,
  PLAIT_FILES_PICTURES,
} PlaitFileFilter;

typedef struct
{
  const char *title;
  PlaitFileFilter filter;
  const char *folder;    /* Where it starts; may be NULL. */
  const char *save_name; /* The name to offer when saving; NULL to open. */
  gboolean several;

  /* A pipeline's name is given its ending. This may then refuse @path, and say why, before the user
   * is asked whether to replace it. May be NULL. */
  gboolean (*refuses) (GtkWidget *owner, const char *path);
} PlaitFileRequest;

/* @paths are absolute and end in NULL; they are NULL if the user cancelled. */
typedef void (*PlaitFilesChosen) (GtkWidget *owner, const char *const *paths);

/* Modal to @owner's window. @chosen is not called if @owner is gone by then. */
void
plait_choose_files (GtkWidget *owner, const PlaitFileRequest *request, PlaitFilesChosen chosen);

/* The same for a setting of @kind, starting at the file that its present @text names in @pipeline.
 * Without one, a file to write is offered the name @stem, as a table unless it ends in .svg. */
void plait_choose_file_like (GtkWidget *owner,
                             const PlaitPipeline *pipeline,
                             const char *text,
                             PlaitSettingKind kind,
                             const char *stem,
                             PlaitFilesChosen chosen);

/* Whether @pipeline can hold the name of the file at @path. If not, it tells the user. */
gboolean plait_check_file_name (GtkWidget *owner, const PlaitPipeline *pipeline, const char *path);
