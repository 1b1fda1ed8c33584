/* The editor's private files, in the user's state folder. */
#pragma once

#include <glib.h>

/* The path of @name in @folder, or with NULL of the folder, which it makes. The caller frees it. */
char *plait_state_path (const char *folder, const char *name);

/* Writes atomically, readable only by the user. A failure is only logged. */
void plait_state_write (const char *path, const char *text);
