/* Says why a file cannot be read, and what to do about it. */
#pragma once

#include <glib.h>

/* @cause is an errno. For a file that is not there, it offers a near name. */
void plait_set_read_error (GError **error, const char *path, int cause);
