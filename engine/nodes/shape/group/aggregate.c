#include "engine/nodes/shape/group/aggregate.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/expr/decimal.h"
#include "engine/record/key.h"
#include "engine/record/names.h"
#include "engine/record/order.h"

/* Leaner than a GString: a short one, such as most numbers and dates, takes no memory of its own.
 */
typedef struct
{
  guint32 len;
  guint32 room; /* Of @far; 0 while the bytes are in @near. */
  union
  {
    char near[24];
    char *far;
  };
} Text;

/* One group's result so far. It starts as zeros. */
typedef struct
{
  long count; /* Of the values that were not skipped. Until there is one, nothing below is set. */
  union
  {
    PlaitDecimal sum;

    Text text; /* The chosen value, or the collected ones with commas between. */
  };
} Tally;

struct _PlaitAggregate
{
  PlaitAggregateOp op;
  GArray *tallies;
  PlaitDecimal operand;
  GString *scratch;
  PlaitKeyEncoder *encoder;
  PlaitNames *distinct; /* Each is a group's number, then a value's key. */
};

static gboolean
sums (const PlaitAggregate *aggregate)
{
  return aggregate->op == PLAIT_AGGREGATE_SUM || aggregate->op == PLAIT_AGGREGATE_MEAN;
}

PlaitAggregate *
plait_aggregate_new (PlaitAggregateOp op)
{
  PlaitAggregate *aggregate = g_new0 (PlaitAggregate, 1);

  aggregate->op = op;
  aggregate->tallies = g_array_new (FALSE, TRUE, sizeof (Tally));
  aggregate->scratch = g_string_new (NULL);
  aggregate->encoder = plait_key_encoder_new (0);
  aggregate->distinct = plait_names_new ();
  plait_decimal_init (&aggregate->operand);
  return aggregate;
}

void
plait_aggregate_free (PlaitAggregate *aggregate)
{
  for (guint i = 0; i < aggregate->tallies->len; i++)
    {
      Tally *tally = &g_array_index (aggregate->tallies, Tally, i);

      if (sums (aggregate) && tally->count > 0)
        plait_decimal_clear (&tally->sum);
      else if (tally->text.room > 0)
        g_free (tally->text.far);
    }

  plait_decimal_clear (&aggregate->operand);
  plait_names_free (aggregate->distinct);
  plait_key_encoder_free (aggregate->encoder);
  g_string_free (aggregate->scratch, TRUE);
  g_array_unref (aggregate->tallies);
  g_free (aggregate);
}

gboolean
plait_aggregate_check (const PlaitAggregate *aggregate,
                       PlaitSpan value,
                       GString *scratch,
                       GError **error)
{
  if (!sums (aggregate) || plait_json_is_blank (value))
    return TRUE;

  PlaitSpan text = plait_json_text (value, scratch);
  PlaitNumber number;

  if (plait_number_parse (text, &number))
    return plait_decimal_check (&number, error);

  g_autofree char *excerpt = plait_message_excerpt (text);

  g_set_error (error, PLAIT_ERROR, PLAIT_ERROR_DATA,
               _ ("“%s” is not a number, so it cannot be added up."), excerpt);
  return FALSE;
}

static Tally *
get_tally (PlaitAggregate *aggregate, guint group)
{
  if (group >= aggregate->tallies->len)
    g_array_set_size (aggregate->tallies, group + 1);
  return &g_array_index (aggregate->tallies, Tally, group);
}

void
plait_aggregate_prefetch (const PlaitAggregate *aggregate, guint group)
{
  if (group >= aggregate->tallies->len)
    return;

  const Tally *tally = &g_array_index (aggregate->tallies, Tally, group);

  __builtin_prefetch (tally);
  __builtin_prefetch ((const char *) (tally + 1) - 1);
}

static gboolean
is_new_in_group (PlaitAggregate *aggregate, guint group, PlaitSpan value)
{
  GString *key = g_string_truncate (aggregate->scratch, 0);
  guint next = plait_names_get_count (aggregate->distinct);

  plait_append (key, (PlaitSpan){ (const char *) &group, sizeof group });
  plait_key_encode_value (aggregate->encoder, value, key);
  return plait_names_add (aggregate->distinct, plait_span_of_string (key)) == next;
}

