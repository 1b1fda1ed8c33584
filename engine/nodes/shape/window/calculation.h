/* One of a window's calculations, and how it goes through the records of a partition. */
#pragma once

#include "engine/nodes/common/aggregate/tally.h"

typedef enum
{
  PLAIT_CALCULATE_ROW_NUMBER,
  PLAIT_CALCULATE_RANK,
  PLAIT_CALCULATE_DENSE_RANK,
  PLAIT_CALCULATE_PREVIOUS,
  PLAIT_CALCULATE_NEXT,
  PLAIT_CALCULATE_FILL_DOWN,

  /* An aggregate, over each of the frames. */
  PLAIT_CALCULATE_SO_FAR,
  PLAIT_CALCULATE_ALL,
  PLAIT_CALCULATE_LAST,
} PlaitCalculationKind;

typedef struct
{
  PlaitCalculationKind kind;
  const PlaitAggregate *aggregate; /* What gives its values, and keeps them. */
  guint64 reach;                   /* Its offset or size, or 0. */
} PlaitCalculation;

/* What a calculation remembers of one partition. It starts as zeros. */
typedef struct
{
  PlaitTally tally;

  /*< private >*/
  PlaitTally *ring; /* One for each record within reach. It grows as they come. */
  guint64 room;
} PlaitCalculationState;

/* A record, as one calculation sees it. */
typedef struct
{
  guint64 position; /* In its partition, from 0. */
  gboolean is_tied; /* With the one before it. */
  PlaitSpan value;  /* These two as in aggregate-values.h. */
  PlaitValueClass classes;
} PlaitNeighbour;

/* Takes in the partition's next record, and appends its result as JSON. One that looks ahead
 * appends nothing; over all records, its result is in the tally once they have come. */
gboolean plait_calculation_advance (const PlaitCalculation *calculation,
                                    PlaitCalculationState *state,
                                    const PlaitNeighbour *record,
                                    PlaitTallyScratch *scratch,
                                    GString *out,
                                    GError **error);

/* Leaves @state as it started. */
void plait_calculation_reset (const PlaitCalculation *calculation, PlaitCalculationState *state);
