/* For a widget that a click can bring under the pointer, and in which a click changes something. */
#pragma once

#include <gtk/gtk.h>

/* Has @widget ignore the second half of a double click whose first half showed it. */
void plait_guard_against_double_click (GtkWidget *widget);
