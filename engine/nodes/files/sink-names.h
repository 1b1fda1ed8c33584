/* The names that the values of "split_by" give to files and sheets. A value goes in the place of
 * the first {} in a file's own name or in a sheet's. The caller frees what is not const. */
#pragma once

#include "engine/pipeline/resource.h"

/* Whether the file's own name, not its folder's, has a place for a value. */
gboolean plait_sink_path_has_place (const char *path);

/* What is wrong with the names that a sink of @config and @path would write, as a static,
 * translated text; or NULL. It sets the static name of the @setting at fault. */
const char *
plait_sink_find_naming_fault (const PlaitConfig *config, const char *path, const char **setting);

/* These copy a pattern that has no place. The plain text @value cannot lead out of the folder, hide
 * the file, or break a spreadsheet's rules: it gets _ for what would. */
char *plait_sink_path_make (const char *pattern, PlaitSpan value);
char *plait_sink_sheet_make (const char *pattern, PlaitSpan value);

/* Names that have the same result are one to a spreadsheet, and to some file systems. */
char *plait_sink_name_fold (const char *name);

/* Orders names whatever their letter case, and the same in every locale. */
int plait_sink_names_compare (const char *a, const char *b);
