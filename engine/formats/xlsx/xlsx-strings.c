#include "engine/formats/xlsx/xlsx-strings.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/formats/workbook/xml-cutter.h"
#include "engine/formats/workbook/xml-scanner.h"
#include "engine/formats/xlsx/xlsx-values.h"
#include "engine/formats/xlsx/xlsx-xml.h"

#define STEP_BYTES (64 << 10)

struct _PlaitXlsxStrings
{
  GString *texts;
  GArray *starts; /* Of guint32, and one more for the end. */

  PlaitXmlCutter *cutter; /* NULL once they are loaded. */
  gboolean takes_shortcuts;
  GError *error;
  GString *value;
  gboolean in_text;
};

static void
open_part (PlaitXlsxStrings *strings, PlaitArchive *archive, const char *path)
{
  static const PlaitXmlHandler no_outline = { 0 };
  g_autoptr (PlaitArchivePart) part = plait_archive_part_open (archive, path);

  strings->cutter = plait_xml_cutter_open (archive, path, "sst", &no_outline, NULL,
                                           &strings->error);
  if (strings->cutter != NULL && plait_archive_part_get_size (part) > PLAIT_MAX_RECORD_BYTES)
    plait_set_error (&strings->error, PLAIT_ERROR_LIMIT,
                     _ ("The workbook's shared text unpacks to more than the limit of 1 GiB. "
                        "Save the sheet as CSV."));
}

PlaitXlsxStrings *
plait_xlsx_strings_new (PlaitArchive *archive, const char *path, gboolean takes_shortcuts)
{
  PlaitXlsxStrings *strings = g_new0 (PlaitXlsxStrings, 1);

  strings->texts = g_string_new (NULL);
  strings->starts = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint32)), 1);
  strings->takes_shortcuts = takes_shortcuts;
  strings->value = g_string_new (NULL);
  if (path != NULL && plait_archive_has_part (archive, path))
    open_part (strings, archive, path);
  return strings;
}

void
plait_xlsx_strings_free (PlaitXlsxStrings *strings)
{
  g_clear_pointer (&strings->cutter, plait_xml_cutter_free);
  g_clear_error (&strings->error);
  g_string_free (strings->texts, TRUE);
  g_array_unref (strings->starts);
  g_string_free (strings->value, TRUE);
  g_free (strings);
}

PlaitSpan
plait_xlsx_strings_get (const PlaitXlsxStrings *strings, guint64 index)
{
  if (index >= strings->starts->len - 1)
    return PLAIT_ABSENT;

  const guint32 *start = &g_array_index (strings->starts, guint32, index);
  return (PlaitSpan){ strings->texts->str + start[0], start[1] - start[0] };
}

static void
add_string (PlaitXlsxStrings *strings, PlaitSpan text)
{
  plait_xlsx_unescape (text, strings->texts);
  guint32 end = (guint32) strings->texts->len;
  g_array_append_val (strings->starts, end);
}

static void
on_start (gpointer data, const PlaitXmlElement *element)
{
  PlaitXlsxStrings *strings = data;

  strings->in_text = g_str_equal (element->name, "t");
  if (g_str_equal (element->name, "si"))
    g_string_truncate (strings->value, 0);
}

static void
on_end (gpointer data, const char *name)
{
  PlaitXlsxStrings *strings = data;

  strings->in_text = FALSE;
  if (g_str_equal (name, "si"))
    add_string (strings, plait_span_of_string (strings->value));
}

static void
on_text (gpointer data, PlaitSpan text)
{
  PlaitXlsxStrings *strings = data;

  if (strings->in_text && strings->error == NULL)
    plait_xlsx_append_cell_text (strings->value, text, &strings->error);
}

/* Returns the items from the first that the shortcut declines. */
static PlaitSpan
scan_items (PlaitXlsxStrings *strings, const PlaitXmlFrame *frame, PlaitSpan items)
{
  PlaitXmlScanner scanner = { items.data, plait_span_end (items),
                              plait_span_of_text (frame->prefix) };
  PlaitSpan text;

  while (TRUE)
    {
      plait_xml_take_space (&scanner);
      items = plait_span_between (scanner.at, scanner.end);
      if (!PLAIT_XML_TAKE_START (&scanner, "si>") ||
          !plait_xml_take_string (&scanner, strings->value, &text) ||
          !PLAIT_XML_TAKE_END (&scanner, "si") || text.len > PLAIT_XLSX_MAX_CELL_BYTES)
        return items;
      add_string (strings, text);
    }
}

static void
read_items (PlaitXlsxStrings *strings, PlaitSpan items)
{
  static const PlaitXmlHandler handler = { on_start, on_end, on_text, plait_xlsx_skipped_elements };
  const PlaitXmlFrame *frame = plait_xml_cutter_get_frame (strings->cutter);

  if (strings->takes_shortcuts)
    items = scan_items (strings, frame, items);
  if (items.len > 0 && !plait_xml_frame_parse (frame, items, &handler, strings) &&
      strings->error == NULL)
    plait_archive_set_damaged (&strings->error);
}

PlaitRead
plait_xlsx_strings_load (PlaitXlsxStrings *strings, GError **error)
{
  PlaitXmlPiece piece;

  if (strings->error != NULL)
    {
      g_propagate_error (error, g_error_copy (strings->error));
      return PLAIT_READ_FAILED;
    }
  if (strings->cutter == NULL)
    return PLAIT_READ_END;

  if (plait_xml_cutter_next (strings->cutter, STEP_BYTES, &piece, &strings->error) !=
      PLAIT_READ_SOME)
    g_clear_pointer (&strings->cutter, plait_xml_cutter_free);
  else if (piece.items.len > 0)
    read_items (strings, piece.items);
  return PLAIT_READ_SOME;
}
