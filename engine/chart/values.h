/* Finds the values that a chart needs in a record, and reads one as a place on an axis. */
#pragma once

#include "engine/chart/spec.h"
#include "engine/record/columns.h"
#include "engine/record/numeric-text.h"

typedef enum
{
  PLAIT_SCALE_TEXT,
  PLAIT_SCALE_NUMBER,
  PLAIT_SCALE_TIME, /* In seconds since 1970 began in UTC. */
  PLAIT_N_SCALES,
} PlaitScale;

/* Once it is made, any threads may use it. It owns its paths. */
typedef struct
{
  PlaitPath *array;                      /* NULL where each record is a row. */
  PlaitPath *paths[PLAIT_N_CHART_ROLES]; /* NULL for a role that is not used. */
  PlaitColumnType types[PLAIT_N_CHART_ROLES];
  gboolean is_known[PLAIT_N_CHART_ROLES]; /* It is a column, even if no row fills it. */
  gboolean takes_columns;                 /* As in the spec. */
  PlaitColumns *columns;                  /* Those of the rows, or NULL. */
} PlaitChartFields;

/* @values has a JSON value or an absent span for each role. Where the columns are the series,
 * a row comes once without a series, and then once for each of its fields but x, with the field's
 * name as the series. */
typedef void (*PlaitChartRowFunc) (const PlaitSpan *values, gpointer data);

/* @columns are those of the records, and may be NULL. It fails for a path that cannot be parsed. */
PlaitChartFields *
plait_chart_fields_new (const PlaitChartSpec *spec, const PlaitColumns *columns, GError **error);
void plait_chart_fields_free (PlaitChartFields *fields);

/* Calls @func for @row itself, or for each row of @record. One that lacks the array is one row that
 * has no values. */
void plait_chart_fields_visit_row (const PlaitChartFields *fields,
                                   PlaitSpan row,
                                   PlaitChartRowFunc func,
                                   gpointer data);
void plait_chart_fields_visit_record (const PlaitChartFields *fields,
                                      PlaitSpan record,
                                      PlaitChartRowFunc func,
                                      gpointer data);

typedef struct
{
  PlaitScale scale;
  double place;       /* Unless it is text. */
  PlaitNumber number; /* If it is one. It points into the value or the scratch space. */
  gboolean could_be_two_numbers;
} PlaitChartValue;

/* Numbers are read as a sum reads them, and dates as a sort does, with 2026-03 for a month.
 * *@scratch may start as NULL, and the caller frees it. */
PlaitChartValue
plait_chart_value_read (PlaitSpan json, const PlaitColumnType *type, GString **scratch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitChartFields, plait_chart_fields_free)
