/* A file format is one constant descriptor, listed in meson.build. Its texts are marked with N_(),
 * and translated when shown. */
#pragma once

#include <glib/gi18n.h>

#include "engine/io/input.h"
#include "engine/pipeline/node-type.h"
#include "engine/pipeline/variants.h"

typedef struct _PlaitFormat PlaitFormat;
typedef struct _PlaitReaderType PlaitReaderType;
typedef struct _PlaitWorkbookType PlaitWorkbookType;
typedef struct _PlaitWriterType PlaitWriterType;

typedef struct
{
  PlaitSpan starts[6]; /* A kind of file starts with one of these, each a PLAIT_MAGIC(). */
  const char *message; /* For such a file that is read as something else. */
} PlaitSignature;

#define PLAIT_MAGIC(literal)                                                                       \
  {                                                                                                \
    "" literal, sizeof (literal) - 1                                                               \
  }

/* What users are told about a format that is not text, whose files must have its signature. */
typedef struct
{
  const char *not_text;
  const char *no_signature;
  const char *empty;
} PlaitBinaryMessages;

/* One of a format's extensions under which no file is ever written, and what users are told. */
typedef struct
{
  const char *extension; /* NULL if it has none. */
  const char *message;
} PlaitReadOnlyExtension;

struct _PlaitFormat
{
  const char *name;
  const char *label;
  const char *help;
  const char *extensions[4]; /* Up to three, as ".ext". New files get the first. */
  PlaitReadOnlyExtension read_only;
  const PlaitSignature *signature;   /* NULL if any text may be in this format. */
  const PlaitBinaryMessages *binary; /* NULL for a format that is text. */
  gboolean is_table; /* Its records are rows of cells, so they are flattened to be written. */
  gboolean seeks;    /* Its reader gets the whole file at once, unpacked, even from a pipe. */
  const PlaitFormat *result_format; /* Offered for a merge of such files; NULL for a table. */

  /* What it adds to the settings of a source and of a sink, and their check. Any may be NULL. */
  const PlaitSetting *read_settings;
  const PlaitSetting *write_settings;
  const PlaitPresets *write_presets;
  void (*check) (const PlaitConfig *config, PlaitNodeCheck *check);

  const PlaitReaderType *reader;
  const PlaitWriterType *writer;     /* NULL if it is only read. */
  const PlaitWorkbookType *workbook; /* For the reader in workbook/workbook-format.h, or NULL. */

  /* Names the tables in a regular file or a text, for the caller to free, or returns NULL. It may
   * block. NULL for a format whose files hold one table. */
  GStrv (*list_tables) (PlaitInput *input);
};

/* The formats that are used where nothing names one. */
typedef struct
{
  const PlaitFormat *file;     /* For a file whose extension does not say. */
  const PlaitFormat *stream;   /* For standard output, and records on the clipboard. */
  const PlaitFormat *table;    /* For a new file that the editor offers. */
  const PlaitFormat *cells;    /* For cells on the clipboard. */
  const PlaitFormat *workbook; /* For a new file of several sheets. */
} PlaitDefaultFormats;

extern const PlaitDefaultFormats plait_default_formats;

/* The list is static, and ends in NULL. */
const PlaitFormat *const *plait_formats (void);

/* NULL if no format has that name. */
const PlaitFormat *plait_format_find (const char *name);

/* Goes by the extension, in any letter case and before any ".gz". NULL if no format has it. */
const PlaitFormat *plait_format_find_for_path (const char *path);

/* Why its extension is never written, whatever the format, as a static, translated text; or NULL.
 */
const char *plait_path_find_write_fault (const char *path);

/* Whether it has one at all, besides any ".gz". */
gboolean plait_path_has_extension (const char *path);

/* The one that the settings of a source or a sink choose. */
const PlaitFormat *plait_config_get_format (const PlaitConfig *config);

/* The extensions of all formats, for the caller to free. */
GStrv plait_format_dup_extensions (void);
