/* The pipeline that Merge Two Files starts with. */
#pragma once

#include "ui/graph/change.h"

/* Adds a source for each absolute path, a merge, and a sink for each of its outputs. Returns the
 * merge's id, for the caller to free. */
char *plait_start_merge (PlaitChange *change, const char *path_a, const char *path_b);
