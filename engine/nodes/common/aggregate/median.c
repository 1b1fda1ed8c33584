#include "engine/nodes/common/aggregate/median.h"

#include "engine/expr/decimal.h"
#include "engine/record/order.h"
#include "engine/store/sorter.h"

/* A list's counts sort before its numbers, whose order keys never start with this. */
#define COUNT_MARK '\0'

/* A value in the sorter is a number, or else the mark and an entry with a list's key and a count.
 */
struct _PlaitMedians
{
  PlaitSorter *sorter;
  GString *key;
  GString *scratch;
};

/* Returns the first number of @list, and moves that past it. */
static PlaitSpan
take_number (PlaitSpan *list)
{
  const char *comma = memchr (list->data, ',', list->len);
  PlaitSpan number = comma != NULL ? plait_span_between (list->data, comma) : *list;

  *list = plait_span_between (plait_span_end (number) + (comma != NULL), plait_span_end (*list));
  return number;
}

static void
append_order_key (PlaitSpan number, GString *scratch, GString *out)
{
  plait_order_append_key (number, &PLAIT_UNKNOWN_TYPE, PLAIT_ORDER_ASCENDING, scratch, out);
}

static void
load (PlaitDecimal *decimal, PlaitSpan digits)
{
  PlaitNumber number;

  plait_decimal_init (decimal);
  if (plait_number_parse (digits, &number))
    plait_decimal_set_unchecked (decimal, &number);
}

void
plait_median_append (PlaitSpan list, guint64 count, GString *out)
{
  g_autoptr (PlaitSpanList) keys = plait_span_list_new (count);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autofree PlaitSpan *numbers = g_new0 (PlaitSpan, count);

  for (gsize i = 0; i < count; i++)
    {
      numbers[i] = take_number (&list);
      append_order_key (numbers[i], scratch, keys->bytes);
      plait_span_list_end_item (keys);
    }

  g_autofree gsize *order = plait_order_sort_keys (keys->items, count,
                                                   g_cancellable_get_current ());
  g_auto (PlaitDecimal) median;
  g_auto (PlaitDecimal) operand;

  load (&median, numbers[order[(count - 1) / 2]]);
  load (&operand, numbers[order[count / 2]]);
  if (count % 2 == 0)
    {
      plait_decimal_add (&median, &operand);
      plait_decimal_set_integer (&operand, 2);
      plait_decimal_divide (&median, &operand);
    }
  plait_decimal_append (&median, out);
}

PlaitMedians *
plait_medians_new (const PlaitWorkspace *workspace)
{
  PlaitMedians *medians = g_new (PlaitMedians, 1);

  *medians = (PlaitMedians){ plait_sorter_new (workspace, FALSE), g_string_new (NULL),
                             g_string_new (NULL) };
  return medians;
}

void
plait_medians_free (PlaitMedians *medians)
{
  plait_sorter_free (medians->sorter);
  g_string_free (medians->key, TRUE);
  g_string_free (medians->scratch, TRUE);
  g_free (medians);
}

gboolean
plait_medians_add (PlaitMedians *medians, const PlaitEntry *piece, GError **error)
{
  GString *key = g_string_truncate (medians->key, 0);
  GString *count = g_string_append_c (g_string_truncate (medians->scratch, 0), COUNT_MARK);

  plait_append (key, piece->key);
  plait_entry_append (count, &(PlaitEntry){ piece->number, .key = piece->key });

  gboolean is_added = plait_sorter_add (medians->sorter,
                                        plait_span_of_string (g_string_append_c (key, COUNT_MARK)),
                                        plait_span_of_string (count), error);

  for (PlaitSpan list = piece->value; is_added && list.len > 0;)
    {
      PlaitSpan number = take_number (&list);

      append_order_key (number, medians->scratch, g_string_truncate (key, piece->key.len));
      is_added = plait_sorter_add (medians->sorter, plait_span_of_string (key), number, error);
    }

  return is_added;
}

gboolean
plait_medians_finish (PlaitMedians *medians,
                      gboolean (*func) (gpointer data, const PlaitEntry *middle, GError **error),
                      gpointer data,
                      GError **error)
{
  GString *middle = g_string_truncate (medians->scratch, 0);
  guint64 count = 0;
  guint64 n_passed = 0;
  PlaitEntry entry;

  if (!plait_sorter_finish (medians->sorter, error))
    return FALSE;

  for (guint64 place = 0; plait_sorter_get (medians->sorter, place, &entry); place++)
    {
      if (entry.value.data[0] == COUNT_MARK)
        {
          plait_entry_read (entry.value.data + 1, &entry);
          plait_append (g_string_truncate (medians->key, 0), entry.key);
          count += entry.number;
          continue;
        }

      if (n_passed == (count - 1) / 2 || n_passed == count / 2)
        plait_append (middle->len > 0 ? g_string_append_c (middle, ',') : middle, entry.value);
      if (++n_passed < count)
        continue;

      entry = (PlaitEntry){ 2 - count % 2, plait_span_of_string (medians->key),
                            plait_span_of_string (middle) };
      if (!func (data, &entry, error))
        return FALSE;
      g_string_truncate (middle, 0);
      count = n_passed = 0;
    }

  return plait_sorter_check (medians->sorter, error);
}
