/* Shows keys to people: shortened, with what cannot be seen spelled out, and with what tells two
 * of them apart marked. Keys are given as an explanation spells them. */
#pragma once

#include <glib.h>

/* What is put around each difference. */
typedef struct
{
  const char *open;
  const char *close;
  gboolean is_markup; /* The key's own text is then escaped. */
} PlaitKeyMarks;

/* @key alone, and with what differs from @other marked. If @other is NULL, nothing differs.
 * The caller frees the result. */
char *plait_key_show (const char *key);
char *plait_key_mark (const char *key, const char *other, const PlaitKeyMarks *marks);

/* @key as it stands in a sentence: 7, “alfki␣” or (“FR”, “Paris”). The caller frees it. */
char *plait_key_quote (const char *key);
