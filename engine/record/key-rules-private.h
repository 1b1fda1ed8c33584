/* The steps of plait_key_rules_apply() that have files of their own. Each takes plain @text, which
 * may be a part of @scratch. */
#pragma once

#include "engine/base/span.h"

/* Returns the digits of the date that @text spells, held in @scratch: 20260403 for a midnight, and
 * else 20260403083000 and any decimals, in UTC. If it is not one date, the result is absent and
 * @scratch is unchanged.
 *
 * A number is left for what it is. It meets the date that it spells by being those digits. */
PlaitSpan plait_key_spell_date (PlaitSpan text, GString *scratch);

/* Returns the letters and digits of @text, held in @scratch. If all of @text is a number, it keeps
 * its minus signs and its point too. */
PlaitSpan plait_key_strip_punctuation (PlaitSpan text, GString *scratch);
