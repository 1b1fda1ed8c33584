#include "engine/expr/evaluator.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/record/build.h"

static void
buffer_free (gpointer buffer)
{
  g_string_free (buffer, TRUE);
}

static void
memo_clear (gpointer data)
{
  PlaitMemo *memo = data;

  g_clear_pointer (&memo->value, buffer_free);
}

PlaitEvaluator *
plait_evaluator_new (void)
{
  PlaitEvaluator *evaluator = g_new0 (PlaitEvaluator, 1);

  evaluator->is_in_turn = TRUE;
  evaluator->buffers = g_ptr_array_new_with_free_func (buffer_free);
  evaluator->it = PLAIT_NULL;
  evaluator->memos = g_array_new (FALSE, TRUE, sizeof (PlaitMemo));
  g_array_set_clear_func (evaluator->memos, memo_clear);
  evaluator->keys = plait_key_encoder_new (0);
  evaluator->pattern = g_string_new (NULL);
  evaluator->record = plait_tree_new ();
  evaluator->b = plait_tree_new ();
  evaluator->found = g_array_new (FALSE, FALSE, sizeof (guint));
  evaluator->cancellable = g_cancellable_get_current ();
  for (guint i = 0; i < G_N_ELEMENTS (evaluator->decimals); i++)
    {
      plait_decimal_init (&evaluator->decimals[i]);
      evaluator->respelled[i] = g_string_new (NULL);
    }
  return evaluator;
}

void
plait_evaluator_free (PlaitEvaluator *evaluator)
{
  for (guint i = 0; i < G_N_ELEMENTS (evaluator->decimals); i++)
    {
      plait_decimal_clear (&evaluator->decimals[i]);
      buffer_free (evaluator->respelled[i]);
    }
  g_clear_pointer (&evaluator->regex, plait_regex_free);
  g_clear_pointer (&evaluator->matcher, plait_regex_matcher_free);
  g_array_unref (evaluator->found);
  g_array_unref (evaluator->memos);
  plait_tree_free (evaluator->record);
  plait_tree_free (evaluator->b);
  buffer_free (evaluator->pattern);
  plait_key_encoder_free (evaluator->keys);
  g_ptr_array_unref (evaluator->buffers);
  g_free (evaluator);
}

void
plait_evaluator_set_record (PlaitEvaluator *evaluator, PlaitSpan record)
{
  plait_tree_set_record (evaluator->record, record);
}

void
plait_evaluator_set_b (PlaitEvaluator *evaluator, PlaitSpan b)
{
  plait_tree_set_record (evaluator->b, b);
}

void
plait_evaluator_set_it (PlaitEvaluator *evaluator, PlaitSpan value)
{
  evaluator->it = plait_span_is_absent (value) ? PLAIT_NULL : value;
}

void
plait_evaluator_set_in_turn (PlaitEvaluator *evaluator, gboolean is_in_turn)
{
  evaluator->is_in_turn = is_in_turn;
}

PlaitTree *
plait_evaluator_get_record (PlaitEvaluator *evaluator)
{
  return evaluator->record;
}

GString *
plait_evaluator_take_buffer (PlaitEvaluator *evaluator)
{
  if (evaluator->n_buffers_taken == evaluator->buffers->len)
    g_ptr_array_add (evaluator->buffers, g_string_new (NULL));

  return g_string_truncate (g_ptr_array_index (evaluator->buffers, evaluator->n_buffers_taken++),
                            0);
}

PlaitSpan
plait_evaluator_refuse (PlaitEvaluator *evaluator, const char *format, PlaitSpan value)
{
  g_autofree char *excerpt = plait_message_excerpt (plait_evaluator_read_text (evaluator, value));

  plait_set_error (&evaluator->error, PLAIT_ERROR_DATA, format, excerpt);
  return PLAIT_ABSENT;
}

PlaitSpan
plait_evaluator_read_text (PlaitEvaluator *evaluator, PlaitSpan value)
{
  if (plait_json_kind (value) != PLAIT_KIND_TEXT)
    return value;
  return plait_json_text (value, plait_evaluator_take_buffer (evaluator));
}

gboolean
plait_evaluator_read_decimal (PlaitEvaluator *evaluator,
                              PlaitOperand operand,
                              PlaitDecimal *decimal)
{
  PlaitNumber number;

  if (plait_value_read_number (operand.value, &operand.field->type, &evaluator->respelled[0],
                               &number) == PLAIT_SPELLS_ONE_NUMBER)
    return plait_decimal_set (decimal, &number, &evaluator->error);

  return plait_set_number_error (&evaluator->error, _ ("“%s” is not a number."), operand.value,
                                 operand.field);
}

