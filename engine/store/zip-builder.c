/* libzip reads each entry from a stretch of the spill file, and writes the archive after them. */
#include "engine/store/zip-builder.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <zip.h>

#include "engine/base/error.h"
#include "engine/store/spill-file.h"

#define PIECE_BYTES ((guint64) 1 << 20)

/* Higher levels take twice as long, for a few percent. */
#define DEFLATE_LEVEL 3

/* 1 January 2000, as MS-DOS spells it. */
#define ENTRY_DATE ((2000 - 1980) << 9 | 1 << 5 | 1)

/* An entry, or the archive. */
typedef struct
{
  PlaitZipBuilder *builder;
  char *name;
  guint64 start;
  guint64 size;
  guint64 position;
} Stretch;

struct _PlaitZipBuilder
{
  PlaitSpillFile *file;
  GArray *entries; /* Of Stretch. */
  Stretch archive; /* It starts where the entries end. */
  GError *error;   /* From within libzip's calls. */
};

static void
stretch_clear (gpointer stretch)
{
  g_free (((Stretch *) stretch)->name);
}

PlaitZipBuilder *
plait_zip_builder_new (PlaitBudget *budget)
{
  PlaitZipBuilder *builder = g_new0 (PlaitZipBuilder, 1);

  builder->file = plait_spill_file_new (budget);
  builder->entries = g_array_new (FALSE, FALSE, sizeof (Stretch));
  g_array_set_clear_func (builder->entries, stretch_clear);
  builder->archive.builder = builder;
  return builder;
}

void
plait_zip_builder_free (PlaitZipBuilder *builder)
{
  plait_spill_file_unref (builder->file);
  g_array_unref (builder->entries);
  g_clear_error (&builder->error);
  g_free (builder);
}

void
plait_zip_builder_begin_entry (PlaitZipBuilder *builder, const char *name)
{
  Stretch entry = { .builder = builder, .name = g_strdup (name), .start = builder->archive.start };

  g_array_append_val (builder->entries, entry);
}

gboolean
plait_zip_builder_write (PlaitZipBuilder *builder, PlaitSpan bytes, GError **error)
{
  guint64 offset;

  g_return_val_if_fail (builder->entries->len > 0, FALSE);

  g_array_index (builder->entries, Stretch, builder->entries->len - 1).size += bytes.len;
  builder->archive.start += bytes.len;
  return plait_spill_file_append (builder->file, bytes, &offset, error);
}

guint64
plait_zip_builder_get_size (const PlaitZipBuilder *builder)
{
  return builder->archive.start;
}

/* Returns how much it read, or -1. */
static zip_int64_t
read_stretch (Stretch *stretch, char *into, guint64 room, GError **error)
{
  guint64 count = MIN (room, stretch->size - stretch->position);

  if (g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error) ||
      !plait_spill_file_read (stretch->builder->file, stretch->start + stretch->position, into,
                              count, error))
    return -1;

  stretch->position += count;
  return (zip_int64_t) count;
}

static zip_int64_t
write_stretch (Stretch *stretch, PlaitSpan bytes, GError **error)
{
  PlaitSpillFile *file = stretch->builder->file;
  guint64 end = MAX (stretch->size, stretch->position + bytes.len);
  guint64 offset;

  if (!plait_spill_file_reserve (file, end - stretch->size, &offset, error) ||
      !plait_spill_file_write (file, stretch->start + stretch->position, bytes, error))
    return -1;

  stretch->size = end;
  stretch->position += bytes.len;
  return (zip_int64_t) bytes.len;
}

static zip_int64_t
seek_stretch (Stretch *stretch, void *arguments, zip_uint64_t length)
{
  zip_int64_t position = zip_source_seek_compute_offset (stretch->position, stretch->size,
                                                         arguments, length, NULL);

  stretch->position = (guint64) MAX (position, 0);
  return MIN (position, 0);
}

/* With its size known, an entry is written as zip64 only if it needs that. */
static zip_int64_t
describe_stretch (const Stretch *stretch, zip_stat_t *status)
{
  zip_stat_init (status);
  status->valid = ZIP_STAT_SIZE;
  status->size = stretch->size;
  return sizeof *status;
}

static zip_int64_t
serve (void *user_data, void *data, zip_uint64_t length, zip_source_cmd_t command)
{
  Stretch *stretch = user_data;
  GError **error = stretch->builder->error == NULL ? &stretch->builder->error : NULL;

  switch (command)
    {
    case ZIP_SOURCE_SUPPORTS:
      return stretch->name != NULL ? ZIP_SOURCE_SUPPORTS_READABLE : ZIP_SOURCE_SUPPORTS_WRITABLE;
    case ZIP_SOURCE_STAT:
      return describe_stretch (stretch, data);
    case ZIP_SOURCE_READ:
      return read_stretch (stretch, data, length, error);
    case ZIP_SOURCE_WRITE:
      return write_stretch (stretch, (PlaitSpan){ data, length }, error);
    case ZIP_SOURCE_SEEK:
    case ZIP_SOURCE_SEEK_WRITE:
      return seek_stretch (stretch, data, length);
    case ZIP_SOURCE_TELL:
    case ZIP_SOURCE_TELL_WRITE:
      return (zip_int64_t) stretch->position;
    case ZIP_SOURCE_ERROR:
      return zip_error_to_data (&(zip_error_t){ .zip_err = ZIP_ER_TMPOPEN }, data, length);
    default:
      return 0;
    }
}

static gboolean
add_entry (zip_t *zip, Stretch *entry)
{
  zip_source_t *source = zip_source_function (zip, serve, entry);
  zip_int64_t index = source != NULL ? zip_file_add (zip, entry->name, source, 0) : -1;

  if (index < 0)
    {
      zip_source_free (source);
      return FALSE;
    }

  return zip_set_file_compression (zip, (zip_uint64_t) index, ZIP_CM_DEFLATE, DEFLATE_LEVEL) == 0 &&
         zip_file_set_dostime (zip, (zip_uint64_t) index, 0, ENTRY_DATE, 0) == 0;
}

gboolean
plait_zip_builder_pack (PlaitZipBuilder *builder, GError **error)
{
  zip_source_t *source = zip_source_function_create (serve, &builder->archive, NULL);
  zip_t *zip = source != NULL ? zip_open_from_source (source, ZIP_TRUNCATE, NULL) : NULL;
  gboolean is_packed = zip != NULL;

  for (guint i = 0; is_packed && i < builder->entries->len; i++)
    is_packed = add_entry (zip, &g_array_index (builder->entries, Stretch, i));
  is_packed = is_packed && zip_close (zip) == 0;
  builder->archive.position = 0;

  if (zip == NULL)
    zip_source_free (source);
  else if (!is_packed)
    zip_discard (zip);

  if (builder->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&builder->error));
      return FALSE;
    }

  /* With its sources sound, libzip has only memory left to fail for. */
  return is_packed || plait_set_error (error, PLAIT_ERROR_FILE,
                                       _ ("There is not enough memory to pack the file. Close "
                                          "other programs, or allow less memory for records."));
}

gboolean
plait_zip_builder_read (PlaitZipBuilder *builder, GString *out, GError **error)
{
  Stretch *archive = &builder->archive;

  g_string_set_size (out, MIN (PIECE_BYTES, archive->size - archive->position));
  return read_stretch (archive, out->str, out->len, error) >= 0;
}
