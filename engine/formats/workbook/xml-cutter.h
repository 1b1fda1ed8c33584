/* Cuts the one long list in an XML part, such as a sheet's rows, into pieces of whole items that
 * any thread can parse. Cutting is many times quicker than parsing, and checks none of the items.
 */
#pragma once

#include "engine/formats/workbook/xml-part.h"

typedef struct _PlaitXmlCutter PlaitXmlCutter;

/* What makes a document of a piece. It owns its texts. */
typedef struct
{
  char *opening; /* The start tags of the root and the list, which declare the prefixes. */
  char *closing;
  char *prefix; /* Of the list's name, with its colon. It may be empty. */
} PlaitXmlFrame;

/* UTF-8, unless the part is damaged. */
typedef struct
{
  PlaitSpan items;
  PlaitSpan last_item;
} PlaitXmlPiece;

/* The list is the first element called @list_name, which is static. All that is outside it goes to
 * the handler @outline. Fails if there is no part at @path, or it unpacks to too much. */
PlaitXmlCutter *plait_xml_cutter_open (PlaitArchive *archive,
                                       const char *path,
                                       const char *list_name,
                                       const PlaitXmlHandler *outline,
                                       gpointer data,
                                       GError **error);
void plait_xml_cutter_free (PlaitXmlCutter *cutter);

/* Unpacks about @size bytes. With PLAIT_READ_SOME, @piece lasts until the next call, and may be
 * empty. Call it no more once it has failed. */
PlaitRead
plait_xml_cutter_next (PlaitXmlCutter *cutter, gsize size, PlaitXmlPiece *piece, GError **error);

/* It is set before the first piece that is not empty, and lasts as long as the cutter. */
const PlaitXmlFrame *plait_xml_cutter_get_frame (const PlaitXmlCutter *cutter);

/* Makes the next piece the first again. The frame stays as it is, and the outline is not told. */
gboolean plait_xml_cutter_rewind (PlaitXmlCutter *cutter, GError **error);

/* Parses @items as the only ones in their list. */
gboolean plait_xml_frame_parse (const PlaitXmlFrame *frame,
                                PlaitSpan items,
                                const PlaitXmlHandler *handler,
                                gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitXmlCutter, plait_xml_cutter_free)
