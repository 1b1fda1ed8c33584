/* The searchable list of node types, by category. It emits "chosen", with a pointer to the
 * PlaitOffer, when one is clicked; one can also be dragged to the canvas. */
#pragma once

#include <adwaita.h>

#define PLAIT_TYPE_PALETTE (plait_palette_get_type ())
G_DECLARE_FINAL_TYPE (PlaitPalette, plait_palette, PLAIT, PALETTE, AdwBin)
