/* The rules that loosen or tighten how keys compare. They never change a record. */
#pragma once

#include "engine/base/span.h"

/* In the order of the key_rules setting's choices, so its bits are these flags. */
typedef enum
{
  PLAIT_KEY_TRIM = 1 << 0,
  PLAIT_KEY_IGNORE_CASE = 1 << 1,
  PLAIT_KEY_IGNORE_LEADING_ZEROS = 1 << 2,
  PLAIT_KEY_NUMBERS = 1 << 3,
  PLAIT_KEY_UNICODE = 1 << 4,
  PLAIT_KEY_IGNORE_ACCENTS = 1 << 5,
  PLAIT_KEY_DATES = 1 << 6,
  PLAIT_KEY_IGNORE_PUNCTUATION = 1 << 7,
  PLAIT_KEY_STRICT_TYPES = 1 << 8,
  PLAIT_KEY_BLANKS = 1 << 9,
} PlaitKeyRules;

#define PLAIT_N_KEY_RULES 10
G_STATIC_ASSERT (PLAIT_KEY_BLANKS == 1 << (PLAIT_N_KEY_RULES - 1));

/* Returns plain @text as @rules see it: a part of it, or the contents of @scratch.
 * @text may be the contents of @scratch already. A long one is cut short once the thread's current
 * cancellable is cancelled. */
PlaitSpan plait_key_rules_apply (PlaitKeyRules rules, PlaitSpan text, GString *scratch);

/* For the rule "dates", last of all: a @text such as 20260403000000, without its time. */
PlaitSpan plait_key_drop_midnight (PlaitSpan text);

/* The part of @text inside any white space, no-break spaces included. It need not be UTF-8. */
PlaitSpan plait_text_trim (PlaitSpan text);
