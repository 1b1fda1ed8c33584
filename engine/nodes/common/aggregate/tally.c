#include "engine/nodes/common/aggregate/tally.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/expr/date-order.h"
#include "engine/nodes/common/aggregate/median.h"
#include "engine/record/build.h"
#include "engine/record/json.h"
#include "engine/record/order.h"

void
plait_tally_scratch_init (PlaitTallyScratch *scratch)
{
  *scratch = (PlaitTallyScratch){ .text = g_string_new (NULL),
                                  .dates = { g_string_new (NULL), g_string_new (NULL) } };
  plait_decimal_init (&scratch->operand);
  plait_decimal_init (&scratch->result);
}

void
plait_tally_scratch_clear (PlaitTallyScratch *scratch)
{
  plait_decimal_clear (&scratch->operand);
  plait_decimal_clear (&scratch->result);
  g_string_free (scratch->text, TRUE);
  g_string_free (scratch->dates[0], TRUE);
  g_string_free (scratch->dates[1], TRUE);
}

void
plait_tally_clear (PlaitTally *tally, const PlaitAggregate *aggregate)
{
  if (plait_aggregate_sums (aggregate) && tally->count > 0)
    plait_decimal_clear (&tally->sum);
  else if (tally->text.room > 0)
    g_free (tally->text.far);
  *tally = (PlaitTally){ .text = { 0 } };
}

void
plait_tally_empty (PlaitTally *tally, const PlaitAggregate *aggregate)
{
  if (plait_aggregate_sums (aggregate))
    plait_tally_clear (tally, aggregate);
  tally->count = tally->classes = tally->text.len = 0;
}

static void
add_to_sum (PlaitTally *tally, PlaitSpan value, PlaitTallyScratch *scratch)
{
  PlaitNumber number;

  if (tally->count == 0)
    plait_decimal_init (&tally->sum);

  plait_number_parse (value, &number);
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
                 const PlaitAggregate *aggregate,
                 PlaitSpan value,
                 PlaitTallyScratch *scratch)
{
  const PlaitColumnType *type = &aggregate->column.type;
  PlaitAggregateOp op = aggregate->op;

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
collect (PlaitTally *tally,
         const char *separator,
         PlaitSpan value,
         PlaitTallyScratch *scratch,
         GError **error)
{
  PlaitSpan between = plait_span_of_text (tally->count > 0 ? separator : "");

  if (tally->text.len + between.len + value.len >= PLAIT_MAX_RECORD_BYTES)
    return plait_set_error (
        error, PLAIT_ERROR_LIMIT,
        _ ("A group collects more than 1 GiB, which is the limit for one record. "
           "Group by more fields, or collect less."));

  append_text (tally, between, scratch);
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
                 const PlaitAggregate *aggregate,
                 PlaitSpan value,
                 PlaitValueClass classes,
                 guint64 count,
                 PlaitTallyScratch *scratch,
                 GError **error)
{
  const PlaitValueClass mix = PLAIT_VALUE_NUMBER | PLAIT_VALUE_WORD;

  tally->classes |= classes;
  if (G_UNLIKELY ((tally->classes & mix) == mix))
    return plait_tally_refuse_word ((classes & PLAIT_VALUE_WORD) != 0 ? value : get_text (tally),
                                    &aggregate->column, error);

  switch (aggregate->op)
    {
    case PLAIT_AGGREGATE_COUNT:
    case PLAIT_AGGREGATE_COUNT_DISTINCT:
      break;
    case PLAIT_AGGREGATE_SUM:
    case PLAIT_AGGREGATE_MEAN:
      add_to_sum (tally, value, scratch);
      break;
    case PLAIT_AGGREGATE_MEDIAN:
      scratch->n_grown += count * PLAIT_MEDIAN_BYTES + value.len;
      G_GNUC_FALLTHROUGH;
    case PLAIT_AGGREGATE_JOIN:
    case PLAIT_AGGREGATE_COLLECT:
      if (!collect (tally, aggregate->separator != NULL ? aggregate->separator : ",", value,
                    scratch, error))
        return FALSE;
      break;
    default:
      if (replaces_choice (tally, aggregate, value, scratch))
        {
          tally->text.len = 0;
          append_text (tally, value, scratch);
        }
    }

  tally->count += count;
  return TRUE;
}

gboolean
plait_tally_merge (PlaitTally *tally,
                   const PlaitAggregate *aggregate,
                   const PlaitTally *later,
                   PlaitTallyScratch *scratch,
                   GError **error)
{
  return later->count == 0 ||
         plait_tally_add (tally, aggregate, plait_tally_save (later, aggregate, scratch),
                          later->classes, later->count, scratch, error);
}

PlaitSpan
plait_tally_save (const PlaitTally *tally,
                  const PlaitAggregate *aggregate,
                  PlaitTallyScratch *scratch)
{
  if (!plait_aggregate_sums (aggregate) || tally->count == 0)
    return get_text (tally);

  plait_decimal_append (&tally->sum, g_string_truncate (scratch->text, 0));
  return plait_span_of_string (scratch->text);
}

static void
append_mean (const PlaitTally *tally, PlaitTallyScratch *scratch, GString *out)
{
  plait_decimal_copy (&scratch->result, &tally->sum);
  plait_decimal_set_integer (&scratch->operand, (long) tally->count);
  plait_decimal_divide (&scratch->result, &scratch->operand);
  plait_decimal_append (&scratch->result, out);
}

static void
append_between (GString *out, char first, const PlaitTally *tally, char last)
{
  plait_append (g_string_append_c (out, first), get_text (tally));
  g_string_append_c (out, last);
}

void
plait_tally_append_result (const PlaitTally *tally,
                           const PlaitAggregate *aggregate,
                           PlaitTallyScratch *scratch,
                           GString *out)
{
  PlaitAggregateOp op = aggregate->op;

  if (op == PLAIT_AGGREGATE_COUNT || op == PLAIT_AGGREGATE_COUNT_DISTINCT)
    {
      plait_decimal_set_integer (&scratch->result, (long) tally->count);
      plait_decimal_append (&scratch->result, out);
    }
  else if (op == PLAIT_AGGREGATE_COLLECT)
    append_between (out, '[', tally, ']');
  else if (tally->count == 0)
    plait_append (out, PLAIT_SPAN ("null"));
  else if (op == PLAIT_AGGREGATE_SUM)
    plait_decimal_append (&tally->sum, out);
  else if (op == PLAIT_AGGREGATE_MEAN)
    append_mean (tally, scratch, out);
  else if (op == PLAIT_AGGREGATE_MEDIAN)
    plait_median_append (get_text (tally), tally->count, out);
  else if (op == PLAIT_AGGREGATE_JOIN)
    append_between (out, '"', tally, '"');
  else
    plait_append (out, get_text (tally));
}
