/* Checks each record against the schema and then the rules, a batch to a job. */
#include "engine/nodes/validate/validate.h"

#include "engine/base/message.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/run/steps.h"

typedef struct
{
  PlaitSchema *schema;   /* NULL if there are only rules. */
  GPtrArray *conditions; /* A PlaitExpression for each rule. */
  GPtrArray *names;      /* Of the rules, ready for a message. */

  gboolean has_begun;
  gboolean reads_cells; /* Some of the input's text comes from a table that has no kinds. */
} Validator;

/* A job's scratch space. */
typedef struct
{
  const Validator *validator;
  PlaitSchemaChecker *checker;
  PlaitEvaluator *evaluator;
  GString *message; /* Each of its sentences is followed by a space. */
  gboolean explains;
} Inspection;

typedef enum
{
  OUTCOME_VALID,
  OUTCOME_INVALID,
  OUTCOME_PUT_OFF, /* See plait_evaluator_set_in_turn(). */
} Outcome;

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  Validator *validator = state;
  const PlaitConfig *config = plait_stage_get_config (stage);
  PlaitSpan schema = plait_validate_find_schema (config, plait_stage_get_home (stage));
  g_autoptr (GArray) rules = plait_config_dup_items (config, "rules");

  if (plait_config_is_set (config, "schema"))
    {
      validator->schema = plait_schema_compile (schema, NULL);
      g_assert (validator->schema != NULL);
    }

  validator->conditions = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_expression_free);
  validator->names = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < rules->len; i++)
    {
      const PlaitConfig *rule = &g_array_index (rules, PlaitConfig, i);
      g_autofree char *name =
          plait_config_dup_text (rule, plait_config_is_set (rule, "name") ? "name" : "where");
      PlaitExpression *condition;

      if (!plait_stage_compile (stage, rule, "where", &condition, error))
        return FALSE;

      g_ptr_array_add (validator->conditions, condition);
      g_ptr_array_add (validator->names, plait_message_escape (plait_span_of_text (name)));
    }

  return TRUE;
}

static gboolean
check_schema (const Inspection *inspection, PlaitSpan record)
{
  if (inspection->checker == NULL || plait_schema_checker_accepts (inspection->checker, record))
    return TRUE;

  if (inspection->explains &&
      plait_schema_checker_explain (inspection->checker, record, inspection->message) &&
      inspection->validator->reads_cells)
    {
      g_autofree char *advice = plait_message_either (
          _ ("A CSV cell is text until its source gives the column another kind, in “Columns” (columns)."),
          _ ("A CSV cell is text until its source gives the column another kind, in ‘columns’."));

      g_string_append_printf (inspection->message, "%s ", advice);
    }
  return FALSE;
}

static void
add_broken_rule (const Inspection *inspection, guint rule, const GError *error)
{
  const char *name = inspection->validator->names->pdata[rule];

  if (error != NULL)
    /* Translators: a rule's name, and sentences that say why. */
    g_string_append_printf (inspection->message, _ ("The rule “%s” could not be checked. %s"), name,
                            error->message);
  else
    g_string_append_printf (inspection->message, _ ("It breaks the rule “%s”."), name);
  g_string_append_c (inspection->message, ' ');
}

/* Every rule is evaluated even if no message is wanted, since each learns from the records. */
static Outcome
inspect (const Inspection *inspection, PlaitSpan record)
{
  const GPtrArray *conditions = inspection->validator->conditions;
  Outcome outcome = check_schema (inspection, record) ? OUTCOME_VALID : OUTCOME_INVALID;

  plait_evaluator_set_record (inspection->evaluator, record);
  for (guint i = 0; i < conditions->len; i++)
    {
      g_autoptr (GError) error = NULL;

      if (plait_expression_holds (conditions->pdata[i], inspection->evaluator, &error))
        continue;
      if (plait_error_puts_off (error))
        return OUTCOME_PUT_OFF;

      outcome = OUTCOME_INVALID;
      if (inspection->explains)
        add_broken_rule (inspection, i, error);
    }

  return outcome;
}

static guint
validate_batch (gconstpointer state,
                PlaitBatch *batch,
                guint64 number,
                guint first,
                PlaitOutput *output)
{
  const Validator *validator = state;
  g_autoptr (PlaitSchemaChecker) checker = validator->schema != NULL
                                               ? plait_schema_checker_new (validator->schema)
                                               : NULL;
  g_autoptr (PlaitEvaluator) evaluator = plait_evaluator_new ();
  g_autoptr (GString) message = g_string_new (NULL);

  plait_evaluator_set_in_turn (evaluator, plait_output_is_in_turn (output));
  for (guint i = first; i < batch->n_records; i++)
    {
      PlaitSpan record = plait_batch_get (batch, i);
      Inspection inspection = { validator, checker, evaluator, g_string_truncate (message, 0),
                                plait_output_wants_message (output) };
      Outcome outcome = inspect (&inspection, record);

      if (outcome == OUTCOME_PUT_OFF)
        return i;

      plait_output_cite (output, 0, number + i);
      if (outcome == OUTCOME_VALID)
        plait_output_add (output, 0, record);
      else
        plait_output_fail (
            output, record,
            &(PlaitNote){ .reason = PLAIT_REASON_INVALID, .message = g_strchomp (message->str) });

      /* A short record may have a long message. */
      if (plait_output_is_full (output))
        return i + 1;
    }

  return batch->n_records;
}

static gboolean
has_untyped_text (PlaitSpan shape)
{
  for (PlaitJsonIter iter = plait_json_iter (shape); plait_json_iter_next (&iter);)
    if (has_untyped_text (iter.value))
      return TRUE;
  return plait_column_type_parse (shape).kind == PLAIT_COLUMN_UNTYPED;
}

static void
begin (Validator *validator, PlaitStage *stage)
{
  g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, 0);

  validator->has_begun = TRUE;
  validator->reads_cells = columns != NULL &&
                           (has_untyped_text (columns->types.shape) ||
                            has_untyped_text (plait_span_of_text (columns->types.others)));
  for (guint i = 0; i < validator->conditions->len; i++)
    plait_stage_fit_expression (stage, validator->conditions->pdata[i]);
}

static void
warn (const Validator *validator, PlaitStage *stage)
{
  g_autoptr (GPtrArray) warnings = validator->schema != NULL
                                       ? plait_schema_list_warnings (validator->schema)
                                       : g_ptr_array_new ();

  for (guint i = 0; i < warnings->len; i++)
    {
      g_autofree char *warning = plait_validate_word_remark (plait_stage_get_config (stage),
                                                             warnings->pdata[i]);

      plait_stage_warn (stage, "%s", warning);
    }

  for (guint i = 0; i < validator->conditions->len; i++)
    plait_stage_warn_of_expression (stage, validator->conditions->pdata[i]);
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  Validator *validator = state;

  if (!plait_stage_await_input (stage, 0))
    return PLAIT_STEP_WAIT;
  if (!validator->has_begun)
    begin (validator, stage);

  PlaitStep outcome = plait_stage_map (stage, 0, validate_batch, validator);

  if (outcome == PLAIT_STEP_DONE)
    warn (validator, stage);
  return outcome;
}

static void
clear (gpointer state)
{
  Validator *validator = state;

  g_clear_pointer (&validator->schema, plait_schema_free);
  g_ptr_array_unref (validator->conditions);
  g_ptr_array_unref (validator->names);
}

const PlaitBehaviour plait_validate_behaviour = { sizeof (Validator), start, step, clear, NULL };
