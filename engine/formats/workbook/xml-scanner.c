#include "engine/formats/workbook/xml-scanner.h"

#define MAX_NAME_BYTES 64
#define MAX_VALUE_BYTES 1024
#define MAX_REFERENCE_DIGITS 7

static const struct
{
  const char *spelling;
  char character;
} entities[] = {
  { "&amp;", '&' }, { "&lt;", '<' }, { "&gt;", '>' }, { "&quot;", '"' }, { "&apos;", '\'' },
};

static inline gboolean
is_plain (char c)
{
  return (guchar) c >= ' ' && (guchar) c < 0x7F && c != '<' && c != '&' && c != '>';
}

static gboolean
take_word (PlaitXmlScanner *scanner)
{
  const char *start = scanner->at;

  if (scanner->at == scanner->end || !g_ascii_isalpha (*scanner->at))
    return FALSE;
  while (scanner->at < scanner->end && g_ascii_isalnum (*scanner->at))
    scanner->at++;
  return scanner->at - start <= MAX_NAME_BYTES;
}

static gboolean
take_attribute (PlaitXmlScanner *scanner, PlaitXmlAttribute *attribute)
{
  const char *start = scanner->at;

  if (plait_xml_take (scanner, PLAIT_SPAN ("xmlns")) || !take_word (scanner))
    return FALSE;
  if (plait_xml_take (scanner, PLAIT_SPAN (":")))
    {
      start = scanner->at;
      if (!take_word (scanner))
        return FALSE;
    }

  attribute->name = plait_span_between (start, scanner->at);
  if (!plait_xml_take (scanner, PLAIT_SPAN ("=\"")) && !plait_xml_take (scanner, PLAIT_SPAN ("='")))
    return FALSE;

  const char *quote = scanner->at - 1;
  while (scanner->at < scanner->end && *scanner->at != *quote && is_plain (*scanner->at))
    scanner->at++;
  attribute->value = plait_span_between (quote + 1, scanner->at);
  return attribute->value.len <= MAX_VALUE_BYTES &&
         plait_xml_take (scanner, (PlaitSpan){ quote, 1 });
}

static gboolean
repeats_name (const PlaitXmlTag *tag, PlaitSpan name)
{
  for (guint i = 0; i < tag->n_attributes; i++)
    if (plait_span_equal (tag->attributes[i].name, name))
      return TRUE;

  return FALSE;
}

gboolean
plait_xml_take_attributes (PlaitXmlScanner *scanner, PlaitXmlTag *tag)
{
  for (tag->n_attributes = 0;; tag->n_attributes++)
    {
      PlaitXmlAttribute *attribute = &tag->attributes[tag->n_attributes];
      gboolean has_space = plait_xml_take (scanner, PLAIT_SPAN (" "));

      tag->is_empty = plait_xml_take (scanner, PLAIT_SPAN ("/>"));
      if (tag->is_empty || plait_xml_take (scanner, PLAIT_SPAN (">")))
        return TRUE;

      if (!has_space || tag->n_attributes == G_N_ELEMENTS (tag->attributes) ||
          !take_attribute (scanner, attribute) || repeats_name (tag, attribute->name))
        return FALSE;
    }
}

static gboolean
is_allowed (gunichar c)
{
  return c >= ' ' ? g_unichar_validate (c) && c != 0xFFFE && c != 0xFFFF
                  : c == '\t' || c == '\n' || c == '\r';
}

static gboolean
take_reference (PlaitXmlScanner *scanner, gunichar *c)
{
  for (guint i = 0; i < G_N_ELEMENTS (entities); i++)
    if (plait_xml_take (scanner, plait_span_of_text (entities[i].spelling)))
      {
        *c = (gunichar) entities[i].character;
        return TRUE;
      }

  if (!plait_xml_take (scanner, PLAIT_SPAN ("&#")))
    return FALSE;

  guint base = plait_xml_take (scanner, PLAIT_SPAN ("x")) ? 16 : 10;
  const char *end = scanner->at + MIN (MAX_REFERENCE_DIGITS, scanner->end - scanner->at);

  for (*c = 0; scanner->at < end && (guint) g_ascii_xdigit_value (*scanner->at) < base;
       scanner->at++)
    *c = *c * base + (guint) g_ascii_xdigit_value (*scanner->at);
  return is_allowed (*c) && plait_xml_take (scanner, PLAIT_SPAN (";"));
}

/* Moves past all that stands for itself. The text follows a tag, so it is safe to look back. */
static void
take_literal (PlaitXmlScanner *scanner)
{
  const char *at = scanner->at;

  while (TRUE)
    {
      while (at < scanner->end && is_plain (*at))
        at++;
      if (at == scanner->end || *at == '<' || *at == '&' || *at == '\r' ||
          (*at == '>' && at[-1] == ']') ||
          !is_allowed (g_utf8_get_char_validated (at, scanner->end - at)))
        break;
      at = g_utf8_next_char (at);
    }

  scanner->at = at;
}

static gboolean
is_at_tag (const PlaitXmlScanner *scanner)
{
  return scanner->at < scanner->end && *scanner->at == '<';
}

gboolean
plait_xml_take_text (PlaitXmlScanner *scanner, GString *scratch, PlaitSpan *text)
{
  const char *start = scanner->at;

  take_literal (scanner);
  *text = plait_span_between (start, scanner->at);
  if (is_at_tag (scanner))
    return TRUE;

  plait_append (g_string_truncate (scratch, 0), *text);
  while (!is_at_tag (scanner))
    {
      gunichar c = '\n';

      if (!plait_xml_take (scanner, PLAIT_SPAN ("\r\n")) && !take_reference (scanner, &c))
        return FALSE;

      start = scanner->at;
      take_literal (scanner);
      plait_append (g_string_append_unichar (scratch, c), plait_span_between (start, scanner->at));
    }

  *text = plait_span_of_string (scratch);
  return TRUE;
}

gboolean
plait_xml_take_string (PlaitXmlScanner *scanner, GString *scratch, PlaitSpan *text)
{
  PlaitXmlTag tag;

  *text = PLAIT_SPAN ("");
  return plait_xml_take_space (scanner) && PLAIT_XML_TAKE_START (scanner, "t") &&
         plait_xml_take_attributes (scanner, &tag) &&
         (tag.is_empty ||
          (plait_xml_take_text (scanner, scratch, text) && PLAIT_XML_TAKE_END (scanner, "t"))) &&
         plait_xml_take_space (scanner);
}
