/* Floating point will do here, since no sum reaches a record. */
#include "engine/formats/tabular/totals.h"

#include "engine/record/key-rules.h"

#define N_MARKS 2
#define RELATIVE_ERROR 1e-13

static const char marks[N_MARKS] = { '.', ',' };

typedef struct
{
  long double sum;
  long double size; /* The sum of the absolute values. */
  guint64 count;
  guint64 n_above_zero; /* By their absolute values. */
} Sum;

struct _PlaitTotals
{
  const PlaitSampledRow *row;
  Sum (*sums)[N_MARKS]; /* For each cell of the row, with either decimal mark. */
};

PlaitTotals *
plait_totals_new (const PlaitSampledRow *row)
{
  PlaitTotals *totals = g_new (PlaitTotals, 1);

  *totals = (PlaitTotals){ row, g_malloc0_n (row->n_cells, sizeof *totals->sums) };
  return totals;
}

void
plait_totals_free (PlaitTotals *totals)
{
  g_free (totals->sums);
  g_free (totals);
}

void
plait_totals_add (PlaitTotals *totals, guint column, PlaitCellType type, PlaitSpan text)
{
  const PlaitSampledCell *cell = plait_sampled_row_find (totals->row, column);
  PlaitFigure figure;

  for (guint i = 0; i < N_MARKS && cell != NULL && plait_shape_is_value (cell->shape); i++)
    if (plait_figure_read (type, plait_text_trim (text), marks[i], &figure))
      {
        Sum *sum = &totals->sums[cell - totals->row->cells][i];

        sum->sum += figure.value;
        sum->size += ABS (figure.value);
        sum->count++;
        sum->n_above_zero += figure.value != 0;
      }
}

static gboolean
is_within (const Sum *sum, PlaitFigure figure, int times, long double error)
{
  return ABS (sum->sum - figure.value * times) <=
         MAX (error, figure.unit / 2) + sum->size * RELATIVE_ERROR;
}

/* What the figures may be off by in all, if each was rounded after they were added. */
static long double
get_rounding (const Sum *sum, PlaitFigure figure)
{
  return MIN (figure.unit * (double) MIN (sum->count, 100) / 2, sum->size / 500);
}

PlaitTotalsResult
plait_totals_compare (const PlaitTotals *totals)
{
  PlaitTotalsResult result = { .fewest_rows = G_MAXUINT64 };

  for (guint i = 0; i < totals->row->n_cells; i++)
    {
      const PlaitSampledCell *cell = &totals->row->cells[i];
      const Sum *found = NULL;
      gboolean is_figure = FALSE;
      gboolean is_telling = FALSE;

      for (guint j = 0; j < N_MARKS && plait_shape_is_value (cell->shape); j++)
        {
          const Sum *sum = &totals->sums[i][j];
          PlaitFigure figure;

          if (!plait_figure_read (cell->type, cell->text, marks[j], &figure))
            continue;

          long double rounding = get_rounding (sum, figure);
          is_figure = TRUE;
          if (is_within (sum, figure, 1, figure.unit < 1 ? rounding : 0))
            found = sum;
          is_telling |= figure.value != 0 && sum->n_above_zero > 1 &&
                        (is_within (sum, figure, 1, rounding) ||
                         (sum->count > 3 && is_within (sum, figure, 2, 0)));
        }

      result.n_figures += is_figure;
      result.n_sums += found != NULL;
      result.n_telling += is_telling;
      if (found != NULL)
        result.fewest_rows = MIN (result.fewest_rows, found->count);
    }

  return result;
}
