#include "engine/run/scheduler.h"

#include "engine/base/machine.h"
#include "engine/pipeline/flat.h"
#include "engine/record/calendar.h"
#include "engine/run/stage-private.h"

#define MAX_THREADS 256

/* The batches in flight may take this much, however small the budget. */
#define MIN_FLOW_BYTES ((guint64) 16 << 20)

/* More memory than this makes no wire or stage faster. */
#define MAX_SHARE ((guint64) 32 << 20)

PlaitScheduler *
plait_scheduler_new (PlaitPipeline *pipeline, const PlaitRunOptions *options, GError **error)
{
  guint jobs = MIN (options->jobs > 0 ? options->jobs : plait_machine_count_threads (),
                    MAX_THREADS);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  PlaitPool *pool = plait_pool_new (jobs, cancellable, error);

  if (pool == NULL)
    return NULL;

  PlaitScheduler *scheduler = g_new0 (PlaitScheduler, 1);

  scheduler->pipeline = plait_pipeline_get_flat (pipeline);
  scheduler->pool = pool;
  scheduler->targets = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_target_free);
  scheduler->options = *options;
  scheduler->options.jobs = jobs;
  scheduler->options.today = options->today > 0 ? options->today : plait_calendar_read_today ();
  scheduler->options.batch_size = options->batch_size > 0 ? options->batch_size : G_MAXUINT;
  scheduler->options.budget = options->budget != NULL ? plait_budget_ref (options->budget)
                                                      : plait_budget_new (0, 0);
  scheduler->workspace = plait_workspace_make (scheduler->options.budget, jobs, 1,
                                               g_steal_pointer (&cancellable));

  scheduler->stages = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_stage_free);
  scheduler->by_id = g_hash_table_new (g_str_hash, g_str_equal);
  return scheduler;
}

void
plait_scheduler_free (PlaitScheduler *scheduler)
{
  /* Threads use the stages, and stages use the targets. */
  g_cancellable_cancel (scheduler->workspace.cancellable);
  plait_pool_free (scheduler->pool);
  g_ptr_array_unref (scheduler->stages);
  g_datalist_clear (&scheduler->shared);
  g_ptr_array_unref (scheduler->targets);
  plait_budget_unref (scheduler->options.budget);
  g_object_unref (scheduler->workspace.cancellable);
  g_hash_table_unref (scheduler->by_id);
  g_free (scheduler);
}

PlaitStage *
plait_scheduler_find (PlaitScheduler *scheduler, const char *id)
{
  return g_hash_table_lookup (scheduler->by_id, id);
}

PlaitStage *
plait_scheduler_add_unwired (PlaitScheduler *scheduler,
                             PlaitNode *node,
                             const PlaitStandIn *stand_in)
{
  g_return_val_if_fail (scheduler->thread == NULL, NULL);

  PlaitStage *stage = plait_stage_new (scheduler, node, stand_in);

  g_ptr_array_add (scheduler->stages, stage);
  g_hash_table_insert (scheduler->by_id, node->id, stage);
  return stage;
}

PlaitStage *
plait_scheduler_add (PlaitScheduler *scheduler, PlaitNode *node, const PlaitStandIn *stand_in)
{
  PlaitStage *stage = plait_scheduler_add_unwired (scheduler, node, stand_in);

  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = node->wires->pdata[i];

      plait_stage_connect (plait_scheduler_find (scheduler, wire->from_node), wire, stage);
    }

  return stage;
}

/* Uses the pipeline's wires, so that a partial run warns and fails as a whole run would. */
static void
mark_wired_ports (PlaitScheduler *scheduler)
{
  const PlaitPipeline *pipeline = scheduler->pipeline;

  for (guint n = 0; n < plait_pipeline_get_n_nodes (pipeline); n++)
    {
      const GPtrArray *wires = plait_pipeline_get_node (pipeline, n)->wires;

      for (guint i = 0; i < wires->len; i++)
        {
          const PlaitWire *wire = wires->pdata[i];
          PlaitStage *from = plait_scheduler_find (scheduler, wire->from_node);
          int port = from != NULL ? plait_ports_find (from->node->ports.outputs, wire->from_port)
                                  : -1;

          if (port >= 0)
            from->outlets[port].has_wire = TRUE;
        }
    }
}

