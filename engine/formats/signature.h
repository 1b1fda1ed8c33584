/* Knows, by their first bytes, the files that people mistake for data that Plait reads. */
#pragma once

#include "engine/formats/read-options.h"

#define PLAIT_UTF8_MARK "\xEF\xBB\xBF"

/* Whether @text, which is the start of a file as UTF-8 and ends in a NUL, is enough to judge by. */
gboolean plait_signature_is_whole (PlaitSpan text, const PlaitReadOptions *options);

/* Returns static, translated sentences that say what the file is and what to do, or NULL if it
 * may be what @options say. @head is the start of that @text in the file's own encoding. */
const char *
plait_signature_object (PlaitSpan head, PlaitSpan text, const PlaitReadOptions *options);
