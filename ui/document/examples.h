/* The examples that are built into the program. */
#pragma once

#include "ui/document/document.h"

typedef struct
{
  char *name;
  char *folder; /* Where it is kept, with its data. */
  char *title;
  char *description;
  gboolean is_method; /* It shows one merge method, not a whole job. */
} PlaitExample;

/* Returns an array that owns its PlaitExamples, for the caller to free. */
GPtrArray *plait_examples_list (void);

/* If the file at @path is an example as it was installed, its name, for the caller to free. */
char *plait_example_recognise (const char *path);

/* Returns a new document, an unsaved copy. Its data is copied to a folder of the user's, where it
 * also writes. */
PlaitDocument *plait_example_open (const char *name, GError **error);
