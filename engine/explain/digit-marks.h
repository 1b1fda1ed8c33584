/* What the punctuation in a key says about its digits. The rule "ignore_punctuation" drops it, and
 * so could make one key of 1,5 and 15, or of 1/11 and 11/1. */
#pragma once

#include "engine/record/key-rules.h"

/* Of one part of a key. Bit n stands for the place before its last n digits. */
typedef struct
{
  guint64 breaks;   /* Where a mark such as / or - parts two digits. */
  guint64 decimals; /* Where that is a decimal mark. */
  gboolean is_negative;
} PlaitDigitMarks;

/* Those that the rule would drop from the JSON @value, in a join that has the other @rules.
 * @scratch is overwritten. */
PlaitDigitMarks plait_digit_marks_find (PlaitSpan value, PlaitKeyRules rules, GString *scratch);

static inline gboolean
plait_digit_marks_exist (PlaitDigitMarks marks)
{
  return marks.breaks != 0 || marks.is_negative;
}

/* Whether two parts that are equal without their marks stand for different values. A break that
 * just one has, as in 555-0117 and 5550117, is only spelling. */
static inline gboolean
plait_digit_marks_conflict (PlaitDigitMarks a, PlaitDigitMarks b)
{
  return a.decimals != b.decimals || a.is_negative != b.is_negative ||
         ((a.breaks & ~b.breaks) != 0 && (b.breaks & ~a.breaks) != 0);
}
