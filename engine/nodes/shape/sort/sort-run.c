/* Jobs turn sort's fields into byte keys, one job sorts all of those, and further jobs copy the
 * records out. Past the budget, each lot that fills is sorted to disk, and the lots are merged. */
#include "engine/nodes/common/idle-field.h"
#include "engine/nodes/shape/sort/lot.h"
#include "engine/nodes/shape/sort/sort.h"
#include "engine/record/order.h"
#include "engine/record/tree.h"
#include "engine/run/steps.h"

/* About how much each job copies out. */
#define SEND_BYTES ((gsize) 256 << 10)

typedef struct
{
  PlaitPath *path;
  gboolean descending;
  gint seen; /* Atomic: some record had it. */
} Field;

typedef struct
{
  GArray *fields;
  PlaitLot *lot;
  gboolean is_full;
  guint64 n_records;
  gboolean is_sorted; /* Or it is being sorted. */
  gsize n_sent;

  PlaitTapeSet *tapes; /* NULL unless a lot has filled. */
  PlaitMerger *merger;
} Sort;

typedef struct
{
  Sort *sort;
  PlaitBatch *batch;
  PlaitSpanList *keys;
} KeyJob;

typedef struct
{
  PlaitLot *lot;
  PlaitTapeSet *tapes; /* If set, the job owns the lot, and sorts it into these. */
} SortJob;

typedef struct
{
  const PlaitLot *lot;
  gsize first;
  gsize end;
} SendJob;

static gboolean
make_keys (gpointer data, PlaitOutput *output)
{
  KeyJob *job = data;
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (PlaitTree) record = plait_tree_new ();

  job->keys = plait_span_list_new (job->batch->n_records);
  for (guint i = 0; i < job->batch->n_records; i++)
    {
      plait_tree_set_record (record, plait_batch_get (job->batch, i));
      for (guint j = 0; j < job->sort->fields->len; j++)
        {
          Field *field = &g_array_index (job->sort->fields, Field, j);
          PlaitSpan value = plait_tree_read (record, field->path);

          if (!plait_span_is_absent (value) && !g_atomic_int_get (&field->seen))
            g_atomic_int_set (&field->seen, TRUE);
          plait_order_append_key (value, field->descending, scratch, job->keys->bytes);
        }

      plait_span_list_end_item (job->keys);
    }

  return FALSE;
}

static gboolean
hold_keys (gpointer data, PlaitOutput *output, GError **error)
{
  KeyJob *job = data;
  Sort *sort = job->sort;

  sort->n_records += job->batch->n_records;
  if (!plait_lot_add (sort->lot, job->batch, g_steal_pointer (&job->keys)))
    sort->is_full = TRUE;
  return TRUE;
}

static void
key_job_free (gpointer data)
{
  KeyJob *job = data;

  plait_batch_unref (job->batch);
  g_clear_pointer (&job->keys, plait_span_list_free);
  g_free (job);
}

static gboolean
sort_lot (gpointer data, PlaitOutput *output)
{
  const SortJob *job = data;
  GError *error = NULL;
  gboolean is_sorted = job->tapes != NULL ? plait_lot_sort_into (job->lot, job->tapes, &error)
                                          : plait_lot_sort (job->lot, &error);

  if (!is_sorted)
    plait_output_take_error (output, error);
  return FALSE;
}

static void
sort_job_free (gpointer data)
{
  SortJob *job = data;

  if (job->tapes != NULL)
    plait_lot_free (job->lot);
  g_free (job);
}

static gboolean
send_records (gpointer data, PlaitOutput *output)
{
  const SendJob *job = data;

  plait_lot_send (job->lot, job->first, job->end, output);
  return FALSE;
}

static void
send_entry (const PlaitEntry *entry, PlaitOutput *output)
{
  plait_output_cite (output, 0, entry->number);
  plait_output_add (output, 0, entry->value);
}

