/* Makes a chart in three walks. The first finds what x holds, the second chooses the categories, if
 * there are any, and the third makes the marks. */
#include <glib/gi18n.h>
#include <math.h>

#include "engine/base/english.h"
#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/chart/maker-private.h"
#include "engine/chart/wording.h"

#define MAX_CATEGORIES 60
#define KEPT_CATEGORIES 20
#define MAX_SERIES 8
#define MAX_NUMBER_COLUMNS 100000

/* Bars and lines can show any value as a category, so they leave out few to get an axis. */
#define LEAST_SHARE_ON_AN_AXIS 0.9

typedef struct
{
  PlaitChartMaker *maker;
  PlaitChartTakeFunc take;
  gpointer data;
} Taker;

static PlaitChartValue
read_value (PlaitChartMaker *maker, const PlaitSpan *values, PlaitChartRole role)
{
  return plait_chart_value_read (values[role], &maker->fields->types[role], &maker->scratch[role]);
}

static gboolean
read_cell (PlaitChartMaker *maker, PlaitChartRow *row)
{
  if (plait_span_is_absent (row->values[PLAIT_CHART_SERIES]))
    return FALSE;

  PlaitSpan name = plait_json_text (row->values[PLAIT_CHART_SERIES],
                                    maker->scratch[PLAIT_CHART_SERIES]);
  PlaitColumnType type =
      plait_column_type_parse (plait_type_index_find_member (maker->types, name));

  row->y = plait_chart_value_read (row->values[PLAIT_CHART_Y], &type,
                                   &maker->scratch[PLAIT_CHART_Y]);
  return row->y.scale == PLAIT_SCALE_NUMBER;
}

static gboolean
is_in_number_column (const PlaitChartMaker *maker, const PlaitSpan *values)
{
  return maker->fields->takes_columns && !plait_span_is_absent (values[PLAIT_CHART_SERIES]) &&
         plait_names_find (maker->number_columns, values[PLAIT_CHART_SERIES]) != PLAIT_NO_NAME;
}

static gboolean
read_y (PlaitChartMaker *maker, PlaitChartRow *row)
{
  if (maker->fields->takes_columns)
    return read_cell (maker, row);
  if (maker->fields->paths[PLAIT_CHART_Y] == NULL)
    return TRUE;

  row->y = read_value (maker, row->values, PLAIT_CHART_Y);
  return row->y.scale == PLAIT_SCALE_NUMBER;
}

static gboolean
read_x (PlaitChartMaker *maker, PlaitChartRow *row)
{
  if (maker->categories[PLAIT_CHART_X] != NULL)
    return TRUE;

  row->x = read_value (maker, row->values, PLAIT_CHART_X);
  return row->x.scale == maker->chart->x.scale;
}

static void
extend (PlaitExtent *extent, double value)
{
  /* Adding zero makes -0 the same as 0. */
  double place = value + 0;

  extent->least = extent->count > 0 ? MIN (extent->least, place) : place;
  extent->greatest = extent->count > 0 ? MAX (extent->greatest, place) : place;
  extent->has_fractions |= place != floor (place);
  extent->count++;
  if (extent->places != NULL && plait_names_get_count (extent->places) <= PLAIT_MAX_EXACT_POINTS)
    plait_names_add (extent->places, (PlaitSpan){ (const char *) &place, sizeof place });
}

static void
survey_row (const PlaitSpan *values, gpointer data)
{
  PlaitChartMaker *maker = data;
  PlaitChartRow row = { .values = values };

  maker->chart->rows += !maker->fields->takes_columns ||
                        plait_span_is_absent (values[PLAIT_CHART_SERIES]);
  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    maker->is_seen[role] |= !plait_span_is_absent (values[role]);

  gboolean has_y = read_y (maker, &row);

  if (maker->fields->takes_columns && (has_y || row.y.could_be_two_numbers) &&
      plait_names_get_count (maker->number_columns) <= MAX_NUMBER_COLUMNS)
    plait_names_add (maker->number_columns, values[PLAIT_CHART_SERIES]);
  if (!has_y || plait_json_is_blank (values[PLAIT_CHART_X]))
    return;

  row.x = read_value (maker, values, PLAIT_CHART_X);
  extend (&maker->xs[row.x.scale], row.x.place);
  if (row.x.scale != PLAIT_SCALE_TEXT)
    extend (&maker->ys, row.y.place);
  if (row.x.scale == PLAIT_SCALE_TIME)
    maker->grain = plait_period_fit (maker->grain, row.x.place);
}

