/* Which files a source's path stands for. */
#pragma once

#include <glib.h>

/* Returns, for the caller to free: @path alone if a file has that very name or it is no glob,
 * else the files that it matches in name order, which may be none. */
GStrv plait_glob_expand (const char *path);

/* The fnmatch() pattern that @path stands for, for the caller to free; NULL for one file. */
char *plait_glob_dup_pattern (const char *path);
