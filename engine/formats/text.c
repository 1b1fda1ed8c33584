#include "engine/formats/text.h"

#include <glib/gi18n.h>

#include "engine/formats/bytes.h"

/* How many vectors can be tallied before a place's tally overflows. */
#define ROUNDS G_MAXINT8

/* Any name that iconv knows will do; these are offered. */
static const PlaitChoice common_encodings[] = {
  { "UTF-8", N_ ("Unicode (UTF-8)"), NULL, NULL },
  { "UTF-16", N_ ("Unicode (UTF-16)"), NULL, NULL },
  { "windows-1252", N_ ("Western European"), NULL, NULL },
  { "ISO-8859-15", N_ ("Western European (ISO)"), NULL, NULL },
  { "macintosh", N_ ("Western European (Mac)"), NULL, NULL },
  { "windows-1250", N_ ("Central European"), NULL, NULL },
  { "windows-1251", N_ ("Cyrillic"), NULL, NULL },
  { "CP932", N_ ("Japanese (Shift JIS)"), NULL, NULL },
  { "GB18030", N_ ("Chinese, simplified"), NULL, NULL },
  { "Big5", N_ ("Chinese, traditional"), NULL, NULL },
  { "CP949", N_ ("Korean"), NULL, NULL },
  { .name = NULL },
};

const PlaitSetting plait_encoding_settings[] = {
  {
      .name = "encoding",
      .kind = PLAIT_SETTING_TEXT,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Encoding"),
      .help = N_ ("The character set that the file was saved in, such as windows-1252 or UTF-16."),
      .without = "text",
      .default_json = "\"UTF-8\"",
      .choices = common_encodings,
  },
  { .name = NULL },
};

typedef PlaitBytes (*Test) (PlaitBytes bytes, PlaitBytes following);

static inline PlaitBytes
is_line_feed (PlaitBytes bytes, PlaitBytes following)
{
  return bytes == '\n';
}

static inline PlaitBytes
is_line_end (PlaitBytes bytes, PlaitBytes following)
{
  return (bytes == '\n') | ((bytes == '\r') & (following != '\n'));
}

static inline PlaitBytes
is_continuation (PlaitBytes bytes, PlaitBytes following)
{
  return bytes < (signed char) 0xC0;
}

static inline guint64
add_up (PlaitBytes tallies)
{
  guint64 sum = 0;

  for (guint i = 0; i < PLAIT_BYTES_WIDTH; i++)
    sum += (guchar) tallies[i];
  return sum;
}

G_ALWAYS_INLINE static inline guint64
count_bytes (PlaitSpan text, Test test)
{
  char tail[PLAIT_BYTES_WIDTH + 1] = { 0 };
  const char *at = text.data;
  guint64 count = 0;

  for (gsize vectors = text.len > 0 ? (text.len - 1) / PLAIT_BYTES_WIDTH : 0; vectors > 0;)
    {
      gsize rounds = MIN (vectors, ROUNDS);
      PlaitBytes tallies = { 0 };

      for (gsize i = 0; i < rounds; i++, at += PLAIT_BYTES_WIDTH)
        tallies -= test (plait_bytes_load (at), plait_bytes_load (at + 1));
      count += add_up (tallies);
      vectors -= rounds;
    }

  memcpy (tail, at, (gsize) (plait_span_end (text) - at));
  return count + add_up (-test (plait_bytes_load (tail), plait_bytes_load (tail + 1)));
}

void
plait_place_advance (PlaitPlace *place, PlaitSpan text)
{
  const char *last_feed = memrchr (text.data, '\n', text.len);

  place->line += place->returns_end_lines ? count_bytes (text, is_line_end)
                                          : count_bytes (text, is_line_feed);
  if (last_feed != NULL)
    {
      place->column = 1;
      text = plait_span_between (last_feed + 1, plait_span_end (text));
    }
  place->column += text.len - count_bytes (text, is_continuation);
}

const char *
plait_text_find_bad_byte (PlaitSpan text)
{
  const char *stop;

  while (!g_utf8_validate_len (text.data, text.len, &stop))
    {
      if (*stop != '\0')
        return stop;
      text = plait_span_between (stop + 1, plait_span_end (text));
    }

  return NULL;
}

gboolean
plait_text_equal_but_for_case (const char *a, const char *b)
{
  g_autofree char *folded_a = g_utf8_casefold (a, -1);
  g_autofree char *folded_b = g_utf8_casefold (b, -1);

  return g_str_equal (folded_a, folded_b);
}
