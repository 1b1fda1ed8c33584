/* Draws its records as a chart, and passes them on.
 *
 *   {"type": "chart", "config": {"x": "region", "y": "amount", "path": "sales.svg"}}
 */
#include "engine/chart/spec.h"
#include "engine/formats/format.h"
#include "engine/nodes/chart/chart-run.h"

#define EXTENSION ".svg"
#define MIN_SIZE 200
#define MAX_SIZE 10000

#define ADDS_UP PLAIT_WHEN ("kind", "bar", "line")

static PlaitSpan
derive_op (const PlaitConfig *config)
{
  return plait_config_is_set (config, "y") || plait_config_get_flag (config, "all_numbers")
             ? PLAIT_SPAN ("\"sum\"")
             : PLAIT_SPAN ("\"count\"");
}

static const PlaitSetting settings[] = {
  {
      .name = "path",
      .kind = PLAIT_SETTING_OUTPUT_FILE,
      .label = N_ ("File"),
      .help = N_ ("Each run saves the chart there, as an SVG picture."),
      .default_help = N_ ("No file"),
      .extension = EXTENSION,
  },
  {
      .name = "kind",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("Kind of chart"),
      .help = N_ ("How the rows are drawn."),
      .choices = plait_chart_kinds,
      .default_json = "\"bar\"",
  },
  {
      .name = "x",
      .kind = PLAIT_SETTING_PATH,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("X axis"),
      .help = N_ (
          "The field that runs along the bottom. A scatter plot and a histogram need numbers or dates."),
      .rows_setting = "rows_in",
  },
  {
      .name = "period",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("Period"),
      .help = N_ ("Where the X axis has dates, the rows of each period are taken together."),
      .when = ADDS_UP,
      .choices = plait_chart_periods,
      .default_json = "\"auto\"",
  },
  {
      .name = "bins",
      .kind = PLAIT_SETTING_COUNT,
      .label = N_ ("Bins"),
      .help = N_ (
          "About the most bars that it may have. Their edges are round numbers, so there may be fewer."),
      .when = PLAIT_WHEN ("kind", "histogram"),
      .minimum = 1,
      .default_help = N_ ("By the number of rows"),
  },
  {
      .name = "y",
      .kind = PLAIT_SETTING_PATH,
      .label = N_ ("Y axis"),
      .help = N_ ("The field of numbers to add up."),
      .when = ADDS_UP,
      .without = "all_numbers",
      .default_help = N_ ("None, so rows are counted"),
      .rows_setting = "rows_in",
  },
  {
      .name = "y",
      .kind = PLAIT_SETTING_PATH,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Y axis"),
      .help = N_ ("The field of numbers that gives each dot its height."),
      .when = PLAIT_WHEN ("kind", "scatter"),
      .rows_setting = "rows_in",
  },
  {
      .name = "all_numbers",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("All number columns"),
      .help =
          N_ ("Each column of numbers is a series, as for a cross-tab. New columns are drawn too."),
      .when = ADDS_UP,
      .default_json = "false",
  },
  {
      .name = "op",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("Calculation"),
      .help = N_ ("What a bar or a point shows of its rows."),
      .when = ADDS_UP,
      .choices = plait_chart_ops,
      .derive_default = derive_op,
      .default_help = N_ ("The sum, or without a field the count"),
  },
  {
      .name = "series",
      .kind = PLAIT_SETTING_PATH,
      .label = N_ ("Series"),
      .help = N_ ("Each value of this field gets a colour of its own."),
      .without = "all_numbers",
      .default_help = N_ ("One series"),
      .rows_setting = "rows_in",
  },
  {
      .name = "title",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Title"),
      .help = N_ ("It stands above the chart."),
      .default_help = N_ ("Made from the fields’ names"),
  },
  {
      .name = "width",
      .kind = PLAIT_SETTING_COUNT,
      .label = N_ ("Width"),
      .help = N_ ("Of the file’s picture, in pixels."),
      .with = "path",
      .minimum = MIN_SIZE,
      .default_json = "800",
  },
  {
      .name = "height",
      .kind = PLAIT_SETTING_COUNT,
      .label = N_ ("Height"),
      .help = N_ ("Of the file’s picture, in pixels."),
      .with = "path",
      .minimum = MIN_SIZE,
      .default_json = "450",
  },
  {
      .name = "x_title",
      .kind = PLAIT_SETTING_TEXT,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Title of the X axis"),
      .help = N_ ("It stands under the chart."),
      .default_help = N_ ("Made from the fields’ names"),
  },
  {
      .name = "y_title",
      .kind = PLAIT_SETTING_TEXT,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Title of the Y axis"),
      .help = N_ ("It stands beside the chart."),
      .default_help = N_ ("Made from the fields’ names"),
  },
  {
      .name = "rows_in",
      .kind = PLAIT_SETTING_ARRAY_PATH,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Rows are in"),
      .help = N_ ("An array in each record, whose elements are drawn in the record’s place."),
      .default_help = N_ ("Each record is a row"),
  },
  { .name = NULL },
};

