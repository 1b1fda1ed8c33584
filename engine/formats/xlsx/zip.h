/* The files in a zip archive that is in memory, unpacked a piece at a time and checked. */
#pragma once

#include "engine/io/input.h"

typedef struct _PlaitZip PlaitZip;
typedef struct _PlaitZipMember PlaitZipMember;

/* NULL if it is damaged. @bytes must outlive the archive, and the archive its members. */
PlaitZip *plait_zip_open (PlaitSpan bytes);
void plait_zip_free (PlaitZip *zip);

/* NULL if there is no file at @path. */
PlaitZipMember *plait_zip_open_member (const PlaitZip *zip, const char *path);
void plait_zip_member_free (PlaitZipMember *member);

/* Unpacked, in bytes. Reading fails past this. */
guint64 plait_zip_member_get_size (const PlaitZipMember *member);

/* Whether it unpacks to over 128 MiB, and to over 200 times the size of the whole archive. */
gboolean plait_zip_member_is_bomb (const PlaitZipMember *member);

/* Reads up to *@count bytes, and sets it to how many. It never waits. Some damage is found
 * only at the end, which then fails. */
PlaitRead plait_zip_member_read (PlaitZipMember *member, char *buffer, gsize *count);
