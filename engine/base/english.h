/* Keeps the user's language out of messages that become data, which must be the same everywhere. */
#pragma once

#include <glib.h>
#include <locale.h>

/* If @wanted, this thread words messages and numbers in English until the result is given to
 * plait_english_end(). */
locale_t plait_english_begin (gboolean wanted);
void plait_english_end (locale_t previous);

/* The same for every thread, permanently. Call it before any other thread starts. */
void plait_english_use_everywhere (void);
