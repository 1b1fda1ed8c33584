#include "engine/formats/workbook/xml-part.h"

#include <libxml/parser.h>

#include "engine/base/limits.h"

#define STEP_BYTES 4096
#define MAX_COUNT_DIGITS 18

/* libxml2 compares each attribute of a tag with every other. */
#define MAX_ATTRIBUTES 256

/* libxml2 gives each attribute as five pointers. */
enum
{
  ATTRIBUTE_NAME = 0,
  ATTRIBUTE_VALUE = 3,
  ATTRIBUTE_VALUE_END,
  ATTRIBUTE_SIZE,
};

struct _PlaitXmlPart
{
  PlaitArchivePart *file; /* NULL if the text is given. */
  xmlParserCtxt *parser;
  const PlaitXmlHandler *handler;
  gpointer data;
  guint depth;
  guint skipped_depth; /* Of the element that is being skipped, or 0. */
  gboolean refused;
  gboolean has_moved;   /* A tag or some text has come in this step. */
  guint n_equals_signs; /* In the steps since one did. */
};

static void
refuse (PlaitXmlPart *part)
{
  part->refused = TRUE;
  xmlStopParser (part->parser);
}

static void
on_start (void *data,
          const xmlChar *name,
          const xmlChar *prefix,
          const xmlChar *uri,
          int n_namespaces,
          const xmlChar **namespaces,
          int n_attributes,
          int n_defaulted,
          const xmlChar **attributes)
{
  PlaitXmlPart *part = data;
  PlaitXmlElement element = { (const char *) name, n_attributes, attributes };

  part->has_moved = TRUE;
  if (++part->depth > PLAIT_MAX_DEPTH || n_attributes + n_namespaces > MAX_ATTRIBUTES)
    refuse (part);
  else if (part->skipped_depth > 0)
    return;
  else if (part->handler->skipped != NULL && g_strv_contains (part->handler->skipped, element.name))
    part->skipped_depth = part->depth;
  else if (part->handler->start != NULL)
    part->handler->start (part->data, &element);
}

static void
on_end (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
  PlaitXmlPart *part = data;

  if (part->skipped_depth == 0 && part->handler->end != NULL)
    part->handler->end (part->data, (const char *) name);
  if (part->depth-- == part->skipped_depth)
    part->skipped_depth = 0;
}

static void
on_text (void *data, const xmlChar *text, int len)
{
  PlaitXmlPart *part = data;

  part->has_moved = TRUE;
  if (part->skipped_depth == 0 && part->handler->text != NULL)
    part->handler->text (part->data, (PlaitSpan){ (const char *) text, (gsize) len });
}

static void
on_dtd (void *data, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
  refuse (data);
}

static gpointer
init_library (gpointer unused)
{
  xmlInitParser ();
  return NULL;
}

