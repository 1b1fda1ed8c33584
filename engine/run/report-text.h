/* A report in words and in JSON. The caller frees each result. */
#pragma once

#include "engine/run/report.h"

/* The public form that --report writes: indented, and ending in a line feed. */
char *plait_report_to_json (const PlaitReport *report);

/* One line of counts, as "A 830, B 91 → Success 830, Fail 2". */
char *plait_node_report_describe (const PlaitNodeReport *report);

/* A line of the section that its type adds, and its static @title. NULL past the last. */
char *
plait_node_report_describe_section (const PlaitNodeReport *report, guint index, const char **title);

/* One member of a node's counts, with up to @most of its @values, as: city: "Oslo" × 12, … */
char *plait_tally_describe (PlaitSpan json_name, PlaitSpan values, guint most);
