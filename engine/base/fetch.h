/* Prefetching: loads memory into the cache before it is needed.
 *
 * A prefetch holds up the instructions behind it until its page has been found, which in a large
 * table takes as long as the fetch. So prefetches are made in bursts, whose waits overlap.
 * GCC drops calls to a function that only prefetches, so it must be G_ALWAYS_INLINE. */
#pragma once

#include "engine/base/span.h"

#define PLAIT_FETCH_BURST 32

/* Prefetches the start of @span. The processor fetches the rest of a long one by itself. */
G_ALWAYS_INLINE static inline void
plait_fetch (PlaitSpan span)
{
  const gsize cache_line = 64;

  __builtin_prefetch (span.data);
  __builtin_prefetch (span.data + MIN (span.len, cache_line));
  __builtin_prefetch (span.data + MIN (span.len, 2 * cache_line));
}

/* Hints that @block, from g_malloc(), is a table to be read in any order. If it is large, it then
 * gets huge pages where it is still untouched, which are quicker to make and to find. */
void plait_fetch_prepare (gpointer block);

/* Call it on a new @buffer before filling it in small pieces. Another processor may have read that
 * memory last, and then each write would wait for its cache line. Only the start of a large one is
 * zeroed. */
void plait_fetch_by_zeroing (gpointer buffer, gsize size);
