#include "engine/formats/xml-part.h"

#include <gsf/gsf-input.h>
#include <libxml/parser.h>

#include "engine/base/limits.h"

#define STEP_BYTES 4096
#define MAX_COUNT_DIGITS 18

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
  GsfInput *input;
  xmlParserCtxt *parser;
  const PlaitXmlHandler *handler;
  gpointer data;
  guint depth;
  gboolean refused;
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

  if (++part->depth > PLAIT_MAX_DEPTH)
    refuse (part);
  else if (part->handler->start != NULL)
    part->handler->start (part->data, &element);
}

static void
on_end (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
  PlaitXmlPart *part = data;

  part->depth--;
  if (part->handler->end != NULL)
    part->handler->end (part->data, (const char *) name);
}

static void
on_text (void *data, const xmlChar *text, int len)
{
  PlaitXmlPart *part = data;

  if (part->handler->text != NULL)
    part->handler->text (part->data, (PlaitSpan){ (const char *) text, (gsize) len });
}

static void
on_dtd (void *data, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
  refuse (data);
}

static GsfInput *
find_member (GsfInfile *archive, const char *path)
{
  g_auto (GStrv) names = g_strsplit (path + (path[0] == '/'), "/", -1);
  GsfInput *member = g_object_ref (GSF_INPUT (archive));

  for (guint i = 0; names[i] != NULL && member != NULL; i++)
    {
      GsfInput *folder = member;

      member = gsf_infile_num_children (GSF_INFILE (folder)) > 0
                   ? gsf_infile_child_by_name (GSF_INFILE (folder), names[i])
                   : NULL;
      g_object_unref (folder);
    }

  return member;
}

static gpointer
init_library (gpointer unused)
{
  xmlInitParser ();
  return NULL;
}

PlaitXmlPart *
plait_xml_part_open (GsfInfile *archive,
                     const char *path,
                     const PlaitXmlHandler *handler,
                     gpointer data)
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
  GsfInput *input = find_member (archive, path);
  PlaitXmlPart *part;

  if (input == NULL)
    return NULL;

  g_once (&once, init_library, NULL);
  part = g_new0 (PlaitXmlPart, 1);
  *part = (PlaitXmlPart){ .input = input, .handler = handler, .data = data };
  part->parser = xmlCreatePushParserCtxt (&events, part, NULL, 0, NULL);
  xmlCtxtUseOptions (part->parser, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  return part;
}

void
plait_xml_part_free (PlaitXmlPart *part)
{
  xmlFreeParserCtxt (part->parser);
  g_object_unref (part->input);
  g_free (part);
}

guint64
plait_xml_part_get_size (const PlaitXmlPart *part)
{
  return (guint64) gsf_input_size (part->input);
}

PlaitRead
plait_xml_part_step (PlaitXmlPart *part)
{
  guint8 bytes[STEP_BYTES];
  gsf_off_t count = CLAMP (gsf_input_remaining (part->input), 0, STEP_BYTES);

  if (count > 0 && gsf_input_read (part->input, (gsize) count, bytes) == NULL)
    return PLAIT_READ_FAILED;

  xmlParseChunk (part->parser, (const char *) bytes, (int) count, count == 0);
  if (part->refused || !part->parser->wellFormed || part->parser->disableSAX)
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
  GString *text;

  if (plait_span_is_absent (value))
    return NULL;

  /* While entities are off, libxml2 leaves an ampersand spelled out. */
  text = g_string_new_len (value.data, (gssize) value.len);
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
