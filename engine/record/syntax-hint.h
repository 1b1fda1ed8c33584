/* Names what was probably meant where text stops being JSON: a comment, a comma too many, or a
 * value as JavaScript or Python would write it. */
#pragma once

#include "engine/record/scan.h"

/* The phrase for the fault that @scan stands at, which is static and translated. The text from
 * @start up to the fault is looked at too. */
const char *plait_scan_describe_fault (const PlaitScan *scan, const char *start);
