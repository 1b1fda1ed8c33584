/* Takes branch's records one at a time, so that each handler sees them in their order. */
#include "engine/base/message.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/nodes/steer/branch/branch.h"
#include "engine/nodes/steer/branch/command-handler.h"
#include "engine/nodes/steer/branch/value-counts.h"
#include "engine/record/build.h"
#include "engine/run/steps.h"

typedef struct
{
  PlaitCommandHandler *command; /* NULL for a log or a count. */
  PlaitExpression *value;
  char *name;
  PlaitValueCounts *counts; /* NULL for a log. */
  GError *error;            /* Of the present record. */
} Handler;

typedef struct
{
  GArray *handlers;
  gboolean has_commands;
  gboolean passes_failures;
  PlaitEvaluator *evaluator;
  gboolean is_fitted;
  GString *scratch;

  PlaitBatch *batch;
  guint index;        /* Of the present record. */
  gboolean has_begun; /* The handlers have been given it. */
} Branch;

static void
handler_clear (gpointer data)
{
  Handler *handler = data;

  g_clear_pointer (&handler->command, plait_command_handler_free);
  g_clear_pointer (&handler->value, plait_expression_free);
  g_clear_pointer (&handler->counts, plait_value_counts_free);
  g_clear_error (&handler->error);
  g_free (handler->name);
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  Branch *branch = state;
  const PlaitConfig *config = plait_stage_get_config (stage);
  g_autoptr (GArray) items = plait_config_dup_items (config, "handlers");
  PlaitOnError on_error = plait_config_get_choice (config, "on_error");

  plait_stage_require_fail_wire (stage, PLAIT_REASON_HANDLER);
  branch->passes_failures = on_error == PLAIT_ON_ERROR_LOG || on_error == PLAIT_ON_ERROR_COLLECT;
  branch->evaluator = plait_evaluator_new ();
  branch->scratch = g_string_new (NULL);
  branch->handlers = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Handler)), items->len);
  g_array_set_clear_func (branch->handlers, handler_clear);

  for (guint i = 0; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
      Handler *handler = &g_array_index (branch->handlers, Handler, i);
      PlaitHandlerKind kind = plait_config_get_choice (item, "kind");

      handler->name = plait_config_dup_text (item, "name");
      branch->has_commands |= kind == PLAIT_HANDLER_COMMAND;
      if (kind == PLAIT_HANDLER_COMMAND)
        handler->command = plait_command_handler_new (stage, item);
      if (kind == PLAIT_HANDLER_COUNT)
        handler->counts = plait_value_counts_new ();
      if (!plait_stage_compile (stage, item, "value", &handler->value, error))
        return FALSE;
    }

  return TRUE;
}

static void
begin_handler (Branch *branch, Handler *handler, PlaitStage *stage)
{
  PlaitSpan value = plait_batch_get (branch->batch, branch->index);

  g_clear_error (&handler->error);
  if (handler->command != NULL)
    {
      /* In a batch, a line feed follows each record. */
      plait_command_handler_begin (handler->command, (PlaitSpan){ value.data, value.len + 1 });
      return;
    }

  if (handler->value != NULL)
    value = plait_expression_evaluate (handler->value, branch->evaluator, &handler->error);
  if (handler->error != NULL)
    return;

  if (handler->counts != NULL)
    {
      plait_value_counts_add (handler->counts, value);
      return;
    }

  g_autofree char *line = plait_message_escape (plait_json_text (value, branch->scratch));

  plait_stage_log (stage, line);
}

/* Returns whether they have all finished with the present record. */
static gboolean
advance_handlers (Branch *branch, PlaitStage *stage)
{
  gboolean finished = TRUE;

  plait_evaluator_set_record (branch->evaluator, plait_batch_get (branch->batch, branch->index));
  for (guint i = 0; i < branch->handlers->len; i++)
    {
      Handler *handler = &g_array_index (branch->handlers, Handler, i);

      if (!branch->has_begun)
        begin_handler (branch, handler, stage);
      if (handler->command != NULL)
        finished &= plait_command_handler_advance (handler->command, &handler->error);
    }

  branch->has_begun = !finished;
  return finished;
}

/* Returns whether the record failed. */
static gboolean
send_record (Branch *branch, PlaitOutput *output)
{
  PlaitSpan record = plait_batch_get (branch->batch, branch->index++);
  GString *message = g_string_truncate (branch->scratch, 0);

  for (guint i = 0; i < branch->handlers->len; i++)
    {
      const GError *error = g_array_index (branch->handlers, Handler, i).error;

      if (error == NULL)
        continue;
      if (message->len > 0)
        g_string_append_c (message, ' ');
      /* Translators: %s is one or more whole sentences. */
      g_string_append_printf (message, _ ("Handler %u failed. %s"), i + 1, error->message);
    }

  if (message->len > 0)
    plait_output_fail (output, record,
                       &(PlaitNote){ .reason = PLAIT_REASON_HANDLER, .message = message->str });
  if (message->len == 0 || branch->passes_failures)
    plait_output_add (output, 0, record);
  return message->len > 0;
}

/* A step ends at a failure, which may stop the run. It also ends before the next record's commands
 * start, since a full output would keep the stage from serving them. */
static PlaitStep
handle_records (Branch *branch, PlaitStage *stage)
{
  while (advance_handlers (branch, stage))
    {
      gboolean failed = send_record (branch, plait_stage_get_output (stage));

      if (failed || branch->has_commands || branch->index == branch->batch->n_records)
        return PLAIT_STEP_AGAIN;
    }

  return PLAIT_STEP_WAIT;
}

static void
finish (const Branch *branch, PlaitStage *stage)
{
  g_autoptr (GString) counts = g_string_new ("{");

  for (guint i = 0; i < branch->handlers->len; i++)
    {
      const Handler *handler = &g_array_index (branch->handlers, Handler, i);

      plait_stage_warn_of_expression (stage, handler->value);
      if (handler->counts != NULL)
        {
          plait_build_name (counts, handler->name);
          plait_value_counts_append (handler->counts, counts);
        }
    }

  if (counts->len > 1)
    plait_stage_get_report (stage)->counts = g_strconcat (counts->str, "}", NULL);
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  Branch *branch = state;

  if (!plait_stage_may_act (stage))
    return plait_stage_pass_on (stage, state, error);

  if (branch->batch == NULL || branch->index == branch->batch->n_records)
    {
      g_clear_pointer (&branch->batch, plait_batch_unref);
      branch->batch = plait_stage_take (stage, 0);
      branch->index = 0;
    }

  if (branch->batch == NULL)
    {
      if (plait_stage_input_ended (stage, 0))
        finish (branch, stage);
      return plait_stage_wait_or_finish (stage, 0);
    }

  for (guint i = 0; !branch->is_fitted && i < branch->handlers->len; i++)
    plait_stage_fit_expression (stage, g_array_index (branch->handlers, Handler, i).value);
  branch->is_fitted = TRUE;
  return handle_records (branch, stage);
}

static void
clear (gpointer state)
{
  Branch *branch = state;

  g_array_unref (branch->handlers);
  plait_evaluator_free (branch->evaluator);
  g_clear_pointer (&branch->batch, plait_batch_unref);
  g_string_free (branch->scratch, TRUE);
}

const PlaitBehaviour plait_branch_behaviour = { sizeof (Branch), start, step, clear, NULL };
