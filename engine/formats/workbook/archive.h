/* A workbook's zip archive, and the parts in it. It is for one thread at a time. No error's
 * sentences name the file. */
#pragma once

#include "engine/base/span.h"

typedef struct _PlaitArchive PlaitArchive;
typedef struct _PlaitArchivePart PlaitArchivePart;

/* @bytes must outlive the archive, and the archive its open parts. */
PlaitArchive *plait_archive_open (PlaitSpan bytes, GError **error);
void plait_archive_free (PlaitArchive *archive);

/* Letter case, percent-encoding, a leading slash and the direction of slashes make no difference to
 * a @path. */
gboolean plait_archive_has_part (const PlaitArchive *archive, const char *path);

/* The most that a part, or the cells that it repeats, may unpack to. */
guint64 plait_archive_get_growth_limit (const PlaitArchive *archive);

/* Fails if the part at @path unpacks to far more than one that a spreadsheet saves. */
gboolean plait_archive_check_growth (const PlaitArchive *archive, const char *path, GError **error);

/* NULL if there is no such part, or it cannot be unpacked. */
PlaitArchivePart *plait_archive_part_open (PlaitArchive *archive, const char *path);
void plait_archive_part_free (PlaitArchivePart *part);

/* Unpacked, as the archive states it. Reading fails past this. */
guint64 plait_archive_part_get_size (const PlaitArchivePart *part);

/* Unpacks up to @size bytes, and returns how many: 0 at the end, and -1 if the part is damaged. */
gssize plait_archive_part_read (PlaitArchivePart *part, char *buffer, gsize size);

/* Sets the error for a part that cannot be read, and returns FALSE. */
gboolean plait_archive_set_damaged (GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitArchive, plait_archive_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitArchivePart, plait_archive_part_free)
