/* One aggregate's running result in one group. */
#pragma once

#include "engine/expr/decimal.h"

/* Those before FIRST skip blanks, and those from MIN on keep text. */
typedef enum
{
  PLAIT_AGGREGATE_COUNT,
  PLAIT_AGGREGATE_COUNT_DISTINCT, /* Its tally counts; the caller leaves the repeats out. */
  PLAIT_AGGREGATE_SUM,
  PLAIT_AGGREGATE_MEAN,
  PLAIT_AGGREGATE_MIN,
  PLAIT_AGGREGATE_MAX,
  PLAIT_AGGREGATE_FIRST,
  PLAIT_AGGREGATE_LAST,
  PLAIT_AGGREGATE_COLLECT,
  PLAIT_N_AGGREGATE_OPS,
} PlaitAggregateOp;

/* Leaner than a GString: a short one, as most numbers and dates are, takes no memory of its own. */
typedef struct
{
  guint32 len;
  guint32 room; /* Of @far; 0 while the bytes are in @near. */
  union
  {
    char near[24];
    char *far;
  };
} PlaitTallyText;

/* It starts as zeros, and is always given the same op. */
typedef struct
{
  long count; /* Of the values that were not skipped. Until there is one, nothing below is set. */

  /*< private >*/
  union
  {
    PlaitDecimal sum;
    PlaitTallyText text; /* The chosen value, or the collected ones with commas between. */
  };
} PlaitTally;

/* Scratch space for working on tallies. Each thread needs its own. */
typedef struct
{
  guint64 n_grown; /* The bytes that tallies have taken for long text. */

  /*< private >*/
  PlaitDecimal operand;
  GString *text;
} PlaitTallyScratch;

void plait_tally_scratch_init (PlaitTallyScratch *scratch);
void plait_tally_scratch_clear (PlaitTallyScratch *scratch);

/* Whether @value can be added. */
gboolean plait_tally_check (PlaitAggregateOp op,
                            PlaitSpan value,
                            PlaitTallyScratch *scratch,
                            GError **error);

/* Whether @op leaves a JSON @value out. */
gboolean plait_tally_skips (PlaitAggregateOp op, PlaitSpan value);

/* Adds a JSON @value that passed the check, or else what another tally has saved of @count values.
 * Fails only if the result outgrows a record. */
gboolean plait_tally_add (PlaitTally *tally,
                          PlaitAggregateOp op,
                          PlaitSpan value,
                          long count,
                          PlaitTallyScratch *scratch,
                          GError **error);

/* Returns all that it holds but its count. That is valid until it or @scratch is next used. */
PlaitSpan
plait_tally_save (const PlaitTally *tally, PlaitAggregateOp op, PlaitTallyScratch *scratch);

/* Appends the result as JSON. It can be taken once. */
void plait_tally_take_result (PlaitTally *tally,
                              PlaitAggregateOp op,
                              PlaitTallyScratch *scratch,
                              GString *out);

void plait_tally_clear (PlaitTally *tally, PlaitAggregateOp op);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitTallyScratch, plait_tally_scratch_clear)
