#include "engine/store/sorter.h"

#include "engine/base/arena.h"
#include "engine/base/fetch.h"
#include "engine/record/order.h"
#include "engine/store/batch-arena.h"
#include "engine/store/tape-set.h"

/* So that a GArray can count them. */
#define MAX_RUN_LENGTH (1 << 30)

/* The values that are in memory. */
typedef struct
{
  guint64 first; /* The number of its first value. */
  GArray *values;
  GArray *keys;       /* NULL once they are no longer needed. */
  PlaitKeySort *sort; /* NULL unless they are being sorted. */
  gsize *order;       /* Indexes of the values, once they are sorted. */

  PlaitArena copies; /* The keys, and the values that were added singly. */
  PlaitBatchArena batches;
} SortRun;

struct _PlaitSorter
{
  const PlaitWorkspace *workspace;
  gboolean gives_keys;
  SortRun run;
  PlaitClaim claim;

  PlaitTapeSet *tapes; /* NULL until it has spilled. */
  PlaitMerger *merger; /* Of the tapes, once it is finished. */
};

static SortRun
make_run (guint64 first)
{
  return (SortRun){ .first = first,
                    .values = g_array_new (FALSE, FALSE, sizeof (PlaitSpan)),
                    .keys = g_array_new (FALSE, FALSE, sizeof (PlaitSpan)) };
}

static void
release_run (PlaitSorter *sorter)
{
  if (sorter->run.sort != NULL)
    g_free (plait_key_sort_finish (sorter->run.sort));
  g_array_unref (sorter->run.values);
  g_clear_pointer (&sorter->run.keys, g_array_unref);
  g_free (sorter->run.order);
  plait_arena_clear (&sorter->run.copies);
  plait_batch_arena_clear (&sorter->run.batches);
  plait_claim_set (&sorter->claim, 0);
}

PlaitSorter *
plait_sorter_new (const PlaitWorkspace *workspace, gboolean gives_keys)
{
  PlaitSorter *sorter = g_new (PlaitSorter, 1);

  *sorter = (PlaitSorter){ workspace, gives_keys, make_run (0), .claim.budget = workspace->budget };
  return sorter;
}

void
plait_sorter_free (PlaitSorter *sorter)
{
  release_run (sorter);
  g_clear_pointer (&sorter->merger, plait_merger_free);
  g_clear_pointer (&sorter->tapes, plait_tape_set_free);
  g_free (sorter);
}

/* Claims what the run will take while it is sorted, and returns whether that fits. */
static gboolean
claim_run (PlaitSorter *sorter)
{
  const SortRun *run = &sorter->run;
  guint64 beside_each = 2 * sizeof (PlaitSpan) + PLAIT_ORDER_SORT_BYTES;
  guint64 size = run->copies.size + run->batches.size + run->values->len * beside_each;

  return run->values->len < MAX_RUN_LENGTH &&
         plait_workspace_claim (sorter->workspace, &sorter->claim, size);
}

static PlaitSpan
copy (SortRun *run, PlaitSpan bytes)
{
  if (bytes.len == 0)
    return PLAIT_SPAN ("");
  return (PlaitSpan){ memcpy (plait_arena_take (&run->copies, bytes.len), bytes.data, bytes.len),
                      bytes.len };
}

gboolean
plait_sorter_add (PlaitSorter *sorter, PlaitSpan key, PlaitSpan value, GError **error)
{
  SortRun *run = &sorter->run;
  gsize size = run->copies.size;

  key = copy (run, key);
  value = copy (run, value);
  g_array_append_val (run->keys, key);
  g_array_append_val (run->values, value);

  /* A run may always fill one block of the arena, however small the budget is. */
  return run->copies.size == size || claim_run (sorter) || size == 0 ||
         plait_sorter_spill (sorter, error);
}

gboolean
plait_sorter_add_batch (PlaitSorter *sorter, PlaitBatch *batch, const PlaitSpanList *keys)
{
  g_return_val_if_fail (keys->count == batch->n_records, FALSE);

  SortRun *run = &sorter->run;
  const PlaitBatch *kept = plait_batch_arena_put (&run->batches, batch);
  const char *key = copy (run, plait_span_of_string (keys->bytes)).data;
  guint first = run->values->len;

  plait_fetch_prepare (g_array_set_size (run->values, first + kept->n_records)->data);
  plait_fetch_prepare (g_array_set_size (run->keys, first + kept->n_records)->data);
  for (guint i = 0; i < kept->n_records; i++)
    {
      g_array_index (run->values, PlaitSpan, first + i) = plait_batch_get (kept, i);
      g_array_index (run->keys, PlaitSpan, first + i) = (PlaitSpan){ key, keys->items[i].len };
      key += keys->items[i].len;
    }

  return claim_run (sorter);
}

