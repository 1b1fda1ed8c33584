#include "engine/store/sorter.h"

#include "engine/base/fetch.h"
#include "engine/record/order.h"
#include "engine/store/tape-set.h"

#define CHUNK_BYTES ((gsize) 32 << 10)

/* So that a GArray can count them. */
#define MAX_HELD (1 << 27)

struct _PlaitSorter
{
  const PlaitWorkspace *workspace;
  PlaitTapeSet *tapes; /* NULL until memory has run out. */

  /* The entries that are in memory. */
  PlaitClaim claim;
  GPtrArray *chunks;
  guint64 chunk_bytes;
  char *next; /* The free part of the last chunk. */
  gsize room;
  GPtrArray *entries; /* Where each is written, */
  GArray *keys;       /* and its key there. */
};

static void
start_holding (PlaitSorter *sorter)
{
  sorter->chunks = g_ptr_array_new_with_free_func (g_free);
  sorter->entries = g_ptr_array_new ();
  sorter->keys = g_array_new (FALSE, FALSE, sizeof (PlaitSpan));
  sorter->chunk_bytes = 0;
  sorter->room = 0;
}

static void
stop_holding (PlaitSorter *sorter)
{
  g_ptr_array_unref (sorter->chunks);
  g_ptr_array_unref (sorter->entries);
  g_array_unref (sorter->keys);
  plait_claim_set (&sorter->claim, 0);
}

PlaitSorter *
plait_sorter_new (const PlaitWorkspace *workspace)
{
  PlaitSorter *sorter = g_new0 (PlaitSorter, 1);

  sorter->workspace = workspace;
  sorter->claim.budget = workspace->budget;
  start_holding (sorter);
  return sorter;
}

void
plait_sorter_free (PlaitSorter *sorter)
{
  stop_holding (sorter);
  plait_tape_set_free (sorter->tapes);
  g_free (sorter);
}

static gboolean
drain_memory (PlaitSorter *sorter, PlaitEntryFunc func, gpointer user_data, GError **error)
{
  GCancellable *cancellable = sorter->workspace->cancellable;
  gpointer *entries = sorter->entries->pdata;
  gsize count = sorter->entries->len;
  g_autofree gsize *order = plait_order_sort_keys ((gconstpointer) sorter->keys->data, count,
                                                   cancellable);

  for (gsize i = 0; i < count; i++)
    {
      PlaitEntry entry;

      __builtin_prefetch (&entries[order[MIN (i + 2 * PLAIT_FETCH_BURST, count - 1)]]);
      __builtin_prefetch (entries[order[MIN (i + PLAIT_FETCH_BURST, count - 1)]]);
      plait_entry_read (entries[order[i]], &entry);
      if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
          !func (&entry, user_data, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
write_entry (const PlaitEntry *entry, gpointer tape, GError **error)
{
  return plait_tape_append (tape, entry, error);
}

static gboolean
spill (PlaitSorter *sorter, GError **error)
{
  if (sorter->tapes == NULL)
    sorter->tapes = plait_tape_set_new (sorter->workspace);

  g_autoptr (PlaitTape) tape = plait_tape_set_begin (sorter->tapes);

  if (!drain_memory (sorter, write_entry, tape, error))
    return FALSE;

  stop_holding (sorter);
  start_holding (sorter);
  return plait_tape_set_add (sorter->tapes, g_steal_pointer (&tape), error);
}

static gboolean
add_chunk (PlaitSorter *sorter, gsize size, GError **error)
{
  gsize beside_each = sizeof (gpointer) + sizeof (PlaitSpan) + PLAIT_ORDER_SORT_BYTES;
  guint64 needed = sorter->chunk_bytes + size + (guint64) sorter->entries->len * beside_each;
  gboolean fits = sorter->entries->len < MAX_HELD &&
                  plait_workspace_claim (sorter->workspace, &sorter->claim, needed);

  if (!fits && !spill (sorter, error))
    return FALSE;

  sorter->next = g_malloc (size);
  sorter->room = size;
  sorter->chunk_bytes += size;
  g_ptr_array_add (sorter->chunks, sorter->next);
  return TRUE;
}

gboolean
plait_sorter_add (PlaitSorter *sorter, const PlaitEntry *entry, GError **error)
{
  gsize size = plait_entry_get_size (entry);

  if (size > sorter->room && !add_chunk (sorter, MAX (size, CHUNK_BYTES), error))
    return FALSE;

  g_ptr_array_add (sorter->entries, sorter->next);
  sorter->next = plait_entry_write (sorter->next, entry);
  sorter->room -= size;

  PlaitSpan key = { sorter->next - entry->value.len - entry->key.len, entry->key.len };

  g_array_append_val (sorter->keys, key);
  return TRUE;
}

gboolean
plait_sorter_drain (PlaitSorter *sorter, PlaitEntryFunc func, gpointer user_data, GError **error)
{
  if (sorter->tapes == NULL)
    return drain_memory (sorter, func, user_data, error);
  if (!spill (sorter, error))
    return FALSE;

  g_autoptr (PlaitMerger) merger = plait_tape_set_merge (sorter->tapes);

  for (; plait_merger_peek (merger) != NULL; plait_merger_advance (merger))
    if (!func (plait_merger_peek (merger), user_data, error))
      return FALSE;

  return plait_merger_check (merger, error);
}
