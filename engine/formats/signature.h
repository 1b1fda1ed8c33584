/* Recognises, by its first bytes, a file that is not in the format that it is read as. */
#pragma once

#include "engine/formats/reader.h"

#define PLAIT_UTF8_MARK "\xEF\xBB\xBF"

/* Whether @reader has read enough of the start of its file to judge by. */
gboolean plait_signature_is_whole (const PlaitReader *reader);

/* Returns static, translated sentences that say what the file is and what to do, or NULL if it may
 * be in the reader's format and encoding. It adds any @answers to that. */
const char *plait_signature_find_mismatch (const PlaitReader *reader, GPtrArray **answers);
