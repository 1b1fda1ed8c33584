/* Reads an XML part as UTF-8, whatever its encoding, and without the declaration that names it. */
#pragma once

#include "engine/formats/workbook/archive.h"
#include "engine/io/input.h"

typedef struct _PlaitXmlText PlaitXmlText;

/* NULL if @archive has no part at @path that can be unpacked. */
PlaitXmlText *plait_xml_text_open (PlaitArchive *archive, const char *path);
void plait_xml_text_free (PlaitXmlText *text);

/* Appends about @size bytes to @out. Text that was UTF-8 already is not checked. */
PlaitRead plait_xml_text_read (PlaitXmlText *text, gsize size, GString *out);