gboolean
plait_evaluator_read_integer (PlaitEvaluator *evaluator, PlaitOperand operand, int *integer)
{
  PlaitDecimal *decimal = &evaluator->decimals[0];

  if (!plait_evaluator_read_decimal (evaluator, operand, decimal))
    return FALSE;
  if (plait_decimal_to_integer (decimal, integer))
    return TRUE;

  plait_evaluator_refuse (evaluator, _ ("“%s” is not a whole number."), operand.value);
  return FALSE;
}

PlaitSpan
plait_evaluator_make_text (PlaitEvaluator *evaluator, PlaitSpan text)
{
  GString *value = plait_evaluator_take_buffer (evaluator);

  plait_build_text (value, text);
  return plait_span_of_string (value);
}

PlaitSpan
plait_evaluator_make_decimal (PlaitEvaluator *evaluator, const PlaitDecimal *decimal)
{
  GString *value = plait_evaluator_take_buffer (evaluator);

  plait_decimal_append (decimal, value);
  return plait_span_of_string (value);
}

PlaitSpan
plait_evaluator_make_integer (PlaitEvaluator *evaluator, long integer)
{
  plait_decimal_set_integer (&evaluator->decimals[0], integer);
  return plait_evaluator_make_decimal (evaluator, &evaluator->decimals[0]);
}

gboolean
plait_evaluator_may_go_on (PlaitEvaluator *evaluator)
{
  return !g_cancellable_set_error_if_cancelled (evaluator->cancellable, &evaluator->error);
}

gboolean
plait_evaluator_check_size (PlaitEvaluator *evaluator, guint64 bytes)
{
  if (bytes <= PLAIT_MAX_RECORD_BYTES)
    return plait_evaluator_may_go_on (evaluator);

  return plait_set_error (
      &evaluator->error, PLAIT_ERROR_LIMIT,
      _ ("The result would take more than 1 GiB, which is the limit for one record."));
}

gboolean
plait_evaluator_append (PlaitEvaluator *evaluator, GString *out, PlaitSpan more)
{
  if (!plait_evaluator_check_size (evaluator, (guint64) out->len + more.len))
    return FALSE;

  plait_append (out, more);
  return TRUE;
}

static guint64
measure_record (PlaitTree *tree)
{
  return plait_tree_get_value (tree, plait_tree_get_root (tree)).len;
}

/* Loops that each double a value would take gigabytes to reach the limit for a record. */
static gboolean
count_loop_bytes (PlaitEvaluator *evaluator, gsize bytes)
{
  evaluator->n_loop_bytes += bytes;
  if (evaluator->n_loop_bytes <= PLAIT_MAX_LOOP_BYTES ||
      evaluator->n_loop_bytes <= PLAIT_MAX_LOOP_GROWTH * (measure_record (evaluator->record) +
                                                          measure_record (evaluator->b)))
    return TRUE;

  evaluator->loops_ran_out = TRUE;
  return plait_set_error (
      &evaluator->error, PLAIT_ERROR_LIMIT,
      _ ("The results of map() and filter() pass the limit for one record, which is %u MiB or %d times its size. Split the array into records first."),
      (guint) (PLAIT_MAX_LOOP_BYTES >> 20), PLAIT_MAX_LOOP_GROWTH);
}

gboolean
plait_evaluator_add_item (PlaitEvaluator *evaluator, GString *out, PlaitSpan item)
{
  if (evaluator->n_open_loops > 0 && !count_loop_bytes (evaluator, item.len))
    return FALSE;

  plait_build_comma (out);
  return plait_evaluator_append (evaluator, out, item);
}

static gboolean
is_too_deep (PlaitSpan value)
{
  gboolean in_text = FALSE;
  guint depth = 1; /* The record's own. */

  for (gsize i = 0; i < value.len && depth <= PLAIT_MAX_DEPTH; i++)
    {
      char byte = value.data[i];

      if (byte == '\\')
        i++;
      else if (byte == '"')
        in_text = !in_text;
      else if (!in_text)
        depth += (byte == '[' || byte == '{') - (byte == ']' || byte == '}');
    }

  return depth > PLAIT_MAX_DEPTH;
}

PlaitSpan
plait_evaluator_check_depth (PlaitEvaluator *evaluator, PlaitSpan value)
{
  if (value.len / 2 < PLAIT_MAX_DEPTH || !is_too_deep (value))
    return value;

  plait_set_error (&evaluator->error, PLAIT_ERROR_LIMIT,
                   _ ("The result would nest a record more than %d deep, which is the limit."),
                   PLAIT_MAX_DEPTH);
  return PLAIT_ABSENT;
}
