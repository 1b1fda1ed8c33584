#include "engine/base/span-list.h"

#include "engine/base/fetch.h"

#define USUAL_ITEM_BYTES 16

PlaitSpanList *
plait_span_list_new (gsize count)
{
  PlaitSpanList *list = g_new0 (PlaitSpanList, 1);

  list->bytes = g_string_sized_new (count * USUAL_ITEM_BYTES);
  list->items = g_new (PlaitSpan, count);
  list->count = count;
  plait_fetch_by_zeroing (list->bytes->str, count * USUAL_ITEM_BYTES);
  plait_fetch_by_zeroing (list->items, count * sizeof (PlaitSpan));
  return list;
}

void
plait_span_list_free (PlaitSpanList *list)
{
  g_string_free (list->bytes, TRUE);
  g_free (list->items);
  g_free (list);
}

/* Only once the last item has ended does the buffer stop moving. */
static void
place_items (PlaitSpanList *list)
{
  const char *at = list->bytes->str;

  for (gsize i = 0; i < list->count; i++)
    if (!plait_span_is_absent (list->items[i]))
      {
        list->items[i].data = at;
        at += list->items[i].len;
      }
}

static inline void
add_item (PlaitSpanList *list, PlaitSpan unplaced)
{
  g_assert (list->n_ended < list->count);

  list->items[list->n_ended++] = unplaced;
  list->ended_bytes = list->bytes->len;
  if (list->n_ended == list->count)
    place_items (list);
}

void
plait_span_list_end_item (PlaitSpanList *list)
{
  add_item (list, (PlaitSpan){ "", list->bytes->len - list->ended_bytes });
}

void
plait_span_list_skip_item (PlaitSpanList *list)
{
  g_string_truncate (list->bytes, list->ended_bytes);
  add_item (list, PLAIT_ABSENT);
}
