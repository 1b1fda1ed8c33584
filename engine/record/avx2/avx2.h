/* The shortcuts for processors with AVX2. They turn bytes into masks, which have a bit for each
 * byte, the first lowest, and then reason about many bytes at once. */
#pragma once

#include <immintrin.h>

#include "engine/record/shortcuts.h"

#define PLAIT_AVX2 __attribute__ ((target ("avx2,bmi,pclmul")))
#define PLAIT_AVX2_WIDTH 32

PLAIT_AVX2 const char *plait_avx2_scan (PlaitSpan text, GString *out);
PLAIT_AVX2 gboolean plait_avx2_find_member (PlaitSpan object, PlaitSpan name, const char **value);
PLAIT_AVX2 guint plait_avx2_split (PlaitSpan object, const char **ends, guint room);

PLAIT_AVX2 static inline __m256i
plait_avx2_load (const char *at)
{
  return _mm256_loadu_si256 ((const __m256i *) at);
}

PLAIT_AVX2 static inline guint64
plait_avx2_mask (__m256i held)
{
  return (guint32) _mm256_movemask_epi8 (held);
}

PLAIT_AVX2 static inline __m256i
plait_avx2_equal (__m256i bytes, char c)
{
  return _mm256_cmpeq_epi8 (bytes, _mm256_set1_epi8 (c));
}

/* Makes square brackets into curly ones, so that one comparison finds both. */
PLAIT_AVX2 static inline __m256i
plait_avx2_curl (__m256i bytes)
{
  return _mm256_or_si256 (bytes, _mm256_set1_epi8 ('{' - '['));
}

/* The bytes from each opening quote up to its closing one, which is left out. @is_inside is all
 * ones or all zeros, and carries over to the next block. */
PLAIT_AVX2 static inline guint64
plait_avx2_find_texts (guint64 quotes, guint64 *is_inside)
{
  /* Multiplying by all ones without carries gives each bit the parity of those up to it. */
  __m128i parities = _mm_clmulepi64_si128 (_mm_cvtsi64_si128 ((gint64) quotes), _mm_set1_epi8 (-1),
                                           0);
  guint64 texts = (guint64) _mm_cvtsi128_si64 (parities) ^ *is_inside;

  *is_inside = -(texts >> 63);
  return texts;
}
