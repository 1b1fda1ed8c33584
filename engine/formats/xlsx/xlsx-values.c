#include "engine/formats/xlsx/xlsx-values.h"

#define ESCAPE_BYTES 7

/* The UTF-16 unit that an escape at the start of @text stands for, or -1. */
static int
read_escape (PlaitSpan text)
{
  int unit = 0;

  if (text.len < ESCAPE_BYTES || text.data[0] != '_' || text.data[1] != 'x' ||
      text.data[ESCAPE_BYTES - 1] != '_')
    return -1;

  for (guint i = 2; i < ESCAPE_BYTES - 1; i++)
    {
      if (!g_ascii_isxdigit (text.data[i]))
        return -1;
      unit = unit * 16 + g_ascii_xdigit_value (text.data[i]);
    }

  return unit;
}

/* Appends the character that the escapes at the start of @text stand for, or else its first byte.
 * Returns how many bytes that took. */
static gsize
unescape_one (PlaitSpan text, GString *out)
{
  int first = read_escape (text);
  int second = first >= 0xD800 && first < 0xDC00
                   ? read_escape ((PlaitSpan){ text.data + ESCAPE_BYTES, text.len - ESCAPE_BYTES })
                   : -1;

  if (second >= 0xDC00 && second < 0xE000)
    {
      g_string_append_unichar (out,
                               (gunichar) (0x10000 + ((first - 0xD800) << 10) + second - 0xDC00));
      return (gsize) 2 * ESCAPE_BYTES;
    }
  if (first >= 0 && g_unichar_validate ((gunichar) first))
    {
      g_string_append_unichar (out, (gunichar) first);
      return ESCAPE_BYTES;
    }

  g_string_append_c (out, text.data[0]);
  return 1;
}

void
plait_xlsx_unescape (PlaitSpan text, GString *out)
{
  const char *end = plait_span_end (text);
  const char *at = text.data;
  const char *mark;

  while ((mark = memchr (at, '_', (gsize) (end - at))) != NULL)
    {
      plait_append (out, plait_span_between (at, mark));
      at = mark + unescape_one (plait_span_between (mark, end), out);
    }

  plait_append (out, plait_span_between (at, end));
}

/* Returns the character at @at if XML cannot carry it, or else -1. */
static int
find_banned (const char *at)
{
  guchar byte = (guchar) *at;

  if (byte == 0xEF && g_utf8_get_char (at) >= 0xFFFE)
    return (int) g_utf8_get_char (at);
  return byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r' ? byte : -1;
}

/* Whether the underscore at @at would be read as the start of an escape. Some programs take one
 * that has fewer than four digits. */
static gboolean
opens_escape (const char *at, const char *end)
{
  const char *after = at + 2;

  if (end - at < 4 || at[1] != 'x')
    return FALSE;
  while (after < end - 1 && after < at + 6 && g_ascii_isxdigit (*after))
    after++;
  return after > at + 2 && (*after == '_' || find_banned (after) >= 0);
}

void
plait_xlsx_escape (PlaitSpan text, GString *out)
{
  static const char *const entities[G_MAXUINT8 + 1] = {
    ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\r'] = "&#13;",
  };
  const char *end = plait_span_end (text);
  const char *plain = text.data;

  for (const char *at = text.data; at < end; at++)
    {
      const char *entity = entities[(guchar) *at];
      int escaped = *at == '_' && opens_escape (at, end) ? '_' : find_banned (at);

      if (entity == NULL && escaped < 0)
        continue;

      plait_append (out, plait_span_between (plain, at));
      if (entity != NULL)
        g_string_append (out, entity);
      else
        g_string_append_printf (out, "_x%04X_", (guint) escaped);
      plain = g_utf8_next_char (at);
    }

  plait_append (out, plait_span_between (plain, end));
}
