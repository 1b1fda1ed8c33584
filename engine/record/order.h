/* The one order of values: numbers and numeric text by value, then other text by code point, with
 * booleans, arrays and objects as their JSON text, a time that has an offset as it is in UTC, a
 * dotted date as an ISO one, and durations by value.
 * Blanks come last in both directions. Text is read by the type of its column (numeric-text.h), and
 * where that is declared text, it all goes by code point. */
#pragma once

#include <gio/gio.h>

#include "engine/record/column-type.h"

/* The memory that sorting takes for each key. */
#define PLAIT_ORDER_SORT_BYTES 32

typedef enum
{
  PLAIT_ORDER_ASCENDING = 0,
  PLAIT_ORDER_DESCENDING = 1 << 0,
  PLAIT_ORDER_ALPHABETICAL = 1 << 1, /* Letter case and accents only settle ties. */
} PlaitOrderFlags;

/* Orders two JSON values, either of which may be absent: negative if @a comes first, 0 in a tie. */
int
plait_order_compare (PlaitSpan a, PlaitSpan b, const PlaitColumnType *type, gboolean descending);

/* Appends bytes that plait_span_compare() orders just as the above orders the values. No key is the
 * start of another, so the keys of several fields can be appended in turn.
 * @scratch is overwritten. Returns FALSE for text that could be two numbers, and goes as other
 * text. */
gboolean plait_order_append_key (PlaitSpan value,
                                 const PlaitColumnType *type,
                                 PlaitOrderFlags flags,
                                 GString *scratch,
                                 GString *out);

/* Eight bytes of a key from @depth on, the first highest, with zeros past its end. */
static inline guint64
plait_order_read_chunk (PlaitSpan key, gsize depth)
{
  guint64 chunk = 0;

  if (key.len >= depth + sizeof chunk)
    {
      memcpy (&chunk, key.data + depth, sizeof chunk);
      return GUINT64_FROM_BE (chunk);
    }

  for (gsize i = depth; i < depth + sizeof chunk; i++)
    chunk = chunk << 8 | (i < key.len ? (guint8) key.data[i] : 0);
  return chunk;
}

/* Returns the indexes of @count such keys in sorted order, ties as they stand, for the caller to
 * free. Once @cancellable, which may be NULL, is cancelled, it soon returns them in any order. */
gsize *plait_order_sort_keys (const PlaitSpan *keys, gsize count, GCancellable *cancellable);

/* The same in three steps, so that threads can share the work. Making it divides the keys into
 * parts. Any threads may then work on it at once, each until no part is left. Finishing does any
 * that are, and frees it. */
typedef struct _PlaitKeySort PlaitKeySort;

PlaitKeySort *plait_key_sort_new (const PlaitSpan *keys, gsize count, GCancellable *cancellable);
void plait_key_sort_work (PlaitKeySort *sort);
gsize *plait_key_sort_finish (PlaitKeySort *sort);
