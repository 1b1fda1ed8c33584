/* What an empty window offers. It works through the window's actions. */
#pragma once

#include <adwaita.h>

#define PLAIT_TYPE_WELCOME (plait_welcome_get_type ())
G_DECLARE_FINAL_TYPE (PlaitWelcome, plait_welcome, PLAIT, WELCOME, AdwBin)
