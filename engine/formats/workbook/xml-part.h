/* Goes through one XML file in a workbook's zip archive, a piece at a time. Names come without
 * their prefixes. A part with a DTD is refused, so no entity is ever resolved. */
#pragma once

#include "engine/formats/workbook/archive.h"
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
  const char *const *skipped; /* Elements to pass over, with all that is in them. Ends in NULL. */
} PlaitXmlHandler;

/* NULL if @archive has no file at @path. */
PlaitXmlPart *plait_xml_part_open (PlaitArchive *archive,
                                   const char *path,
                                   const PlaitXmlHandler *handler,
                                   gpointer data);
void plait_xml_part_free (PlaitXmlPart *part);

/* Unpacked, as the archive states it. Reading fails past this. */
guint64 plait_xml_part_get_size (const PlaitXmlPart *part);

/* Parse a few thousand bytes, and all the rest. Call neither once it has ended or failed. */
PlaitRead plait_xml_part_step (PlaitXmlPart *part);
gboolean plait_xml_part_finish (PlaitXmlPart *part);

/* For a part whose text the caller has. Feed it no more once it has failed. */
PlaitXmlPart *plait_xml_part_new (const PlaitXmlHandler *handler, gpointer data);
gboolean plait_xml_part_feed (PlaitXmlPart *part, PlaitSpan text);
gboolean plait_xml_part_end (PlaitXmlPart *part);

/* Parses the document that @texts make when they are joined. It may run on any thread. */
gboolean plait_xml_parse (const PlaitSpan *texts,
                          guint n_texts,
                          const PlaitXmlHandler *handler,
                          gpointer data);

/* An attribute as it is spelled, or absent; as plain text, which the caller frees, or NULL; and as
 * a whole number. */
PlaitSpan plait_xml_get (const PlaitXmlElement *element, const char *attribute);
char *plait_xml_dup (const PlaitXmlElement *element, const char *attribute);
guint64 plait_xml_parse_count (PlaitSpan digits, guint64 otherwise);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitXmlPart, plait_xml_part_free)
