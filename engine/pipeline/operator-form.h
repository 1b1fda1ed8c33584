/* A merge may be written in operator form, with "name", "depends_on", "merge_type" and
 * "input_links". It is read as an ordinary node. The caller frees each result. */
#pragma once

#include "engine/base/span.h"

gboolean plait_is_operator_form (PlaitSpan json);

/* The ordinary form, in which whatever the operator form does not define stays as it is. */
char *plait_operator_form_convert (PlaitSpan json);

/* A sentence for each fault that the ordinary form would hide, in an array that owns them. */
GPtrArray *plait_operator_form_list_faults (PlaitSpan json);