static void
add_to_sum (PlaitAggregate *aggregate, Tally *tally, PlaitSpan value)
{
  PlaitNumber number;

  if (tally->count == 0)
    plait_decimal_init (&tally->sum);

  plait_number_parse (plait_json_text (value, aggregate->scratch), &number);
  plait_decimal_set (&aggregate->operand, &number, NULL);
  plait_decimal_add (&tally->sum, &aggregate->operand);
}

static PlaitSpan
get_text (const Tally *tally)
{
  return (PlaitSpan){ tally->text.room > 0 ? tally->text.far : tally->text.near, tally->text.len };
}

static void
append_text (Tally *tally, PlaitSpan more)
{
  Text *text = &tally->text;

  if (text->len + more.len > MAX (text->room, sizeof text->near))
    {
      gsize room = 2 * (gsize) text->len + more.len;

      if (text->room > 0)
        text->far = g_realloc (text->far, room);
      else
        text->far = memcpy (g_malloc (room), text->near, text->len);
      text->room = (guint32) room;
    }

  memcpy ((text->room > 0 ? text->far : text->near) + text->len, more.data, more.len);
  text->len += (guint32) more.len;
}

/* In a tie, the earlier value stays. */
static gboolean
replaces_choice (PlaitAggregateOp op, const Tally *tally, PlaitSpan value)
{
  if (tally->count == 0 || op == PLAIT_AGGREGATE_LAST)
    return TRUE;
  return op != PLAIT_AGGREGATE_FIRST &&
         plait_order_compare (value, get_text (tally), op == PLAIT_AGGREGATE_MAX) < 0;
}

static gboolean
collect (Tally *tally, PlaitSpan value, GError **error)
{
  if (tally->text.len + value.len >= PLAIT_MAX_RECORD_BYTES)
    {
      g_set_error (error, PLAIT_ERROR, PLAIT_ERROR_LIMIT,
                   _ ("A group collects more than 1 GiB, which is the limit for one record. "
                      "Group by more fields, or collect less."));
      return FALSE;
    }

  if (tally->count++ > 0)
    append_text (tally, PLAIT_SPAN (","));
  append_text (tally, value);
  return TRUE;
}

gboolean
plait_aggregate_add (PlaitAggregate *aggregate, guint group, PlaitSpan value, GError **error)
{
  PlaitAggregateOp op = aggregate->op;
  Tally *tally = get_tally (aggregate, group);

  if (op == PLAIT_AGGREGATE_COLLECT)
    return collect (tally, value, error);
  if (op < PLAIT_AGGREGATE_FIRST && plait_json_is_blank (value))
    return TRUE;
  if (op == PLAIT_AGGREGATE_COUNT_DISTINCT && !is_new_in_group (aggregate, group, value))
    return TRUE;

  if (sums (aggregate))
    add_to_sum (aggregate, tally, value);
  else if (op >= PLAIT_AGGREGATE_MIN && replaces_choice (op, tally, value))
    {
      tally->text.len = 0;
      append_text (tally, value);
    }

  tally->count++;
  return TRUE;
}

gboolean
plait_aggregate_add_record (PlaitAggregate *aggregate,
                            guint group,
                            PlaitSpan record,
                            GError **error)
{
  if (aggregate->op == PLAIT_AGGREGATE_COLLECT)
    return collect (get_tally (aggregate, group), record, error);

  get_tally (aggregate, group)->count++;
  return TRUE;
}

void
plait_aggregate_take_result (PlaitAggregate *aggregate, guint group, GString *out)
{
  PlaitAggregateOp op = aggregate->op;
  Tally *tally = get_tally (aggregate, group);

  plait_decimal_set_integer (&aggregate->operand, tally->count);
  if (op == PLAIT_AGGREGATE_MEAN && tally->count > 0)
    plait_decimal_divide (&tally->sum, &aggregate->operand);

  if (op == PLAIT_AGGREGATE_COUNT || op == PLAIT_AGGREGATE_COUNT_DISTINCT)
    plait_decimal_append (&aggregate->operand, out);
  else if (op == PLAIT_AGGREGATE_COLLECT)
    {
      plait_append (g_string_append_c (out, '['), get_text (tally));
      g_string_append_c (out, ']');
    }
  else if (tally->count == 0)
    plait_append (out, PLAIT_SPAN ("null"));
  else if (sums (aggregate))
    plait_decimal_append (&tally->sum, out);
  else
    plait_append (out, get_text (tally));
}
