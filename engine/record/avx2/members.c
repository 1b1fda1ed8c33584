/* Finds members in an object that is known to be valid and compact. Both ways decline where there
 * is a backslash, so every quote starts or ends a text. */
#include "engine/record/avx2/avx2.h"

#define WIDTH PLAIT_AVX2_WIDTH

/* The quotes and colon around a name. */
#define NAME_MARKS 3

/* Loads may not pass the end, so the last starts early, at @last. Its masks are to be shifted down
 * by what this returns. */
static inline guint
step_back (const char **at, const char *last)
{
  guint overlap = *at > last ? (guint) (*at - last) : 0;

  *at -= overlap;
  return overlap;
}

/* A closing quote is followed by punctuation, so any other name in quotes starts a text. */
static inline gboolean
can_be_searched_for (PlaitSpan name)
{
  char first = name.len > 0 ? name.data[0] : ',';

  return first != ',' && first != ':' && first != ']' && first != '}' &&
         name.len + NAME_MARKS <= WIDTH;
}

/* Whether the text that starts at @inside is @name. */
static inline gboolean
is_whole_text (const char *inside, PlaitSpan name)
{
  for (gsize i = 0; i < name.len; i++)
    if (inside[i] != name.data[i] || inside[i] == '"')
      return FALSE;
  return inside[name.len] == '"';
}

gboolean
plait_avx2_find_member (PlaitSpan object, PlaitSpan name, const char **value)
{
  gsize lead_size = name.len + NAME_MARKS;

  if (object.len < WIDTH + lead_size || !can_be_searched_for (name))
    return FALSE;

  const char *last = plait_span_end (object) - WIDTH - (lead_size - 1);
  __m256i backslashes = plait_avx2_equal (plait_avx2_load (plait_span_end (object) - WIDTH), '\\');
  guint64 has_opened = 0; /* Some inner object has. */
  gboolean is_outermost = TRUE;

  *value = NULL;
  for (const char *at = object.data + 1; at < last + WIDTH; at += WIDTH)
    {
      guint overlap = step_back (&at, last);
      __m256i bytes = plait_avx2_load (at);
      __m256i starts = _mm256_and_si256 (plait_avx2_equal (bytes, '"'),
                                         plait_avx2_equal (plait_avx2_load (at + 1), name.data[0]));
      __m256i colons = plait_avx2_equal (plait_avx2_load (at + lead_size - 1), ':');
      guint64 leads = plait_avx2_mask (_mm256_and_si256 (starts, colons)) >> overlap;
      guint64 openers = plait_avx2_mask (plait_avx2_equal (bytes, '{')) >> overlap;

      for (; leads != 0; leads &= leads - 1)
        {
          const char *inside = at + overlap + __builtin_ctzll (leads) + 1;

          if (!is_whole_text (inside, name))
            continue;

          *value = inside + lead_size - 1;
          is_outermost = (has_opened | (openers & (leads ^ (leads - 1)))) == 0;
        }

      has_opened |= openers;
      backslashes = _mm256_or_si256 (backslashes, plait_avx2_equal (bytes, '\\'));
    }

  return is_outermost && plait_avx2_mask (backslashes) == 0;
}

/* The bytes of the block at @at that are inside an inner object or array. */
static inline guint64
find_nested (const char *at, guint64 brackets, guint *depth)
{
  guint64 nested = *depth > 0 ? G_MAXUINT64 : 0;

  for (; brackets != 0; brackets &= brackets - 1)
    {
      int place = __builtin_ctzll (brackets);
      gboolean opens = at[place] == '{' || at[place] == '[';

      *depth += opens ? 1 : -1;
      nested ^= *depth == (guint) opens ? G_MAXUINT64 << place : 0;
    }

  return nested;
}

guint
plait_avx2_split (PlaitSpan object, const char **ends, guint room)
{
  if (object.len < WIDTH + 2)
    return 0;

  const char *end = plait_span_end (object) - 1;
  guint64 is_in_text = 0;
  guint depth = 0;
  guint count = 0;

  for (const char *at = object.data + 1; at < end; at += WIDTH)
    {
      guint overlap = step_back (&at, end - WIDTH);
      __m256i bytes = plait_avx2_load (at);
      __m256i curled = plait_avx2_curl (bytes);
      guint64 quotes = plait_avx2_mask (plait_avx2_equal (bytes, '"')) >> overlap;
      guint64 outside = ~plait_avx2_find_texts (quotes, &is_in_text);
      guint64 brackets = plait_avx2_mask (
          _mm256_or_si256 (plait_avx2_equal (curled, '{'), plait_avx2_equal (curled, '}')));
      guint64 commas = plait_avx2_mask (plait_avx2_equal (bytes, ',')) >> overlap & outside;

      if (plait_avx2_mask (plait_avx2_equal (bytes, '\\')) != 0 || count + WIDTH >= room)
        return 0;

      commas &= ~find_nested (at + overlap, brackets >> overlap & outside, &depth);
      for (; commas != 0; commas &= commas - 1)
        ends[count++] = at + overlap + __builtin_ctzll (commas);
    }

  ends[count] = end;
  return count + 1;
}
