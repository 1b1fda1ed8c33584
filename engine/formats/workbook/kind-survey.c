#include "engine/formats/workbook/kind-survey.h"

#include "engine/base/limits.h"
#include "engine/formats/tabular/cell-values.h"
#include "engine/formats/workbook/number-format.h"

/* A census knows nothing of titles, merged cells or "null_values", so these are looked at. */
#define SURVEYED_ROWS 1000

#define N_CELL_TYPES (PLAIT_CELL_TYPE_BOOLEAN + 1)

struct _PlaitKindSurvey
{
  PlaitHeader *header;
  PlaitArea area;
  const PlaitCellCensus *of_sheet;
  PlaitCellCensus *of_table;
  guint64 n_rows;
  guint64 last_line;
  guint first_column;
};

PlaitKindSurvey *
plait_kind_survey_new (PlaitHeader *header, const PlaitArea *area, const PlaitCellCensus *census)
{
  PlaitKindSurvey *survey = g_new (PlaitKindSurvey, 1);

  *survey = (PlaitKindSurvey){
    .header = header,
    .area = *area,
    .of_sheet = census,
    .of_table = plait_cell_census_new (),
    .first_column = PLAIT_MAX_COLUMNS,
  };
  if (header->settings->last_row > 0)
    survey->area.last_row = MIN (area->last_row, header->settings->last_row);
  return survey;
}

void
plait_kind_survey_free (PlaitKindSurvey *survey)
{
  plait_cell_census_free (survey->of_table);
  g_free (survey);
}

void
plait_kind_survey_add_row (PlaitKindSurvey *survey,
                           const PlaitCellRows *rows,
                           const PlaitCellRow *row)
{
  const PlaitFilledCell *cells = plait_cell_rows_get_cells (rows, row);

  survey->n_rows++;
  survey->last_line = row->line;
  survey->first_column = MIN (survey->first_column, cells[0].column);
  for (guint i = 0; i < row->n_cells; i++)
    if (!plait_header_is_null (survey->header, cells[i].value))
      plait_cell_census_add_cell (survey->of_table, row->line, cells[i].column, cells[i].type,
                                  cells[i].format);
}

gboolean
plait_kind_survey_is_sure (const PlaitKindSurvey *survey)
{
  return survey->of_sheet != NULL && survey->n_rows >= SURVEYED_ROWS &&
         (plait_table_settings_have_names (survey->header->settings) ||
          survey->first_column == survey->area.first_column);
}

guint
plait_kind_survey_get_first_column (const PlaitKindSurvey *survey)
{
  return survey->first_column;
}

static void
add_later_rows (PlaitKindSurvey *survey)
{
  guint end = MIN (plait_cell_census_get_width (survey->of_sheet), survey->area.last_column + 1);

  for (guint column = survey->area.first_column; column < end; column++)
    {
      guint count;
      const PlaitCellGroup *groups = plait_cell_census_get_groups (survey->of_sheet, column,
                                                                   &count);

      for (guint i = 0; i < count; i++)
        if (count == PLAIT_MAX_CELL_GROUPS || (groups[i].last_line > survey->last_line &&
                                               groups[i].first_line <= survey->area.last_row))
          plait_cell_census_add_group (survey->of_table, column, &groups[i]);
    }
}

/* Text counts only where there is nothing else. */
static PlaitCellType
find_commonest_type (const PlaitCellGroup *groups, guint count)
{
  guint64 n_cells[N_CELL_TYPES] = { 0 };
  PlaitCellType commonest = PLAIT_CELL_TYPE_TEXT;

  for (guint i = 0; i < count; i++)
    {
      if (groups[i].type != PLAIT_CELL_TYPE_TEXT)
        n_cells[groups[i].type] += groups[i].n_cells;
      if (n_cells[groups[i].type] > n_cells[commonest])
        commonest = groups[i].type;
    }

  return commonest;
}

static const char *
find_commonest_format (const PlaitCellGroup *groups, guint count, PlaitCellType type)
{
  PlaitCellGroup commonest = { 0 };

  for (guint i = 0; i < count; i++)
    if (groups[i].type == type && groups[i].n_cells > commonest.n_cells)
      commonest = groups[i];
  return commonest.format;
}

/* General is kept like any other format, where numbers that have none are given their decimals. */
static const char *
check_number_format (const PlaitCellGroup *groups, guint count, const char *format)
{
  if (format == NULL || count == PLAIT_MAX_CELL_GROUPS)
    return PLAIT_GENERAL_FORMAT;

  for (guint i = 0; i < count; i++)
    if (groups[i].type == PLAIT_CELL_TYPE_NUMBER && groups[i].format != NULL &&
        !plait_number_format_can_replace (format, groups[i].format))
      return PLAIT_GENERAL_FORMAT;

  return format;
}

static void
describe_column (PlaitHeaderColumn *column, const PlaitCellGroup *groups, guint count)
{
  static const PlaitColumnKind kinds[N_CELL_TYPES] = {
    [PLAIT_CELL_TYPE_TEXT] = PLAIT_COLUMN_UNKNOWN,
    [PLAIT_CELL_TYPE_NUMBER] = PLAIT_COLUMN_NUMBER,
    [PLAIT_CELL_TYPE_DATE] = PLAIT_COLUMN_DATE,
    [PLAIT_CELL_TYPE_BOOLEAN] = PLAIT_COLUMN_BOOLEAN,
  };
  PlaitCellType type = find_commonest_type (groups, count);
  const char *format = find_commonest_format (groups, count, type);

  column->found_nothing = count == 0;
  column->found_kind = kinds[type];
  column->found_format = type == PLAIT_CELL_TYPE_NUMBER
                             ? check_number_format (groups, count, format)
                             : format;
  for (guint i = 0; i < count; i++)
    column->found_text |= groups[i].type == PLAIT_CELL_TYPE_TEXT;
}

void
plait_kind_survey_finish (PlaitKindSurvey *survey, guint first_column)
{
  PlaitHeader *header = survey->header;

  if (plait_kind_survey_is_sure (survey))
    add_later_rows (survey);

  plait_header_widen (header, MAX (plait_cell_census_get_width (survey->of_table), first_column) -
                                  first_column);
  for (guint i = 0; i < header->n_columns; i++)
    {
      guint count;
      const PlaitCellGroup *groups = plait_cell_census_get_groups (survey->of_table,
                                                                   first_column + i, &count);

      describe_column (&header->columns[i], groups, count);
    }
}
