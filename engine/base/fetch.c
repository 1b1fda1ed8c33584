#include "engine/base/fetch.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

/* Below two huge pages, too much of one would be wasted. */
#define LARGE_BYTES ((gsize) 4 << 20)

/* About what a processor can keep to itself. */
#define CACHE_BYTES ((gsize) 512 << 10)

void
plait_fetch_prepare (gpointer block)
{
  gsize size = malloc_usable_size (block);
  gsize before = GPOINTER_TO_SIZE (block) % (gsize) getpagesize ();

  /* The whole mapping is advised, since one that is split in two cannot be moved as it grows. */
  if (size >= LARGE_BYTES)
    madvise ((char *) block - before, before + size, MADV_HUGEPAGE);
}

/* One long write takes many cache lines at once. Prefetching them does not help. */
void
plait_fetch_by_zeroing (gpointer buffer, gsize size)
{
  if (size > 0)
    memset (buffer, 0, MIN (size, CACHE_BYTES));
}
