/* Finds the arrays that a JSON document could have its records in, without holding the document. */
#pragma once

#include "engine/io/input.h"

/* The paths of the arrays that stand in the first document's objects, and in no other array. It
 * blocks, and gives what it has found if the text is broken or very long. @input is a regular file
 * or a text. The caller frees the list. */
GStrv plait_json_find_arrays (PlaitInput *input);
