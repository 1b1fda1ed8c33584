#include "engine/nodes/shape/group/tally.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/expr/date-order.h"
#include "engine/record/build.h"
#include "engine/record/json.h"
#include "engine/record/order.h"

void
plait_tally_scratch_init (PlaitTallyScratch *scratch)
{
  *scratch = (PlaitTallyScratch){ .text = g_string_new (NULL),
                                  .dates = { g_string_new (NULL), g_string_new (NULL) } };
  plait_decimal_init (&scratch->operand);
}

void
plait_tally_scratch_clear (PlaitTallyScratch *scratch)
{
  plait_decimal_clear (&scratch->operand);
  g_string_free (scratch->text, TRUE);
  g_string_free (scratch->dates[0], TRUE);
  g_string_free (scratch->dates[1], TRUE);
}

void
plait_tally_clear (PlaitTally *tally, PlaitAggregateOp op)
{
  if (plait_aggregate_sums (op) && tally->count > 0)
    plait_decimal_clear (&tally->sum);
  else if (tally->text.room > 0)
    g_free (tally->text.far);
}

gboolean
plait_tally_skips (PlaitAggregateOp op, PlaitSpan value)
{
  return op < PLAIT_AGGREGATE_FIRST && plait_json_is_blank (value);
}

static void
add_to_sum (PlaitTally *tally, PlaitSpan value, PlaitTallyScratch *scratch)
{
  PlaitNumber number;

  if (tally->count == 0)
    plait_decimal_init (&tally->sum);

  plait_number_parse (plait_json_text (value, scratch->text), &number);
  plait_decimal_set_unchecked (&scratch->operand, &number);
  plait_decimal_add (&tally->sum, &scratch->operand);
}

static PlaitSpan
get_text (const PlaitTally *tally)
{
  return (PlaitSpan){ tally->text.room > 0 ? tally->text.far : tally->text.near, tally->text.len };
}

static void
append_text (PlaitTally *tally, PlaitSpan more, PlaitTallyScratch *scratch)
{
  PlaitTallyText *text = &tally->text;

  if (text->len + more.len > MAX (text->room, sizeof text->near))
    {
      gsize room = 2 * (gsize) text->len + more.len;

      if (text->room > 0)
        text->far = g_realloc (text->far, room);
      else
        text->far = memcpy (g_malloc (room), text->near, text->len);
      scratch->n_grown += room - text->room;
      text->room = (guint32) room;
    }

  memcpy ((text->room > 0 ? text->far : text->near) + text->len, more.data, more.len);
  text->len = (guint32) (text->len + more.len);
}

/* Returns a JSON @value, or if that is a date, its ISO form as JSON in @out. */
static PlaitSpan
as_iso (PlaitSpan value, PlaitTallyScratch *scratch, GString *out)
{
  PlaitSpan text = plait_json_text (value, scratch->text);

  if (plait_date_respell (&text, scratch->text) != PLAIT_DATE_READ)
    return value;

  plait_build_text (g_string_truncate (out, 0), text);
  return plait_span_of_string (out);
}

/* In a tie, the earlier value stays. */
static gboolean
replaces_choice (const PlaitTally *tally,
                 PlaitAggregateOp op,
                 PlaitSpan value,
                 const PlaitColumnType *type,
                 PlaitTallyScratch *scratch)
{
  if (tally->count == 0 || op == PLAIT_AGGREGATE_LAST)
    return TRUE;
  if (op == PLAIT_AGGREGATE_FIRST)
    return FALSE;
  if ((tally->classes & PLAIT_VALUE_SPELLED_DATE) == 0)
    return plait_order_compare (value, get_text (tally), type, op == PLAIT_AGGREGATE_MAX) < 0;

  return plait_order_compare (as_iso (value, scratch, scratch->dates[0]),
                              as_iso (get_text (tally), scratch, scratch->dates[1]), type,
                              op == PLAIT_AGGREGATE_MAX) < 0;
}

static gboolean
collect (PlaitTally *tally, PlaitSpan value, PlaitTallyScratch *scratch, GError **error)
{
  if (tally->text.len + value.len >= PLAIT_MAX_RECORD_BYTES)
    return plait_set_error (
        error, PLAIT_ERROR_LIMIT,
        _ ("A group collects more than 1 GiB, which is the limit for one record. "
           "Group by more fields, or collect less."));

  if (tally->count > 0)
    append_text (tally, PLAIT_SPAN (","), scratch);
  append_text (tally, value, scratch);
  return TRUE;
}

gboolean
plait_tally_refuse_word (PlaitSpan word, const PlaitTypedField *column, GError **error)
{
  return plait_set_number_error (
      error, _ ("“%s” is not a number, so it cannot be compared with the numbers in its column."),
      word, column);
}

gboolean
plait_tally_add (PlaitTally *tally,
                 PlaitAggregateOp op,
                 PlaitSpan value,
                 PlaitValueClass classes,
                 const PlaitTypedField *column,
                 long count,
                 PlaitTallyScratch *scratch,
                 GError **error)
{
  const PlaitValueClass mix = PLAIT_VALUE_NUMBER | PLAIT_VALUE_WORD;

  tally->classes |= classes;
  if (G_UNLIKELY ((tally->classes & mix) == mix))
    return plait_tally_refuse_word ((classes & PLAIT_VALUE_WORD) != 0 ? value : get_text (tally),
                                    column, error);

  if (op == PLAIT_AGGREGATE_COLLECT)
    {
      if (!collect (tally, value, scratch, error))
        return FALSE;
    }
  else if (plait_aggregate_sums (op))
    add_to_sum (tally, value, scratch);
  else if (op >= PLAIT_AGGREGATE_MIN && replaces_choice (tally, op, value, &column->type, scratch))
    {
      tally->text.len = 0;
      append_text (tally, value, scratch);
    }

  tally->count += (guint64) count;
  return TRUE;
}

PlaitSpan
plait_tally_save (const PlaitTally *tally, PlaitAggregateOp op, PlaitTallyScratch *scratch)
{
  if (!plait_aggregate_sums (op) || tally->count == 0)
    return get_text (tally);

  plait_decimal_append (&tally->sum, g_string_truncate (scratch->text, 0));
  return plait_span_of_string (scratch->text);
}

void
plait_tally_take_result (PlaitTally *tally,
                         PlaitAggregateOp op,
                         PlaitTallyScratch *scratch,
                         GString *out)
{
  plait_decimal_set_integer (&scratch->operand, (long) tally->count);
  if (op == PLAIT_AGGREGATE_MEAN && tally->count > 0)
    plait_decimal_divide (&tally->sum, &scratch->operand);

  if (op == PLAIT_AGGREGATE_COUNT || op == PLAIT_AGGREGATE_COUNT_DISTINCT)
    plait_decimal_append (&scratch->operand, out);
  else if (op == PLAIT_AGGREGATE_COLLECT)
    {
      plait_append (g_string_append_c (out, '['), get_text (tally));
      g_string_append_c (out, ']');
    }
  else if (tally->count == 0)
    plait_append (out, PLAIT_SPAN ("null"));
  else if (plait_aggregate_sums (op))
    plait_decimal_append (&tally->sum, out);
  else
    plait_append (out, get_text (tally));
}
