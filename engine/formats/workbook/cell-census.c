#include "engine/formats/workbook/cell-census.h"

typedef struct
{
  PlaitCellGroup *groups;
  guint n_groups;
} Column;

struct _PlaitCellCensus
{
  GArray *columns; /* Of Column. */
};

static Column *
get_column (const PlaitCellCensus *census, guint index)
{
  return &g_array_index (census->columns, Column, index);
}

PlaitCellCensus *
plait_cell_census_new (void)
{
  PlaitCellCensus *census = g_new (PlaitCellCensus, 1);

  census->columns = g_array_new (FALSE, TRUE, sizeof (Column));
  return census;
}

void
plait_cell_census_free (PlaitCellCensus *census)
{
  for (guint i = 0; i < census->columns->len; i++)
    g_free (get_column (census, i)->groups);
  g_array_unref (census->columns);
  g_free (census);
}

static void
start_group (Column *column, PlaitCellGroup group)
{
  if (column->n_groups == PLAIT_MAX_CELL_GROUPS)
    return;

  column->groups = g_renew (PlaitCellGroup, column->groups, column->n_groups + 1);
  column->groups[column->n_groups++] = group;
}

static inline void
add (PlaitCellCensus *census, guint index, PlaitCellGroup more)
{
  if (index >= census->columns->len)
    g_array_set_size (census->columns, index + 1);

  Column *column = get_column (census, index);

  for (guint i = 0; i < column->n_groups; i++)
    {
      PlaitCellGroup *group = &column->groups[i];

      if (group->type != more.type || group->format != more.format)
        continue;

      group->n_cells += more.n_cells;
      group->first_line = MIN (group->first_line, more.first_line);
      group->last_line = MAX (group->last_line, more.last_line);
      return;
    }

  start_group (column, more);
}

void
plait_cell_census_add_group (PlaitCellCensus *census, guint column, const PlaitCellGroup *more)
{
  add (census, column, *more);
}

void
plait_cell_census_add_cell (PlaitCellCensus *census,
                            guint64 line,
                            guint column,
                            PlaitCellType type,
                            const char *format)
{
  add (census, column,
       (PlaitCellGroup){ type, type != PLAIT_CELL_TYPE_TEXT ? format : NULL, 1, line, line });
}

guint
plait_cell_census_get_width (const PlaitCellCensus *census)
{
  return census->columns->len;
}

const PlaitCellGroup *
plait_cell_census_get_groups (const PlaitCellCensus *census, guint column, guint *n_groups)
{
  Column found = column < census->columns->len ? *get_column (census, column) : (Column){ 0 };

  *n_groups = found.n_groups;
  return found.groups;
}
