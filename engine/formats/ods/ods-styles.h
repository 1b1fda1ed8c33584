/* What a workbook's styles say of how its cells' values are shown, and of which sheets are hidden.
 */
#pragma once

#include "engine/formats/workbook/number-format.h"
#include "engine/formats/workbook/xml-part.h"

typedef struct _PlaitOdsStyles PlaitOdsStyles;

typedef struct
{
  const char *code; /* In Excel's notation, or NULL for the general format. */
  PlaitShownAs shown_as;
  gboolean is_boolean;
} PlaitOdsFormat;

PlaitOdsStyles *plait_ods_styles_new (void);
void plait_ods_styles_free (PlaitOdsStyles *styles);

/* For all that stands inside an element that lists styles. A later style replaces one of the same
 * name. */
void plait_ods_styles_start (PlaitOdsStyles *styles, const PlaitXmlElement *element);
void plait_ods_styles_end (PlaitOdsStyles *styles, const char *name);
void plait_ods_styles_add_text (PlaitOdsStyles *styles, PlaitSpan text);

/* The format of the cell style @name, which @styles owns, or NULL if @name is absent. */
const PlaitOdsFormat *plait_ods_styles_find_format (PlaitOdsStyles *styles, PlaitSpan name);

gboolean plait_ods_styles_hide_sheet (PlaitOdsStyles *styles, PlaitSpan name);
