/* The record scanner: checks that text is JSON in UTF-8, and drops the white space between its
 * tokens. Every other byte stays as it is. The rest of the engine trusts what it lets through. */
#pragma once

#include "engine/record/shortcuts.h"

typedef enum
{
  PLAIT_SCAN_OK,
  PLAIT_SCAN_CUT_SHORT, /* The text ends inside the value, or before it. */
  PLAIT_SCAN_INVALID,
  PLAIT_SCAN_NOT_UTF8,
  PLAIT_SCAN_TOO_DEEP,
} PlaitScanStatus;

typedef struct
{
  const char *at; /* Moves past the value, or to the fault. */
  const char *end;
  gboolean more_follows; /* The text goes on past @end, so a number there may be unfinished. */
  gboolean is_padded;    /* PLAIT_SCAN_PADDING bytes past @end can be read, which is quicker. */
  const char *fault;     /* Set on a fault: a static, translated phrase, as "expected “:”". */
} PlaitScan;

/* Appends the next value to @out, compacted. On a fault @out is left as it was. */
PlaitScanStatus plait_scan_value (PlaitScan *scan, GString *out);

/* Moves past white space, and returns whether anything is left. */
gboolean plait_scan_skip_space (PlaitScan *scan);

/* Scans @text as exactly one value, which the caller frees. The error gives line and column. */
char *plait_scan_document (PlaitSpan text, GError **error);
