#include "engine/formats/tabular/table-settings.h"

#include <glib/gi18n.h>

#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/record/names.h"

/* Such rows are held in memory. */
#define MAX_HEADER_ROWS 100
#define MAX_SKIPPED_ROWS 10000

enum
{
  EMPTY_ROWS_SKIP,
  EMPTY_ROWS_KEEP,
};

static const PlaitChoice empty_rows[] = {
  [EMPTY_ROWS_SKIP] = { .name = "skip", .label = N_ ("Skip") },
  [EMPTY_ROWS_KEEP] = { .name = "keep", .label = N_ ("Keep") },
  { .name = NULL },
};

/* A header that the user has vouched for is not doubted, so the setting must be saved. */
static PlaitSpan
keep_when_given (const PlaitConfig *config)
{
  return PLAIT_ABSENT;
}

const PlaitSetting plait_header_settings[] = {
  {
      .name = "header",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("Has a header"),
      .group = N_ ("Table"),
      .help = N_ ("The first row names the columns. Without a header or column names, each "
                  "record is an array."),
      .derive_default = keep_when_given,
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
  {
      .name = "header_rows",
      .kind = PLAIT_SETTING_COUNT,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Rows in the header"),
      .group = N_ ("Header"),
      .help = N_ ("How many rows the header takes. The names in each column are joined."),
      .minimum = 1,
      .default_help = N_ ("One, or as merged cells show"),
  },
  {
      .name = "column_names",
      .kind = PLAIT_SETTING_TEXTS,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Column names"),
      .group = N_ ("Header"),
      .help = N_ ("Names for the columns, from left to right. They replace those of a header."),
  },
  {
      .name = "skip_rows",
      .kind = PLAIT_SETTING_COUNT,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Rows to skip"),
      .group = N_ ("Rows"),
      .help = N_ ("How many filled rows to leave out under the header, such as one of units."),
      .default_json = "0",
  },
  {
      .name = "footer_rows",
      .kind = PLAIT_SETTING_COUNT,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Footer rows"),
      .group = N_ ("Rows"),
      .help = N_ ("How many filled rows to leave off the end. With 0, all are records."),
      .default_help = N_ ("Any total and notes"),
  },
  {
      .name = "last_row",
      .kind = PLAIT_SETTING_COUNT,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Last row"),
      .group = N_ ("Rows"),
      .help = N_ ("The line that the table ends on. Those below it are skipped."),
      .minimum = 1,
      .default_help = N_ ("The end of the file"),
  },
  {
      .name = "empty_rows",
      .kind = PLAIT_SETTING_CHOICE,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Empty rows"),
      .group = N_ ("Rows"),
      .help = N_ ("Whether a row below the header that has no filled cell becomes a record."),
      .choices = empty_rows,
      .default_json = "\"skip\"",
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
  settings->header = plait_config_get_flag (config, "header");
  settings->header_row = (guint64) plait_config_get_count (config, "header_row", 0);
  settings->header_is_given = plait_config_is_set (config, "header");
  settings->header_rows = (guint) plait_config_get_count (config, "header_rows", 0);
  settings->column_names = plait_config_dup_texts (config, "column_names");
  settings->skip_rows = (guint) plait_config_get_count (config, "skip_rows", 0);
  settings->footer_rows = plait_config_get_count (config, "footer_rows", -1);
  settings->last_row = (guint64) plait_config_get_count (config, "last_row", 0);
  settings->keeps_empty_rows = plait_config_get_choice (config, "empty_rows") == EMPTY_ROWS_KEEP;
  plait_cell_settings_init (&settings->cells, config);
}

void
plait_table_settings_clear (PlaitTableSettings *settings)
{
  g_strfreev (settings->column_names);
  plait_cell_settings_clear (&settings->cells);
}

static void
check_count (const PlaitConfig *config, const char *name, int limit, PlaitNodeCheck *check)
{
  if (plait_config_get_count (config, name, 0) > limit)
    plait_node_check_add (check, name,
                          _ ("‘%s’ may be at most %d. To leave out more rows, set ‘header_row’ or "
                             "‘last_row’."),
                          name, limit);
}

static void
check_names (const PlaitConfig *config, PlaitNodeCheck *check)
{
  g_auto (GStrv) names = plait_config_dup_texts (config, "column_names");
  g_autoptr (PlaitNames) seen = plait_names_new ();

  if (g_strv_length (names) > PLAIT_MAX_COLUMNS)
    plait_node_check_add (check, "column_names", _ ("‘column_names’ may have at most %d names."),
                          PLAIT_MAX_COLUMNS);

  for (guint i = 0; names[i] != NULL; i++)
    {
      PlaitSpan name = plait_span_of_text (names[i]);
      guint n_seen = plait_names_get_count (seen);

      if (name.len > 0 && plait_names_add (seen, name) < n_seen)
        {
          g_autofree char *shown = plait_message_excerpt (name);

          plait_node_check_add (check, "column_names",
                                _ ("‘column_names’ has “%s” twice. Rename one of them."), shown);
          return;
        }
    }
}

void
plait_table_settings_check (const PlaitConfig *config, PlaitNodeCheck *check)
{
  if (plait_config_find (config, "last_row") == NULL)
    return;

  gint64 last_row = plait_config_get_count (config, "last_row", G_MAXINT64);
  if (last_row < plait_config_get_count (config, "header_row", 1))
    plait_node_check_add (check, "last_row", "%s",
                          _ ("‘last_row’ is above ‘header_row’. Correct one of them."));

  check_count (config, "header_rows", MAX_HEADER_ROWS, check);
  check_count (config, "skip_rows", MAX_SKIPPED_ROWS, check);
  check_count (config, "footer_rows", MAX_SKIPPED_ROWS, check);
  check_names (config, check);
  plait_cell_settings_check (config, check);
}
