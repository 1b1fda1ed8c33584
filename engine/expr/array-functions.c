/* The functions on arrays. A blank in place of the array gives null. */
#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/expr/function.h"
#include "engine/record/names.h"

static gboolean
check_array (const PlaitCall *call, PlaitSpan value)
{
  if (plait_json_kind (value) == PLAIT_KIND_ARRAY)
    return TRUE;

  g_autofree char *shown =
      plait_message_excerpt (plait_evaluator_read_text (call->evaluator, value));
  /* Translators: a text in quotes. */
  g_autofree char *quoted = g_strdup_printf (_ ("“%s”"), shown);

  return plait_set_error (
      &call->evaluator->error, PLAIT_ERROR_DATA,
      call->term->function->arguments == PLAIT_ARGUMENTS_LOOP
          ? _ ("%s is not an array, which %s() needs. Make one with split() or parse_json().")
          : _ ("%s is not an array, which %s() needs. To work down a column, use a Group node."),
      plait_json_kind (value) == PLAIT_KIND_TEXT ? quoted : shown, call->term->function->info.name);
}

/* One loop takes time in proportion to its array, but loops within loops multiply. */
static gboolean
count_visit (PlaitEvaluator *evaluator)
{
  if (evaluator->n_open_loops < 2 || ++evaluator->n_nested_visits <= PLAIT_MAX_NESTED_VISITS)
    return TRUE;

  g_autofree char *limit = plait_count_to_text (PLAIT_MAX_NESTED_VISITS);

  evaluator->loops_ran_out = TRUE;
  return plait_set_error (
      &evaluator->error, PLAIT_ERROR_LIMIT,
      _ ("A map() or filter() within another goes through more than %s items, which is the limit for one record. Split the array into records first."),
      limit);
}

/* Adds to @out whatever the item that is "it" gives. */
typedef gboolean (*VisitFunc) (PlaitEvaluator *evaluator, const PlaitTerm *body, GString *out);

static PlaitSpan
loop (const PlaitCall *call, VisitFunc visit)
{
  PlaitEvaluator *evaluator = call->evaluator;
  PlaitSpan array = plait_evaluate_operand (evaluator, call->term, 0);

  if (plait_json_is_blank (array))
    return plait_span_is_absent (array) ? array : PLAIT_NULL;
  if (!check_array (call, array))
    return PLAIT_ABSENT;

  GString *out = g_string_append_c (plait_evaluator_take_buffer (evaluator), '[');
  guint n_buffers_taken = evaluator->n_buffers_taken;
  PlaitSpan outer_it = evaluator->it;
  gboolean is_well = TRUE;

  evaluator->n_open_loops++;
  for (PlaitJsonIter iter = plait_json_iter (array); is_well && plait_json_iter_next (&iter);)
    {
      evaluator->it = iter.value;
      is_well = count_visit (evaluator) &&
                visit (evaluator, plait_term_get_operand (call->term, 1), out);
      evaluator->n_buffers_taken = n_buffers_taken;
    }
  evaluator->n_open_loops--;
  evaluator->it = outer_it;

  return is_well ? plait_evaluator_check_depth (evaluator,
                                                plait_span_of_string (g_string_append_c (out, ']')))
                 : PLAIT_ABSENT;
}

static gboolean
add_value (PlaitEvaluator *evaluator, const PlaitTerm *body, GString *out)
{
  PlaitSpan value = plait_evaluate (evaluator, body);

  return !plait_span_is_absent (value) && plait_evaluator_add_item (evaluator, out, value);
}

static gboolean
add_if_true (PlaitEvaluator *evaluator, const PlaitTerm *body, GString *out)
{
  PlaitSpan answer = plait_evaluate_condition (evaluator, body);

  if (plait_value_is_true (answer))
    return plait_evaluator_add_item (evaluator, out, evaluator->it);
  return !plait_span_is_absent (answer);
}

static PlaitSpan
call_map (const PlaitCall *call)
{
  return loop (call, add_value);
}

static PlaitSpan
call_filter (const PlaitCall *call)
{
  return loop (call, add_if_true);
}

/* Walks the items of a call's array that are not blank. */
typedef struct
{
  PlaitEvaluator *evaluator;
  PlaitJsonIter iter;
  PlaitOperand item;
} Walk;

/* If the argument is no array, the walk is empty and has failed. */
static Walk
begin_walk (const PlaitCall *call)
{
  return (
      Walk){ call->evaluator,
             plait_json_iter (check_array (call, call->values[0]) ? call->values[0] : PLAIT_NULL),
             { PLAIT_NULL, &plait_term_get_operand (call->term, 0)->items } };
}

