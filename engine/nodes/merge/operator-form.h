/* A merge may be written in operator form, with "name", "depends_on", "merge_type" and
 * "input_links". It is read as an ordinary node. */
#pragma once

#include "engine/base/span.h"

/* The merge type's convert. Whatever the operator form does not define stays as it is. */
char *plait_operator_form_convert (PlaitSpan json, GPtrArray *faults);
