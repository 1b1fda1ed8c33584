#include "engine/formats/encodings.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/formats/signature.h"
#include "engine/formats/text.h"

#define MAX_OFFERS 4

/* What is shown of a line, around its first bad byte. The rest of what is read only judges. */
#define BYTES_BEFORE 20
#define SAMPLE_CHARACTERS 48
#define BYTES_JUDGED 2048

/* How many more lines are tried, for one that tells the offers apart. */
#define MAX_LINES_TRIED 200
#define BYTES_SEARCHED (64 << 10)

#define IMPOSSIBLE G_MAXUINT

typedef struct
{
  const char *encoding;
  const char *label;
  char *sample;
  guint oddness;
} Reading;

static void
clear_reading (gpointer reading)
{
  g_free (((Reading *) reading)->sample);
}

/* Greek beside Latin is odd, but Japanese mixes several scripts, and Latin with them. */
static GUnicodeScript
get_alphabet (gunichar c)
{
  return g_unichar_iswide (c) ? G_UNICODE_SCRIPT_HAN : g_unichar_get_script (c);
}

/* How seldom @c follows @before in real text. */
static guint
rate_pair (gunichar before, gunichar c)
{
  if (before < 0x80 && c < 0x80)
    return 0;
  if (!g_unichar_isalpha (c))
    return c >= 0x80 && !g_unichar_iswide (c) && g_unichar_type (c) != G_UNICODE_CURRENCY_SYMBOL
               ? 2
               : 0;
  if (!g_unichar_isalpha (before))
    return before >= 0x80 || get_alphabet (c) == G_UNICODE_SCRIPT_KATAKANA;
  if (get_alphabet (before) != get_alphabet (c) ||
      (g_unichar_islower (before) && g_unichar_isupper (c)))
    return 3;
  return before >= 0x80 && c >= 0x80 &&
         (get_alphabet (c) == G_UNICODE_SCRIPT_LATIN ||
          get_alphabet (c) == G_UNICODE_SCRIPT_KATAKANA);
}

static guint
rate_text (const char *text, gsize length)
{
  gunichar before = ' ';
  guint oddness = 0;

  for (const char *at = text; at < text + length; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (c == 0 || (c >= 0x80 && (g_unichar_iscntrl (c) || !g_unichar_isdefined (c) ||
                                   g_unichar_type (c) == G_UNICODE_PRIVATE_USE)))
        return IMPOSSIBLE;
      oddness += rate_pair (before, c);
      before = c;
    }

  return oddness;
}

static int
compare_readings (gconstpointer a, gconstpointer b)
{
  return (int) ((const Reading *) a)->oddness - (int) ((const Reading *) b)->oddness;
}

/* @bytes may end inside a character. */
static void
try_reading (GArray *readings,
             const char *encoding,
             const char *label,
             PlaitSpan bytes,
             const char *lead)
{
  gsize n_read = 0;
  gsize length = 0;
  g_autofree char *text = g_convert (bytes.data, (gssize) bytes.len, "UTF-8", encoding, &n_read,
                                     &length, NULL);
  guint oddness = text != NULL && length > 0 ? rate_text (text, length) : IMPOSSIBLE;

  if (oddness == IMPOSSIBLE)
    return;

  const char *line = g_str_has_prefix (text, PLAIT_UTF8_MARK) ? text + strlen (PLAIT_UTF8_MARK)
                                                              : text;
  g_autofree char *shown = plait_message_shorten ((PlaitSpan){ line, strcspn (line, "\r\n") },
                                                  SAMPLE_CHARACTERS);
  Reading reading = { encoding, label, g_strconcat (lead, shown, NULL), oddness };

  g_array_append_val (readings, reading);
}

static GArray *
new_readings (void)
{
  GArray *readings = g_array_new (FALSE, FALSE, sizeof (Reading));

  g_array_set_clear_func (readings, clear_reading);
  return readings;
}

/* Some may read all that was tried alike, and differ further on. */
static void
offer_best (GPtrArray **answers, GArray *readings, guint most)
{
  g_array_sort (readings, compare_readings);
  for (guint i = 0; i < MIN (readings->len, most); i++)
    {
      const Reading *reading = &g_array_index (readings, Reading, i);
      g_autofree char *settings = g_strdup_printf ("{\"encoding\":\"%s\"}", reading->encoding);

      plait_answers_add (answers, reading->label, settings)->sample = g_strdup (reading->sample);
    }
}

static gboolean
starts_line (PlaitSpan text, const char *at)
{
  return at == text.data || at[-1] == '\n' || at[-1] == '\r';
}