static gboolean
check_fields_are_seen (const PlaitChartMaker *maker, GError **error)
{
  const PlaitChartFields *fields = maker->fields;

  if (fields->takes_columns && plait_names_get_count (maker->number_columns) > MAX_NUMBER_COLUMNS)
    return plait_set_error (error, PLAIT_ERROR_DATA,
                            _ ("There are too many columns to draw. Choose one for the Y axis."));

  for (guint role = 0; role < PLAIT_N_CHART_ROLES && maker->chart->rows > 0; role++)
    if (fields->paths[role] != NULL && !maker->is_seen[role] && !fields->is_known[role])
      {
        g_autofree char *name =
            plait_message_excerpt (plait_span_of_text (fields->paths[role]->text));

        return plait_set_error (
            error, PLAIT_ERROR_DATA,
            _ ("No row has the field “%s”, so there is no chart of it. Check its spelling."), name);
      }

  return TRUE;
}

static PlaitScale
choose_scale (const PlaitChartMaker *maker)
{
  guint64 numbers = maker->xs[PLAIT_SCALE_NUMBER].count;
  guint64 times = maker->xs[PLAIT_SCALE_TIME].count;
  guint64 all = numbers + times + maker->xs[PLAIT_SCALE_TEXT].count;

  if (plait_chart_spec_adds_up (maker->chart->spec) &&
      (all == 0 || (double) MAX (numbers, times) < LEAST_SHARE_ON_AN_AXIS * (double) all))
    return PLAIT_SCALE_TEXT;
  return times > numbers ? PLAIT_SCALE_TIME : PLAIT_SCALE_NUMBER;
}

static void
weigh_row (const PlaitSpan *values, gpointer data)
{
  PlaitChartMaker *maker = data;
  PlaitChartRow row = { .values = values };

  if (!read_y (maker, &row) || !read_x (maker, &row))
    {
      /* A column keeps its place even if its first cells are blank. */
      if (is_in_number_column (maker, values))
        plait_categories_add (maker->categories[PLAIT_CHART_SERIES], values[PLAIT_CHART_SERIES], 0);
      return;
    }

  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    if (maker->categories[role] != NULL)
      plait_categories_add (maker->categories[role], values[role], row.y.place);
}

static PlaitCategoryOrder
choose_x_order (const PlaitChartMaker *maker)
{
  const PlaitChart *chart = maker->chart;
  gboolean is_bar = chart->spec->kind == PLAIT_CHART_BAR;

  if (is_bar && chart->others[PLAIT_CHART_X] > 0)
    return PLAIT_CATEGORIES_LARGEST_FIRST;
  if (chart->x.scale == PLAIT_SCALE_NUMBER)
    return PLAIT_CATEGORIES_BY_VALUE;
  if (is_bar && plait_categories_are_loose_codes (maker->categories[PLAIT_CHART_X]))
    return PLAIT_CATEGORIES_BY_CODE;
  return is_bar && !plait_categories_look_ordered (maker->categories[PLAIT_CHART_X],
                                                   chart->series->len)
             ? PLAIT_CATEGORIES_LARGEST_FIRST
             : PLAIT_CATEGORIES_AS_SEEN;
}

