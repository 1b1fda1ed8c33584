/* Which files a source's path stands for. */
#pragma once

#include <glib.h>

/* Returns, for the caller to free: @path alone if a file has that very name or it is no glob,
 * else the files that it matches, which may be none. They are in the order of their names, with
 * page-2 before page-10. It fails if a folder on the way cannot be read. */
GStrv plait_glob_expand (const char *path, GError **error);

/* The same, but it skips a folder that cannot be read, and so cannot fail. */
GStrv plait_glob_list_visible (const char *path);

/* The fnmatch() pattern that @path stands for, for the caller to free; NULL for one file. */
char *plait_glob_dup_pattern (const char *path);
