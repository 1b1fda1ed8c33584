/* Looks at sixteen bytes at a time, with whatever vectors the processor has. */
#pragma once

#include "engine/base/span.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define PLAIT_BYTES_WIDTH 16

/* Comparing gives -1 in each place where it holds. Bytes past ASCII are negative. */
typedef signed char PlaitBytes __attribute__ ((vector_size (PLAIT_BYTES_WIDTH)));

static inline PlaitBytes
plait_bytes_load (const char *at)
{
  PlaitBytes bytes;

  memcpy (&bytes, at, sizeof bytes);
  return bytes;
}

/* A bit for each place where a comparison held, the first place lowest. */
static inline guint
plait_bytes_mask (PlaitBytes held)
{
#ifdef __SSE2__
  return (guint) _mm_movemask_epi8 ((__m128i) held);
#else
  guint mask = 0;

  for (guint i = 0; i < PLAIT_BYTES_WIDTH; i++)
    mask |= (guint) (held[i] < 0) << i;
  return mask;
#endif
}

/* plait_append() for a span that is followed by PLAIT_BYTES_WIDTH readable bytes. */
static inline void
plait_append_padded (GString *out, PlaitSpan span)
{
  char *to = out->str + out->len;

  if (G_UNLIKELY (out->len + span.len + PLAIT_BYTES_WIDTH >= out->allocated_len))
    {
      plait_append (out, span);
      return;
    }

  for (gsize done = 0; done < span.len; done += PLAIT_BYTES_WIDTH)
    memcpy (to + done, span.data + done, PLAIT_BYTES_WIDTH);
  out->len += span.len;
  to[span.len] = '\0';
}
