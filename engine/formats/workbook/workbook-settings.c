#include "engine/formats/workbook/workbook-settings.h"

#include "engine/formats/workbook/workbook-format.h"

static GStrv
suggest_ranges (const PlaitConfig *config, const char *file)
{
  g_autoptr (PlaitInput) input = plait_open_source_to_suggest (config, file);

  return input != NULL ? plait_workbook_list_areas (input) : NULL;
}

/* In the order of PlaitMergedNumbers. */
static const PlaitChoice merged_numbers[] = {
  { "stop", N_ ("Stop the run"), NULL, NULL },
  { "fill", N_ ("In every row"), N_ ("For a key, such as an order number."), NULL },
  { "first", N_ ("In the first row"), N_ ("For an amount that must count once."), NULL },
  { .name = NULL },
};

const PlaitSetting plait_workbook_read_settings[] = {
  {
      .name = "sheet",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Sheet"),
      .group = N_ ("Table"),
      .help = N_ ("The name of the sheet to read, * for all visible sheets, or a pattern such as "
                  "2026-*."),
      .default_help = N_ ("The first visible sheet"),
      .suggest = plait_suggest_tables,
  },
  {
      .name = "range",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Range"),
      .group = N_ ("Table"),
      .help =
          N_ ("The cells to read: an address such as B4:F200, or the name of a table or range."),
      .default_help = N_ ("The whole sheet"),
      .suggest = suggest_ranges,
  },
  PLAIT_INCLUDE_SETTINGS (plait_header_settings),
  PLAIT_INCLUDE_SETTINGS (plait_cell_settings),
  {
      .name = "merged_numbers",
      .kind = PLAIT_SETTING_CHOICE,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Merged numbers"),
      .group = N_ ("Cells"),
      .help = N_ ("Where a number goes whose cell is merged over several rows."),
      .choices = merged_numbers,
      .default_json = "\"stop\"",
  },
  {
      .name = "sheet_field",
      .kind = PLAIT_SETTING_TEXT,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Sheet name field"),
      .group = N_ ("Added Fields"),
      .help = N_ ("Adds the name of its sheet to each record, as a last field of this name."),
  },
  { .name = NULL },
};

void
plait_workbook_settings_init (PlaitWorkbookSettings *settings, const PlaitConfig *config)
{
  int choice = plait_config_get_choice (config, "merged_numbers");

  plait_table_settings_init (&settings->table, config);
  settings->sheet = plait_config_dup_text (config, "sheet");
  settings->range = plait_config_dup_text (config, "range");
  settings->merged_numbers = (PlaitMergedNumbers) MAX (choice, 0);
}

void
plait_workbook_settings_clear (PlaitWorkbookSettings *settings)
{
  plait_table_settings_clear (&settings->table);
  g_free (settings->sheet);
  g_free (settings->range);
}
