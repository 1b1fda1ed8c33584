#include "engine/store/pager.h"

#include "engine/base/fetch.h"
#include "engine/store/page-cache.h"

/* A filed array grows by this much at a time. */
#define EXTENT_BYTES ((guint64) 16 * PLAIT_PAGE_BYTES)

struct _PlaitPager
{
  const PlaitWorkspace *workspace;
  GPtrArray *arrays;
  PlaitClaim claim;      /* For all the arrays that are in memory. */
  PlaitPageCache *cache; /* NULL until one has left it. */
};

static void
destroy_array (gpointer data)
{
  PlaitPagedArray *array = data;

  g_free (array->memory);
  g_clear_pointer (&array->extents, g_array_unref);
  g_free (array);
}

PlaitPager *
plait_pager_new (const PlaitWorkspace *workspace)
{
  PlaitPager *pager = g_new (PlaitPager, 1);

  *pager = (PlaitPager){ workspace, g_ptr_array_new_with_free_func (destroy_array),
                         .claim.budget = workspace->budget };
  return pager;
}

void
plait_pager_free (PlaitPager *pager)
{
  g_ptr_array_unref (pager->arrays);
  g_clear_pointer (&pager->cache, plait_page_cache_free);
  plait_claim_set (&pager->claim, 0);
  g_free (pager);
}

const PlaitWorkspace *
plait_pager_get_workspace (const PlaitPager *pager)
{
  return pager->workspace;
}

static const GError *
get_fault (PlaitPager *pager)
{
  return pager->cache != NULL ? plait_page_cache_get_fault (pager->cache) : NULL;
}

gboolean
plait_pager_has_stopped (PlaitPager *pager)
{
  return get_fault (pager) != NULL || g_cancellable_is_cancelled (pager->workspace->cancellable);
}

gboolean
plait_pager_check (PlaitPager *pager, GError **error)
{
  if (get_fault (pager) == NULL)
    return !g_cancellable_set_error_if_cancelled (pager->workspace->cancellable, error);

  g_propagate_error (error, g_error_copy (get_fault (pager)));
  return FALSE;
}

static void
add_extents (PlaitPagedArray *array, guint64 size)
{
  guint64 start;

  while (array->extents->len * EXTENT_BYTES < size &&
         plait_page_cache_reserve (array->pager->cache, EXTENT_BYTES, &start))
    g_array_append_val (array->extents, start);
}

static void
move_to_file (PlaitPagedArray *array)
{
  PlaitPager *pager = array->pager;

  if (pager->cache == NULL)
    pager->cache = plait_page_cache_new (pager->workspace);

  array->extents = g_array_new (FALSE, FALSE, sizeof (guint64));
  add_extents (array, array->size);
  plait_paged_array_write_filed (array, 0, (PlaitSpan){ array->memory, (gsize) array->size });
  plait_claim_set (&pager->claim, pager->claim.bytes - array->room);
  g_clear_pointer (&array->memory, g_free);
  array->in_memory = array->room = 0;
}

/* A cold array, or else the largest. @growing is about to take @room. */
static PlaitPagedArray *
choose_to_move (PlaitPagedArray *growing, guint64 room)
{
  const GPtrArray *arrays = growing->pager->arrays;
  PlaitPagedArray *chosen = growing;

  for (guint i = 0; i < arrays->len; i++)
    {
      PlaitPagedArray *array = arrays->pdata[i];

      if (array->room > 0 &&
          (array->is_cold != chosen->is_cold ? array->is_cold : array->room > room))
        {
          chosen = array;
          room = array->room;
        }
    }

  return chosen;
}

/* Returns whether it is still in memory. */
static gboolean
claim_room (PlaitPagedArray *array, guint64 room)
{
  PlaitPager *pager = array->pager;

  while (array->extents == NULL && !plait_workspace_claim (pager->workspace, &pager->claim,
                                                           pager->claim.bytes - array->room + room))
    move_to_file (choose_to_move (array, room));
  return array->extents == NULL;
}

PlaitPagedArray *
plait_paged_array_new (PlaitPager *pager, guint64 size, gboolean is_cold)
{
  PlaitPagedArray *array = g_new (PlaitPagedArray, 1);

  *array = (PlaitPagedArray){ .is_cold = is_cold, .pager = pager };
  g_ptr_array_add (pager->arrays, array);
  if (size > 0 && claim_room (array, size))
    {
      array->memory = g_malloc0 (size);
      array->in_memory = array->room = size;
      plait_fetch_prepare (array->memory);
    }
  else if (size > 0)
    add_extents (array, size);

  array->size = size;
  return array;
}

void
plait_paged_array_free (PlaitPagedArray *array)
{
  PlaitPager *pager = array->pager;

  plait_claim_set (&pager->claim, pager->claim.bytes - array->room);
  g_ptr_array_remove (pager->arrays, array);
}

void
plait_paged_array_append (PlaitPagedArray *array, gconstpointer bytes, gsize size)
{
  guint64 start = array->size;
  guint64 end = start + size;

  if (size == 0)
    return;

  if (end > array->room && claim_room (array, end + end / 4))
    {
      array->room = end + end / 4;
      array->memory = g_realloc (array->memory, array->room);
    }

  array->size = end;
  if (array->extents == NULL)
    {
      memcpy (array->memory + start, bytes, size);
      array->in_memory = end;
      return;
    }

  add_extents (array, end);
  plait_paged_array_write_filed (array, start, (PlaitSpan){ bytes, size });
}

static gboolean
is_filed (const PlaitPagedArray *array, guint64 offset, gsize size)
{
  guint64 filed = array->extents != NULL ? array->extents->len * EXTENT_BYTES : 0;

  return size <= filed && offset <= filed - size;
}

/* Where @offset is in the file. It cuts *@size down to what follows in the same page. */
static guint64
locate (const PlaitPagedArray *array, guint64 offset, gsize *size)
{
  *size = MIN (*size, PLAIT_PAGE_BYTES - offset % PLAIT_PAGE_BYTES);
  return g_array_index (array->extents, guint64, offset / EXTENT_BYTES) + offset % EXTENT_BYTES;
}

void
plait_paged_array_read_filed (const PlaitPagedArray *array, guint64 offset, char *into, gsize size)
{
  if (!is_filed (array, offset, size))
    {
      memset (into, 0, size);
      return;
    }

  for (gsize done = 0, piece = size; done < size; done += piece, piece = size - done)
    {
      guint64 place = locate (array, offset + done, &piece);

      plait_page_cache_read (array->pager->cache, place, into + done, piece);
    }
}

void
plait_paged_array_write_filed (PlaitPagedArray *array, guint64 offset, PlaitSpan bytes)
{
  if (!is_filed (array, offset, bytes.len))
    return;

  for (gsize done = 0, piece = bytes.len; done < bytes.len; done += piece, piece = bytes.len - done)
    {
      guint64 place = locate (array, offset + done, &piece);

      plait_page_cache_write (array->pager->cache, place, (PlaitSpan){ bytes.data + done, piece });
    }
}

PlaitSpan
plait_paged_array_view_filed (const PlaitPagedArray *array,
                              guint64 start,
                              guint64 end,
                              GString *scratch)
{
  if (start >= end || !is_filed (array, start, (gsize) (end - start)))
    return PLAIT_SPAN ("");

  g_string_set_size (scratch, (gsize) (end - start));
  plait_paged_array_read_filed (array, start, scratch->str, scratch->len);
  return get_fault (array->pager) == NULL ? plait_span_of_string (scratch) : PLAIT_SPAN ("");
}
