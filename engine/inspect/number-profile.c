#include "engine/inspect/number-profile.h"

#include <math.h>

#include "engine/expr/decimal.h"
#include "engine/record/order.h"
#include "engine/store/sorter.h"

struct _PlaitNumberProfiler
{
  PlaitSorter *sorter;
  guint64 count;
  PlaitDecimal sum;

  double least;
  double greatest;
  gboolean are_whole;
  gboolean can_be_drawn;

  PlaitDecimal term;
  GString *digits;
  GString *key;
  GString *scratch;
};

void
plait_number_profile_clear (PlaitNumberProfile *profile)
{
  g_free (profile->sum);
  g_free (profile->mean);
  g_free (profile->median);
  g_free (profile->counts);
}

PlaitNumberProfiler *
plait_number_profiler_new (const PlaitWorkspace *workspace)
{
  PlaitNumberProfiler *profiler = g_new (PlaitNumberProfiler, 1);

  *profiler = (PlaitNumberProfiler){
    .sorter = plait_sorter_new (workspace, FALSE),
    .least = INFINITY,
    .greatest = -INFINITY,
    .are_whole = TRUE,
    .can_be_drawn = TRUE,
    .digits = g_string_new (NULL),
    .key = g_string_new (NULL),
    .scratch = g_string_new (NULL),
  };
  plait_decimal_init (&profiler->sum);
  plait_decimal_init (&profiler->term);
  return profiler;
}

void
plait_number_profiler_free (PlaitNumberProfiler *profiler)
{
  plait_sorter_free (profiler->sorter);
  plait_decimal_clear (&profiler->sum);
  plait_decimal_clear (&profiler->term);
  g_string_free (profiler->digits, TRUE);
  g_string_free (profiler->key, TRUE);
  g_string_free (profiler->scratch, TRUE);
  g_free (profiler);
}

gboolean
plait_number_profiler_add (PlaitNumberProfiler *profiler, const PlaitNumber *number, GError **error)
{
  double value = 0;

  profiler->count++;
  profiler->can_be_drawn &= plait_number_to_double (number, &value);
  profiler->are_whole &= plait_number_is_whole (number);
  profiler->least = MIN (profiler->least, value);
  profiler->greatest = MAX (profiler->greatest, value);

  plait_decimal_set_unchecked (&profiler->term, number);
  plait_decimal_append (&profiler->term, g_string_truncate (profiler->digits, 0));
  plait_decimal_add (&profiler->sum, &profiler->term);

  plait_order_append_key (plait_span_of_string (profiler->digits), &PLAIT_UNKNOWN_TYPE,
                          PLAIT_ORDER_ASCENDING, profiler->scratch,
                          g_string_truncate (profiler->key, 0));
  return plait_sorter_add (profiler->sorter, plait_span_of_string (profiler->key),
                           plait_span_of_string (profiler->digits), error);
}

/* Overwrites @total. */
static char *
divide (PlaitNumberProfiler *profiler, PlaitDecimal *total, guint64 count)
{
  if (count > 1)
    {
      plait_decimal_set_integer (&profiler->term, (long) count);
      plait_decimal_divide (total, &profiler->term);
    }

  return plait_decimal_to_text (total);
}

static char *
find_mean (PlaitNumberProfiler *profiler)
{
  if (profiler->count > 1)
    plait_decimal_divide_to_mean (&profiler->sum, profiler->count);
  return plait_decimal_to_text (&profiler->sum);
}

gboolean
plait_number_profiler_finish (PlaitNumberProfiler *profiler,
                              PlaitNumberProfile *profile,
                              GError **error)
{
  guint64 count = profiler->count;
  g_auto (PlaitDecimal) middle;
  PlaitEntry entry;

  plait_decimal_init (&middle);
  if (count == 0)
    return TRUE;
  if (!plait_sorter_finish (profiler->sorter, error))
    return FALSE;

  if (profiler->can_be_drawn)
    {
      profile->bins = plait_bins_choose (profiler->least, profiler->greatest, PLAIT_PROFILE_BINS,
                                         profiler->are_whole);
      profile->counts = g_new0 (guint64, profile->bins.count);
    }

  for (guint64 place = 0; plait_sorter_get (profiler->sorter, place, &entry); place++)
    {
      PlaitNumber number;
      double value = 0;

      plait_number_parse (entry.value, &number);
      if (profile->counts != NULL && plait_number_to_double (&number, &value))
        profile->counts[plait_bins_find (&profile->bins, value)]++;
      if (place != (count - 1) / 2 && place != count / 2)
        continue;

      plait_decimal_set_unchecked (&profiler->term, &number);
      plait_decimal_add (&middle, &profiler->term);
    }

  profile->median = divide (profiler, &middle, 2 - count % 2);
  profile->sum = plait_decimal_to_text (&profiler->sum);
  profile->mean = find_mean (profiler);
  return plait_sorter_check (profiler->sorter, error);
}