/* How each encoding reads @text from a little before the byte @bad, the likeliest first. */
static GArray *
read_around (PlaitSpan text, const char *bad, gsize max_bytes)
{
  GArray *readings = new_readings ();
  const char *start = bad;

  /* It starts after an ASCII byte if it can, since any other may be half a character. */
  while (!starts_line (text, start) &&
         (bad - start < BYTES_BEFORE ||
          ((guchar) start[-1] >= 0x80 && bad - start < BYTES_JUDGED / 2)))
    start--;

  PlaitSpan bytes = { start, MIN ((gsize) (plait_span_end (text) - start), max_bytes) };

  for (const PlaitChoice *choice = plait_encoding_settings[0].choices; choice->name != NULL;
       choice++)
    if (!g_str_has_prefix (choice->name, "UTF"))
      try_reading (readings, choice->name, _ (choice->label), bytes,
                   starts_line (text, start) ? "" : "…");
  g_array_sort (readings, compare_readings);
  return readings;
}

/* The reading among @readings that has the encoding of @offer, or NULL. */
static const Reading *
find_reading (const GArray *readings, const Reading *offer)
{
  for (guint i = 0; i < readings->len; i++)
    if (g_str_equal (g_array_index (readings, Reading, i).encoding, offer->encoding))
      return &g_array_index (readings, Reading, i);
  return NULL;
}

/* How many different samples @readings has for the @offers; 0 if it lacks one. */
static guint
count_samples (const GArray *offers, const GArray *readings)
{
  g_autoptr (GHashTable) samples = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < offers->len; i++)
    {
      const Reading *reading = find_reading (readings, &g_array_index (offers, Reading, i));

      if (reading == NULL)
        return 0;
      g_hash_table_add (samples, reading->sample);
    }

  return g_hash_table_size (samples);
}

/* Gives the @offers the samples of the line, from @bad on, that most of them read differently. */
static void
tell_apart (GArray *offers, PlaitSpan text, const char *bad)
{
  const char *end = bad + MIN (plait_span_end (text) - bad, BYTES_SEARCHED);
  guint most = count_samples (offers, offers);
  guint n_tried = 0;

  for (const char *at = bad; at < end && most < offers->len && n_tried < MAX_LINES_TRIED; at++)
    {
      if ((guchar) *at < 0x80)
        continue;

      g_autoptr (GArray) readings = read_around (text, at, (gsize) 4 * SAMPLE_CHARACTERS);
      guint count = count_samples (offers, readings);

      for (guint i = 0; count > most && i < offers->len; i++)
        {
          Reading *offer = &g_array_index (offers, Reading, i);

          g_free (offer->sample);
          offer->sample = g_strdup (find_reading (readings, offer)->sample);
        }

      most = MAX (most, count);
      n_tried++;
      while (at + 1 < end && !starts_line (text, at + 1))
        at++;
    }
}

void
plait_offer_encodings (GPtrArray **answers, PlaitSpan text, const char *bad)
{
  g_autoptr (GArray) offers = read_around (text, bad, BYTES_JUDGED);

  g_array_set_size (offers, MIN (offers->len, MAX_OFFERS));
  tell_apart (offers, text, bad);
  offer_best (answers, offers, MAX_OFFERS);
}

char *
plait_guess_text (PlaitSpan bytes)
{
  if (g_utf8_validate_len (bytes.data, bytes.len, NULL))
    return NULL;

  g_autoptr (GArray) readings = read_around (bytes, bytes.data, BYTES_JUDGED);
  gsize n_read = 0;

  if (readings->len == 0)
    return NULL;

  return g_convert (bytes.data, (gssize) MIN (bytes.len, BYTES_JUDGED), "UTF-8",
                    g_array_index (readings, Reading, 0).encoding, &n_read, NULL, NULL);
}

void
plait_offer_unicode_encodings (GPtrArray **answers, PlaitSpan head)
{
  /* The first three go by a byte order mark. */
  static const char *const encodings[] = { "UTF-8",    "UTF-32",   "UTF-16",  "UTF-32LE",
                                           "UTF-32BE", "UTF-16LE", "UTF-16BE" };
  g_autoptr (GArray) readings = new_readings ();
  gboolean is_marked = head.len >= 4 &&
                       ((guchar) head.data[0] >= 0xFE || (guchar) head.data[2] == 0xFE);

  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++)
    if (i == 0 || (i < 3) == is_marked)
      try_reading (readings, encodings[i], encodings[i], head, "");

  /* The wrong byte order turns Latin letters into Chinese ones. */
  for (guint i = 0; i < readings->len; i++)
    {
      Reading *reading = &g_array_index (readings, Reading, i);

      reading->oddness =
          (guint) (strlen (reading->sample) - (gsize) g_utf8_strlen (reading->sample, -1));
    }
  offer_best (answers, readings, 1);
}
