#include "engine/formats/tabular/table-settings.h"

#include <glib/gi18n.h>

static const PlaitChoice decimal_marks[] = {
  { ".", N_ ("Point (1,234.50)"), NULL, NULL },
  { ",", N_ ("Comma (1.234,50)"), NULL, NULL },
  { .name = NULL },
};

const PlaitSetting plait_header_settings[] = {
  {
      .name = "header",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("Has a header"),
      .group = N_ ("Table"),
      .help = N_ ("The first row names the columns. Without a header, each record is an array."),
      .default_json = "true",
  },
  {
      .name = "header_row",
      .kind = PLAIT_SETTING_COUNT,
      .label = N_ ("Header row"),
      .group = N_ ("Table"),
      .help = N_ ("The line that the table starts on. Those above it are skipped."),
      .minimum = 1,
      .default_help = N_ ("Below any title"),
  },
  { .name = NULL },
};

const PlaitSetting plait_cell_settings[] = {
  {
      .name = "numbers",
      .kind = PLAIT_SETTING_PATHS,
      .label = N_ ("Number columns"),
      .group = N_ ("Table"),
      .help = N_ (
          "Columns whose cells become numbers, with their digits kept. A record with other text "
          "there fails."),
  },
  {
      .name = "decimal_mark",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("Decimal mark"),
      .group = N_ ("Table"),
      .help = N_ ("What stands before the decimals in those columns."),
      .with = "numbers",
      .choices = decimal_marks,
      .default_json = "\".\"",
  },
  {
      .name = "null_values",
      .kind = PLAIT_SETTING_TEXTS,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Null values"),
      .group = N_ ("Table"),
      .help = N_ ("Cell texts to read as null, such as NA."),
  },
  { .name = NULL },
};

const PlaitSetting plait_table_write_settings[] = {
  {
      .name = "header",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("Write a header"),
      .group = N_ ("Table"),
      .help = N_ ("Names the columns in the first row."),
      .default_json = "true",
  },
  { .name = NULL },
};

void
plait_table_settings_init (PlaitTableSettings *settings, const PlaitConfig *config)
{
  int decimal_mark = plait_config_get_choice (config, "decimal_mark");

  settings->header = plait_config_get_flag (config, "header");
  settings->header_row = (guint64) plait_config_get_count (config, "header_row", 0);
  settings->numbers = plait_config_dup_paths (config, "numbers");
  settings->decimal_mark = decimal_marks[MAX (decimal_mark, 0)].name[0];
  settings->null_values = plait_config_dup_texts (config, "null_values");
}

void
plait_table_settings_clear (PlaitTableSettings *settings)
{
  g_ptr_array_unref (settings->numbers);
  g_strfreev (settings->null_values);
}
