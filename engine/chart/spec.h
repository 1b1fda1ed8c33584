/* What a chart is to show. The editor's Chart view and the chart node both work from one. */
#pragma once

#include "engine/pipeline/config.h"

#define PLAIT_MAX_CHART_BINS 1000

typedef enum
{
  PLAIT_CHART_BAR,
  PLAIT_CHART_LINE,
  PLAIT_CHART_SCATTER,
  PLAIT_CHART_HISTOGRAM,
  PLAIT_N_CHART_KINDS,
} PlaitChartKind;

typedef enum
{
  PLAIT_CHART_SUM,
  PLAIT_CHART_MEAN,
  PLAIT_CHART_COUNT,
  PLAIT_N_CHART_OPS,
} PlaitChartOp;

typedef enum
{
  PLAIT_CHART_ANY_PERIOD,
  PLAIT_CHART_HOUR,
  PLAIT_CHART_DAY,
  PLAIT_CHART_WEEK,
  PLAIT_CHART_MONTH,
  PLAIT_CHART_QUARTER,
  PLAIT_CHART_YEAR,
  PLAIT_N_CHART_PERIODS,
} PlaitChartPeriod;

/* What a field does in a chart. */
typedef enum
{
  PLAIT_CHART_X,
  PLAIT_CHART_Y,
  PLAIT_CHART_SERIES,
  PLAIT_N_CHART_ROLES,
} PlaitChartRole;

/* Each is in the order of its enum. */
extern const PlaitChoice plait_chart_kinds[];
extern const PlaitChoice plait_chart_ops[];
extern const PlaitChoice plait_chart_periods[];
extern const char *const plait_chart_role_settings[PLAIT_N_CHART_ROLES];

/* It owns its texts, and any of them may be NULL. */
typedef struct
{
  PlaitChartKind kind;
  PlaitChartOp op;
  PlaitChartPeriod period;
  gboolean
      all_numbers; /* Each column of numbers is a series, in place of the y and series fields. */
  guint bins;      /* 0 to go by the count of rows. */
  char *fields[PLAIT_N_CHART_ROLES]; /* Paths. */
  char *array;                       /* The path of the rows within each record. */
  char *title;
  char *x_title;
  char *y_title;
  gboolean in_english; /* Its own words do not follow the language of the user. */
} PlaitChartSpec;

/* The caller frees what these return. @config is that of a chart node. */
PlaitChartSpec *plait_chart_spec_read (const PlaitConfig *config);
PlaitChartSpec *plait_chart_spec_copy (const PlaitChartSpec *spec);
void plait_chart_spec_free (PlaitChartSpec *spec);

/* Whether it is a bar or a line chart, which go by @op and @period. */
gboolean plait_chart_spec_adds_up (const PlaitChartSpec *spec);

/* Whether @all_numbers is set and has a use. */
gboolean plait_chart_spec_takes_columns (const PlaitChartSpec *spec);

/* The path for @role, or NULL if it has none or no use for one. */
const char *plait_chart_spec_get_field (const PlaitChartSpec *spec, PlaitChartRole role);

/* As an object for plait_node_with_settings(), which the caller frees. Equal charts give equal
 * texts. */
char *plait_chart_spec_to_settings (const PlaitChartSpec *spec);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitChartSpec, plait_chart_spec_free)
