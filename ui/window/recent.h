/* The pipelines that were last opened or saved, kept in the desktop's list of recent files. */
#pragma once

#include <gtk/gtk.h>

void plait_recent_add (const char *path);

/* A menu of "win.open-uri" items that follows the list. The caller unrefs it. */
GMenuModel *plait_recent_menu_new (void);

/* @path for display, with "~" for the home folder. The caller frees it. */
char *plait_path_dup_short (const char *path);
