#include "engine/store/spool.h"

#include "engine/base/ref-counting.h"
#include "engine/store/spill-file.h"

/* One batch, which is in memory, in the file, or taken. */
typedef struct
{
  guint64 first; /* The number of its first record. */
  PlaitBatch *batch;
  guint64 offset;
  gsize size; /* In memory or in the file. */
} Entry;

struct _PlaitSpool
{
  GMutex lock;
  PlaitClaim claim; /* With a reference to its budget. */
  GArray *entries;
  guint n_taken;
  guint64 n_records;
  guint64 n_bytes;
  PlaitSpillFile *file;

  /* Only in a cache. The budget knows of it from its first batch on. */
  PlaitCache cache;
  GArray *held; /* The guint place of each entry that is in memory. */

  /* Readers mostly ask for neighbouring records, so the last batch read back is kept. */
  PlaitBatch *last_read;
  guint64 last_read_first;
};

PlaitSpool *
plait_spool_new (PlaitBudget *budget)
{
  PlaitSpool *spool = g_atomic_rc_box_new0 (PlaitSpool);

  g_mutex_init (&spool->lock);
  spool->claim.budget = plait_budget_ref (budget);
  spool->file = plait_spill_file_new (budget);
  spool->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  return spool;
}

PlaitSpool *
plait_spool_new_cache (PlaitBudget *budget)
{
  PlaitSpool *spool = plait_spool_new (budget);

  spool->held = g_array_new (FALSE, FALSE, sizeof (guint));
  return spool;
}

static void
release_entry (PlaitSpool *spool, Entry *entry)
{
  if (entry->batch != NULL)
    plait_claim_set (&spool->claim, spool->claim.bytes - entry->size);
  g_clear_pointer (&entry->batch, plait_batch_unref);
}

static void
spool_clear (gpointer data)
{
  PlaitSpool *spool = data;

  if (spool->cache.shrink != NULL)
    plait_budget_remove_cache (spool->claim.budget, &spool->cache);
  for (guint i = spool->n_taken; i < spool->entries->len; i++)
    release_entry (spool, &g_array_index (spool->entries, Entry, i));

  g_array_unref (spool->entries);
  g_clear_pointer (&spool->held, g_array_unref);
  g_clear_pointer (&spool->last_read, plait_batch_unref);
  plait_spill_file_unref (spool->file);
  plait_budget_unref (spool->claim.budget);
  g_mutex_clear (&spool->lock);
}

PLAIT_DEFINE_REF_COUNTING (PlaitSpool, plait_spool, spool_clear)

static gboolean
spill (PlaitSpool *spool, const PlaitBatch *batch, Entry *entry, GError **error)
{
  g_autoptr (GString) packed = g_string_new (NULL);

  plait_batch_pack (batch, packed);
  entry->size = packed->len;
  return plait_spill_file_append (spool->file, plait_span_of_string (packed), &entry->offset,
                                  error);
}

/* It spills the last batch in memory, since the first records are looked at most. */
static gboolean
spill_a_held_batch (gpointer data)
{
  PlaitSpool *spool = data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&spool->lock);

  if (spool->held->len == 0)
    return FALSE;

  guint place = g_array_index (spool->held, guint, spool->held->len - 1);
  Entry *entry = &g_array_index (spool->entries, Entry, place);
  Entry spilled = { .first = entry->first };

  /* The holder that wants the memory then spills instead, and reports what stands in the way. */
  if (!spill (spool, entry->batch, &spilled, NULL))
    return FALSE;

  release_entry (spool, entry);
  *entry = spilled;
  g_array_set_size (spool->held, spool->held->len - 1);
  return TRUE;
}

static gboolean
claim_more (PlaitSpool *spool, gsize bytes)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&spool->lock);

  if (spool->held != NULL)
    return plait_claim_try_free (&spool->claim, spool->claim.bytes + bytes);
  return plait_claim_try (&spool->claim, spool->claim.bytes + bytes);
}

gboolean
plait_spool_append (PlaitSpool *spool, PlaitBatch *batch, GError **error)
{
  Entry entry = { .first = spool->n_records, .size = plait_batch_get_size (batch) };

  if (spool->held != NULL && spool->cache.shrink == NULL)
    {
      spool->cache = (PlaitCache){ spill_a_held_batch, spool };
      plait_budget_add_cache (spool->claim.budget, &spool->cache);
    }

  /* Readers need not wait for the disk. */
  if (claim_more (spool, entry.size))
    entry.batch = plait_batch_ref (batch);
  else if (!spill (spool, batch, &entry, error))
    return FALSE;

  g_mutex_lock (&spool->lock);
  if (spool->held != NULL && entry.batch != NULL)
    g_array_append_val (spool->held, spool->entries->len);
  g_array_append_val (spool->entries, entry);
  spool->n_records += batch->n_records;
  spool->n_bytes += plait_batch_get_lines (batch).len;
  g_mutex_unlock (&spool->lock);
  return TRUE;
}

guint64
plait_spool_get_n_records (PlaitSpool *spool)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&spool->lock);

  return spool->n_records;
}

guint64
plait_spool_get_n_bytes (PlaitSpool *spool)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&spool->lock);

  return spool->n_bytes;
}

static const Entry *
find_entry (const PlaitSpool *spool, guint64 index)
{
  guint low = spool->n_taken;
  guint high = spool->entries->len;

  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (spool->entries, Entry, middle).first <= index)
        low = middle;
      else
        high = middle;
    }

  return &g_array_index (spool->entries, Entry, low);
}

static PlaitBatch *
load_entry (const PlaitSpool *spool, const Entry *entry, GError **error)
{
  if (entry->batch != NULL)
    return plait_batch_ref (entry->batch);
  if (spool->last_read != NULL && spool->last_read_first == entry->first)
    return plait_batch_ref (spool->last_read);

  g_autofree char *packed = g_malloc (entry->size);

  if (!plait_spill_file_read (spool->file, entry->offset, packed, entry->size, error))
    return NULL;
  return plait_batch_unpack ((PlaitSpan){ packed, entry->size });
}

PlaitBatch *
plait_spool_read (PlaitSpool *spool, guint64 index, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&spool->lock);

  g_return_val_if_fail (index < spool->n_records, NULL);

  const Entry *entry = find_entry (spool, index);
  g_autoptr (PlaitBatch) batch = load_entry (spool, entry, error);
  guint skipped = (guint) (index - entry->first);

  if (batch == NULL)
    return NULL;

  if (entry->batch == NULL)
    {
      g_clear_pointer (&spool->last_read, plait_batch_unref);
      spool->last_read = plait_batch_ref (batch);
      spool->last_read_first = entry->first;
    }

  return plait_batch_slice (batch, skipped, batch->n_records - skipped);
}

PlaitBatch *
plait_spool_take (PlaitSpool *spool, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&spool->lock);

  g_return_val_if_fail (spool->held == NULL && spool->n_taken < spool->entries->len, NULL);

  Entry *entry = &g_array_index (spool->entries, Entry, spool->n_taken++);
  PlaitBatch *batch = load_entry (spool, entry, error);

  release_entry (spool, entry);
  return batch;
}

gboolean
plait_spool_is_drained (PlaitSpool *spool)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&spool->lock);

  return spool->n_taken == spool->entries->len;
}
