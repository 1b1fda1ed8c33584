/* Turns the chunks of a JSON file into records, and says what is wrong with JSON. */
#pragma once

#include "engine/formats/reader-private.h"
#include "engine/record/scan.h"

/* The JSON reader's parse function. */
const char *plait_json_parse_chunk (PlaitChunk *chunk, PlaitParsedChunk *parsed);

/* Moves past what comes before a value in the array or object that @run is part of: a comma if
 * one is due, and in an object a name, which is appended to @name, and its colon. */
PlaitScanStatus plait_json_scan_lead (PlaitScan *scan, PlaitJsonRun run, GString *name);

/* Sets the error for the fault that @scan stands at, which is at @place. */
PlaitCut plait_json_set_error (const PlaitReader *reader,
                               const PlaitScan *scan,
                               PlaitScanStatus status,
                               PlaitPlace place,
                               GError **error);

/* The same for a fault in @chunk, as the parsed chunk's error. */
void plait_json_fail_chunk (PlaitChunk *chunk,
                            PlaitParsedChunk *parsed,
                            const PlaitScan *scan,
                            PlaitScanStatus status);
