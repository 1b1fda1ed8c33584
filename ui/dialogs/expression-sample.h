/* What a setting's expression reads, and what it makes of the first record. */
#pragma once

#include "engine/inspect/completion.h"
#include "ui/dialogs/setting-row.h"

/* They belong to the row's draft, until it next changes. */
PlaitExpressionRows plait_setting_row_get_expression_rows (PlaitSettingRow *row);

typedef struct
{
  guint fault;  /* The column of its mistake, from 1; or 0. */
  char *note;   /* A message with its value, or with why it has none; or NULL. */
  char *mended; /* The expression with the backticks that a field's name lacks; or NULL. */
} PlaitSample;

/* Fills in @sample, which must then be cleared. */
void plait_sample_take (PlaitSample *sample, PlaitSettingRow *row);
void plait_sample_clear (PlaitSample *sample);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitSample, plait_sample_clear)
