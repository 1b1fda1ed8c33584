/* Finds what a mistyped name was meant to be. Lists of names are UTF-8 and end in NULL. */
#pragma once

#include <glib.h>

/* Returns the one of @names that is close enough to offer as "did you mean", or NULL. */
const char *plait_suggest_name (const char *typed, const char *const *names);

/* Returns up to @count of @names, nearest first, however far they are. The caller frees it. */
GStrv plait_suggest_nearest (const char *typed, const char *const *names, guint count);
