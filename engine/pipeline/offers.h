/* Answers that several nodes and formats have in common. */
#pragma once

#include "engine/base/answers.h"

/* Adds an answer for each of the first few @names, such as sheets or arrays, which sets the text
 * @setting to it. @names end in NULL. */
void plait_offer_to_read (GPtrArray **answers, const char *setting, const char *const *names);
