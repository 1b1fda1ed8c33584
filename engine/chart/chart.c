#include <math.h>

#include "engine/base/message.h"
#include "engine/base/ref-counting.h"
#include "engine/chart/maker-private.h"

static void
clear_mark (gpointer data)
{
  PlaitMark *mark = data;

  g_free (mark->x_text);
  g_free (mark->y_text);
}

static void
clear_chart (gpointer data)
{
  PlaitChart *chart = data;

  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    {
      g_free (chart->names[role]);
      g_free (chart->left_out[role].example);
    }

  plait_chart_spec_free (chart->spec);
  g_free (chart->title);
  g_free (chart->x.title);
  g_free (chart->y.title);
  g_clear_pointer (&chart->x.labels, g_ptr_array_unref);
  g_clear_pointer (&chart->series, g_ptr_array_unref);
  g_array_unref (chart->marks);
}

PLAIT_DEFINE_REF_COUNTING (PlaitChart, plait_chart, clear_chart)

PlaitChart *
plait_chart_new_empty (const PlaitChartSpec *spec, const PlaitChartFields *fields)
{
  PlaitChart *chart = g_atomic_rc_box_new0 (PlaitChart);

  chart->spec = plait_chart_spec_copy (spec);
  chart->y.scale = PLAIT_SCALE_NUMBER;
  chart->marks = g_array_new (FALSE, FALSE, sizeof (PlaitMark));
  g_array_set_clear_func (chart->marks, clear_mark);
  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    if (fields->paths[role] != NULL)
      chart->names[role] = plait_message_shorten (
          plait_span_of_text (fields->paths[role]->whole_name), PLAIT_MAX_CHART_LABEL_CHARACTERS);
  return chart;
}

/* Counting down from 0 wraps round, and so ends the loops below. */

guint
plait_chart_step_along (const PlaitChart *chart, guint mark, int steps)
{
  int direction = steps < 0 ? -1 : 1;

  for (guint i = mark + (guint) direction; i < chart->marks->len && steps != 0;
       i += (guint) direction)
    if (plait_chart_get_mark (chart, i)->series == plait_chart_get_mark (chart, mark)->series)
      {
        mark = i;
        steps -= direction;
      }
  return mark;
}

guint
plait_chart_step_across (const PlaitChart *chart, guint mark, int direction)
{
  const PlaitMark *from = plait_chart_get_mark (chart, mark);
  double least_distance = INFINITY;
  guint nearest = mark;

  for (guint series = from->series + (guint) direction;
       series < chart->series->len && nearest == mark; series += (guint) direction)
    for (guint i = 0; i < chart->marks->len; i++)
      {
        const PlaitMark *to = plait_chart_get_mark (chart, i);

        if (to->series == series && fabs (to->x - from->x) < least_distance)
          {
            least_distance = fabs (to->x - from->x);
            nearest = i;
          }
      }

  return nearest;
}
