/* What the table finder says: its questions, with their answers, and its one warning. */
#pragma once

#include "engine/formats/tabular/table-layout.h"

/* The rows that were skipped unasked. Lines are 0 where there is none. */
typedef struct
{
  guint n_titles; /* The lines above the header, empty ones too, if any of them is filled. */
  guint64 header_line;
  guint n_header_rows;
  guint64 underline_line;
  guint n_name_rows; /* Above that. */
  guint64 n_repeats;
  guint64 first_repeat_line;
  guint64 total_line;
  guint n_notes;
  const PlaitSampledRow *first_note;
  guint64 n_outside;      /* Rows outside a table that the workbook declares. */
  const char *table_name; /* Of that table. */
} PlaitSkippedRows;

/* Why the end of a table is unclear. */
typedef enum
{
  PLAIT_FOOTER_LACKS_SUMS,
  PLAIT_FOOTER_HAS_SUMS,
  PLAIT_FOOTER_NARROW,
  PLAIT_FOOTER_PASSED_ON,
} PlaitFooterDoubt;

/* Each returns PLAIT_CUT_FAILED. The first is for a @top that has a doubt. */
PlaitCut plait_table_ask_about_top (const PlaitReader *reader,
                                    const PlaitRowSample *sample,
                                    PlaitTableTop top,
                                    GError **error);
PlaitCut plait_table_ask_which (const PlaitReader *reader,
                                const PlaitRowSample *sample,
                                PlaitTableTop top,
                                guint64 last_line,
                                guint64 second_line,
                                GError **error);

/* @n_rows end the table above @row, and @n_notes below it. */
PlaitCut plait_table_ask_about_footer (const PlaitReader *reader,
                                       PlaitFooterDoubt doubt,
                                       const PlaitSampledRow *row,
                                       guint n_rows,
                                       guint n_notes,
                                       GError **error);

void plait_table_warn_of_moved_header (PlaitReader *reader, guint64 line);
void plait_table_warn_of_skipped (PlaitReader *reader, const PlaitSkippedRows *skipped);
