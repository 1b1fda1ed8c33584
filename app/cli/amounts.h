/* Reads the counts that flags take. It says what is wrong with @text, and then returns FALSE.
 * A NULL @text, from a flag that was not given, leaves the result as it is. */
#pragma once

#include <glib.h>

gboolean plait_amount_read_count (const char *flag,
                                  const char *text,
                                  guint64 least,
                                  guint64 most,
                                  guint64 *count);
