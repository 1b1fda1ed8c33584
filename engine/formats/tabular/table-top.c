#include "engine/formats/tabular/table-top.h"

#include "engine/formats/tabular/header-rows.h"
#include "engine/formats/tabular/titles.h"

/* Columns that are numbered 1, 2, 3 are like their values, but some other name is not. */
static gboolean
counts_up (const PlaitSampledRow *row)
{
  PlaitFigure last = { 0 };
  guint count = 0;

  for (const PlaitSampledCell *cell = row->cells; cell < row->cells + row->n_cells; cell++)
    {
      PlaitFigure figure;

      if (cell->shape != PLAIT_SHAPE_NUMBER)
        continue;
      if (!plait_figure_read (cell->type, cell->text, '.', &figure) ||
          (count++ > 0 && figure.value - last.value != 1))
        return FALSE;
      last = figure;
    }

  return count > 1;
}

static gboolean
may_be_record (const PlaitSampledRow *row, guint n_beneath)
{
  PlaitRowFit fit = plait_row_fit_above (row, n_beneath);

  if (fit.n_contrary > 0)
    return fit.n_alike >= fit.n_contrary && !counts_up (row);
  return fit.n_alike > 0;
}

PlaitTableTop
plait_table_top_find (const PlaitRowSample *sample,
                      const PlaitTableSettings *settings,
                      const GArray *merges)
{
  PlaitTableTop top = { 0 };

  if (!settings->header || sample->n_rows == 0)
    return top;

  if (settings->header_row == 0)
    top = plait_titles_skip (sample, settings, merges);
  if (top.doubt == PLAIT_DOUBT_NONE)
    plait_header_measure (sample, settings, merges, &top);

  if (top.doubt != PLAIT_DOUBT_NONE || settings->header_is_given || top.n_header_rows != 1 ||
      !may_be_record (&sample->rows[top.header], sample->n_rows - top.header - 1))
    return top;

  if (settings->header_row == 0)
    top.doubt = PLAIT_DOUBT_HEADER;
  top.may_have_moved = settings->header_row > 1 && !settings->is_declared;
  return top;
}