static void
check_most (const PlaitNode *node, PlaitNodeCheck *check, const char *setting, int most)
{
  if (plait_config_get_count (&node->config, setting, 0) > most)
    plait_node_check_add (check, setting, _ ("‘%s’ can be at most %d."), setting, most);
}

static void
check (const PlaitNode *node, PlaitNodeCheck *check)
{
  g_autoptr (PlaitChartSpec) spec = plait_chart_spec_read (&node->config);
  g_autofree char *path = plait_config_dup_text (&node->config, "path");
  g_autofree char *folded = g_ascii_strdown (path != NULL ? path : "", -1);

  if (plait_chart_spec_adds_up (spec) && spec->op != PLAIT_CHART_COUNT && !spec->all_numbers &&
      spec->fields[PLAIT_CHART_Y] == NULL)
    plait_node_check_add (
        check, "y", _ ("A sum or a mean needs a field of numbers. Set ‘y’, or count the rows."));

  /* A picture under a name such as sales.csv would replace data. */
  if (strstr (folded, "${") == NULL && !g_str_has_suffix (folded, EXTENSION) &&
      (plait_path_has_extension (folded) || plait_path_is_gzip (folded)))
    plait_node_check_add (check, "path",
                          _ ("A chart is written as SVG. End the file’s name in .svg."));

  check_most (node, check, "bins", PLAIT_MAX_CHART_BINS);
  check_most (node, check, "width", MAX_SIZE);
  check_most (node, check, "height", MAX_SIZE);
}

static char *
summarise (const PlaitConfig *config)
{
  g_autoptr (PlaitChartSpec) spec = plait_chart_spec_read (config);
  g_autofree char *path = plait_config_dup_text (config, "path");
  const char *kind = _ (plait_chart_kinds[spec->kind].label);
  const char *x = spec->fields[PLAIT_CHART_X];
  const char *y = plait_chart_spec_get_field (spec, PLAIT_CHART_Y);

  if (path != NULL)
    return g_str_equal (path, "-") ? g_strdup (_ ("Standard output")) : g_path_get_basename (path);
  if (x != NULL && y != NULL)
    return g_strdup_printf (C_ ("chart title", "%s by %s"), y, x);
  return g_strjoin (" · ", kind, x, NULL);
}

const PlaitNodeType plait_chart_type = {
  .name = "chart",
  .label = N_ ("Chart"),
  .help = N_ ("Draw bars, lines or dots"),
  .description = N_ (
      "Draws all of its records as a bar chart, a line chart, a scatter plot or a histogram, and passes "
      "each one on unchanged. The editor shows the chart. If it has a file, a run writes it there as "
      "SVG, once the whole run has succeeded."),
  .keywords = N_ ("graph, plot, diagram, histogram, scatter, picture, svg"),
  .icon = "plait-chart-symbolic",
  .category = PLAIT_CATEGORY_READ_WRITE,
  .is_secondary = TRUE,
  .settings = settings,
  .keeps_records = TRUE,
  .summarise = summarise,
  .check = check,
  .behaviour = &plait_chart_behaviour,
};
