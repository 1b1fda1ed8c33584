/* Finds places beside their chips for the names that do not fit in them. */
#pragma once

#include "ui/graph/overview.h"

/* No name meets a chip or another name, or lies outside @room. Some may get no place. */
void plait_overview_add_captions (PlaitOverview *overview,
                                  graphene_rect_t room,
                                  const PlaitFontWidths *font);
