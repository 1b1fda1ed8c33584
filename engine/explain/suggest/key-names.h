/* What the names of fields say about whether they are keys, and keys of the same thing. */
#pragma once

#include <glib.h>

/* The words of @name in lower case: "customerID" has "customer" and "id". The caller frees them. */
GStrv plait_key_name_split (const char *name);

/* Whether it has a word such as "id" or "code". */
gboolean plait_key_name_has_key_word (GStrv words);

/* From 0 to 1. Each field comes with the name of its rows, so that "customer_id" is just like the
 * "id" of "customers". */
double plait_key_name_compare (GStrv field_a, GStrv rows_a, GStrv field_b, GStrv rows_b);
