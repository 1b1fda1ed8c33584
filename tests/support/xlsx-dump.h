/* Reads an xlsx workbook through its PlaitWorkbookType, with no table to find. */
#pragma once

#include <glib.h>

/* Returns, for the caller to free, a line for each name, and then for the first sheet a line for
 * each row, each merged area, and any count of formulas without a result. For a workbook that
 * cannot be read it returns "error". It checks that the result is the same in large pieces and
 * small, with the shortcuts and without, and after a rewind. */
char *plait_xlsx_dump (GBytes *packed);
