/* The settings that all formats of tables have. */
#pragma once

#include "engine/formats/tabular/cell-settings.h"

/* For reading: where the table starts and ends. */
extern const PlaitSetting plait_header_settings[];

extern const PlaitSetting plait_table_write_settings[];

/* The values of those for reading. It owns all that it points to. */
typedef struct
{
  gboolean header;
  gboolean header_is_given;
  guint64 header_row; /* 0 if it is to be found. */
  guint header_rows;  /* Likewise. */
  GStrv column_names;
  guint skip_rows;
  gint64 footer_rows; /* -1 if they are to be found. */
  guint64 last_row;   /* 0 for none. */
  gboolean keeps_empty_rows;
  gboolean
      is_declared; /* A workbook says where the table ends, so no note or other table is in it. */
  PlaitCellSettings cells;
} PlaitTableSettings;

void plait_table_settings_init (PlaitTableSettings *settings, const PlaitConfig *config);
void plait_table_settings_clear (PlaitTableSettings *settings);

/* For the check of a format that includes them, or the cells'. A sink's @config has nothing to
 * find. */
void plait_table_settings_check (const PlaitConfig *config, PlaitNodeCheck *check);

/* Whether records are objects, and not arrays. */
static inline gboolean
plait_table_settings_have_names (const PlaitTableSettings *settings)
{
  return settings->header || settings->column_names[0] != NULL;
}

/* FALSE if they say both where the table starts and that it has no footer. */
static inline gboolean
plait_table_settings_allow_guesses (const PlaitTableSettings *settings)
{
  return settings->header_row == 0 || settings->footer_rows != 0;
}
