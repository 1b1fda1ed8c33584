/* Goes through one XML file in a workbook's zip archive, a piece at a time. Names come without
 * their prefixes. A part with a DTD is refused, so no entity is ever resolved. */
#pragma once

#include <zip.h>

#include "engine/io/input.h"

typedef struct _PlaitXmlPart PlaitXmlPart;

typedef struct
{
  const char *name;
  int n_attributes;
  const unsigned char **attributes;
} PlaitXmlElement;

/* Any of these may be NULL. */
typedef struct
{
  void (*start) (gpointer data, const PlaitXmlElement *element);
  void (*end) (gpointer data, const char *name);
  void (*text) (gpointer data, PlaitSpan text);
} PlaitXmlHandler;

/* NULL if @archive has no file at @path. */
PlaitXmlPart *plait_xml_part_open (zip_t *archive,
                                   const char *path,
                                   const PlaitXmlHandler *handler,
                                   gpointer data);
void plait_xml_part_free (PlaitXmlPart *part);

/* Unpacked, as the archive states it. Reading fails past this. */
guint64 plait_xml_part_get_size (const PlaitXmlPart *part);

/* Parse a few thousand bytes, and all the rest. Call neither once it has ended or failed. */
PlaitRead plait_xml_part_step (PlaitXmlPart *part);
gboolean plait_xml_part_finish (PlaitXmlPart *part);

/* An attribute as it is spelled, or absent; as plain text, which the caller frees, or NULL; and as
 * a whole number. */
PlaitSpan plait_xml_get (const PlaitXmlElement *element, const char *attribute);
char *plait_xml_dup (const PlaitXmlElement *element, const char *attribute);
guint64 plait_xml_parse_count (PlaitSpan digits, guint64 otherwise);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitXmlPart, plait_xml_part_free)
