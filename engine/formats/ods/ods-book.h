/* An OpenDocument spreadsheet as a workbook. All its sheets are in one XML part, with their named
 * ranges after them, so loading it goes through them all once and keeps their cells packed. */
#pragma once

#include "engine/formats/workbook/workbook.h"

extern const PlaitWorkbookType plait_ods_workbook_type;