PlaitXmlPart *
plait_xml_part_new (const PlaitXmlHandler *handler, gpointer data)
{
  static GOnce once = G_ONCE_INIT;
  xmlSAXHandler events = {
    .initialized = XML_SAX2_MAGIC,
    .startElementNs = on_start,
    .endElementNs = on_end,
    .characters = on_text,
    .ignorableWhitespace = on_text,
    .cdataBlock = on_text,
    .internalSubset = on_dtd,
  };

  g_once (&once, init_library, NULL);
  PlaitXmlPart *part = g_new (PlaitXmlPart, 1);
  *part = (PlaitXmlPart){ .handler = handler, .data = data };
  part->parser = xmlCreatePushParserCtxt (&events, part, NULL, 0, NULL);
  xmlCtxtUseOptions (part->parser, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  return part;
}

PlaitXmlPart *
plait_xml_part_open (PlaitArchive *archive,
                     const char *path,
                     const PlaitXmlHandler *handler,
                     gpointer data)
{
  PlaitArchivePart *file = plait_archive_part_open (archive, path);

  if (file == NULL)
    return NULL;

  PlaitXmlPart *part = plait_xml_part_new (handler, data);
  part->file = file;
  return part;
}

void
plait_xml_part_free (PlaitXmlPart *part)
{
  xmlFreeParserCtxt (part->parser);
  g_clear_pointer (&part->file, plait_archive_part_free);
  g_free (part);
}

guint64
plait_xml_part_get_size (const PlaitXmlPart *part)
{
  return plait_archive_part_get_size (part->file);
}

/* A tag is parsed only once it is whole, so its attributes are counted as they come. */
static void
watch_open_tag (PlaitXmlPart *part, PlaitSpan bytes)
{
  if (part->has_moved)
    part->n_equals_signs = 0;
  for (gsize i = 0; i < bytes.len && !part->has_moved; i++)
    part->n_equals_signs += bytes.data[i] == '=';

  part->has_moved = FALSE;
  if (part->n_equals_signs > STEP_BYTES)
    refuse (part);
}

/* No @bytes mean the end. */
static gboolean
feed (PlaitXmlPart *part, PlaitSpan bytes)
{
  int fault = xmlParseChunk (part->parser, bytes.data, (int) bytes.len, bytes.len == 0);

  watch_open_tag (part, bytes);
  return !part->refused && fault == XML_ERR_OK;
}

PlaitRead
plait_xml_part_step (PlaitXmlPart *part)
{
  char bytes[STEP_BYTES];
  gssize count = plait_archive_part_read (part->file, bytes, sizeof bytes);

  if (count < 0 || !feed (part, (PlaitSpan){ bytes, (gsize) count }))
    return PLAIT_READ_FAILED;
  return count > 0 ? PLAIT_READ_SOME : PLAIT_READ_END;
}

gboolean
plait_xml_part_finish (PlaitXmlPart *part)
{
  PlaitRead result;

  do
    result = plait_xml_part_step (part);
  while (result == PLAIT_READ_SOME);

  return result == PLAIT_READ_END;
}

gboolean
plait_xml_part_feed (PlaitXmlPart *part, PlaitSpan text)
{
  for (gsize at = 0; at < text.len; at += STEP_BYTES)
    if (!feed (part, (PlaitSpan){ text.data + at, MIN (STEP_BYTES, text.len - at) }))
      return FALSE;

  return TRUE;
}

gboolean
plait_xml_part_end (PlaitXmlPart *part)
{
  return feed (part, PLAIT_SPAN (""));
}

gboolean
plait_xml_parse (const PlaitSpan *texts,
                 guint n_texts,
                 const PlaitXmlHandler *handler,
                 gpointer data)
{
  g_autoptr (PlaitXmlPart) part = plait_xml_part_new (handler, data);

  for (guint i = 0; i < n_texts; i++)
    if (!plait_xml_part_feed (part, texts[i]))
      return FALSE;

  return plait_xml_part_end (part);
}

PlaitSpan
plait_xml_get (const PlaitXmlElement *element, const char *attribute)
{
  for (gssize i = 0; i < element->n_attributes; i++)
    {
      const char **parts = (const char **) element->attributes + i * ATTRIBUTE_SIZE;

      if (g_str_equal (parts[ATTRIBUTE_NAME], attribute))
        return plait_span_between (parts[ATTRIBUTE_VALUE], parts[ATTRIBUTE_VALUE_END]);
    }

  return PLAIT_ABSENT;
}

char *
plait_xml_dup (const PlaitXmlElement *element, const char *attribute)
{
  PlaitSpan value = plait_xml_get (element, attribute);

  if (plait_span_is_absent (value))
    return NULL;

  /* While entities are off, libxml2 leaves an ampersand spelled out. */
  GString *text = g_string_new_len (value.data, (gssize) value.len);
  g_string_replace (text, "&#38;", "&", 0);
  return g_string_free (text, FALSE);
}

guint64
plait_xml_parse_count (PlaitSpan digits, guint64 otherwise)
{
  guint64 count = 0;

  if (digits.len == 0 || digits.len > MAX_COUNT_DIGITS)
    return otherwise;

  for (gsize i = 0; i < digits.len; i++)
    {
      if (!g_ascii_isdigit (digits.data[i]))
        return otherwise;
      count = count * 10 + (guint64) (digits.data[i] - '0');
    }

  return count;
}
