/* Durations and times of day, such as 9:30, 120:00:00 and -01:30:00.5, which are ordered by value.
 */
#pragma once

#include "engine/record/instant.h"

/* Returns bytes that order as the durations do, held in @room; or an absent span if the plain @text
 * is none. Among other texts, they stand about where @text would. */
PlaitSpan plait_duration_read (PlaitSpan text, PlaitInstant *room);
