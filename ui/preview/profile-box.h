/* Lays a column's profile out as labelled figures and bars. */
#pragma once

#include <gtk/gtk.h>

#include "engine/inspect/profile.h"

/* Replaces the children of @box. */
void plait_profile_box_fill (GtkBox *box, const PlaitProfile *profile);
