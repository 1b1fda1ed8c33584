/* Completes a record from a duplicate of it. */
#pragma once

#include "engine/base/span.h"

/* Appends @record with what is blank or absent in it, at any depth, taken from @other. A field that
 * it gains goes where @model has it, or else last; that may be absent. Returns whether it gained
 * anything. */
gboolean plait_fill_blanks (GString *out, PlaitSpan record, PlaitSpan other, PlaitSpan model);
