/* The marks of a bar chart, a line chart or a histogram: an exact total for each slot and series.
 */
#include "engine/chart/slots.h"
#include "engine/expr/decimal.h"

/* More bars than this are too thin side by side. */
#define MAX_GROUPED_BARS 48

/* A greater total is drawn as this, so that a stack of them is still a finite double. */
#define MAX_HEIGHT 1e305

typedef struct
{
  PlaitDecimal sum;
  guint64 rows;
} Total;

typedef struct
{
  PlaitChart *chart;
  const PlaitSlots *slots;
  gboolean counts;
  Total *totals; /* Slot by slot. */
  PlaitDecimal operand;
} Adder;

static void
add_row (const PlaitChartRow *row, guint series, gpointer data)
{
  Adder *adder = data;
  Total *total =
      &adder->totals[plait_slots_find (adder->slots, row) * adder->chart->series->len + series];

  total->rows++;
  if (adder->counts)
    return;

  plait_decimal_set_unchecked (&adder->operand, &row->y.number);
  plait_decimal_add (&total->sum, &adder->operand);
}

static void
add_mark (Adder *adder, guint slot, guint series, double stacks[2])
{
  PlaitChart *chart = adder->chart;
  Total *total = &adder->totals[slot * chart->series->len + series];
  PlaitMark mark = { .series = series, .rows = total->rows };

  if (total->rows == 0)
    return;
  if (adder->counts)
    plait_decimal_set_integer (&total->sum, (long) total->rows);
  else if (chart->spec->op == PLAIT_CHART_MEAN)
    plait_decimal_divide_to_mean (&total->sum, total->rows);

  GString *text = g_string_new (NULL);

  plait_decimal_append (&total->sum, text);
  mark.y_text = g_string_free (text, FALSE);
  mark.y = g_ascii_strtod (mark.y_text, NULL);
  mark.y = CLAMP (mark.y, -MAX_HEIGHT, MAX_HEIGHT);
  if (chart->is_stacked)
    {
      mark.y_base = stacks[mark.y < 0];
      stacks[mark.y < 0] += mark.y;
    }

  plait_slots_place (adder->slots, chart, slot, &mark);
  g_array_append_val (chart->marks, mark);
}

gboolean
plait_chart_maker_add_totals (PlaitChartMaker *maker, GError **error)
{
  PlaitChart *chart = maker->chart;
  const PlaitChartSpec *spec = chart->spec;
  g_auto (PlaitSlots) slots = { 0 };

  plait_slots_init (&slots, maker);

  guint n_totals = slots.count * chart->series->len;
  g_autofree Total *totals = g_new0 (Total, n_totals);
  Adder adder = {
    .chart = chart, .slots = &slots, .counts = chart->names[PLAIT_CHART_Y] == NULL, .totals = totals
  };

  /* Means do not add up to anything. */
  chart->is_stacked = spec->kind == PLAIT_CHART_HISTOGRAM ||
                      (spec->kind == PLAIT_CHART_BAR && spec->op != PLAIT_CHART_MEAN &&
                       n_totals > MAX_GROUPED_BARS);

  plait_decimal_init (&adder.operand);
  for (guint i = 0; i < n_totals; i++)
    plait_decimal_init (&totals[i].sum);

  gboolean is_complete = plait_chart_maker_take_rows (maker, add_row, &adder, error);

  for (guint slot = 0; is_complete && slot < slots.count; slot++)
    {
      double stacks[2] = { 0, 0 }; /* Upwards and downwards. */

      for (guint series = 0; series < chart->series->len; series++)
        add_mark (&adder, slot, series, stacks);
    }

  for (guint i = 0; i < n_totals; i++)
    plait_decimal_clear (&totals[i].sum);
  plait_decimal_clear (&adder.operand);
  return is_complete;
}
