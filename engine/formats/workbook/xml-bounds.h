/* Finds where tags and elements end in XML text, without checking them. Each function returns NULL
 * if the text ends too soon. */
#pragma once

#include "engine/base/span.h"

/* Set @end, and leave the rest zero. Then go through the text from left to right. */
typedef struct
{
  const char *end;

  /*< private >*/
  const char *next_exclamation; /* The next "<!" and "<?", or the end. */
  const char *next_question;
} PlaitXmlBounds;

/* The place after the tag, comment, CDATA section or instruction that opens at @at. */
const char *plait_xml_skip_markup (const char *at, const char *end);

/* The same, but past all of an element if its start tag is at @at. */
const char *plait_xml_skip_element (PlaitXmlBounds *bounds, const char *at);

/* The name in a whole start @tag, with its prefix. It is empty for any other markup. */
PlaitSpan plait_xml_get_tag_name (const char *tag);

/* Whether the start tag that ends at @after is the whole of its element. */
static inline gboolean
plait_xml_tag_is_empty (const char *after)
{
  return after[-2] == '/';
}
