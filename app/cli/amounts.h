/* Reads the numbers that flags take. Each says what is wrong with @text, and then returns FALSE.
 * A NULL @text, from a flag that was not given, leaves the result as it is. */
#pragma once

#include <glib.h>

gboolean plait_amount_read_count (const char *flag,
                                  const char *text,
                                  guint64 least,
                                  guint64 most,
                                  guint64 *count);

/* Bytes, or K, M, G or T of them in powers of 1,024: "512M", "1.5GiB". */
gboolean plait_amount_read_size (const char *flag, const char *text, guint64 *bytes);