static gboolean
choose_categories (PlaitChartMaker *maker, GError **error)
{
  PlaitChart *chart = maker->chart;
  PlaitCategories **categories = maker->categories;
  const PlaitColumnType *types = maker->fields->types;
  PlaitChartOp op = plait_chart_spec_adds_up (chart->spec) ? chart->spec->op : PLAIT_CHART_COUNT;

  if (chart->x.scale == PLAIT_SCALE_TEXT ||
      (chart->x.scale == PLAIT_SCALE_NUMBER && chart->spec->kind == PLAIT_CHART_BAR))
    categories[PLAIT_CHART_X] = plait_categories_new (maker->workspace, &types[PLAIT_CHART_X], op,
                                                      MAX_CATEGORIES, KEPT_CATEGORIES);
  if (chart->names[PLAIT_CHART_SERIES] != NULL)
    categories[PLAIT_CHART_SERIES] = plait_categories_new (
        maker->workspace, &types[PLAIT_CHART_SERIES], op, MAX_SERIES, MAX_SERIES - 1);
  if ((categories[PLAIT_CHART_X] != NULL || categories[PLAIT_CHART_SERIES] != NULL) &&
      !maker->walk (maker->source, weigh_row, maker, error))
    return FALSE;

  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    {
      if (categories[role] != NULL && !plait_categories_settle (categories[role], error))
        return FALSE;
      chart->others[role] = categories[role] != NULL
                                ? plait_categories_count_others (categories[role])
                                : 0;
    }

  /* By value, so that a series keeps its colour when next month's rows come in another order. */
  chart->series = categories[PLAIT_CHART_SERIES] != NULL
                      ? plait_categories_arrange (categories[PLAIT_CHART_SERIES],
                                                  maker->fields->takes_columns
                                                      ? PLAIT_CATEGORIES_AS_SEEN
                                                      : PLAIT_CATEGORIES_BY_VALUE)
                      : g_ptr_array_new_with_free_func (g_free);
  if (chart->series->len == 0)
    g_ptr_array_add (chart->series, g_strdup (""));
  if (categories[PLAIT_CHART_X] != NULL)
    chart->x.labels = plait_categories_arrange (categories[PLAIT_CHART_X], choose_x_order (maker));
  return TRUE;
}

static void
leave_out (PlaitLeftOut *left_out, PlaitSpan json, const PlaitChartValue *value)
{
  if (plait_json_is_blank (json))
    left_out->blank++;
  else if (left_out->unreadable++ == 0)
    {
      g_autoptr (GString) scratch = g_string_new (NULL);

      left_out->example = plait_message_shorten (plait_json_text (json, scratch),
                                                 PLAIT_MAX_CHART_LABEL_CHARACTERS);
      left_out->could_be_two_numbers = value->could_be_two_numbers;
    }
}

static void
take_row (const PlaitSpan *values, gpointer data)
{
  const Taker *taker = data;
  PlaitChartMaker *maker = taker->maker;
  PlaitCategories *series = maker->categories[PLAIT_CHART_SERIES];
  PlaitChartRow row = { .values = values };

  /* A cross-tab has blank cells as a matter of course. */
  if (maker->fields->takes_columns &&
      (!is_in_number_column (maker, values) || plait_json_is_blank (values[PLAIT_CHART_Y])))
    return;

  if (!read_y (maker, &row))
    leave_out (&maker->chart->left_out[PLAIT_CHART_Y], values[PLAIT_CHART_Y], &row.y);
  else if (!read_x (maker, &row))
    leave_out (&maker->chart->left_out[PLAIT_CHART_X], values[PLAIT_CHART_X], &row.x);
  else
    taker->take (&row,
                 series != NULL ? plait_categories_find (series, values[PLAIT_CHART_SERIES]) : 0,
                 taker->data);
}

gboolean
plait_chart_maker_take_rows (PlaitChartMaker *maker,
                             PlaitChartTakeFunc take,
                             gpointer data,
                             GError **error)
{
  return maker->walk (maker->source, take_row, &(Taker){ maker, take, data }, error);
}

static void
fit_axes (PlaitChart *chart)
{
  gboolean has_bars = chart->spec->kind == PLAIT_CHART_BAR ||
                      chart->spec->kind == PLAIT_CHART_HISTOGRAM;
  PlaitExtent xs = { 0 };
  PlaitExtent ys = { 0 };

  if (has_bars)
    extend (&ys, 0);
  for (guint i = 0; i < chart->marks->len; i++)
    {
      const PlaitMark *mark = plait_chart_get_mark (chart, i);

      extend (&xs, mark->x);
      extend (&xs, mark->x_end);
      extend (&ys, mark->y_base + mark->y);
    }

  chart->x.least = xs.least;
  chart->x.greatest = xs.greatest;
  chart->x.is_whole = !xs.has_fractions;
  chart->y.least = ys.least;
  chart->y.greatest = ys.greatest;
  chart->y.is_whole = !ys.has_fractions;
}

