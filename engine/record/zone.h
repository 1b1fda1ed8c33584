/* Time zones, by the names that the system's time zone database lists. */
#pragma once

#include "engine/base/span.h"

/* Finds how many minutes a zone is ahead of UTC at the moment @epoch. @name is a listed one in any
 * letter case, or an offset such as +02:00. Any thread may call it. */
gboolean plait_zone_find_offset (PlaitSpan name, gint64 epoch, int *offset, GError **error);
