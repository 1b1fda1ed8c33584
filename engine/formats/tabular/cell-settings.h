/* The settings that say what the cells of a table become. */
#pragma once

#include "engine/pipeline/node-type.h"
#include "engine/record/column-type.h"

extern const PlaitSetting plait_cell_settings[];

extern const PlaitChoice plait_decimal_marks[];

/* In the order of PlaitColumnKind, from PLAIT_COLUMN_TEXT on. */
extern const PlaitChoice plait_column_kinds[];

/* The kind that an item of "columns" or of "numbers" gives a column. */
typedef struct
{
  char *name;
  PlaitColumnKind kind;
  char *date_format;   /* As for strptime(), or NULL. */
  const char *setting; /* The one that it comes from. */

  /* Atomic, and set once: a date without a format that had the day first, and one the month. */
  char *examples[2];
} PlaitColumnRule;

/* It owns all that it points to. */
typedef struct
{
  GArray *rules;     /* Of PlaitColumnRule. */
  char decimal_mark; /* 0 if none was chosen. */
  GStrv null_values;
} PlaitCellSettings;

void plait_cell_settings_init (PlaitCellSettings *settings, const PlaitConfig *config);
void plait_cell_settings_clear (PlaitCellSettings *settings);

/* Adds an item to the value of "columns" that is open in @list. @date_format may be NULL. */
void plait_column_rule_append (const char *name,
                               PlaitColumnKind kind,
                               const char *date_format,
                               GString *list);

/* Whether both may be given to one column. If not, the second returns the sentences for that, for
 * the caller to free. */
gboolean plait_column_rules_agree (const PlaitColumnRule *a, const PlaitColumnRule *b);
char *plait_column_rule_describe_clash (const PlaitColumnRule *rule);

/* For the check of a format that includes them. A sink's @config has nothing to find. */
void plait_cell_settings_check (const PlaitConfig *config, PlaitNodeCheck *check);
