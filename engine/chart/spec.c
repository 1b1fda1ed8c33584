#include "engine/chart/spec.h"

#include <glib/gi18n.h>

#include "engine/record/build.h"

const PlaitChoice plait_chart_kinds[] = {
  [PLAIT_CHART_BAR] = { .name = "bar",
                        .label = N_ ("Bar chart"),
                        .help = N_ ("A bar for each value of a field, or each period of time.") },
  [PLAIT_CHART_LINE] = { .name = "line",
                         .label = N_ ("Line chart"),
                         .help = N_ ("How a number changes over time, or along another number.") },
  [PLAIT_CHART_SCATTER] = { .name = "scatter",
                            .label = N_ ("Scatter plot"),
                            .help = N_ ("A dot for each row, placed by two of its fields.") },
  [PLAIT_CHART_HISTOGRAM] = { .name = "histogram",
                              .label = N_ ("Histogram"),
                              .help =
                                  N_ ("How many rows fall in each range of a number or a date.") },
  { .name = NULL },
};
G_STATIC_ASSERT (G_N_ELEMENTS (plait_chart_kinds) == PLAIT_N_CHART_KINDS + 1);

const PlaitChoice plait_chart_ops[] = {
  [PLAIT_CHART_SUM] = { .name = "sum", .label = N_ ("Sum") },
  [PLAIT_CHART_MEAN] = { .name = "mean", .label = N_ ("Mean") },
  [PLAIT_CHART_COUNT] = { .name = "count", .label = N_ ("Count") },
  { .name = NULL },
};
G_STATIC_ASSERT (G_N_ELEMENTS (plait_chart_ops) == PLAIT_N_CHART_OPS + 1);

const PlaitChoice plait_chart_periods[] = {
  [PLAIT_CHART_ANY_PERIOD] = { .name = "auto", .label = N_ ("Automatic") },
  [PLAIT_CHART_HOUR] = { .name = "hour", .label = N_ ("By hour") },
  [PLAIT_CHART_DAY] = { .name = "day", .label = N_ ("By day") },
  [PLAIT_CHART_WEEK] = { .name = "week", .label = N_ ("By week") },
  [PLAIT_CHART_MONTH] = { .name = "month", .label = N_ ("By month") },
  [PLAIT_CHART_QUARTER] = { .name = "quarter", .label = N_ ("By quarter") },
  [PLAIT_CHART_YEAR] = { .name = "year", .label = N_ ("By year") },
  { .name = NULL },
};
G_STATIC_ASSERT (G_N_ELEMENTS (plait_chart_periods) == PLAIT_N_CHART_PERIODS + 1);

const char *const plait_chart_role_settings[PLAIT_N_CHART_ROLES] = { "x", "y", "series" };

static int
get_choice_or_first (const PlaitConfig *config, const char *name)
{
  int choice = plait_config_get_choice (config, name);

  return MAX (choice, 0);
}

PlaitChartSpec *
plait_chart_spec_read (const PlaitConfig *config)
{
  PlaitChartSpec *spec = g_new (PlaitChartSpec, 1);
  gint64 bins = plait_config_get_count (config, "bins", 0);

  *spec = (PlaitChartSpec){
    .kind = (PlaitChartKind) get_choice_or_first (config, "kind"),
    .op = (PlaitChartOp) get_choice_or_first (config, "op"),
    .period = (PlaitChartPeriod) get_choice_or_first (config, "period"),
    .all_numbers = plait_config_get_flag (config, "all_numbers"),
    .bins = (guint) MIN (bins, PLAIT_MAX_CHART_BINS),
    .array = plait_config_dup_text (config, "rows_in"),
    .title = plait_config_dup_text (config, "title"),
    .x_title = plait_config_dup_text (config, "x_title"),
    .y_title = plait_config_dup_text (config, "y_title"),
  };
  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    spec->fields[role] = plait_config_dup_text (config, plait_chart_role_settings[role]);
  return spec;
}

PlaitChartSpec *
plait_chart_spec_copy (const PlaitChartSpec *spec)
{
  PlaitChartSpec *copy = g_memdup2 (spec, sizeof *spec);

  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    copy->fields[role] = g_strdup (spec->fields[role]);
  copy->array = g_strdup (spec->array);
  copy->title = g_strdup (spec->title);
  copy->x_title = g_strdup (spec->x_title);
  copy->y_title = g_strdup (spec->y_title);
  return copy;
}

void
plait_chart_spec_free (PlaitChartSpec *spec)
{
  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    g_free (spec->fields[role]);
  g_free (spec->array);
  g_free (spec->title);
  g_free (spec->x_title);
  g_free (spec->y_title);
  g_free (spec);
}

gboolean
plait_chart_spec_adds_up (const PlaitChartSpec *spec)
{
  return spec->kind == PLAIT_CHART_BAR || spec->kind == PLAIT_CHART_LINE;
}

gboolean
plait_chart_spec_takes_columns (const PlaitChartSpec *spec)
{
  return spec->all_numbers && plait_chart_spec_adds_up (spec) && spec->op != PLAIT_CHART_COUNT;
}

const char *
plait_chart_spec_get_field (const PlaitChartSpec *spec, PlaitChartRole role)
{
  gboolean has_y = plait_chart_spec_adds_up (spec) ? spec->op != PLAIT_CHART_COUNT
                                                   : spec->kind == PLAIT_CHART_SCATTER;

  if (role != PLAIT_CHART_X && plait_chart_spec_takes_columns (spec))
    return NULL;
  return role != PLAIT_CHART_Y || has_y ? spec->fields[role] : NULL;
}

static void
add_text (GString *out, const char *name, const char *text)
{
  plait_build_name (out, name);
  if (text != NULL)
    plait_build_text (out, plait_span_of_text (text));
  else
    g_string_append (out, "null");
}

char *
plait_chart_spec_to_settings (const PlaitChartSpec *spec)
{
  GString *out = g_string_new ("{");
  gboolean adds_up = plait_chart_spec_adds_up (spec);

  add_text (out, "kind", plait_chart_kinds[spec->kind].name);
  add_text (out, "rows_in", spec->array);
  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    add_text (out, plait_chart_role_settings[role], plait_chart_spec_get_field (spec, role));
  plait_build_member (out, PLAIT_SPAN ("\"all_numbers\""),
                      plait_chart_spec_takes_columns (spec) ? PLAIT_SPAN ("true")
                                                            : PLAIT_SPAN ("null"));
  add_text (out, "op", adds_up ? plait_chart_ops[spec->op].name : NULL);
  add_text (out, "period",
            adds_up && spec->period != PLAIT_CHART_ANY_PERIOD
                ? plait_chart_periods[spec->period].name
                : NULL);
  if (spec->bins > 0)
    plait_build_count_member (out, "bins", spec->bins);
  plait_build_text_member (out, "title", spec->title);
  plait_build_text_member (out, "x_title", spec->x_title);
  plait_build_text_member (out, "y_title", spec->y_title);
  return g_string_free (g_string_append_c (out, '}'), FALSE);
}
