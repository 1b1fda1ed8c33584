/* A report in words and in JSON. The caller frees each result. */
#pragma once

#include "engine/run/report.h"

/* The public form that --report writes: indented, and ending in a line feed. */
char *plait_report_to_json (const PlaitReport *report);

/* Adds the public counts of one side of a join to the object that is open in @out. */
void plait_join_side_build_members (GString *out, const PlaitJoinSide *side);

/* One line of counts, as "A 830, B 91 → Success 830, Fail 2". */
char *plait_node_report_describe (const PlaitNodeReport *report);

/* One side of a join, as "812 matched, 18 unmatched". */
char *plait_join_side_describe (const PlaitJoinSide *side);

/* One member of a node's counts, with up to @most of its @values, as: city: "Oslo" × 12, … */
char *plait_tally_describe (PlaitSpan json_name, PlaitSpan values, guint most);
