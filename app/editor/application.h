/* The editor's process. Starting it again opens a window in the one that is running. */
#pragma once

#include <adwaita.h>

/* The caller unrefs it. */
GApplication *plait_application_new (void);