static gboolean
walk_on (Walk *walk)
{
  while (walk->evaluator->error == NULL && plait_json_iter_next (&walk->iter))
    if (!plait_json_is_blank (walk->iter.value))
      {
        walk->item.value = walk->iter.value;
        return plait_evaluator_may_go_on (walk->evaluator);
      }

  return FALSE;
}

static PlaitSpan
end_walk (const Walk *walk, PlaitSpan result)
{
  return walk->evaluator->error == NULL ? result : PLAIT_ABSENT;
}

static PlaitSpan
call_sum (const PlaitCall *call)
{
  PlaitDecimal *sum = &call->evaluator->decimals[0];
  PlaitDecimal *addend = &call->evaluator->decimals[1];
  Walk walk = begin_walk (call);

  /* As in a group, a sum of nothing is not known. */
  if (!walk_on (&walk) || !plait_evaluator_read_decimal (call->evaluator, walk.item, sum))
    return end_walk (&walk, PLAIT_NULL);

  while (walk_on (&walk) && plait_evaluator_read_decimal (call->evaluator, walk.item, addend))
    plait_decimal_add (sum, addend);
  return end_walk (&walk, plait_evaluator_make_decimal (call->evaluator, sum));
}

static PlaitSpan
find_extreme (const PlaitCall *call, PlaitTokenKind relation)
{
  Walk walk = begin_walk (call);
  PlaitOperand best = walk.item;

  while (walk_on (&walk))
    plait_evaluator_keep_extreme (call->evaluator, relation, walk.item, &best);
  return end_walk (&walk, best.value);
}

static PlaitSpan
call_min (const PlaitCall *call)
{
  return find_extreme (call, PLAIT_TOKEN_LESS);
}

static PlaitSpan
call_max (const PlaitCall *call)
{
  return find_extreme (call, PLAIT_TOKEN_GREATER);
}

static PlaitSpan
call_first (const PlaitCall *call)
{
  Walk walk = begin_walk (call);

  walk_on (&walk);
  return end_walk (&walk, walk.item.value);
}

static PlaitSpan
call_last (const PlaitCall *call)
{
  Walk walk = begin_walk (call);

  while (walk_on (&walk))
    continue;
  return end_walk (&walk, walk.item.value);
}

static PlaitSpan
call_distinct (const PlaitCall *call)
{
  g_autoptr (PlaitNames) seen = plait_names_new ();
  GString *key = plait_evaluator_take_buffer (call->evaluator);
  GString *out = g_string_append_c (plait_evaluator_take_buffer (call->evaluator), '[');
  Walk walk = begin_walk (call);

  while (walk_on (&walk))
    {
      guint n_seen = plait_names_get_count (seen);

      plait_key_encode_value (call->evaluator->keys, walk.item.value, g_string_truncate (key, 0));
      if (plait_names_add (seen, plait_span_of_string (key)) == n_seen)
        plait_evaluator_add_item (call->evaluator, out, walk.item.value);
    }

  return end_walk (&walk, plait_span_of_string (g_string_append_c (out, ']')));
}

const PlaitFunction plait_array_functions[] = {
  {
      .info = { "map", "map(array, value)",
                N_ ("An array of the value for each item, which is called “it”: map(items, it.qty * 2).") },
      .arguments = PLAIT_ARGUMENTS_LOOP,
      .result = PLAIT_RESULT_MAPPED,
      .call = call_map,
  },
  {
      .info = { "filter", "filter(array, condition)",
                N_ ("The items that meet the condition, in which each is called “it”: filter(items, it.qty > 1).") },
      .arguments = PLAIT_ARGUMENTS_LOOP,
      .result = PLAIT_RESULT_FIRST,
      .call = call_filter,
  },
  {
      .info = { "sum", "sum(array)",
                N_ ("The exact sum of an array’s items, as in sum(items.*.qty).") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_NUMBER,
      .call = call_sum,
  },
  {
      .info = { "min", "min(array)", N_ ("The smallest of an array’s items that are not blank.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_ITEM,
      .call = call_min,
  },
  {
      .info = { "max", "max(array)", N_ ("The largest of an array’s items that are not blank.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_ITEM,
      .call = call_max,
  },
  {
      .info = { "first", "first(array)", N_ ("The first of an array’s items that is not blank.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_ITEM,
      .call = call_first,
  },
  {
      .info = { "last", "last(array)", N_ ("The last of an array’s items that is not blank.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_ITEM,
      .call = call_last,
  },
  {
      .info = { "distinct", "distinct(array)", N_ ("The array without its blanks and repeats.") },
      .arguments = PLAIT_ARGUMENTS_NOT_BLANK,
      .result = PLAIT_RESULT_FIRST,
      .call = call_distinct,
  },
  { .call = NULL },
};
