/* A condition in the words that its rows have in a dialog. */
#pragma once

#include <glib.h>

/* One line, for the caller to free: @expression itself if it is very long, or too rich for rows. */
char *plait_condition_describe (const char *expression);
