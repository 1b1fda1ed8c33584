#include "engine/formats/workbook/xml-bounds.h"

/* Markup in which a bracket opens no tag. */
static const char *const verbatim[][2] = {
  { "<!--", "-->" },
  { "<![CDATA[", "]]>" },
  { "<?", "?>" },
};

static const char *
skip_tag (const char *at, const char *end)
{
  char quote = '\0';

  for (; at < end; at++)
    if (quote != '\0')
      quote = *at == quote ? '\0' : quote;
    else if (*at == '"' || *at == '\'')
      quote = *at;
    else if (*at == '>')
      return at + 1;

  return NULL;
}

const char *
plait_xml_skip_markup (const char *at, const char *end)
{
  gsize len = (gsize) (end - at);
  gboolean is_tag = len < 2 || (at[1] != '!' && at[1] != '?');

  for (guint i = 0; i < G_N_ELEMENTS (verbatim) && !is_tag; i++)
    {
      PlaitSpan opening = plait_span_of_text (verbatim[i][0]);
      PlaitSpan closing = plait_span_of_text (verbatim[i][1]);

      if (len >= opening.len && memcmp (at, opening.data, opening.len) == 0)
        {
          at = memmem (at + opening.len, len - opening.len, closing.data, closing.len);
          return at != NULL ? at + closing.len : NULL;
        }
    }

  return skip_tag (at, end);
}

static gboolean
ends_name (char c)
{
  return (guchar) c <= ' ' || c == '>' || c == '/' || c == '<' || c == '!' || c == '?';
}

PlaitSpan
plait_xml_get_tag_name (const char *tag)
{
  const char *end = tag + 1;

  while (!ends_name (*end))
    end++;
  return plait_span_between (tag + 1, end);
}

/* Brackets are everywhere, so these search for what is rare, and then look back. */

static const char *
find_bracket_with (char mark, const char *start, const char *end)
{
  for (const char *at = start; (at = memchr (at, mark, (gsize) (end - at))) != NULL; at++)
    if (at > start && at[-1] == '<')
      return at - 1;

  return end;
}

/* The next start or end tag of @name, or what looks like one. @start is after such a tag. */
static const char *
find_tag (PlaitSpan name, const char *start, const char *end)
{
  char last = name.data[name.len - 1];

  for (const char *at = start; (at = memchr (at, last, (gsize) (end - at))) != NULL && ++at < end;)
    {
      const char *before = at - name.len - 1;
      const char *tag = before - (*before == '/');

      if (*tag == '<' && tag >= start && ends_name (*at) &&
          memcmp (before + 1, name.data, name.len) == 0)
        return tag;
    }

  return NULL;
}

static const char *
find_verbatim (PlaitXmlBounds *bounds, const char *at)
{
  if (bounds->next_exclamation == NULL || bounds->next_exclamation < at)
    bounds->next_exclamation = find_bracket_with ('!', at, bounds->end);
  if (bounds->next_question == NULL || bounds->next_question < at)
    bounds->next_question = find_bracket_with ('?', at, bounds->end);
  return MIN (bounds->next_exclamation, bounds->next_question);
}

/* Only tags of the element's own name tell where it ends, so no others are looked at. */
const char *
plait_xml_skip_element (PlaitXmlBounds *bounds, const char *at)
{
  const char *tag = at;

  at = plait_xml_skip_markup (tag, bounds->end);
  if (at == NULL || plait_xml_tag_is_empty (at))
    return at;

  PlaitSpan name = plait_xml_get_tag_name (tag);
  for (gsize depth = name.len > 0; depth > 0;)
    {
      if (tag < at)
        tag = find_tag (name, at, bounds->end);
      if (tag == NULL)
        return NULL;

      const char *other = find_verbatim (bounds, at);
      at = plait_xml_skip_markup (MIN (tag, other), bounds->end);
      if (at == NULL)
        return NULL;
      if (tag < other)
        depth = tag[1] == '/' ? depth - 1 : depth + !plait_xml_tag_is_empty (at);
    }

  return at;
}
