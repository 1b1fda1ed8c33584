#include "engine/base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

guint64
plait_key_hash_anew (PlaitSpan key, guint round)
{
  static gsize seed;

  if (g_once_init_enter (&seed))
    g_once_init_leave (&seed, ((gsize) g_random_int () << 16 << 16) | g_random_int () | 1);
  return XXH3_64bits_withSeed (key.data, key.len, seed * (2 * round + 1));
}