void
plait_sorter_divide (PlaitSorter *sorter)
{
  SortRun *run = &sorter->run;

  if (run->sort == NULL)
    run->sort = plait_key_sort_new ((gconstpointer) run->keys->data, run->keys->len,
                                    sorter->workspace->cancellable);
}

void
plait_sorter_help (PlaitSorter *sorter)
{
  plait_key_sort_work (sorter->run.sort);
}

static gboolean
sort_run (PlaitSorter *sorter, GError **error)
{
  plait_sorter_divide (sorter);
  sorter->run.order = plait_key_sort_finish (g_steal_pointer (&sorter->run.sort));
  return !g_cancellable_set_error_if_cancelled (sorter->workspace->cancellable, error);
}

/* The span of @list that is sorted to @place. It prefetches those that follow. */
static inline PlaitSpan
fetch (const SortRun *run, const GArray *list, gsize place)
{
  const PlaitSpan *spans = (gconstpointer) list->data;

  if (place % PLAIT_FETCH_BURST == 0)
    for (gsize i = place; i < MIN (place + PLAIT_FETCH_BURST, list->len); i++)
      {
        __builtin_prefetch (&spans[run->order[MIN (i + PLAIT_FETCH_BURST, list->len - 1)]]);
        plait_fetch (spans[run->order[i]]);
      }

  return spans[run->order[place]];
}

static inline PlaitEntry
get_sorted (const SortRun *run, gsize place)
{
  return (PlaitEntry){ run->first + run->order[place],
                       run->keys != NULL ? fetch (run, run->keys, place) : PLAIT_ABSENT,
                       fetch (run, run->values, place) };
}

gboolean
plait_sorter_spill (PlaitSorter *sorter, GError **error)
{
  g_return_val_if_fail (sorter->run.order == NULL && sorter->merger == NULL, FALSE);

  if (sorter->tapes == NULL)
    sorter->tapes = plait_tape_set_new (sorter->workspace);

  g_autoptr (PlaitTape) tape = plait_tape_set_begin (sorter->tapes);
  gboolean is_written = sort_run (sorter, error);
  guint count = sorter->run.values->len;

  for (guint place = 0; is_written && place < count; place++)
    {
      PlaitEntry entry = get_sorted (&sorter->run, place);

      is_written = plait_tape_append (tape, &entry, error);
    }

  release_run (sorter);
  sorter->run = make_run (sorter->run.first + count);
  return is_written && plait_tape_set_add (sorter->tapes, g_steal_pointer (&tape), error);
}

gboolean
plait_sorter_finish (PlaitSorter *sorter, GError **error)
{
  g_return_val_if_fail (sorter->run.order == NULL && sorter->merger == NULL, FALSE);

  gboolean is_sorted = sorter->tapes != NULL ? plait_sorter_spill (sorter, error)
                                             : sort_run (sorter, error);

  if (sorter->tapes != NULL)
    sorter->merger = plait_tape_set_merge (sorter->tapes);
  if (!sorter->gives_keys)
    g_clear_pointer (&sorter->run.keys, g_array_unref);
  return is_sorted;
}

gboolean
plait_sorter_has_spilled (const PlaitSorter *sorter)
{
  return sorter->tapes != NULL;
}

static gboolean
get_merged (PlaitMerger *merger, guint64 place, PlaitEntry *entry)
{
  if (place > 0)
    plait_merger_advance (merger);

  const PlaitEntry *least = plait_merger_peek (merger);

  if (least != NULL)
    *entry = *least;
  return least != NULL;
}

gboolean
plait_sorter_get (PlaitSorter *sorter, guint64 place, PlaitEntry *entry)
{
  if (sorter->merger != NULL)
    return get_merged (sorter->merger, place, entry);
  if (place >= sorter->run.values->len ||
      (place % PLAIT_FETCH_BURST == 0 &&
       g_cancellable_is_cancelled (sorter->workspace->cancellable)))
    return FALSE;

  *entry = get_sorted (&sorter->run, (gsize) place);
  return TRUE;
}

gboolean
plait_sorter_check (PlaitSorter *sorter, GError **error)
{
  return !g_cancellable_set_error_if_cancelled (sorter->workspace->cancellable, error) &&
         (sorter->merger == NULL || plait_merger_check (sorter->merger, error));
}
