/* What makes a last row look like a total, and what it is once the sums are known. */
#pragma once

#include "engine/formats/tabular/totals.h"

typedef enum
{
  PLAIT_LABEL_NONE,
  PLAIT_LABEL_MENTION, /* As in "Account Total", and in "Total Recall". */
  PLAIT_LABEL_PLAIN,   /* The word alone, which may yet be a name. */
  PLAIT_LABEL_SURE,    /* As in "Grand Total" and "Total:". */
} PlaitTotalLabel;

typedef struct
{
  PlaitTotalLabel label;
  gboolean may_be_record;
  gboolean has_date;
  gboolean has_more_words;
  gboolean is_followed; /* By rows that are neither notes nor totals. */
} PlaitTotalRow;

typedef enum
{
  PLAIT_TOTAL_IS_RECORD,
  PLAIT_TOTAL_IS_TOTAL,
  PLAIT_TOTAL_LACKS_SUMS, /* It is too like a total to be a record. */
  PLAIT_TOTAL_HAS_SUMS,   /* It is too like a record to be skipped. */
} PlaitTotalVerdict;

gboolean plait_row_has_total_label (const PlaitSampledRow *row);

/* Describes the row at @index by those above it. It has no label where they hold no figures. */
PlaitTotalRow plait_total_row_describe (const PlaitSampledRow *rows, guint index);

/* Whether the row at @index has figures alone, and leaves empty a column that most others fill. */
gboolean plait_row_may_be_bare_total (const PlaitSampledRow *rows, guint index);

PlaitTotalVerdict plait_total_row_judge (PlaitTotalRow row, PlaitTotalsResult sums);
