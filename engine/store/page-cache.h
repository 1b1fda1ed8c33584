/* A temporary file that is read and written in small pieces, through the pages that were used last.
 * It is safe to use from any thread. Its first fault is kept, and from then on it reads as zeros.
 */
#pragma once

#include "engine/base/span.h"
#include "engine/store/workspace.h"

#define PLAIT_PAGE_BYTES 2048

typedef struct _PlaitPageCache PlaitPageCache;

/* The pages take some of the working memory of @workspace. */
PlaitPageCache *plait_page_cache_new (const PlaitWorkspace *workspace);
void plait_page_cache_free (PlaitPageCache *cache);

/* NULL if there has been none. It belongs to the cache. */
const GError *plait_page_cache_get_fault (PlaitPageCache *cache);

/* Sets @start to where @size more zeros begin, which are a whole number of pages. */
gboolean plait_page_cache_reserve (PlaitPageCache *cache, guint64 size, guint64 *start);

/* The bytes must lie in one page. */
void plait_page_cache_read (PlaitPageCache *cache, guint64 place, char *into, gsize size);
void plait_page_cache_write (PlaitPageCache *cache, guint64 place, PlaitSpan bytes);
