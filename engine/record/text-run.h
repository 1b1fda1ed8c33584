/* The inner loop of everything that reads or writes JSON text: passing over ordinary bytes. */
#pragma once

#include <glib.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Returns the first quote, backslash or control character, or @end. With @ascii_only, the first
 * byte of any longer character stops it too. */
static inline const char *
plait_text_run_end (const char *at, const char *end, gboolean ascii_only)
{
#ifdef __SSE2__
  for (; end - at >= 16; at += 16)
    {
      __m128i bytes = _mm_loadu_si128 ((const __m128i *) at);
      __m128i quotes = _mm_cmpeq_epi8 (bytes, _mm_set1_epi8 ('"'));
      __m128i backslashes = _mm_cmpeq_epi8 (bytes, _mm_set1_epi8 ('\\'));
      /* Compared as signed, the bytes past ASCII are below a space too. */
      __m128i others = ascii_only
                           ? _mm_cmplt_epi8 (bytes, _mm_set1_epi8 (' '))
                           : _mm_cmpeq_epi8 (_mm_min_epu8 (bytes, _mm_set1_epi8 (0x1F)), bytes);
      int stops = _mm_movemask_epi8 (_mm_or_si128 (_mm_or_si128 (quotes, backslashes), others));

      if (stops != 0)
        return at + __builtin_ctz ((guint) stops);
    }
#endif

  for (; at < end; at++)
    {
      guchar c = (guchar) *at;

      if (c == '"' || c == '\\' || c < ' ' || (ascii_only && c >= 0x80))
        break;
    }

  return at;
}
