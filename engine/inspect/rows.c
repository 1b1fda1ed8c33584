#include "engine/inspect/rows.h"

#include "engine/base/ref-counting.h"
#include "engine/record/json.h"

/* A sort and a profile may work side by side, and a profile needs two shares of memory. */
#define WORKING_SHARES 3

struct _PlaitRows
{
  PlaitBudget *budget;
  guint64 first; /* How many are left out at the start. */
  guint64 count;
  PlaitSpool *picks; /* NULL if every row is at its own place. */

  /* The rows are either the records of spools... */
  GPtrArray *spools;
  GArray *counts; /* A guint64 for each spool. */

  /* ...or spans in the one record of a batch. */
  PlaitBatch *wrapper;
  GArray *elements;
};

/* The records that were last read from one spool. */
typedef struct
{
  PlaitBatch *batch;
  guint64 first;
} Cache;

struct _PlaitRowReader
{
  PlaitRows *rows;
  GCancellable *cancellable;
  Cache picks;
  Cache caches[]; /* One for each of the rows' spools. */
};

static void
clear_rows (gpointer data)
{
  PlaitRows *rows = data;

  plait_budget_unref (rows->budget);
  g_clear_pointer (&rows->picks, plait_spool_unref);
  g_clear_pointer (&rows->spools, g_ptr_array_unref);
  g_clear_pointer (&rows->counts, g_array_unref);
  g_clear_pointer (&rows->wrapper, plait_batch_unref);
  g_clear_pointer (&rows->elements, g_array_unref);
}

PLAIT_DEFINE_REF_COUNTING (PlaitRows, plait_rows, clear_rows)

guint64
plait_rows_get_count (const PlaitRows *rows)
{
  return rows->count;
}

PlaitBudget *
plait_rows_get_budget (const PlaitRows *rows)
{
  return rows->budget;
}

PlaitWorkspace
plait_rows_make_workspace (const PlaitRows *rows, GCancellable *cancellable)
{
  return plait_workspace_make (rows->budget, WORKING_SHARES, 1, cancellable);
}

PlaitRows *
plait_rows_new (PlaitPortRecords *records, guint64 limit)
{
  PlaitRows *rows = g_atomic_rc_box_new0 (PlaitRows);

  rows->budget = plait_budget_ref (records->budget);
  rows->count = MIN (records->n_records, limit);
  rows->spools = g_ptr_array_ref (records->spools);
  rows->counts = g_array_new (FALSE, FALSE, sizeof (guint64));
  for (guint i = 0; i < records->spools->len; i++)
    {
      guint64 count = plait_spool_get_n_records (records->spools->pdata[i]);

      g_array_append_val (rows->counts, count);
    }

  return rows;
}

static PlaitRows *
copy_rows (const PlaitRows *rows, PlaitSpool *picks, guint64 first, guint64 count)
{
  PlaitRows *copy = g_atomic_rc_box_new (PlaitRows);

  *copy = (PlaitRows){
    .budget = plait_budget_ref (rows->budget),
    .first = first,
    .count = count,
    .picks = picks != NULL ? plait_spool_ref (picks) : NULL,
    .spools = g_ptr_array_ref (rows->spools),
    .counts = g_array_ref (rows->counts),
    .wrapper = rows->wrapper != NULL ? plait_batch_ref (rows->wrapper) : NULL,
    .elements = rows->elements != NULL ? g_array_ref (rows->elements) : NULL,
  };
  return copy;
}

PlaitRows *
plait_rows_select (PlaitRows *rows, PlaitSpool *picks)
{
  return copy_rows (rows, picks, 0, plait_spool_get_n_records (picks));
}

PlaitRows *
plait_rows_slice (PlaitRows *rows, guint64 first, guint64 count)
{
  g_return_val_if_fail (first + count <= rows->count, NULL);

  return copy_rows (rows, rows->picks, rows->first + first, count);
}

PlaitRowReader *
plait_row_reader_new (PlaitRows *rows, GCancellable *cancellable)
{
  PlaitRowReader *reader = g_malloc0 (sizeof *reader + rows->spools->len * sizeof (Cache));

  reader->rows = plait_rows_ref (rows);
  g_set_object (&reader->cancellable, cancellable);

  return reader;
}

void
plait_row_reader_free (PlaitRowReader *reader)
{
  for (guint i = 0; i < reader->rows->spools->len; i++)
    g_clear_pointer (&reader->caches[i].batch, plait_batch_unref);
  g_clear_pointer (&reader->picks.batch, plait_batch_unref);
  plait_rows_unref (reader->rows);
  g_clear_object (&reader->cancellable);
  g_free (reader);
}

/* Each round takes one record from every spool that has one left. This skips whole stretches of
 * rounds in which no spool runs out. Returns the spool, and sets @record to the place in it. */
