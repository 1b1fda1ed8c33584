#include "engine/nodes/steer/branch/command-handler.h"

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/io/child.h"
#include "engine/pipeline/params.h"
#include "engine/run/steps.h"

struct _PlaitCommandHandler
{
  PlaitStage *stage;
  GStrv command;
  double timeout;
  gint64 retries;
  GString *discarded;

  PlaitSpan line;
  gint64 retries_left;

  /* The present try. One that cannot start has no child, and is not retried. */
  PlaitChild *child;
  PlaitSpan unwritten;
  gint64 deadline;
  GError *error;
};

PlaitCommandHandler *
plait_command_handler_new (PlaitStage *stage, const PlaitConfig *config)
{
  PlaitCommandHandler *handler = g_new0 (PlaitCommandHandler, 1);

  handler->stage = stage;
  handler->command = plait_pipeline_dup_command (plait_stage_get_home (stage), config, "command");
  handler->timeout = plait_config_get_number (config, "timeout");
  handler->retries = plait_config_get_count (config, "retries", 0);
  handler->discarded = g_string_new (NULL);
  return handler;
}

void
plait_command_handler_free (PlaitCommandHandler *handler)
{
  g_clear_pointer (&handler->child, plait_child_free);
  g_clear_error (&handler->error);
  g_string_free (handler->discarded, TRUE);
  g_strfreev (handler->command);
  g_free (handler);
}

static void
start_try (PlaitCommandHandler *handler)
{
  const char *folder = plait_pipeline_get_folder (plait_stage_get_home (handler->stage));

  g_clear_error (&handler->error);
  handler->child = plait_child_start ((const char *const *) handler->command, folder, 0,
                                      &handler->error);
  handler->unwritten = handler->line;
  handler->deadline = plait_deadline_after (handler->timeout);
}

void
plait_command_handler_begin (PlaitCommandHandler *handler, PlaitSpan line)
{
  handler->line = line;
  handler->retries_left = handler->retries;
  start_try (handler);
}

static void
wait_for_child (const PlaitCommandHandler *handler)
{
  PlaitChild *child = handler->child;

  plait_stage_wait_for_fd (handler->stage, plait_child_get_input_fd (child, 0), G_IO_OUT);
  for (guint i = 0; i < PLAIT_CHILD_N_OUTPUTS; i++)
    plait_stage_wait_for_fd (handler->stage, plait_child_get_output_fd (child, i), G_IO_IN);
  plait_stage_wait_until (handler->stage, handler->deadline);
}

/* Returns whether the present try is over, with the error set if it failed. */
static gboolean
advance_try (PlaitCommandHandler *handler)
{
  plait_child_write (handler->child, 0, &handler->unwritten);
  if (handler->unwritten.len == 0)
    plait_child_close_input (handler->child, 0);
  plait_child_read_output (handler->child, g_string_truncate (handler->discarded, 0));
  plait_child_read_errors (handler->child);

  if (plait_child_has_exited (handler->child))
    {
      plait_child_check_exit (handler->child, &handler->error);
      return TRUE;
    }

  if (g_get_monotonic_time () < handler->deadline)
    return FALSE;

  g_autofree char *name = plait_message_excerpt (plait_span_of_text (handler->command[0]));

  plait_set_error (
      &handler->error, PLAIT_ERROR_LIMIT,
      _ ("“%s” timed out after %g s, and was stopped. Raise its ‘timeout’ if it needs longer."),
      name, handler->timeout);
  return TRUE;
}

gboolean
plait_command_handler_advance (PlaitCommandHandler *handler, GError **error)
{
  if (handler->child != NULL && advance_try (handler))
    {
      g_clear_pointer (&handler->child, plait_child_free);
      if (handler->error != NULL && handler->retries_left-- > 0)
        start_try (handler);
    }

  if (handler->child != NULL)
    wait_for_child (handler);
  else if (handler->error != NULL)
    g_propagate_error (error, g_steal_pointer (&handler->error));
  return handler->child == NULL;
}
