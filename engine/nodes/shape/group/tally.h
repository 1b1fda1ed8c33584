/* One aggregate's running result in one group. */
#pragma once

#include "engine/expr/decimal.h"
#include "engine/record/numeric-text.h"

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

static inline gboolean
plait_aggregate_sums (PlaitAggregateOp op)
{
  return op == PLAIT_AGGREGATE_SUM || op == PLAIT_AGGREGATE_MEAN;
}

static inline gboolean
plait_aggregate_orders (PlaitAggregateOp op)
{
  return op == PLAIT_AGGREGATE_MIN || op == PLAIT_AGGREGATE_MAX;
}

/* What a value is to a min or max. Those of several values combine with |. */
typedef enum
{
  PLAIT_VALUE_OTHER = 0, /* So is any value of another aggregate. */
  PLAIT_VALUE_NUMBER = 1 << 0,
  PLAIT_VALUE_WORD = 1 << 1, /* Text that is no number or date, and is not declared as text. */
  PLAIT_VALUE_SPELLED_DATE = 1 << 2, /* One that is not in ISO form. */
} PlaitValueClass;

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
  /* Of the values that were not skipped. Until there is one, nothing below is set. */
  guint64 count : 56;
  guint64 classes : 8; /* All of theirs. */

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
  GString *dates[2];
} PlaitTallyScratch;

void plait_tally_scratch_init (PlaitTallyScratch *scratch);
void plait_tally_scratch_clear (PlaitTallyScratch *scratch);

/* Whether @op leaves a JSON @value out. */
gboolean plait_tally_skips (PlaitAggregateOp op, PlaitSpan value);

/* Adds a JSON @value from @column, or else what another tally has saved of @count values.
 * For a sum it is a plain number that passed plait_decimal_check(). Fails if the result outgrows a
 * record, or if @classes bring a word and a number together. */
gboolean plait_tally_add (PlaitTally *tally,
                          PlaitAggregateOp op,
                          PlaitSpan value,
                          PlaitValueClass classes,
                          const PlaitTypedField *column,
                          long count,
                          PlaitTallyScratch *scratch,
                          GError **error);

/* Says that the JSON @word of @column stands among numbers, and returns FALSE. */
gboolean plait_tally_refuse_word (PlaitSpan word, const PlaitTypedField *column, GError **error);

/* Returns all that it holds but its count and its classes. That is valid until it or @scratch is
 * next used. */
PlaitSpan
plait_tally_save (const PlaitTally *tally, PlaitAggregateOp op, PlaitTallyScratch *scratch);

/* Appends the result as JSON. It can be taken once. */
void plait_tally_take_result (PlaitTally *tally,
                              PlaitAggregateOp op,
                              PlaitTallyScratch *scratch,
                              GString *out);

void plait_tally_clear (PlaitTally *tally, PlaitAggregateOp op);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitTallyScratch, plait_tally_scratch_clear)