static guint
find_turn (const GArray *counts, guint64 index, guint64 *record)
{
  const guint64 *count = &g_array_index (counts, guint64, 0);

  for (guint64 round = 0;;)
    {
      guint64 stretch_end = G_MAXUINT64;
      guint64 n_open = 0;

      for (guint i = 0; i < counts->len; i++)
        if (count[i] > round)
          {
            stretch_end = MIN (stretch_end, count[i]);
            n_open++;
          }
      g_assert (n_open > 0);

      if (round + index / n_open < stretch_end)
        {
          guint64 turns_before = index % n_open;

          *record = round + index / n_open;
          for (guint i = 0;; i++)
            if (count[i] > round && turns_before-- == 0)
              return i;
        }

      index -= (stretch_end - round) * n_open;
      round = stretch_end;
    }
}

guint
plait_rows_locate (const PlaitRows *rows, guint64 index, guint64 *record)
{
  return find_turn (rows->counts, rows->elements != NULL ? 0 : index, record);
}

/* Sets all of @row but its index. */
static gboolean
read_record (Cache *cache, PlaitSpool *spool, guint64 record, PlaitRow *row, GError **error)
{
  if (cache->batch == NULL || record < cache->first ||
      record >= cache->first + cache->batch->n_records)
    {
      g_clear_pointer (&cache->batch, plait_batch_unref);
      cache->batch = plait_spool_read (spool, record, error);
      cache->first = record;
      if (cache->batch == NULL)
        return FALSE;
    }

  row->json = plait_batch_get (cache->batch, (guint) (record - cache->first));
  row->note = plait_batch_get_note (cache->batch, (guint) (record - cache->first));

  return TRUE;
}

gboolean
plait_row_reader_get (PlaitRowReader *reader, guint64 position, PlaitRow *row, GError **error)
{
  const PlaitRows *rows = reader->rows;
  guint64 record = 0;
  guint spool;

  g_assert (position < rows->count);
  if (g_cancellable_set_error_if_cancelled (reader->cancellable, error))
    return FALSE;

  row->index = rows->first + position;
  if (rows->picks != NULL)
    {
      char *space;

      if (!read_record (&reader->picks, rows->picks, row->index, row, error))
        return FALSE;

      row->index = g_ascii_strtoull (row->json.data, &space, 10);
      row->json = plait_span_between (space + 1, plait_span_end (row->json));
      if (row->json.len > 0)
        return TRUE;
    }

  if (rows->elements != NULL)
    {
      row->json = g_array_index (rows->elements, PlaitSpan, row->index);
      row->note = plait_batch_get_note (rows->wrapper, 0);
      return TRUE;
    }

  spool = find_turn (rows->counts, row->index, &record);
  return read_record (&reader->caches[spool], rows->spools->pdata[spool], record, row, error);
}

/* The member that @object wraps: its only one, or else its only array of objects. */
static PlaitJsonIter
find_wrapped_member (PlaitSpan object)
{
  PlaitJsonIter iter = plait_json_iter (object);
  PlaitJsonIter found = { 0 };
  gboolean alone = plait_json_count (object) == 1;
  guint n_found = 0;

  while (plait_json_iter_next (&iter))
    if (alone || (plait_json_kind (iter.value) == PLAIT_KIND_ARRAY && iter.value.data[1] == '{'))
      {
        found = iter;
        n_found++;
      }

  return n_found == 1 ? found : (PlaitJsonIter){ 0 };
}

static PlaitSpan
find_wrapped_array (PlaitSpan value, GString *path)
{
  while (plait_json_kind (value) == PLAIT_KIND_OBJECT)
    {
      PlaitJsonIter member = find_wrapped_member (value);
      g_autofree char *name = plait_json_dup_text (member.name);

      if (name == NULL)
        return PLAIT_ABSENT;

      g_string_append_printf (path, path->len > 0 ? ".%s" : "%s", name);
      value = member.value;
    }

  return path->len > 0 && plait_json_kind (value) == PLAIT_KIND_ARRAY ? value : PLAIT_ABSENT;
}

PlaitRows *
plait_rows_unwrap (PlaitRows *rows, char **path, GCancellable *cancellable)
{
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (rows, cancellable);
  g_autoptr (GString) found_path = g_string_new (NULL);
  PlaitRows *unwrapped;
  PlaitJsonIter iter;
  PlaitSpan array;
  PlaitRow row;

  if (rows->count != 1 || !plait_row_reader_get (reader, 0, &row, NULL))
    return NULL;

  array = find_wrapped_array (row.json, found_path);
  if (plait_span_is_absent (array))
    return NULL;

  unwrapped = copy_rows (rows, NULL, 0, 0);
  for (guint i = 0; unwrapped->wrapper == NULL; i++)
    unwrapped->wrapper = g_steal_pointer (&reader->caches[i].batch);
  unwrapped->elements = g_array_new (FALSE, FALSE, sizeof (PlaitSpan));
  for (iter = plait_json_iter (array); plait_json_iter_next (&iter);)
    g_array_append_val (unwrapped->elements, iter.value);
  unwrapped->count = unwrapped->elements->len;

  *path = g_strdup (found_path->str);
  return unwrapped;
}
