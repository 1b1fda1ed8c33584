/* An empty temporary folder for one test. Freeing it removes all that it holds. Names are relative
 * to it, and any fault ends the test. */
#pragma once

#include "engine/base/span.h"

typedef struct
{
  char *path; /* Absolute, with no link in it. */
} PlaitSandbox;

PlaitSandbox *plait_sandbox_new (void);
void plait_sandbox_free (PlaitSandbox *sandbox);

/* The caller frees it. */
char *plait_sandbox_dup_path (const PlaitSandbox *sandbox, const char *name);

/* These make the folders that @name is in. */
void plait_sandbox_write (const PlaitSandbox *sandbox, const char *name, const char *text);
void plait_sandbox_write_bytes (const PlaitSandbox *sandbox, const char *name, PlaitSpan bytes);
void plait_sandbox_link (const PlaitSandbox *sandbox, const char *name, const char *target);

/* NULL if there is no such file. The caller frees it. @length may be NULL. */
char *plait_sandbox_read (const PlaitSandbox *sandbox, const char *name, gsize *length);

/* The names in the folder itself, hidden ones too, sorted and joined by spaces. The caller frees
 * it. */
char *plait_sandbox_list (const PlaitSandbox *sandbox);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSandbox, plait_sandbox_free)
