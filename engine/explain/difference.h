/* Shows keys to people: shortened, with what cannot be seen spelled out, and with what tells two
 * of them apart marked. Keys are given as an explanation spells them. */
#pragma once

#include <glib.h>

typedef struct
{
  char *text;
  gboolean differs;
} PlaitPiece;

/* Returns an array that owns the PlaitPieces of @key as it compares with @other. If that is NULL,
 * nothing differs. */
GArray *plait_key_mark (const char *key, const char *other);

/* The same as one text, with each difference between @open and @close. The caller frees it. */
char *plait_key_mark_text (const char *key, const char *other, const char *open, const char *close);

/* @key as it stands in a sentence: 7, “alfki␣” or (“FR”, “Paris”). The caller frees it. */
char *plait_key_quote (const char *key);
