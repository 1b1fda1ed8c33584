/* Copies the permissions of a file to the one that is to replace it. */
#pragma once

#include <glib.h>
#include <sys/stat.h>

/* Gives the open file @fd the owner, group, mode and ACL of the file at @path, whose status is
 * @old. If it cannot have that group, its own gets no more than everyone does. Failure sets errno.
 */
gboolean plait_permissions_copy (const char *path, const struct stat *old, int fd);
