#include "engine/formats/xlsx/xlsx-xml.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/formats/xlsx/xlsx-values.h"

/* A choice needs an extension, and its fallback says the same without one. A phonetic run tells
 * how text is pronounced, and is no part of it. */
const char *const plait_xlsx_skipped_elements[] = { "Choice", "extLst", "rPh", NULL };

gboolean
plait_xlsx_is_true (PlaitSpan value)
{
  return plait_span_equal (value, PLAIT_SPAN ("1")) ||
         plait_span_equal (value, PLAIT_SPAN ("true"));
}

char *
plait_xlsx_dup_text (const PlaitXmlElement *element, const char *attribute)
{
  g_autofree char *escaped = plait_xml_dup (element, attribute);

  if (escaped == NULL)
    return NULL;

  GString *text = g_string_new (NULL);
  plait_xlsx_unescape (plait_span_of_text (escaped), text);
  return g_string_free (text, FALSE);
}

gboolean
plait_xlsx_append_cell_text (GString *value, PlaitSpan text, GError **error)
{
  if (value->len + text.len > PLAIT_XLSX_MAX_CELL_BYTES)
    return plait_set_error (error, PLAIT_ERROR_LIMIT,
                            _ ("A cell is longer than the limit of 256 KiB, which is more than a "
                               "spreadsheet holds. Export the data as CSV."));

  plait_append (value, text);
  return TRUE;
}

gboolean
plait_xlsx_get_area (const PlaitXmlElement *element, PlaitArea *area)
{
  g_autofree char *address = plait_xml_dup (element, "ref");

  return address != NULL && plait_area_parse (address, area);
}
