/* The list of all the examples. */
#pragma once

#include <adwaita.h>

/* Modal to @parent, whose "win.open-example" action opens the one that is chosen. */
void plait_show_gallery (GtkWindow *parent);
