#include "engine/chart/values.h"

#include "engine/chart/bins.h"
#include "engine/expr/decimal.h"
#include "engine/record/calendar.h"
#include "engine/record/instant.h"

/* What a table calls the one column of records that have no fields. */
#define SCALAR_COLUMN "value"

void
plait_chart_fields_free (PlaitChartFields *fields)
{
  g_clear_pointer (&fields->array, plait_path_free);
  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    g_clear_pointer (&fields->paths[role], plait_path_free);
  g_clear_pointer (&fields->columns, plait_columns_unref);
  g_free (fields);
}

/* A NULL @text gives no path. */
static gboolean
parse_path (const char *text, const PlaitColumns *columns, PlaitPath **path, GError **error)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();

  *path = text != NULL ? plait_path_parse (text, error) : NULL;
  if (*path == NULL)
    return text == NULL;

  g_ptr_array_add (paths, *path);
  plait_columns_fit_paths (columns, paths);
  return TRUE;
}

PlaitChartFields *
plait_chart_fields_new (const PlaitChartSpec *spec, const PlaitColumns *columns, GError **error)
{
  g_autoptr (PlaitChartFields) fields = g_new0 (PlaitChartFields, 1);
  g_autoptr (PlaitColumns) of_elements = NULL;

  if (!parse_path (spec->array, columns, &fields->array, error))
    return NULL;
  if (fields->array != NULL)
    of_elements = plait_columns_new_for_elements (columns, fields->array);

  const PlaitColumns *of_rows = fields->array != NULL ? of_elements : columns;

  fields->takes_columns = plait_chart_spec_takes_columns (spec);
  fields->columns = of_rows != NULL ? plait_columns_ref ((PlaitColumns *) of_rows) : NULL;
  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    {
      if (!parse_path (plait_chart_spec_get_field (spec, role), of_rows, &fields->paths[role],
                       error))
        return NULL;
      if (fields->paths[role] == NULL || of_rows == NULL)
        continue;

      fields->types[role] = plait_columns_get_type (of_rows, fields->paths[role]);
      fields->is_known[role] =
          !plait_span_is_absent (plait_path_read (fields->paths[role], of_rows->model));
    }

  return g_steal_pointer (&fields);
}

void
plait_chart_fields_visit_row (const PlaitChartFields *fields,
                              PlaitSpan row,
                              PlaitChartRowFunc func,
                              gpointer data)
{
  PlaitSpan values[PLAIT_N_CHART_ROLES] = { 0 };

  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    if (fields->paths[role] != NULL && plait_json_kind (row) >= PLAIT_KIND_ARRAY)
      values[role] = plait_path_read (fields->paths[role], row);
    else if (fields->paths[role] != NULL && g_str_equal (fields->paths[role]->text, SCALAR_COLUMN))
      values[role] = row;

  func (values, data);
  if (!fields->takes_columns || plait_json_kind (row) != PLAIT_KIND_OBJECT)
    return;

  for (PlaitJsonIter iter = plait_json_iter (row); plait_json_iter_next (&iter);)
    if (iter.value.data != values[PLAIT_CHART_X].data)
      {
        values[PLAIT_CHART_Y] = iter.value;
        values[PLAIT_CHART_SERIES] = iter.name;
        func (values, data);
      }
}

void
plait_chart_fields_visit_record (const PlaitChartFields *fields,
                                 PlaitSpan record,
                                 PlaitChartRowFunc func,
                                 gpointer data)
{
  PlaitSpan array = fields->array != NULL ? plait_path_read (fields->array, record) : PLAIT_ABSENT;

  if (plait_json_kind (array) != PLAIT_KIND_ARRAY)
    plait_chart_fields_visit_row (fields, fields->array != NULL ? PLAIT_ABSENT : record, func,
                                  data);
  else
    for (PlaitJsonIter iter = plait_json_iter (array); plait_json_iter_next (&iter);)
      plait_chart_fields_visit_row (fields, iter.value, func, data);
}

/* Takes @mark, unless it is NUL, and exactly @n_digits. It does not move if it fails. */
static gboolean
take_part (PlaitSpan *text, char mark, gsize n_digits, int *value)
{
  gsize skip = mark != '\0';

  if (text->len <= skip || (mark != '\0' && text->data[0] != mark))
    return FALSE;

  PlaitSpan rest = { text->data + skip, text->len - skip };
  PlaitSpan digits = plait_span_take_digits (&rest);

  if (digits.len != n_digits)
    return FALSE;

  *value = 0;
  for (gsize i = 0; i < n_digits; i++)
    *value = *value * 10 + (digits.data[i] - '0');
  *text = rest;
  return TRUE;
}

/* The first and the last year are left out, so that any period round a date is within them. */
static gboolean
read_time (PlaitSpan text, double *seconds)
{
  PlaitInstant instant;
  PlaitSpan iso = plait_instant_read_assuming_utc (text, &instant);
  PlaitDate date = { .day = 1 };
  PlaitNumber fraction;

  if (plait_span_is_absent (iso))
    iso = plait_instant_read_dotted (text, &instant);
  if (plait_span_is_absent (iso) && text.len <= strlen ("2026-03-04"))
    iso = text;
  if (!take_part (&iso, '\0', 4, &date.year) || !take_part (&iso, '-', 2, &date.month))
    return FALSE;

  gboolean has_clock = take_part (&iso, '-', 2, &date.day) &&
                       take_part (&iso, 'T', 2, &date.hour) &&
                       take_part (&iso, ':', 2, &date.minute) &&
                       take_part (&iso, ':', 2, &date.second);

  if ((!has_clock && iso.len > 0) || !plait_date_is_valid (&date) || date.year < 2 ||
      date.year > 9998)
    return FALSE;

  *seconds = 0;
  if (iso.len > 0 && iso.data[0] == '.' && plait_number_parse (iso, &fraction))
    plait_number_to_double (&fraction, seconds);
  *seconds += (double) plait_date_get_epoch (&date);
  return TRUE;
}

PlaitChartValue
plait_chart_value_read (PlaitSpan json, const PlaitColumnType *type, GString **scratch)
{
  PlaitChartValue value = { .scale = PLAIT_SCALE_TEXT };

  if (plait_json_is_blank (json))
    return value;

  PlaitNumberSpelling spelling = plait_value_read_number (json, type, scratch, &value.number);

  value.could_be_two_numbers = spelling == PLAIT_SPELLS_TWO_NUMBERS;
  if (spelling == PLAIT_SPELLS_ONE_NUMBER && plait_decimal_check (&value.number, NULL) &&
      plait_number_to_double (&value.number, &value.place))
    value.scale = PLAIT_SCALE_NUMBER;
  else if (plait_json_kind (json) == PLAIT_KIND_TEXT && type->kind != PLAIT_COLUMN_TEXT &&
           g_ascii_isdigit (json.data[1]) && read_time (plait_json_inside (json), &value.place))
    value.scale = PLAIT_SCALE_TIME;
  return value;
}