static gboolean
add_marks (PlaitChartMaker *maker, GError **error)
{
  PlaitChart *chart = maker->chart;

  if (maker->fields->takes_columns)
    {
      chart->names[PLAIT_CHART_Y] = g_strdup (C_ ("chart field", "value"));
      chart->names[PLAIT_CHART_SERIES] = g_strdup (C_ ("chart field", "column"));
    }

  chart->x.scale = choose_scale (maker);
  chart->x.period = maker->grain;
  if (!choose_categories (maker, error) ||
      !(chart->spec->kind == PLAIT_CHART_SCATTER ? plait_chart_maker_add_dots (maker, error)
                                                 : plait_chart_maker_add_totals (maker, error)))
    return FALSE;

  fit_axes (chart);
  plait_chart_set_titles (chart);
  return TRUE;
}

static gboolean
make (PlaitChartMaker *maker, GError **error)
{
  if (!maker->walk (maker->source, survey_row, maker, error) ||
      !check_fields_are_seen (maker, error))
    return FALSE;

  locale_t previous = plait_english_begin (maker->chart->spec->in_english);
  gboolean is_made = add_marks (maker, error);

  plait_english_end (previous);
  return is_made;
}

static void
clear_maker (PlaitChartMaker *maker)
{
  g_clear_pointer (&maker->types, plait_type_index_free);
  g_clear_pointer (&maker->number_columns, plait_names_free);
  for (guint scale = 0; scale < PLAIT_N_SCALES; scale++)
    g_clear_pointer (&maker->xs[scale].places, plait_names_free);
  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    {
      g_clear_pointer (&maker->categories[role], plait_categories_free);
      if (maker->scratch[role] != NULL)
        g_string_free (maker->scratch[role], TRUE);
    }
}

static gboolean
check_spec (const PlaitChartSpec *spec, GError **error)
{
  if (spec->fields[PLAIT_CHART_X] == NULL)
    return plait_set_error (error, PLAIT_ERROR_DATA, _ ("Choose a field for the X axis."));
  if (spec->fields[PLAIT_CHART_Y] == NULL && !plait_chart_spec_takes_columns (spec) &&
      (spec->kind == PLAIT_CHART_SCATTER ||
       (plait_chart_spec_adds_up (spec) && spec->op != PLAIT_CHART_COUNT)))
    return plait_set_error (error, PLAIT_ERROR_DATA,
                            _ ("Choose a field of numbers for the Y axis."));
  return TRUE;
}

PlaitChart *
plait_chart_new (const PlaitChartSpec *spec,
                 const PlaitChartFields *fields,
                 PlaitChartWalk walk,
                 gpointer source,
                 const PlaitWorkspace *workspace,
                 GError **error)
{
  if (!check_spec (spec, error))
    return NULL;

  g_autoptr (PlaitChart) chart = plait_chart_new_empty (spec, fields);
  PlaitChartMaker maker = {
    .chart = chart,
    .fields = fields,
    .workspace = workspace,
    .walk = walk,
    .source = source,
    .grain = plait_period_get (PLAIT_CHART_YEAR),
  };

  for (guint scale = PLAIT_SCALE_NUMBER; scale < PLAIT_N_SCALES && spec->kind == PLAIT_CHART_LINE;
       scale++)
    maker.xs[scale].places = plait_names_new ();

  if (fields->takes_columns)
    {
      maker.types = plait_columns_index_types (fields->columns);
      maker.number_columns = plait_names_new ();
      maker.scratch[PLAIT_CHART_SERIES] = g_string_new (NULL);
    }

  gboolean is_made = make (&maker, error);

  clear_maker (&maker);
  return is_made ? g_steal_pointer (&chart) : NULL;
}
