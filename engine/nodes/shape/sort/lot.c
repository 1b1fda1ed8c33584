#include "engine/nodes/shape/sort/lot.h"

#include "engine/base/fetch.h"
#include "engine/record/order.h"
#include "engine/store/batch-arena.h"

/* So that a GArray can count them. */
#define MAX_RECORDS (1 << 30)

struct _PlaitLot
{
  const PlaitWorkspace *workspace;
  PlaitClaim claim;
  guint64 size; /* In memory, at its most. */
  guint64 first;
  gsize n_bytes;

  PlaitBatchArena arena;
  GPtrArray *batches;   /* They own the records, */
  GPtrArray *key_lists; /* and these the keys. */
  GArray *records;
  GArray *keys;
  gsize *order; /* Indexes of the records, once they are sorted. */
};

PlaitLot *
plait_lot_new (const PlaitWorkspace *workspace, guint64 first)
{
  PlaitLot *lot = g_new (PlaitLot, 1);

  *lot = (PlaitLot){
    .workspace = workspace,
    .claim.budget = workspace->budget,
    .first = first,
    .batches = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_batch_unref),
    .key_lists = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_span_list_free),
    .records = g_array_new (FALSE, FALSE, sizeof (PlaitSpan)),
    .keys = g_array_new (FALSE, FALSE, sizeof (PlaitSpan)),
  };
  return lot;
}

static void
drop_keys (PlaitLot *lot)
{
  g_clear_pointer (&lot->keys, g_array_unref);
  g_clear_pointer (&lot->key_lists, g_ptr_array_unref);
}

void
plait_lot_free (PlaitLot *lot)
{
  if (lot == NULL)
    return;

  drop_keys (lot);
  g_ptr_array_unref (lot->batches);
  plait_batch_arena_clear (&lot->arena);
  g_array_unref (lot->records);
  g_free (lot->order);
  plait_claim_set (&lot->claim, 0);
  g_free (lot);
}

gboolean
plait_lot_add (PlaitLot *lot, PlaitBatch *batch, PlaitSpanList *keys)
{
  PlaitBatch *records = plait_batch_arena_put (&lot->arena, batch);
  gsize beside_each = 2 * sizeof (PlaitSpan) + PLAIT_ORDER_SORT_BYTES;
  guint first = lot->records->len;

  g_array_set_size (lot->records, first + records->n_records);
  for (guint i = 0; i < records->n_records; i++)
    g_array_index (lot->records, PlaitSpan, first + i) = plait_batch_get (records, i);

  g_array_append_vals (lot->keys, keys->items, records->n_records);
  plait_fetch_prepare (lot->records->data);
  plait_fetch_prepare (lot->keys->data);
  g_clear_pointer (&keys->items, g_free);
  g_ptr_array_add (lot->batches, records);
  g_ptr_array_add (lot->key_lists, keys);

  lot->n_bytes += plait_batch_get_lines (records).len;
  lot->size += plait_batch_get_size (records) + keys->bytes->allocated_len +
               records->n_records * beside_each;
  return lot->records->len < MAX_RECORDS &&
         plait_workspace_claim (lot->workspace, &lot->claim, lot->size);
}

gsize
plait_lot_get_n_records (const PlaitLot *lot)
{
  return lot->records->len;
}

gsize
plait_lot_get_n_bytes (const PlaitLot *lot)
{
  return lot->n_bytes;
}

static gboolean
find_order (PlaitLot *lot, GError **error)
{
  GCancellable *cancellable = lot->workspace->cancellable;

  lot->order = plait_order_sort_keys ((gconstpointer) lot->keys->data, lot->keys->len, cancellable);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

gboolean
plait_lot_sort (PlaitLot *lot, GError **error)
{
  gboolean is_sorted = find_order (lot, error);

  drop_keys (lot);
  return is_sorted;
}

/* The span of @list that is sorted to @place. It asks for those that follow, up to @end. */
static inline PlaitSpan
fetch (const PlaitLot *lot, const GArray *list, gsize place, gsize end)
{
  const PlaitSpan *spans = (gconstpointer) list->data;

  if (place % PLAIT_FETCH_BURST == 0)
    for (gsize i = place; i < MIN (place + PLAIT_FETCH_BURST, end); i++)
      {
        __builtin_prefetch (&spans[lot->order[MIN (i + PLAIT_FETCH_BURST, end - 1)]]);
        plait_fetch (spans[lot->order[i]]);
      }

  return spans[lot->order[place]];
}

gboolean
plait_lot_sort_into (PlaitLot *lot, PlaitTapeSet *tapes, GError **error)
{
  g_autoptr (PlaitTape) tape = plait_tape_set_begin (tapes);
  gsize count = lot->records->len;

  if (!find_order (lot, error))
    return FALSE;

  for (gsize i = 0; i < count; i++)
    {
      PlaitEntry entry = { lot->first + lot->order[i], fetch (lot, lot->keys, i, count),
                           fetch (lot, lot->records, i, count) };

      if (!plait_tape_append (tape, &entry, error))
        return FALSE;
    }

  return plait_tape_set_add (tapes, g_steal_pointer (&tape), error);
}

void
plait_lot_send (const PlaitLot *lot, gsize first, gsize end, PlaitOutput *output)
{
  for (gsize i = first; i < end; i++)
    {
      plait_output_cite (output, 0, lot->first + lot->order[i]);
      plait_output_add (output, 0, fetch (lot, lot->records, i, end));
    }
}
