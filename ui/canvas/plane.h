/* The parent of a canvas's cards, in the scene's coordinates. Panning moves it alone, and it draws
 * only the cards that are in view, so a large pipeline costs no more than a small one. */
#pragma once

#include <gtk/gtk.h>

#define PLAIT_TYPE_PLANE (plait_plane_get_type ())
G_DECLARE_FINAL_TYPE (PlaitPlane, plait_plane, PLAIT, PLANE, GtkWidget)
