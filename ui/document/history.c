#include "ui/document/history.h"

#include "engine/pipeline/params.h"

#define NONE_SAVED (-1)

struct _PlaitHistory
{
  GPtrArray *pipelines;
  int present;
  int saved;
};

PlaitHistory *
plait_history_new (PlaitPipeline *first)
{
  PlaitHistory *history = g_new0 (PlaitHistory, 1);

  history->pipelines = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_pipeline_unref);
  g_ptr_array_add (history->pipelines, plait_pipeline_ref (first));

  return history;
}

void
plait_history_free (PlaitHistory *history)
{
  g_ptr_array_unref (history->pipelines);
  g_free (history);
}

PlaitPipeline *
plait_history_get_present (const PlaitHistory *history)
{
  return g_ptr_array_index (history->pipelines, history->present);
}

void
plait_history_push (PlaitHistory *history, PlaitPipeline *pipeline)
{
  if (history->saved > history->present)
    history->saved = NONE_SAVED;

  plait_pipeline_ref (pipeline);
  g_ptr_array_set_size (history->pipelines, ++history->present);
  g_ptr_array_add (history->pipelines, pipeline);
}

void
plait_history_renew (PlaitHistory *history, PlaitPipeline *pipeline)
{
  PlaitPipeline *old = plait_history_get_present (history);

  history->pipelines->pdata[history->present] = plait_pipeline_ref (pipeline);
  plait_pipeline_unref (old);
}

static gboolean
amend_step (PlaitHistory *history, int index, PlaitAmendFunc amend, gconstpointer data)
{
  PlaitPipeline *step = history->pipelines->pdata[index];
  PlaitPipeline *amended = amend (step, data);

  if (amended == NULL)
    return FALSE;

  if (amended != step && index == history->saved)
    history->saved = NONE_SAVED;
  history->pipelines->pdata[index] = amended;
  plait_pipeline_unref (step);
  return TRUE;
}

void
plait_history_amend (PlaitHistory *history, PlaitAmendFunc amend, gconstpointer data)
{
  int earlier = history->present;
  int later = history->present + 1;

  while (earlier >= 0 && amend_step (history, earlier, amend, data))
    earlier--;
  while (later < (int) history->pipelines->len && amend_step (history, later, amend, data))
    later++;
}

gboolean
plait_history_can_step (const PlaitHistory *history, int steps)
{
  return history->present + steps >= 0 && history->present + steps < (int) history->pipelines->len;
}

/* The others follow when they become the present, so that a long history moves at no cost. */
void
plait_history_move (PlaitHistory *history, const char *folder, const char *file)
{
  PlaitPipeline *present = plait_history_get_present (history);
  gboolean stays = g_str_equal (plait_pipeline_get_folder (present), folder);
  g_autoptr (PlaitPipeline) moved = NULL;

  if (stays && g_strcmp0 (plait_pipeline_get_file (present), file) == 0)
    return;

  moved = stays ? plait_pipeline_ref (present) : plait_pipeline_with_folder (present, folder);
  history->pipelines->pdata[history->present] = plait_pipeline_with_file (moved, file);
  plait_pipeline_unref (present);
}

void
plait_history_step (PlaitHistory *history, int steps)
{
  g_autoptr (PlaitPipeline) left = plait_pipeline_ref (plait_history_get_present (history));

  g_return_if_fail (plait_history_can_step (history, steps));

  history->present += steps;
  plait_history_move (history, plait_pipeline_get_folder (left), plait_pipeline_get_file (left));
}

gboolean
plait_history_is_saved (const PlaitHistory *history)
{
  return history->saved == history->present;
}

void
plait_history_set_saved (PlaitHistory *history, gboolean saved)
{
  history->saved = saved ? history->present : NONE_SAVED;
}