static void
mark_read_ports (PlaitScheduler *scheduler)
{
  const PlaitRunOptions *options = &scheduler->options;
  g_autoptr (PlaitWire) watched = options->watch != NULL
                                      ? plait_pipeline_find_maker (scheduler->pipeline,
                                                                   options->watched_node,
                                                                   options->watched_port)
                                      : NULL;
  g_autoptr (GHashTable) kept = plait_flat_list_kept_ports (scheduler->pipeline, watched);

  for (guint i = 0; i < scheduler->stages->len; i++)
    {
      PlaitStage *stage = scheduler->stages->pdata[i];

      for (guint port = 0; port < stage->n_outlets; port++)
        {
          const PlaitPort *output = stage->node->ports.outputs->pdata[port];
          g_autofree char *name = g_strjoin (".", stage->node->id, output->name, NULL);

          stage->outlets[port].is_read = g_hash_table_contains (kept, name);
        }
    }
}

/* Call once every stage has started, and before any steps. */
static void
share_out_memory (PlaitScheduler *scheduler)
{
  guint64 memory = MAX (plait_budget_get_working_memory (scheduler->options.budget) / 2,
                        MIN_FLOW_BYTES);
  g_autoptr (GPtrArray) queues = g_ptr_array_new ();
  guint n_spilling = 0;

  for (guint i = 0; i < scheduler->stages->len; i++)
    {
      const PlaitStage *stage = scheduler->stages->pdata[i];

      g_ptr_array_extend (queues, stage->queues, NULL, NULL);
      n_spilling += stage->may_spill;
    }

  scheduler->workspace = plait_workspace_make (scheduler->options.budget, scheduler->options.jobs,
                                               MAX (n_spilling, 1),
                                               scheduler->workspace.cancellable);
  scheduler->share = (gsize) CLAMP (memory / MAX (scheduler->stages->len + queues->len, 1), 1,
                                    MAX_SHARE);
  for (guint i = 0; i < queues->len; i++)
    ((PlaitQueue *) queues->pdata[i])->max_bytes = scheduler->share;
}

static gboolean
is_awaited (const PlaitStage *stage)
{
  for (guint i = 0; i < stage->out_queues->len; i++)
    {
      const PlaitQueue *queue = stage->out_queues->pdata[i];

      if (queue->wanted && plait_stage_is_starved (queue->consumer))
        return TRUE;
    }

  return FALSE;
}

/* Nothing can move. A held stage must, if another waits for it or if it drains a pipe, so follow
 * its full queues downstream to a stage that is waiting for some other input, and let that queue
 * overflow. A stage that is merely slow, as on a stalled reader, goes on holding its inputs back.
 * Returns whether any queue was opened. */
static gboolean
relieve_stalls (GPtrArray *active)
{
  gboolean relieved = FALSE;

  for (guint n = 0; n < active->len; n++)
    {
      PlaitStage *stage = active->pdata[n];

      stage->must_move = is_awaited (stage) || (stage->is_live && stage->n_inlets == 0);
    }

  for (guint n = 0; n < active->len; n++)
    {
      const PlaitStage *stage = active->pdata[n];

      for (guint i = 0; stage->must_move && i < stage->out_queues->len; i++)
        {
          PlaitQueue *queue = stage->out_queues->pdata[i];

          if (!plait_queue_is_full (queue))
            continue;

          queue->overflowing = plait_stage_is_starved (queue->consumer);
          queue->consumer->must_move = TRUE;
          relieved |= queue->overflowing;
        }
    }

  return relieved;
}

