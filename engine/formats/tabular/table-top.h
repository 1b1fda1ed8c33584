/* Judges the first rows of a table: which are titles, which the header, and which records. */
#pragma once

#include "engine/formats/tabular/row-sample.h"
#include "engine/formats/tabular/table-settings.h"

#define PLAIT_MAX_TITLE_ROWS 64

/* How many filled rows the top is judged by: any titles, the header, and some records. */
#define PLAIT_TOP_ROWS (PLAIT_MAX_TITLE_ROWS + 32)

/* Why a table could be read in two ways. */
typedef enum
{
  PLAIT_DOUBT_NONE,
  PLAIT_DOUBT_TITLE,        /* The header may be a title, and the rival the header. */
  PLAIT_DOUBT_HEADER,       /* The header may be a record. */
  PLAIT_DOUBT_HEADER_ROWS,  /* The rival, under the header, may be a part of it. */
  PLAIT_DOUBT_SECOND_TABLE, /* The rival may start another table. */
  PLAIT_DOUBT_FOOTER,       /* The rival and the rows after it may be no records. */
} PlaitDoubt;

/* Rows are given by their places in the sample. */
typedef struct
{
  guint header; /* The rows above it are titles. */
  guint n_header_rows;
  PlaitDoubt doubt;
  guint rival;
  gboolean may_have_moved; /* The row that "header_row" names looks like a record. */
} PlaitTableTop;

/* @sample starts at "header_row", if that is set. @merges has a sheet's merged PlaitAreas, or is
 * NULL. */
PlaitTableTop plait_table_top_find (const PlaitRowSample *sample,
                                    const PlaitTableSettings *settings,
                                    const GArray *merges);
