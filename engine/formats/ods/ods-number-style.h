/* Turns the elements of one number style into a format code in Excel's notation. */
#pragma once

#include "engine/formats/workbook/xml-part.h"

typedef struct _PlaitOdsNumberStyle PlaitOdsNumberStyle;

/* NULL unless @element starts a number style. @codes leads from the names of earlier styles to
 * their codes, and must outlive the result. */
PlaitOdsNumberStyle *plait_ods_number_style_new (const PlaitXmlElement *element, GHashTable *codes);
void plait_ods_number_style_free (PlaitOdsNumberStyle *style);

/* For all that stands inside the element. */
void plait_ods_number_style_start (PlaitOdsNumberStyle *style, const PlaitXmlElement *element);
void plait_ods_number_style_end (PlaitOdsNumberStyle *style, const char *name);
void plait_ods_number_style_add_text (PlaitOdsNumberStyle *style, PlaitSpan text);

/* The caller frees it. One that would be too long for a spreadsheet is the general one. */
char *plait_ods_number_style_dup_code (const PlaitOdsNumberStyle *style);

#define PLAIT_ODS_GENERAL_CODE "General"
#define PLAIT_ODS_BOOLEAN_CODE "\"TRUE\";\"TRUE\";\"FALSE\""
