#include "engine/store/page-cache.h"

#include "engine/store/spill-file.h"

#define MIN_SLOTS 16
#define MAX_SLOTS 32768

/* Each page of the file has one slot that it may be held in. */
typedef struct
{
  GMutex lock;
  char *bytes; /* NULL until it first holds a page. */
  guint64 start;
  gboolean is_changed;
} Slot;

struct _PlaitPageCache
{
  PlaitSpillFile *file;
  GError *fault; /* Atomic, and set once. */
  Slot *slots;
  guint n_slots;
};

PlaitPageCache *
plait_page_cache_new (const PlaitWorkspace *workspace)
{
  PlaitPageCache *cache = g_new0 (PlaitPageCache, 1);

  cache->file = plait_spill_file_new (workspace->budget);
  cache->n_slots = (guint) CLAMP (workspace->floor / 2 / PLAIT_PAGE_BYTES, MIN_SLOTS, MAX_SLOTS);
  cache->slots = g_new0 (Slot, cache->n_slots);
  for (guint i = 0; i < cache->n_slots; i++)
    g_mutex_init (&cache->slots[i].lock);
  return cache;
}

void
plait_page_cache_free (PlaitPageCache *cache)
{
  for (guint i = 0; i < cache->n_slots; i++)
    {
      g_mutex_clear (&cache->slots[i].lock);
      g_free (cache->slots[i].bytes);
    }

  g_free (cache->slots);
  g_clear_error (&cache->fault);
  plait_spill_file_unref (cache->file);
  g_free (cache);
}

const GError *
plait_page_cache_get_fault (PlaitPageCache *cache)
{
  return g_atomic_pointer_get (&cache->fault);
}

/* Takes over @error, which may be NULL. Returns whether all is still well. */
static gboolean
note_fault (PlaitPageCache *cache, GError *error)
{
  if (error != NULL && !g_atomic_pointer_compare_and_exchange (&cache->fault, NULL, error))
    g_error_free (error);
  return plait_page_cache_get_fault (cache) == NULL;
}

gboolean
plait_page_cache_reserve (PlaitPageCache *cache, guint64 size, guint64 *start)
{
  GError *error = NULL;

  /* Writing the last byte makes those before it read as zeros. */
  if (plait_page_cache_get_fault (cache) == NULL &&
      plait_spill_file_reserve (cache->file, size, start, &error))
    plait_spill_file_write (cache->file, *start + size - 1, PLAIT_SPAN ("\0"), &error);
  return note_fault (cache, error);
}

static void
load (PlaitPageCache *cache, Slot *slot, guint64 start)
{
  GError *error = NULL;

  if (slot->bytes == NULL)
    slot->bytes = g_malloc0 (PLAIT_PAGE_BYTES);
  if (!slot->is_changed ||
      plait_spill_file_write (cache->file, slot->start,
                              (PlaitSpan){ slot->bytes, PLAIT_PAGE_BYTES }, &error))
    plait_spill_file_read (cache->file, start, slot->bytes, PLAIT_PAGE_BYTES, &error);

  slot->start = start;
  slot->is_changed = FALSE;
  note_fault (cache, error);
}

/* Returns the locked slot that holds @place, or NULL after a fault. */
static Slot *
lock_page (PlaitPageCache *cache, guint64 place)
{
  guint64 page = place / PLAIT_PAGE_BYTES;
  Slot *slot = &cache->slots[page % cache->n_slots];

  g_mutex_lock (&slot->lock);
  if ((slot->bytes == NULL || slot->start != page * PLAIT_PAGE_BYTES) &&
      plait_page_cache_get_fault (cache) == NULL)
    load (cache, slot, page * PLAIT_PAGE_BYTES);
  if (plait_page_cache_get_fault (cache) == NULL)
    return slot;

  g_mutex_unlock (&slot->lock);
  return NULL;
}

void
plait_page_cache_read (PlaitPageCache *cache, guint64 place, char *into, gsize size)
{
  Slot *slot = lock_page (cache, place);

  if (slot == NULL)
    {
      memset (into, 0, size);
      return;
    }

  memcpy (into, slot->bytes + place % PLAIT_PAGE_BYTES, size);
  g_mutex_unlock (&slot->lock);
}

void
plait_page_cache_write (PlaitPageCache *cache, guint64 place, PlaitSpan bytes)
{
  Slot *slot = lock_page (cache, place);

  if (slot == NULL)
    return;

  memcpy (slot->bytes + place % PLAIT_PAGE_BYTES, bytes.data, bytes.len);
  slot->is_changed = TRUE;
  g_mutex_unlock (&slot->lock);
}
