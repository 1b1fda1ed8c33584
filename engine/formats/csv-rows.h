/* Turns the rows of a CSV file into records. */
#pragma once

#include "engine/formats/csv-cells.h"
#include "engine/formats/header.h"

/* Parses some or all of @chunk, and returns where it stopped. */
const char *plait_csv_parse_rows (PlaitChunk *chunk,
                                  const PlaitHeader *header,
                                  char separator,
                                  PlaitParsedChunk *parsed);

/* Static, translated sentences for a cell whose quotes make no sense. */
const char *plait_csv_describe_quotes (PlaitCellKind kind);
