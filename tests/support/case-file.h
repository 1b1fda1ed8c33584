/* Reads a .case file. tests/cases/README.md gives the format. */
#pragma once

#include <glib.h>

typedef struct
{
  char *verb;
  char *arguments; /* The rest of its heading, as written; may be empty. */
  char *text;      /* Empty, or ending in exactly one line feed. */
  guint line;
} PlaitCaseSection;

typedef struct
{
  char *title;
  GPtrArray *sections; /* Of PlaitCaseSection, which it owns. */
} PlaitCase;

/* Returns an array that owns its PlaitCases, for the caller to free. */
GPtrArray *plait_case_file_read (const char *path);
