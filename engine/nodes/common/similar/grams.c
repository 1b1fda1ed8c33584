#include "engine/nodes/common/similar/grams.h"

#include "engine/nodes/common/similar/signs.h"
#include "engine/nodes/common/similar/words.h"
#include "engine/record/number.h"

#define USUAL_WIDTH 3
#define MAX_WIDTH 4

#define MAX_PAIRED_WORDS 4
#define MAX_PAIRS (2 * MAX_PAIRED_WORDS * (MAX_PAIRED_WORDS - 1))
#define END_LETTERS 2

/* No text is told from another by what follows this much of it. */
#define MAX_TEXT_BYTES 16384

/* A gram's lowest bit says whether it is a number, and the next keeps it from being 0. */
#define AS_LETTERS(hash) (((hash) & ~1U) | 2U)
#define AS_NUMBER(hash) ((hash) | 3U)

#define FIRST_WIDE_CHARACTER 0x1100

/* The last characters of a word, the latest first. */
typedef struct
{
  gunichar characters[MAX_WIDTH];
  guint widths[MAX_WIDTH];
  guint count;
} Window;

void
plait_gram_set_clear (PlaitGramSet *set)
{
  g_free (set->grams);
  g_free (set->slots);
}

void
plait_gram_set_reset (PlaitGramSet *set, gsize count)
{
  gsize n_slots = (gsize) 2 << g_bit_storage (count);

  if (n_slots > set->room)
    {
      set->room = n_slots;
      set->slots = g_renew (PlaitGramSlot, set->slots, n_slots);
      set->grams = g_renew (PlaitGram, set->grams, n_slots / 2);
    }

  memset (set->slots, 0, n_slots * sizeof (PlaitGramSlot));
  set->mask = (guint) n_slots - 1;
  set->count = 0;
}

void
plait_gram_set_add (PlaitGramSet *set, guint32 hash, guint word)
{
  PlaitGramSlot *slot = plait_gram_set_find (set, hash);

  if (slot->hash == 0)
    set->grams[set->count++] = (PlaitGram){ hash, word };
  slot->hash = hash;
}

/* Adds the gram that ends in @c. A word that is too short for any has one of all that it is. */
static inline void
slide (PlaitGramSet *set, Window *window, gunichar c, guint width, guint word)
{
  guint64 packed = 0;
  guint covered = 0;

  for (guint i = MAX_WIDTH - 1; i > 0; i--)
    {
      window->characters[i] = window->characters[i - 1];
      window->widths[i] = window->widths[i - 1];
    }
  window->characters[0] = c;
  window->widths[0] = c >= FIRST_WIDE_CHARACTER && g_unichar_iswide (c) ? 2 : 1;
  window->count = MIN (window->count + 1, MAX_WIDTH);

  for (guint i = 0; i < window->count && covered < width; i++)
    {
      packed = packed * 0x100000001b3U + window->characters[i];
      covered += window->widths[i];
    }

  if (covered >= width || c == ' ')
    plait_gram_set_add (set, AS_LETTERS (plait_gram_mix (packed)), word);
}

/* Any marks in @letters are passed over. */
static void
cut_word (PlaitGramSet *set, PlaitSpan letters, guint width, guint word)
{
  Window window = { { ' ' }, { 1 }, 1 };

  for (const char *at = letters.data; at < plait_span_end (letters); at = g_utf8_next_char (at))
    if (!plait_is_word_break (*at))
      slide (set, &window, (guchar) *at < 0x80 ? (gunichar) *at : g_utf8_get_char (at), width,
             word);
  slide (set, &window, ' ', width, word);
}

static PlaitSpan
shorten (PlaitSpan text)
{
  if (text.len <= MAX_TEXT_BYTES)
    return text;
  return plait_span_between (text.data,
                             g_utf8_find_prev_char (text.data, text.data + MAX_TEXT_BYTES + 1));
}

static void
cut (PlaitGramSet *set, PlaitSpan text, guint width)
{
  text = shorten (text);

  const char *end = plait_span_end (text);
  const char *whole = text.data;
  const char *part = text.data;
  guint word = 0;

  /* A character ends a gram of its part and one of its whole, and may end a number. */
  plait_gram_set_reset (set, 3 * (text.len + 1) + (width == MAX_WIDTH ? MAX_PAIRS : 0));
  for (const char *at = text.data; at <= end && text.len > 0; at++)
    {
      if (at < end && !plait_is_word_break (*at))
        continue;

      gboolean ends_whole = at == end || *at == ' ';

      cut_word (set, plait_span_between (part, at), width, word++);
      if (ends_whole && whole != part)
        cut_word (set, plait_span_between (whole, at), width, word++);
      part = at + 1;
      whole = ends_whole ? part : whole;
    }
}

guint32
plait_gram_hash_text (PlaitSpan text)
{
  guint64 hash = text.len;

  for (gsize i = 0; i < text.len; i++)
    hash = (hash ^ (guchar) text.data[i]) * 0x100000001b3U;
  return plait_gram_mix (hash);
}

void
plait_gram_set_cut (PlaitGramSet *set, PlaitSpan text)
{
  cut (set, text, USUAL_WIDTH);
}

/* Sets the hashes of the first and the last letters of @word. */
static void
hash_ends (PlaitSpan word, guint32 *hashes)
{
  const char *head_end = word.data;
  const char *tail = plait_span_end (word);

  for (guint i = 0; i < END_LETTERS && tail > word.data; i++)
    {
      head_end = g_utf8_next_char (head_end);
      tail = g_utf8_prev_char (tail);
    }

  hashes[0] = plait_gram_hash_text (plait_span_between (word.data, head_end));
  hashes[1] = ~plait_gram_hash_text (plait_span_between (tail, plait_span_end (word)));
}

void
plait_gram_set_cut_rare (PlaitGramSet *set, PlaitSpan text)
{
  guint32 ends[2 * MAX_PAIRED_WORDS];
  const char *start = text.data;
  guint count = 0;

  cut (set, text, MAX_WIDTH);
  for (const char *at = start; at <= plait_span_end (text); at++)
    if (at == plait_span_end (text) || plait_is_word_break (*at))
      {
        if (count == G_N_ELEMENTS (ends))
          return;
        hash_ends (plait_span_between (start, at), ends + count);
        count += 2;
        start = at + 1;
      }

  /* Each counts as a word of its own. */
  for (guint i = 0; i < count; i++)
    for (guint j = (i | 1) + 1; j < count; j++)
      plait_gram_set_add (set, AS_LETTERS (plait_gram_mix ((guint64) ends[i] + ends[j])),
                          G_MAXUINT - set->count);
}

void
plait_gram_set_add_numbers (PlaitGramSet *set, PlaitSpan text)
{
  text = shorten (text);

  const char *end = plait_span_end (text);

  for (const char *at = text.data; at < end; at += at < end)
    {
      const char *start = at;

      while (at < end && plait_is_in_number (*at))
        at++;

      PlaitSpan number = plait_span_between (start, at);

      if (number.len > 0)
        plait_gram_set_add (set,
                            AS_NUMBER (plait_gram_hash_text (plait_digits_skip_zeros (number))), 0);
    }
}
