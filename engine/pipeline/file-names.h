/* Arithmetic on absolute file names. The caller frees each result. */
#pragma once

#include <glib.h>

/* Where @path really leads, whether or not anything is there yet: a link that dangles is followed
 * too, since writing to it would make its target. */
char *plait_file_name_resolve (const char *path);

/* @path from the folder that holds it at any depth, or NULL if @folder does not. Not a copy. */
const char *plait_file_name_inside (const char *path, const char *folder);

/* The way from @folder to @path, with ".." where it needs them. */
char *plait_file_name_relative (const char *path, const char *folder);

/* These two take any name. The first starts a relative one at the current folder; the second gives
 * the real folder that the name stands in. */
char *plait_file_name_make_absolute (const char *path);
char *plait_file_name_dup_folder (const char *path);
