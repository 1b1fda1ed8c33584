#include "engine/chart/slots.h"

#include <math.h>

#include "engine/chart/wording.h"

/* How many slots read well, and how many a period that was asked for may give. */
#define MAX_BARS 40
#define MAX_POINTS 120
#define MAX_PERIODS 2000
#define MIN_BINS 5

/* Readings have a row for nearly every x and series. */
#define LEAST_FULLNESS 0.8

static int
compare_places (gconstpointer a, gconstpointer b)
{
  return PLAIT_COMPARE (*(const double *) a, *(const double *) b);
}

/* Many points read well only where they are readings, and not sums of a few rows each. */
static gboolean
has_exact_points (const PlaitChart *chart, const PlaitExtent *xs)
{
  guint count = xs->places != NULL ? plait_names_get_count (xs->places) : G_MAXUINT;

  if (chart->x.scale == PLAIT_SCALE_TIME && chart->spec->period != PLAIT_CHART_ANY_PERIOD)
    return FALSE;
  if (count <= MAX_POINTS || count > PLAIT_MAX_EXACT_POINTS)
    return count <= MAX_POINTS;

  double fullness = (double) xs->count / (count * chart->series->len);

  return fullness <= 1 && fullness >= LEAST_FULLNESS;
}

static void
use_places (PlaitSlots *slots, const PlaitExtent *xs)
{
  slots->count = plait_names_get_count (xs->places);
  slots->places = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint i = 0; i < slots->count; i++)
    g_array_append_vals (slots->places, plait_names_get (xs->places, i).data, 1);
  g_array_sort (slots->places, compare_places);
}

static guint
count_wanted (const PlaitChart *chart, const PlaitExtent *xs)
{
  const PlaitChartSpec *spec = chart->spec;

  if (spec->kind != PLAIT_CHART_HISTOGRAM)
    return spec->kind == PLAIT_CHART_LINE && chart->series->len == 1 ? MAX_POINTS : MAX_BARS;
  return spec->bins > 0 ? spec->bins
                        : (guint) CLAMP (2 * sqrt ((double) xs->count), MIN_BINS, MAX_BARS);
}

static void
use_periods (PlaitSlots *slots, PlaitChart *chart, const PlaitExtent *xs)
{
  gboolean is_asked = plait_chart_spec_adds_up (chart->spec) &&
                      chart->spec->period != PLAIT_CHART_ANY_PERIOD;
  const PlaitPeriod *shortest = is_asked ? plait_period_get (chart->spec->period) : chart->x.period;

  slots->period = plait_period_choose (shortest, xs->least, xs->greatest,
                                       is_asked ? MAX_PERIODS : count_wanted (chart, xs));
  slots->first_period = plait_period_find (slots->period, xs->least);
  slots->count =
      (guint) (plait_period_find (slots->period, xs->greatest) - slots->first_period + 1);

  chart->has_longer_period = is_asked && slots->period != shortest;
  chart->x.period = slots->period;
  chart->x.title = plait_chart_word_periods (chart->names[PLAIT_CHART_X], slots->period);
  if (chart->spec->kind == PLAIT_CHART_LINE)
    return;

  /* Months differ in length, but their bars should not. */
  chart->x.labels = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < slots->count; i++)
    g_ptr_array_add (chart->x.labels,
                     plait_period_dup_text (slots->period, slots->first_period + i, FALSE));
}

void
plait_slots_init (PlaitSlots *slots, PlaitChartMaker *maker)
{
  PlaitChart *chart = maker->chart;
  const PlaitExtent *xs = &maker->xs[chart->x.scale];

  *slots = (PlaitSlots){
    .scale = chart->x.scale,
    .is_whole = !xs->has_fractions,
    .categories = maker->categories[PLAIT_CHART_X],
  };

  if (slots->categories != NULL)
    slots->count = chart->x.labels->len;
  else if (has_exact_points (chart, xs))
    use_places (slots, xs);
  else if (slots->scale == PLAIT_SCALE_TIME)
    use_periods (slots, chart, xs);
  else
    {
      slots->bins = plait_bins_choose (xs->least, xs->greatest, count_wanted (chart, xs),
                                       slots->is_whole);
      slots->count = slots->bins.count;
    }
}

void
plait_slots_clear (PlaitSlots *slots)
{
  g_clear_pointer (&slots->places, g_array_unref);
}

guint
plait_slots_find (const PlaitSlots *slots, const PlaitChartRow *row)
{
  guint slot = 0;

  if (slots->categories != NULL)
    return plait_categories_find (slots->categories, row->values[PLAIT_CHART_X]);
  if (slots->period != NULL)
    return (guint) (plait_period_find (slots->period, row->x.place) - slots->first_period);
  if (slots->places == NULL)
    return plait_bins_find (&slots->bins, row->x.place);

  g_array_binary_search (slots->places, &row->x.place, compare_places, &slot);
  return slot;
}

static char *
dup_place_text (const PlaitChart *chart, double place)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (chart->x.scale == PLAIT_SCALE_NUMBER)
    return g_strdup (g_ascii_formatd (text, sizeof text, "%.15g", place));
  if (chart->x.period != plait_period_get (PLAIT_CHART_MONTH))
    return plait_time_dup_text (place);
  return plait_period_dup_text (chart->x.period, plait_period_find (chart->x.period, place), FALSE);
}

void
plait_slots_place (const PlaitSlots *slots, const PlaitChart *chart, guint slot, PlaitMark *mark)
{
  if (chart->x.labels != NULL)
    {
      mark->x = mark->x_end = slot;
      mark->x_text = g_strdup (chart->x.labels->pdata[slot]);
    }
  else if (slots->places != NULL)
    {
      mark->x = mark->x_end = g_array_index (slots->places, double, slot);
      mark->x_text = dup_place_text (chart, mark->x);
    }
  else if (slots->period != NULL)
    {
      mark->x = mark->x_end = plait_period_get_start (slots->period, slots->first_period + slot);
      mark->x_text = plait_period_dup_text (slots->period, slots->first_period + slot, FALSE);
    }
  else
    {
      mark->x = plait_bins_get_edge (&slots->bins, slot);
      mark->x_end = chart->spec->kind == PLAIT_CHART_HISTOGRAM
                        ? plait_bins_get_edge (&slots->bins, slot + 1)
                        : mark->x;
      mark->x_text = plait_chart_word_bin (&slots->bins, slot, slots->is_whole);
    }
}
