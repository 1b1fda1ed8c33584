/* The files in a zip archive that is in memory, unpacked a piece at a time and checked. */
#pragma once

#include "engine/io/input.h"

typedef struct _PlaitZip PlaitZip;

typedef struct
{
  guint64 size;     /* Unpacked, as the archive states it. Reading fails past this. */
  gboolean is_bomb; /* That is over 128 MiB, and over 200 times the size of the whole archive. */

  /*< private >*/
  struct zip_file *file;
  guint64 position;
} PlaitZipMember;

/* NULL if it is damaged. @bytes must outlive the archive, and the archive its members. */
PlaitZip *plait_zip_open (PlaitSpan bytes);
void plait_zip_free (PlaitZip *zip);

/* NULL if there is no file at @path. */
PlaitZipMember *plait_zip_open_member (const PlaitZip *zip, const char *path);
void plait_zip_member_free (PlaitZipMember *member);

/* Returns how many bytes it read, 0 at the end, or -1 for damage, which may show only there. */
gssize plait_zip_member_read (PlaitZipMember *member, char *buffer, gsize room);
