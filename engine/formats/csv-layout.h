/* Works out, from the first rows of a CSV file, its separator and which row is its header. */
#pragma once

#include "engine/formats/read-options.h"
#include "engine/formats/window.h"

typedef struct
{
  char separator;
  char rival;        /* Another separator that fits just as well, or 0. */
  const char *start; /* Of the header or first record; NULL if all the rows are empty. */
  guint n_titles;
  guint64 n_empty; /* Empty rows before @start. */
} PlaitCsvLayout;

/* @separator is 0 if it is not known. Returns FALSE if the window must hold more first. */
gboolean plait_csv_layout_find (const PlaitWindow *window,
                                const PlaitReadOptions *options,
                                char separator,
                                PlaitCsvLayout *layout);
