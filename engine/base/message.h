/* Makes users' text and counts fit to stand in a message. The caller frees each result. */
#pragma once

#include "engine/base/span.h"

/* Spells out control characters and bytes that are not UTF-8, so that none reaches a terminal. */
char *plait_message_escape (PlaitSpan text);

/* The same for a value of any size: a long one is cut, and ends in an ellipsis. */
char *plait_message_excerpt (PlaitSpan text);
char *plait_message_shorten (PlaitSpan text, gsize max_characters);

/* Escapes each of the NULL-terminated @names, and lists them as “a”, “b”, “c”. */
char *plait_message_list (const char *const *names);

/* With the locale's thousands separators. */
char *plait_count_to_text (guint64 count);

/* Fills the one "%s" of @format with @count, spelled so. */
char *plait_count_format (const char *format, guint64 count);
