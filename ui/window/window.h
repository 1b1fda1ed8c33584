/* The editor's window, which shows one document. Paths are absolute. */
#pragma once

#include <adwaita.h>

#include "ui/document/document.h"

#define PLAIT_TYPE_WINDOW (plait_window_get_type ())
G_DECLARE_FINAL_TYPE (PlaitWindow, plait_window, PLAIT, WINDOW, AdwApplicationWindow)

/* An empty one, on show. @application owns it. */
PlaitWindow *plait_window_new (GtkApplication *application);

/* Shows @document here if this window is empty, or else in a new one. Returns the window. */
PlaitWindow *plait_window_show_document (PlaitWindow *self, PlaitDocument *document);

/* Opens those of @paths that are pipelines, and makes sources of the others. */
void plait_window_open_files (PlaitWindow *self, const char *const *paths);

/* The window of @application that shows the pipeline file at @path, or NULL. */
PlaitWindow *plait_window_find (GtkApplication *application, const char *path);

/* Offers back whatever unsaved work a crash left behind. */
void plait_window_offer_recovery (PlaitWindow *self);
