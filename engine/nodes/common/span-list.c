#include "engine/nodes/common/span-list.h"

PlaitSpanList *
plait_span_list_new (gsize count)
{
  PlaitSpanList *list = g_new0 (PlaitSpanList, 1);

  list->bytes = g_string_new (NULL);
  list->items = g_new (PlaitSpan, count);
  list->count = count;
  return list;
}

void
plait_span_list_free (PlaitSpanList *list)
{
  g_string_free (list->bytes, TRUE);
  g_free (list->items);
  g_free (list);
}

void
plait_span_list_end_item (PlaitSpanList *list)
{
  g_assert (list->n_ended < list->count);

  list->items[list->n_ended++].len = list->bytes->len - list->ended_bytes;
  list->ended_bytes = list->bytes->len;
  if (list->n_ended < list->count)
    return;

  /* Only now has the buffer stopped moving. */
  const char *at = list->bytes->str;

  for (gsize i = 0; i < list->count; i++)
    {
      list->items[i].data = at;
      at += list->items[i].len;
    }
}
