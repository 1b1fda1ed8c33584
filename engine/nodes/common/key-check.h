/* Catches a key that no row has, which is nearly always a typing mistake. It looks at rows only
 * until each part of the key has been seen, so a sound key costs next to nothing. */
#pragma once

#include "engine/record/batch.h"
#include "engine/record/columns.h"
#include "engine/record/path.h"

typedef struct _PlaitKeyCheck PlaitKeyCheck;

/* Keeps a reference to @paths. Its error names the port @input and the @setting, both static. */
PlaitKeyCheck *plait_key_check_new (GPtrArray *paths, const char *input, const char *setting);

/* The same for fields that are no key. */
PlaitKeyCheck *
plait_key_check_new_for_fields (GPtrArray *paths, const char *input, const char *setting);
void plait_key_check_free (PlaitKeyCheck *check);

/* Looks at more rows, and returns whether every part of the key has now been seen. */
gboolean plait_key_check_add (PlaitKeyCheck *check, const PlaitBatch *rows);

/* Call once the input has ended. One of its @columns, which may be NULL, counts as seen, though no
 * row may fill it. An empty input passes, unless its columns rule the key out. The error lists the
 * nearest names. */
gboolean plait_key_check_finish (PlaitKeyCheck *check, const PlaitColumns *columns, GError **error);
