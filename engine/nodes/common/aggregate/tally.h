/* One aggregate's running result in one group. */
#pragma once

#include "engine/expr/decimal.h"
#include "engine/nodes/common/aggregate/aggregate.h"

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

/* It starts as zeros, and is always given the same aggregate. */
typedef struct
{
  /* Of the values that were not skipped. Until there is one, nothing below is set. */
  guint64 count : 56;
  guint64 classes : 8; /* All of theirs. */

  union
  {
    PlaitDecimal sum;
    PlaitTallyText text; /* The chosen value, or all of them with separators between. */
  };
} PlaitTally;

/* Scratch space for working on tallies. Each thread needs its own. */
typedef struct
{
  guint64 n_grown; /* The bytes that tallies have taken for long text, or will for a median. */

  /*< private >*/
  PlaitDecimal operand;
  PlaitDecimal result;
  GString *text;
  GString *dates[2];
} PlaitTallyScratch;

void plait_tally_scratch_init (PlaitTallyScratch *scratch);
void plait_tally_scratch_clear (PlaitTallyScratch *scratch);

/* Adds one value as aggregate-values.h gives it, or else what another tally has saved of @count.
 * Fails if the result outgrows a record, or if @classes bring a word and a number together. */
gboolean plait_tally_add (PlaitTally *tally,
                          const PlaitAggregate *aggregate,
                          PlaitSpan value,
                          PlaitValueClass classes,
                          guint64 count,
                          PlaitTallyScratch *scratch,
                          GError **error);

/* Adds all that @later has had, and fails in the same way. */
gboolean plait_tally_merge (PlaitTally *tally,
                            const PlaitAggregate *aggregate,
                            const PlaitTally *later,
                            PlaitTallyScratch *scratch,
                            GError **error);

/* Says that the JSON @word of @column stands among numbers, and returns FALSE. */
gboolean plait_tally_refuse_word (PlaitSpan word, const PlaitTypedField *column, GError **error);

/* Returns all that it holds but its count and its classes. That is valid until it or @scratch is
 * next used. */
PlaitSpan plait_tally_save (const PlaitTally *tally,
                            const PlaitAggregate *aggregate,
                            PlaitTallyScratch *scratch);

/* Appends the result so far as JSON. */
void plait_tally_append_result (const PlaitTally *tally,
                                const PlaitAggregate *aggregate,
                                PlaitTallyScratch *scratch,
                                GString *out);

/* Both leave it as it started, but emptying keeps any memory for reuse. */
void plait_tally_empty (PlaitTally *tally, const PlaitAggregate *aggregate);
void plait_tally_clear (PlaitTally *tally, const PlaitAggregate *aggregate);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitTallyScratch, plait_tally_scratch_clear)
