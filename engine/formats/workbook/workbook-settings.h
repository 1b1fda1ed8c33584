/* The settings for reading a workbook of any format. */
#pragma once

#include "engine/formats/tabular/table-settings.h"

typedef enum
{
  PLAIT_MERGED_NUMBERS_STOP,
  PLAIT_MERGED_NUMBERS_FILL,
  PLAIT_MERGED_NUMBERS_FIRST,
} PlaitMergedNumbers;

/* It owns all that it points to. */
typedef struct
{
  PlaitTableSettings table;
  char *sheet; /* Either may be NULL. */
  char *range;
  PlaitMergedNumbers merged_numbers;
} PlaitWorkbookSettings;

void plait_workbook_settings_init (PlaitWorkbookSettings *settings, const PlaitConfig *config);
void plait_workbook_settings_clear (PlaitWorkbookSettings *settings);
