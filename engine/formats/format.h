/* The formats of data files, and how a file's name stands for one. */
#pragma once

#include <glib.h>

/* In the order of the "format" setting's choices. */
typedef enum
{
  PLAIT_FORMAT_JSON,
  PLAIT_FORMAT_JSONL,
  PLAIT_FORMAT_CSV,
  PLAIT_FORMAT_TSV,
  PLAIT_FORMAT_XLSX,
} PlaitFormat;

/* Goes by the extension, in any letter case and before any ".gz"; a name without one is JSON.
 * Returns FALSE, and gives JSON, for an extension that it does not know. */
gboolean plait_format_for_path (const char *path, PlaitFormat *format);

/* The extensions that it knows, in lower case and with their dots. The caller frees them. */
GStrv plait_format_dup_extensions (void);

/* Reads a "separator" setting: one ASCII character, or "tab". Returns 0 for one that cannot be. */
char plait_format_parse_separator (const char *text);
