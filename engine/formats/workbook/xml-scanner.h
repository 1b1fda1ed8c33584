/* A shortcut through the plain XML that fills most workbooks. Each function takes what it names and
 * moves past it, or declines with FALSE. None takes anything that libxml2 would refuse or read
 * otherwise, so only libxml2 has to handle every case or find what is wrong. */
#pragma once

#include "engine/base/span.h"

typedef struct
{
  const char *at;
  const char *end;
  PlaitSpan prefix; /* Of every element's name, with its colon. */
} PlaitXmlScanner;

typedef struct
{
  PlaitSpan name; /* Without its prefix. */
  PlaitSpan value;
} PlaitXmlAttribute;

#define PLAIT_XML_SCANNER_MAX_ATTRIBUTES 12

/* The attributes of a start tag. */
typedef struct
{
  PlaitXmlAttribute attributes[PLAIT_XML_SCANNER_MAX_ATTRIBUTES];
  guint n_attributes;
  gboolean is_empty; /* It ends in "/>". */
} PlaitXmlTag;

/* These do not move if they decline. */

G_ALWAYS_INLINE static inline gboolean
plait_xml_take (PlaitXmlScanner *scanner, PlaitSpan text)
{
  if ((gsize) (scanner->end - scanner->at) < text.len ||
      memcmp (scanner->at, text.data, text.len) != 0)
    return FALSE;

  scanner->at += text.len;
  return TRUE;
}

/* @before, the prefix, and @after: "</" and "row>". */
G_ALWAYS_INLINE static inline gboolean
plait_xml_take_prefixed (PlaitXmlScanner *scanner, PlaitSpan before, PlaitSpan after)
{
  const char *start = scanner->at;

  if (plait_xml_take (scanner, before) &&
      (scanner->prefix.len == 0 || plait_xml_take (scanner, scanner->prefix)) &&
      plait_xml_take (scanner, after))
    return TRUE;

  scanner->at = start;
  return FALSE;
}

#define PLAIT_XML_TAKE_START(scanner, literal)                                                     \
  plait_xml_take_prefixed (scanner, PLAIT_SPAN ("<"), PLAIT_SPAN (literal))
#define PLAIT_XML_TAKE_END(scanner, name)                                                          \
  plait_xml_take_prefixed (scanner, PLAIT_SPAN ("</"), PLAIT_SPAN (name ">"))

/* Always TRUE. */
static inline gboolean
plait_xml_take_space (PlaitXmlScanner *scanner)
{
  while (
      scanner->at < scanner->end && *scanner->at <= ' ' &&
      (*scanner->at == ' ' || *scanner->at == '\n' || *scanner->at == '\r' || *scanner->at == '\t'))
    scanner->at++;
  return TRUE;
}

/* These may move though they decline. */

/* All of a start tag that follows its name. */
gboolean plait_xml_take_attributes (PlaitXmlScanner *scanner, PlaitXmlTag *tag);

/* The text up to the next tag. @text points into the XML, or else into @scratch. */
gboolean plait_xml_take_text (PlaitXmlScanner *scanner, GString *scratch, PlaitSpan *text);

/* A whole element "t", which holds a string, and any space around it. */
gboolean plait_xml_take_string (PlaitXmlScanner *scanner, GString *scratch, PlaitSpan *text);
