/* How the rows of each side of a join fared, as a run reports it and a forecast predicts it. */
#pragma once

#include "engine/nodes/common/sides.h"
#include "engine/run/report.h"

/* Malformed rows count as unmatched, so the last three add up to the first. */
typedef struct
{
  guint64 rows;
  guint64 matched;
  guint64 unmatched;
  guint64 blank_keys;
} PlaitJoinSide;

/* Gives @report a join's section, and returns its data: the counts of A and B, which it owns. */
PlaitJoinSide *plait_join_add_report_section (PlaitNodeReport *report);

/* Adds the counts of @part to @total, and empties it. */
void plait_join_side_take (PlaitJoinSide *total, PlaitJoinSide *part);

/* Adds the counts to the JSON object that is open in @out. */
void plait_join_side_build_members (GString *out, const PlaitJoinSide *side);

/* As "812 matched, 18 unmatched". The caller frees it. */
char *plait_join_side_describe (const PlaitJoinSide *side);
