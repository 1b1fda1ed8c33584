#include "engine/run/inlet.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/run/stage-private.h"

void
plait_inlet_init (PlaitInlet *inlet)
{
  *inlet = (PlaitInlet){ .queues = g_ptr_array_new (),
                         .unfitted_paths = g_ptr_array_new (),
                         .checked = g_hash_table_new (NULL, NULL) };
}

void
plait_inlet_clear (PlaitInlet *inlet)
{
  g_ptr_array_unref (inlet->queues);
  g_ptr_array_unref (inlet->unfitted_paths);
  g_hash_table_unref (inlet->checked);
}

gboolean
plait_inlet_has_ended (const PlaitInlet *inlet)
{
  for (guint i = 0; i < inlet->queues->len; i++)
    if (!plait_queue_is_spent (inlet->queues->pdata[i]))
      return FALSE;
  return TRUE;
}

gboolean
plait_inlet_is_live (const PlaitInlet *inlet)
{
  for (guint i = 0; i < inlet->queues->len; i++)
    if (((const PlaitQueue *) inlet->queues->pdata[i])->producer->is_live)
      return TRUE;
  return FALSE;
}

gboolean
plait_inlet_await (PlaitInlet *inlet)
{
  gboolean any_has_begun = FALSE;
  gboolean any_is_silent = FALSE;

  for (guint i = 0; i < inlet->queues->len; i++)
    {
      PlaitQueue *queue = inlet->queues->pdata[i];
      gboolean is_silent = !queue->begun && !queue->ended;

      queue->wanted |= is_silent;
      any_is_silent |= is_silent;
      any_has_begun |= queue->begun;
    }

  /* A quiet pipe's columns are not worth holding back another wire's records for. */
  return !any_is_silent || (any_has_begun && plait_inlet_is_live (inlet));
}

PlaitColumns *
plait_inlet_dup_columns (const PlaitInlet *inlet)
{
  PlaitColumns *all = NULL;

  for (guint i = 0; i < inlet->queues->len; i++)
    {
      const PlaitQueue *queue = inlet->queues->pdata[i];
      PlaitColumns *columns = queue->producer->outlets[queue->port].columns;
      g_autoptr (PlaitColumns) so_far = all;

      all = i == 0 ? plait_columns_ref (columns) : plait_columns_union (so_far, columns);
    }

  return all;
}

static PlaitKind
broad_kind (PlaitSpan record)
{
  PlaitKind kind = plait_json_kind (record);

  return kind == PLAIT_KIND_OBJECT || kind == PLAIT_KIND_ARRAY ? kind : PLAIT_KIND_TEXT;
}

static const char *
broad_kind_label (PlaitKind kind)
{
  return kind == PLAIT_KIND_TEXT ? _ ("scalar") : plait_kind_get_label (kind);
}

static gboolean
check_kind (PlaitInlet *inlet, PlaitQueue *queue, PlaitSpan record, GError **error)
{
  if (g_hash_table_size (inlet->checked) == inlet->queues->len ||
      !g_hash_table_add (inlet->checked, queue))
    return TRUE;

  if (inlet->model == NULL)
    {
      inlet->model = queue;
      inlet->kind = broad_kind (record);
    }

  if (broad_kind (record) == inlet->kind)
    return TRUE;

  g_set_error (error, PLAIT_ERROR, PLAIT_ERROR_DATA,
               _ ("Its wires carry different kinds of record: %s from “%s”, but %s from “%s”. "
                  "Reshape one of them first, as with a split."),
               broad_kind_label (inlet->kind), inlet->model->producer->node->id,
               broad_kind_label (broad_kind (record)), queue->producer->node->id);
  return FALSE;
}

/* Takes a run of records from whichever wire has some, going round so that none is starved. */
static PlaitBatch *
take_on_arrival (PlaitInlet *inlet, guint limit, GError **error)
{
  for (guint tried = 0; tried < inlet->queues->len && *error == NULL; tried++)
    {
      PlaitQueue *queue = inlet->queues->pdata[inlet->turn];
      guint first = 0;
      PlaitBatch *batch = plait_queue_peek (queue, &first, error);

      inlet->turn = (inlet->turn + 1) % inlet->queues->len;
      if (batch == NULL || !check_kind (inlet, queue, plait_batch_get (batch, first), error))
        continue;

      PlaitBatch *taken = plait_batch_slice (batch, first, MIN (limit, batch->n_records - first));

      plait_stage_count_taken (inlet, queue, taken->n_records);
      plait_queue_advance (queue, taken->n_records);
      return taken;
    }

  return NULL;
}

/* Takes a record from each wire in turn, until one whose turn it is has none yet. */
static PlaitBatch *
take_in_turns (PlaitInlet *inlet, guint limit, GError **error)
{
  g_autoptr (PlaitBatchBuilder) builder = plait_batch_builder_new (0);
  guint n_passed = 0;

  while (builder->n_records < limit && builder->text->len < PLAIT_BATCH_BYTES &&
         n_passed < inlet->queues->len)
    {
      PlaitQueue *queue = inlet->queues->pdata[inlet->turn];
      guint first = 0;
      PlaitBatch *batch = plait_queue_peek (queue, &first, error);

      if (batch == NULL && (!queue->ended || *error != NULL))
        break;
      if (batch != NULL && !check_kind (inlet, queue, plait_batch_get (batch, first), error))
        break;

      inlet->turn = (inlet->turn + 1) % inlet->queues->len;
      n_passed = batch == NULL ? n_passed + 1 : 0;
      if (batch == NULL)
        continue;

      plait_batch_builder_add (builder, plait_batch_get (batch, first));
      plait_stage_count_taken (inlet, queue, 1);
      plait_queue_advance (queue, 1);
    }

  return *error == NULL ? plait_batch_builder_finish (builder) : NULL;
}

static PlaitBatch *
take (PlaitInlet *inlet, guint limit, GError **error)
{
  if (inlet->queues->len < 2 || plait_inlet_is_live (inlet))
    return take_on_arrival (inlet, limit, error);

  /* Every wire's columns are then known with the first record, however the timing fell. */
  if (!plait_inlet_await (inlet))
    return NULL;
  return take_in_turns (inlet, limit, error);
}

PlaitBatch *
plait_inlet_take (PlaitInlet *inlet, guint limit, GError **error)
{
  PlaitBatch *batch = take (inlet, limit, error);

  if (batch != NULL && inlet->unfitted_paths->len > 0)
    {
      g_autoptr (PlaitColumns) columns = plait_inlet_dup_columns (inlet);

      plait_columns_fit_paths (columns, inlet->unfitted_paths);
      g_ptr_array_set_size (inlet->unfitted_paths, 0);
    }

  return batch;
}
