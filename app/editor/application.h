/* The editor's process. Starting it again opens a window in the one that is running. */
#pragma once

#include <adwaita.h>

#define PLAIT_TYPE_APPLICATION (plait_application_get_type ())
G_DECLARE_FINAL_TYPE (PlaitApplication, plait_application, PLAIT, APPLICATION, AdwApplication)

PlaitApplication *plait_application_new (void);
