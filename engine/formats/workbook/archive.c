#include "engine/formats/workbook/archive.h"

#include <glib/gi18n.h>
#include <isa-l/igzip_lib.h>
#include <zip.h>

#include "engine/base/error.h"

/* Each cell of a real sheet spells out its place or its value, so it packs far less well. */
#define MAX_GROWTH 200
#define HARMLESS_BYTES ((guint64) 128 << 20)

#define PACKED_STEP_BYTES (32 << 10)

/* ISA-L unpacks several times as fast as the zlib in libzip. */
typedef struct
{
  struct inflate_state state;
  guint32 checksum; /* As the archive states it. */
  guint8 packed[PACKED_STEP_BYTES];
} Inflater;

struct _PlaitArchive
{
  zip_t *zip;
  gsize size;
  GHashTable *indexes; /* From the key of a part's path to its place in the archive. */
};

struct _PlaitArchivePart
{
  zip_file_t *file;
  Inflater *inflater; /* NULL if libzip unpacks the file. */
  guint64 size;
  guint64 position;
};

gboolean
plait_archive_set_damaged (GError **error)
{
  return plait_set_error (
      error, PLAIT_ERROR_DATA,
      _ ("The workbook is damaged or cut short. Get a whole copy of it, or save it "
         "again from a spreadsheet."));
}

static char *
make_key (const char *path)
{
  g_autofree char *plain = g_uri_unescape_string (path, NULL);

  if (plain != NULL)
    path = plain;
  return g_strdelimit (g_ascii_strdown (path + strspn (path, "/\\"), -1), "\\", '/');
}

PlaitArchive *
plait_archive_open (PlaitSpan bytes, GError **error)
{
  zip_source_t *source = zip_source_buffer_create (bytes.data, bytes.len, FALSE, NULL);
  zip_t *zip = zip_open_from_source (source, ZIP_RDONLY, NULL);

  if (zip == NULL)
    {
      zip_source_free (source);
      plait_archive_set_damaged (error);
      return NULL;
    }

  PlaitArchive *archive = g_new (PlaitArchive, 1);
  *archive = (PlaitArchive){ .zip = zip, .size = bytes.len };
  archive->indexes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  /* Of two parts with one name, the first counts. */
  for (gsize i = (gsize) zip_get_num_entries (zip, 0); i-- > 0;)
    {
      const char *name = zip_get_name (zip, i, 0);

      if (name != NULL)
        g_hash_table_insert (archive->indexes, make_key (name), GSIZE_TO_POINTER (i));
    }

  return archive;
}

void
plait_archive_free (PlaitArchive *archive)
{
  zip_discard (archive->zip);
  g_hash_table_unref (archive->indexes);
  g_free (archive);
}

static gboolean
find_part (const PlaitArchive *archive, const char *path, zip_stat_t *status)
{
  g_autofree char *key = make_key (path);
  gpointer index;

  return g_hash_table_lookup_extended (archive->indexes, key, NULL, &index) &&
         zip_stat_index (archive->zip, GPOINTER_TO_SIZE (index), 0, status) == 0;
}

gboolean
plait_archive_has_part (const PlaitArchive *archive, const char *path)
{
  zip_stat_t status;

  return find_part (archive, path, &status);
}

guint64
plait_archive_get_growth_limit (const PlaitArchive *archive)
{
  return MAX (HARMLESS_BYTES, (guint64) archive->size * MAX_GROWTH);
}

gboolean
plait_archive_check_growth (const PlaitArchive *archive, const char *path, GError **error)
{
  zip_stat_t status;

  if (!find_part (archive, path, &status) ||
      status.size <= plait_archive_get_growth_limit (archive))
    return TRUE;

  return plait_set_error (error, PLAIT_ERROR_LIMIT,
                          _ ("The workbook unpacks to more than the limit of 200 times its size, "
                             "which none that a spreadsheet saves does. Export the data as CSV."));
}

static Inflater *
inflater_new (guint32 checksum)
{
  Inflater *inflater = g_new0 (Inflater, 1);

  isal_inflate_init (&inflater->state);
  inflater->state.crc_flag = ISAL_GZIP_NO_HDR;
  inflater->checksum = checksum;
  return inflater;
}

PlaitArchivePart *
plait_archive_part_open (PlaitArchive *archive, const char *path)
{
  zip_stat_t status;

  if (!find_part (archive, path, &status))
    return NULL;

  gboolean is_deflated = status.comp_method == ZIP_CM_DEFLATE;
  zip_file_t *file = zip_fopen_index (archive->zip, status.index,
                                      is_deflated ? ZIP_FL_COMPRESSED : 0);
  if (file == NULL)
    return NULL;

  PlaitArchivePart *part = g_new (PlaitArchivePart, 1);
  *part = (PlaitArchivePart){ .file = file, .size = status.size };
  part->inflater = is_deflated ? inflater_new (status.crc) : NULL;
  return part;
}

void
plait_archive_part_free (PlaitArchivePart *part)
{
  zip_fclose (part->file);
  g_free (part->inflater);
  g_free (part);
}

guint64
plait_archive_part_get_size (const PlaitArchivePart *part)
{
  return part->size;
}

static zip_int64_t
inflate_part (PlaitArchivePart *part, char *buffer, guint32 size)
{
  Inflater *inflater = part->inflater;
  struct inflate_state *state = &inflater->state;

  state->next_out = (guint8 *) buffer;
  state->avail_out = size;
  while (state->avail_out > 0 && state->block_state != ISAL_BLOCK_FINISH)
    {
      if (state->avail_in == 0)
        {
          zip_int64_t count = zip_fread (part->file, inflater->packed, sizeof inflater->packed);

          state->next_in = inflater->packed;
          state->avail_in = (guint32) MAX (count, 0);
        }

      guint32 had_in = state->avail_in;
      guint32 had_out = state->avail_out;

      if (isal_inflate (state) != ISAL_DECOMP_OK ||
          (state->avail_in == had_in && state->avail_out == had_out &&
           state->block_state != ISAL_BLOCK_FINISH))
        return -1;
    }

  if (state->block_state == ISAL_BLOCK_FINISH && state->crc != inflater->checksum)
    return -1;
  return size - state->avail_out;
}

gssize
plait_archive_part_read (PlaitArchivePart *part, char *buffer, gsize size)
{
  zip_int64_t count = part->inflater != NULL
                          ? inflate_part (part, buffer, (guint32) MIN (size, G_MAXINT32))
                          : zip_fread (part->file, buffer, size);

  part->position += (guint64) MAX (count, 0);
  return part->position <= part->size ? (gssize) count : -1;
}
