#include "engine/formats/xlsx/zip.h"

#include <zip.h>

/* Each cell of a real sheet spells out its place, so it packs far less well than this. */
#define MAX_GROWTH 200
#define HARMLESS_BYTES ((guint64) 128 << 20)

struct _PlaitZip
{
  zip_t *archive;
  guint64 size;
};

PlaitZip *
plait_zip_open (PlaitSpan bytes)
{
  zip_source_t *source = zip_source_buffer_create (bytes.data, bytes.len, FALSE, NULL);
  PlaitZip zip = { zip_open_from_source (source, ZIP_RDONLY, NULL), bytes.len };

  if (zip.archive != NULL)
    return g_memdup2 (&zip, sizeof zip);

  zip_source_free (source);
  return NULL;
}

void
plait_zip_free (PlaitZip *zip)
{
  zip_discard (zip->archive);
  g_free (zip);
}

PlaitZipMember *
plait_zip_open_member (const PlaitZip *zip, const char *path)
{
  PlaitZipMember member = { 0 };
  zip_stat_t status;

  if (zip_stat (zip->archive, path + (path[0] == '/'), 0, &status) != 0)
    return NULL;

  member.size = status.size;
  member.is_bomb = status.size > MAX (HARMLESS_BYTES, zip->size * MAX_GROWTH);
  member.file = zip_fopen_index (zip->archive, status.index, 0);
  return member.file != NULL ? g_memdup2 (&member, sizeof member) : NULL;
}

void
plait_zip_member_free (PlaitZipMember *member)
{
  zip_fclose (member->file);
  g_free (member);
}

gssize
plait_zip_member_read (PlaitZipMember *member, char *buffer, gsize room)
{
  gssize count = (gssize) zip_fread (member->file, buffer, room);

  /* libzip checks the size, like the checksum, only at the end. */
  member->position += (guint64) MAX (count, 0);
  return member->position <= member->size ? count : -1;
}
