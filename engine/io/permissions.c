#include "engine/io/permissions.h"

#include <errno.h>
#include <linux/limits.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/xattr.h>
#include <unistd.h>

#define POSIX_ACL "system.posix_acl_access"
#define NFS_ACL "system.nfs4_acl"

typedef struct posix_acl_xattr_entry AclEntry;

static gboolean
means_no_acl (int cause)
{
  return cause == ENODATA || cause == ENOTSUP;
}

static void
set_group_entry (char *acl, gsize size, mode_t bits)
{
  for (gsize at = sizeof (struct posix_acl_xattr_header); at < size; at += sizeof (AclEntry))
    {
      AclEntry *entry = (gpointer) (acl + at);

      if (GUINT16_FROM_LE (entry->e_tag) == ACL_GROUP_OBJ)
        entry->e_perm = GUINT16_TO_LE (bits);
    }
}

gboolean
plait_permissions_copy (const char *path, const struct stat *old, int fd)
{
  gboolean keeps_group = fchown (fd, old->st_uid, old->st_gid) == 0 ||
                         fchown (fd, (uid_t) -1, old->st_gid) == 0;
  mode_t everyone = old->st_mode & S_IRWXO;
  mode_t group = keeps_group ? old->st_mode & S_IRWXG : everyone << 3;
  g_autofree char *acl = g_malloc (XATTR_SIZE_MAX);
  gssize size = getxattr (path, POSIX_ACL, acl, XATTR_SIZE_MAX);

  /* Setting an ACL sets the mode too. */
  if (size >= 0)
    {
      if (!keeps_group)
        set_group_entry (acl, (gsize) size, everyone);
      return fsetxattr (fd, POSIX_ACL, acl, (gsize) size, 0) == 0;
    }

  /* A new file starts with its folder's default ACL. */
  if (!means_no_acl (errno) || (fremovexattr (fd, POSIX_ACL) != 0 && !means_no_acl (errno)))
    return FALSE;

  /* Some file systems have no modes. */
  fchmod (fd, (old->st_mode & S_IRWXU) | group | everyone);

  size = keeps_group ? getxattr (path, NFS_ACL, acl, XATTR_SIZE_MAX) : -1;
  return size < 0 || fsetxattr (fd, NFS_ACL, acl, (gsize) size, 0) == 0;
}
