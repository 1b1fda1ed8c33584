/* Gives a source another file, and gives the columns that were renamed in it their old names back.
 */
#pragma once

#include "engine/inspect/replacement.h"
#include "ui/graph/change.h"

/* The names are restored by a node right after the source. If one that only renames is there
 * already, as from last month, its steps are brought up to date instead. */
void plait_edit_replace_file (PlaitChange *change, const PlaitReplacement *replacement);
