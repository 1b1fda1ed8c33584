/* The settings that all formats of tables have. */
#pragma once

#include "engine/pipeline/config.h"

/* For reading: where the table starts, and what its cells become. */
extern const PlaitSetting plait_header_settings[], plait_cell_settings[];

extern const PlaitSetting plait_table_write_settings[];

/* The values of those for reading. It owns all that it points to. */
typedef struct
{
  gboolean header;
  guint64 header_row; /* 0 if it is to be found. */
  GPtrArray *numbers; /* Of PlaitPath. */
  char decimal_mark;
  GStrv null_values;
} PlaitTableSettings;

void plait_table_settings_init (PlaitTableSettings *settings, const PlaitConfig *config);
void plait_table_settings_clear (PlaitTableSettings *settings);
