#include "engine/explain/suggest/value-looks.h"

#include "engine/record/key.h"

#define MAX_COUNTER_DIGITS 4

/* As many as a guint64 always holds. */
#define MAX_ENDING_DIGITS 19

/* Numbers no further apart than this follow each other: rows get deleted, and some go in tens. */
#define MAX_SERIAL_STEP 10

static gsize
count_digits (PlaitSpan text, gsize from)
{
  gsize end = from;

  while (end < text.len && g_ascii_isdigit (text.data[end]))
    end++;
  return end - from;
}

static gboolean
has_fraction (PlaitSpan text)
{
  gsize sign = text.data[0] == '-';
  gsize mark = sign + count_digits (text, sign);

  return mark > sign && mark + 1 < text.len && (text.data[mark] == '.' || text.data[mark] == ',') &&
         mark + 1 + count_digits (text, mark + 1) == text.len;
}

static gboolean
has_letter (PlaitSpan text)
{
  for (gsize i = 0; i < text.len; i++)
    if (g_ascii_isalpha (text.data[i]) || (guchar) text.data[i] >= 0x80)
      return TRUE;
  return FALSE;
}

static void
add_ending (PlaitValueLooks *looks, PlaitSpan text)
{
  gsize start = text.len;
  guint64 ending = 0;

  while (start > 0 && text.len - start < MAX_ENDING_DIGITS &&
         g_ascii_isdigit (text.data[start - 1]))
    start--;
  if (start == text.len)
    return;

  for (gsize i = start; i < text.len; i++)
    ending = 10 * ending + (guint64) g_ascii_digit_value (text.data[i]);
  if (looks->endings == NULL)
    looks->endings = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_array_append_val (looks->endings, ending);
}

void
plait_value_looks_add (PlaitValueLooks *looks, PlaitSpan value)
{
  gboolean is_text = plait_json_kind (value) == PLAIT_KIND_TEXT;
  PlaitSpan text = plait_text_trim (is_text ? plait_json_inside (value) : value);
  gsize n_digits = count_digits (text, 0);

  add_ending (looks, text);
  if (n_digits == text.len)
    {
      looks->n_wholes++;
      looks->n_counters += n_digits <= MAX_COUNTER_DIGITS;
      return;
    }

  gboolean is_dotted = n_digits > 0 && text.data[n_digits] == '.';
  gboolean is_date = n_digits == strlen ("YYYY") && text.data[n_digits] == '-';

  looks->n_descriptions += is_dotted || is_date || memchr (text.data, ' ', text.len) != NULL;
  if (has_fraction (text))
    looks->n_amounts++;
  else if (is_date || !has_letter (text))
    looks->n_figures++;
}

static int
compare_endings (gconstpointer a, gconstpointer b)
{
  return PLAIT_COMPARE (*(const guint64 *) a, *(const guint64 *) b);
}

void
plait_value_looks_finish (PlaitValueLooks *looks, guint n_distinct)
{
  g_autoptr (GArray) endings = g_steal_pointer (&looks->endings);
  guint n_steps = 0;

  if (endings == NULL)
    return;

  g_array_sort (endings, compare_endings);
  for (guint i = 1; i < endings->len; i++)
    {
      guint64 step = g_array_index (endings, guint64, i) - g_array_index (endings, guint64, i - 1);

      n_steps += step > 0 && step <= MAX_SERIAL_STEP;
    }

  looks->is_serial = 2 * (n_steps + 1) > n_distinct;
}