static void
sleep_until_woken (PlaitScheduler *scheduler, GPtrArray *active, GCancellable *cancellable)
{
  g_autoptr (GArray) fds = g_array_new (FALSE, FALSE, sizeof (GPollFD));
  GPollFD fd = { .fd = plait_pool_get_fd (scheduler->pool), .events = G_IO_IN };
  gint64 until = G_MAXINT64;

  g_array_append_val (fds, fd);
  if (g_cancellable_make_pollfd (cancellable, &fd))
    g_array_append_val (fds, fd);

  gboolean polls_cancellable = fds->len > 1;

  for (guint i = 0; i < active->len; i++)
    {
      const PlaitStage *stage = active->pdata[i];

      g_array_append_vals (fds, stage->awaited_fds->data, stage->awaited_fds->len);
      if (stage->awaited_time != 0)
        until = MIN (until, stage->awaited_time);
    }

  gint64 milliseconds = (until - g_get_monotonic_time ()) / G_TIME_SPAN_MILLISECOND + 1;

  g_poll (&g_array_index (fds, GPollFD, 0), fds->len, (int) CLAMP (milliseconds, 0, G_MAXINT));
  plait_pool_acknowledge (scheduler->pool);
  if (polls_cancellable)
    g_cancellable_release_fd (cancellable);
}

typedef enum
{
  ROUND_MOVED,
  ROUND_STILL,
  ROUND_STOP,
} Round;

/* Gives each stage a turn, starting it if need be, and drops from @active those that left. */
static Round
go_round (GPtrArray *active, PlaitStageLeft left, gpointer data)
{
  Round round = ROUND_STILL;
  guint n_kept = 0;

  for (guint i = 0; i < active->len; i++)
    {
      PlaitStage *stage = active->pdata[i];

      if (plait_stage_advance (stage))
        round = ROUND_MOVED;

      if (stage->phase < PLAIT_STAGE_ENDED)
        active->pdata[n_kept++] = stage;
      else if (g_error_matches (stage->error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ||
               !left (stage, data))
        return ROUND_STOP;
    }

  g_ptr_array_set_size (active, (int) n_kept);
  return n_kept > 0 ? round : ROUND_STOP;
}

static void
stop_jobs (GCancellable *cancellable, gpointer data)
{
  g_cancellable_cancel (((PlaitScheduler *) data)->workspace.cancellable);
}

void
plait_scheduler_run (PlaitScheduler *scheduler,
                     GCancellable *cancellable,
                     PlaitStageLeft left,
                     gpointer data)
{
  g_return_if_fail (scheduler->thread == NULL);

  g_autoptr (GPtrArray) active = g_ptr_array_new ();
  PlaitPool *pool = scheduler->pool;
  gulong handler = 0;

  /* A cancel must also stop a long job that this thread is working. */
  if (cancellable != NULL)
    handler = g_cancellable_connect (cancellable, G_CALLBACK (stop_jobs), scheduler, NULL);

  g_ptr_array_extend (active, scheduler->stages, NULL, NULL);
  scheduler->thread = g_thread_self ();
  mark_wired_ports (scheduler);
  mark_read_ports (scheduler);
  g_cancellable_push_current (scheduler->workspace.cancellable);

  while (!g_cancellable_is_cancelled (cancellable) && !scheduler->had_enough)
    {
      /* Asked before the round, so that a job which ends during it is not taken for a stall. */
      gboolean was_idle = plait_pool_is_idle (pool);
      Round round = go_round (active, left, data);

      if (round == ROUND_STOP)
        break;
      if (scheduler->share == 0)
        share_out_memory (scheduler);

      if (round == ROUND_MOVED || plait_pool_help (pool) || (was_idle && relieve_stalls (active)))
        continue;
      sleep_until_woken (scheduler, active, cancellable);
    }

  g_cancellable_pop_current (scheduler->workspace.cancellable);
  g_cancellable_disconnect (cancellable, handler);
}