static void
field_clear (gpointer data)
{
  plait_path_free (((Field *) data)->path);
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  Sort *sort = state;
  g_autoptr (GArray) items = plait_config_dup_items (plait_stage_get_config (stage), "by");

  sort->fields = g_array_new (FALSE, FALSE, sizeof (Field));
  g_array_set_clear_func (sort->fields, field_clear);
  for (guint i = 0; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
      Field field = { .path = plait_stage_dup_path (stage, 0, item, "field"),
                      .descending = plait_config_get_flag (item, "descending") };

      g_array_append_val (sort->fields, field);
    }

  sort->lot = plait_lot_new (plait_stage_request_workspace (stage), 0);
  return TRUE;
}

static void
warn_of_unseen_fields (const Sort *sort, PlaitStage *stage)
{
  for (guint i = 0; i < sort->fields->len; i++)
    {
      const Field *field = &g_array_index (sort->fields, Field, i);

      if (!field->seen)
        plait_stage_warn_of_idle_field (stage, field->path);
    }
}

/* Call with no jobs left. Later ones are collected after it, so no lot fills beside this one. */
static PlaitStep
submit_sort (Sort *sort, PlaitStage *stage)
{
  static const PlaitJobType sort_job = { .work = sort_lot, .free = sort_job_free };
  const PlaitWorkspace *workspace = plait_stage_request_workspace (stage);

  if (sort->is_full && sort->tapes == NULL)
    sort->tapes = plait_tape_set_new (workspace);

  SortJob job = { sort->lot, sort->tapes };

  sort->is_full = FALSE;
  if (sort->tapes != NULL)
    sort->lot = plait_lot_new (workspace, sort->n_records);
  plait_stage_submit (stage, &sort_job, g_memdup2 (&job, sizeof job),
                      plait_lot_get_n_bytes (job.lot));
  return PLAIT_STEP_AGAIN;
}

static PlaitStep
send_from_memory (Sort *sort, PlaitStage *stage)
{
  static const PlaitJobType send_job = { .work = send_records, .free = g_free };
  gsize n_records = plait_lot_get_n_records (sort->lot);
  gsize n_bytes = plait_lot_get_n_bytes (sort->lot);
  gsize count = 1 + SEND_BYTES / (n_bytes / n_records);
  SendJob job = { sort->lot, sort->n_sent, MIN (sort->n_sent + count, n_records) };

  sort->n_sent = job.end;
  plait_stage_submit (stage, &send_job, g_memdup2 (&job, sizeof job), MIN (n_bytes, SEND_BYTES));
  return sort->n_sent < n_records ? PLAIT_STEP_AGAIN : PLAIT_STEP_DONE;
}

static PlaitStep
send (Sort *sort, PlaitStage *stage, GError **error)
{
  if (sort->n_sent == 0 && plait_stage_has_jobs (stage))
    return PLAIT_STEP_WAIT;
  if (sort->tapes == NULL)
    return send_from_memory (sort, stage);
  if (sort->merger == NULL)
    sort->merger = plait_tape_set_merge (sort->tapes);
  return plait_stage_send_merged (stage, sort->merger, send_entry, error);
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  static const PlaitJobType key_job = { make_keys, hold_keys, key_job_free, FALSE };
  Sort *sort = state;

  if (sort->is_sorted)
    return send (sort, stage, error);
  if (sort->is_full)
    return plait_stage_has_jobs (stage) ? PLAIT_STEP_WAIT : submit_sort (sort, stage);

  KeyJob job = { .sort = sort, .batch = plait_stage_take (stage, 0) };

  if (job.batch != NULL)
    {
      plait_stage_submit (stage, &key_job, g_memdup2 (&job, sizeof job),
                          plait_batch_get_lines (job.batch).len);
      return PLAIT_STEP_AGAIN;
    }

  PlaitStep reading = plait_stage_wait_or_settle (stage, 0);

  if (reading != PLAIT_STEP_DONE || sort->n_records == 0)
    return reading;

  warn_of_unseen_fields (sort, stage);
  sort->is_sorted = TRUE;
  return submit_sort (sort, stage);
}

static void
clear (gpointer state)
{
  Sort *sort = state;

  g_array_unref (sort->fields);
  plait_lot_free (sort->lot);
  plait_merger_free (sort->merger);
  plait_tape_set_free (sort->tapes);
}

const PlaitBehaviour plait_sort_behaviour = { sizeof (Sort), start, step, clear, NULL };
