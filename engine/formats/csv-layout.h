/* Works out, from the first rows of a CSV file, its separator and which row is its header. */
#pragma once

#include "engine/formats/titles.h"

typedef struct
{
  char separator;
  char rival;        /* Another separator that fits just as well, or 0. */
  const char *start; /* Of the header or first record; NULL if all the rows are empty. */
  PlaitTitles titles;
  guint64 n_empty; /* Empty rows before @start. */
} PlaitCsvLayout;

typedef enum
{
  PLAIT_CSV_UNKNOWN,
  PLAIT_CSV_ONE_COLUMN_SO_FAR, /* More rows may yet show that these were a title. */
  PLAIT_CSV_SURE,
} PlaitCsvCertainty;

/* @separator is 0 if it is not known. */
PlaitCsvCertainty plait_csv_layout_find (const PlaitReadBuffer *buffer,
                                         const PlaitReadOptions *options,
                                         char separator,
                                         PlaitCsvLayout *layout);
