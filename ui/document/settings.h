/* What the editor remembers in GSettings. */
#pragma once

#include <gio/gio.h>

/* Reads the schema that is compiled in @folder. Call it before the first plait_settings_new(). */
gboolean plait_settings_load_schema (const char *folder, GError **error);

/* The caller unrefs it. */
GSettings *plait_settings_new (void);
