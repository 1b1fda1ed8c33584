/* Hashes keys with a seed that is chosen anew in each process, so that no file can be made to
 * collide. */
#pragma once

#include "engine/base/span.h"

/* Another hash for each @round, to tell apart keys that earlier rounds put together. */
guint64 plait_key_hash_anew (PlaitSpan key, guint round);

static inline guint64
plait_key_hash (PlaitSpan key)
{
  return plait_key_hash_anew (key, 0);
}
