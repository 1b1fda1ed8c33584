#include "engine/nodes/shape/group/tally.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/record/json.h"
#include "engine/record/order.h"

void
plait_tally_scratch_init (PlaitTallyScratch *scratch)
{
  *scratch = (PlaitTallyScratch){ .text = g_string_new (NULL) };
  plait_decimal_init (&scratch->operand);
}

void
plait_tally_scratch_clear (PlaitTallyScratch *scratch)
{
  plait_decimal_clear (&scratch->operand);
  g_string_free (scratch->text, TRUE);
}

static gboolean
sums (PlaitAggregateOp op)
{
  return op == PLAIT_AGGREGATE_SUM || op == PLAIT_AGGREGATE_MEAN;
}

void
plait_tally_clear (PlaitTally *tally, PlaitAggregateOp op)
{
  if (sums (op) && tally->count > 0)
    plait_decimal_clear (&tally->sum);
  else if (tally->text.room > 0)
    g_free (tally->text.far);
}

gboolean
plait_tally_skips (PlaitAggregateOp op, PlaitSpan value)
{
  return op < PLAIT_AGGREGATE_FIRST && plait_json_is_blank (value);
}

gboolean
plait_tally_check (PlaitAggregateOp op, PlaitSpan value, PlaitTallyScratch *scratch, GError **error)
{
  if (!sums (op) || plait_json_is_blank (value))
    return TRUE;

  PlaitSpan text = plait_json_text (value, scratch->text);
  PlaitNumber number;

  if (plait_number_parse (text, &number))
    return plait_decimal_check (&number, error);

  g_autofree char *excerpt = plait_message_excerpt (text);

  return plait_set_error (error, PLAIT_ERROR_DATA,
                          _ ("“%s” is not a number, so it cannot be added up."), excerpt);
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
  text->len += (guint32) more.len;
}

/* In a tie, the earlier value stays. */
static gboolean
replaces_choice (const PlaitTally *tally, PlaitAggregateOp op, PlaitSpan value)
{
  if (tally->count == 0 || op == PLAIT_AGGREGATE_LAST)
    return TRUE;
  return op != PLAIT_AGGREGATE_FIRST &&
         plait_order_compare (value, get_text (tally), op == PLAIT_AGGREGATE_MAX) < 0;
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
plait_tally_add (PlaitTally *tally,
                 PlaitAggregateOp op,
                 PlaitSpan value,
                 long count,
                 PlaitTallyScratch *scratch,
                 GError **error)
{
  if (op == PLAIT_AGGREGATE_COLLECT)
    {
      if (!collect (tally, value, scratch, error))
        return FALSE;
    }
  else if (sums (op))
    add_to_sum (tally, value, scratch);
  else if (op >= PLAIT_AGGREGATE_MIN && replaces_choice (tally, op, value))
    {
      tally->text.len = 0;
      append_text (tally, value, scratch);
    }

  tally->count += count;
  return TRUE;
}

PlaitSpan
plait_tally_save (const PlaitTally *tally, PlaitAggregateOp op, PlaitTallyScratch *scratch)
{
  if (!sums (op) || tally->count == 0)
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
  plait_decimal_set_integer (&scratch->operand, tally->count);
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
  else if (sums (op))
    plait_decimal_append (&tally->sum, out);
  else
    plait_append (out, get_text (tally));
}
