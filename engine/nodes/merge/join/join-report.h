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

typedef struct
{
  PlaitJoinSide sides[PLAIT_N_SIDES];
  int threshold; /* Of a similar join, in hundredths; else negative. */
  gboolean
      keeps_a; /* Rows of A that have no partner are in the result, where they are easily missed. */
  char *first_unmatched; /* Why the first row of A that misses has no partner, or NULL. Owned. */
} PlaitJoinReport;

/* Gives @report a join's section, and returns its data, which @report owns. */
PlaitJoinReport *plait_join_add_report_section (PlaitNodeReport *report);

/* Appends a similarity as a JSON number with two decimals. */
void plait_similarity_append (GString *out, guint hundredths);

/* The same as a text for the caller to free. */
char *plait_similarity_to_text (guint hundredths);

/* Adds the counts of @part to @total, and empties it. */
void plait_join_side_take (PlaitJoinSide *total, PlaitJoinSide *part);

/* Adds the counts to the JSON object that is open in @out. */
void plait_join_side_build_members (GString *out, const PlaitJoinSide *side);

/* As "812 matched, 18 unmatched". The caller frees it. */
char *plait_join_side_describe (const PlaitJoinSide *side);
