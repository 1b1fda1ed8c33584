/* What the XML of all a workbook's parts has in common. */
#pragma once

#include "engine/formats/workbook/area.h"
#include "engine/formats/workbook/xml-part.h"

/* Room for the most characters that a cell can have, each spelled as an escape. */
#define PLAIT_XLSX_MAX_CELL_BYTES ((gsize) 256 << 10)

/* For every handler: the elements whose content does not count. */
extern const char *const plait_xlsx_skipped_elements[];

/* Whether an attribute says yes. */
gboolean plait_xlsx_is_true (PlaitSpan value);

/* An attribute as plain text, with its escapes undone, for the caller to free; or NULL. */
char *plait_xlsx_dup_text (const PlaitXmlElement *element, const char *attribute);

/* Appends more of a cell's @text to @value, or fails if that would make it too long. */
gboolean plait_xlsx_append_cell_text (GString *value, PlaitSpan text, GError **error);

/* The cells that @element refers to. */
gboolean plait_xlsx_get_area (const PlaitXmlElement *element, PlaitArea *area);
