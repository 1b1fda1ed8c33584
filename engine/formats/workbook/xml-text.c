#include "engine/formats/workbook/xml-text.h"

#include <errno.h>
#include <stdio.h>

/* Enough for a declaration. */
#define FIRST_BYTES 256

/* No encoding takes fewer than a quarter of UTF-8's bytes. */
#define MAX_GROWTH 4

#define NO_CONVERTER ((GIConv) -1)

struct _PlaitXmlText
{
  PlaitArchivePart *part;
  gboolean has_begun;
  GIConv converter;
  GString *unconverted;
};

PlaitXmlText *
plait_xml_text_open (PlaitArchive *archive, const char *path)
{
  PlaitArchivePart *part = plait_archive_part_open (archive, path);

  if (part == NULL)
    return NULL;

  PlaitXmlText *text = g_new (PlaitXmlText, 1);
  *text = (PlaitXmlText){ part, FALSE, NO_CONVERTER, g_string_new (NULL) };
  return text;
}

void
plait_xml_text_free (PlaitXmlText *text)
{
  if (text->converter != NO_CONVERTER)
    g_iconv_close (text->converter);
  g_string_free (text->unconverted, TRUE);
  plait_archive_part_free (text->part);
  g_free (text);
}

static PlaitRead
unpack (PlaitXmlText *text, gsize size, GString *out)
{
  gsize len = out->len;
  gssize count = plait_archive_part_read (text->part,
                                          g_string_set_size (out, len + size)->str + len, size);

  g_string_truncate (out, len + (gsize) MAX (count, 0));
  return count > 0 ? PLAIT_READ_SOME : count == 0 ? PLAIT_READ_END : PLAIT_READ_FAILED;
}

/* A character that is cut short waits for the rest of its bytes. */
static gboolean
convert (PlaitXmlText *text, GString *out)
{
  char *from = text->unconverted->str;
  gsize left = text->unconverted->len;
  gsize room = left * MAX_GROWTH;
  gsize len = out->len;
  char *to = g_string_set_size (out, len + room)->str + len;
  gboolean is_valid = g_iconv (text->converter, &from, &left, &to, &room) != (gsize) -1 ||
                      errno == EINVAL;

  g_string_truncate (out, (gsize) (to - out->str));
  g_string_erase (text->unconverted, 0, from - text->unconverted->str);
  return is_valid;
}

/* NULL for UTF-8, which some programs write under the name of UTF-16. */
static char *
dup_encoding (const GString *start)
{
  char name[32];

  if (start->len >= 2 && (start->str[1] == '\0' || g_str_has_prefix (start->str, "\xFF\xFE")))
    return g_strdup ("UTF-16LE");
  if (start->len >= 2 && (start->str[0] == '\0' || g_str_has_prefix (start->str, "\xFE\xFF")))
    return g_strdup ("UTF-16BE");

  if (sscanf (start->str, "<?xml version = %*[\"'0-9.] encoding = %*[\"']%31[-_A-Za-z0-9]", name) !=
          1 ||
      g_ascii_strncasecmp (name, "UTF", strlen ("UTF")) == 0)
    return NULL;
  return g_strdup (name);
}

static const char *
skip_declaration (const char *at)
{
  if (g_str_has_prefix (at, "\xEF\xBB\xBF"))
    at += strlen ("\xEF\xBB\xBF");

  const char *end = g_str_has_prefix (at, "<?xml") ? strstr (at, "?>") : NULL;
  return end != NULL ? end + strlen ("?>") : at;
}

static gboolean
begin (PlaitXmlText *text, GString *out)
{
  gsize len = out->len;

  text->has_begun = TRUE;
  if (unpack (text, FIRST_BYTES, text->unconverted) != PLAIT_READ_SOME)
    return FALSE;

  g_autofree char *encoding = dup_encoding (text->unconverted);
  if (encoding == NULL)
    {
      plait_append (out, plait_span_of_string (text->unconverted));
      g_string_truncate (text->unconverted, 0);
    }
  else
    {
      text->converter = g_iconv_open ("UTF-8", encoding);
      if (text->converter == NO_CONVERTER || !convert (text, out))
        return FALSE;
    }

  g_string_erase (out, (gssize) len, skip_declaration (out->str + len) - (out->str + len));
  return TRUE;
}

PlaitRead
plait_xml_text_read (PlaitXmlText *text, gsize size, GString *out)
{
  if (!text->has_begun)
    return begin (text, out) ? PLAIT_READ_SOME : PLAIT_READ_FAILED;
  if (text->converter == NO_CONVERTER)
    return unpack (text, size, out);

  PlaitRead result = unpack (text, size, text->unconverted);

  if (result == PLAIT_READ_END)
    return text->unconverted->len == 0 ? PLAIT_READ_END : PLAIT_READ_FAILED;
  return result == PLAIT_READ_SOME && convert (text, out) ? PLAIT_READ_SOME : PLAIT_READ_FAILED;
}
