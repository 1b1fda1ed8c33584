/* The panel beside the records: the selected record in full, and a profile of its column.
 * It works only while it can be seen. */
#pragma once

#include <adwaita.h>

#include "engine/inspect/listing.h"

#define PLAIT_TYPE_INSPECTOR (plait_inspector_get_type ())
G_DECLARE_FINAL_TYPE (PlaitInspector, plait_inspector, PLAIT, INSPECTOR, AdwBin)

/* It holds a reference to @listing, which may be NULL. */
void plait_inspector_show (PlaitInspector *self, PlaitListing *listing, guint64 line, guint column);

/* Makes it visible at the @page "record" or "column". */
void plait_inspector_open (PlaitInspector *self, const char *page);
