/* Finds what is installed with the programs, starting from where the running one is. So an
 * installation may be moved, and the programs also run from the build folder. */
#pragma once

#include <glib.h>

/* Takes the user's locale, with our translations. Call it before anything is translated. */
void plait_init_translations (void);

/* The folder of the compiled GSettings schema, for the caller to free. */
char *plait_dup_schema_folder (void);
