#include "engine/formats/json/json-bounds.h"

#include "engine/base/limits.h"
#include "engine/formats/bytes.h"

#define BLOCK_BYTES 64

/* A bit for each byte of a block. */
typedef struct
{
  guint64 quotes;
  guint64 backslashes;
  guint64 brackets;
  guint64 separators;
} Marks;

static inline Marks
mark_block (const char *block, char separator)
{
  Marks marks = { 0 };

#pragma GCC unroll 4
  for (guint i = 0; i < BLOCK_BYTES; i += PLAIT_BYTES_WIDTH)
    {
      PlaitBytes bytes = plait_bytes_load (block + i);
      PlaitBytes braces = bytes | ('{' - '[');

      marks.quotes |= (guint64) plait_bytes_mask (bytes == '"') << i;
      marks.backslashes |= (guint64) plait_bytes_mask (bytes == '\\') << i;
      marks.brackets |= (guint64) plait_bytes_mask ((braces == '{') | (braces == '}')) << i;
      marks.separators |= (guint64) plait_bytes_mask (bytes == (signed char) separator) << i;
    }

  return marks;
}

static inline guint64
find_escaped (PlaitJsonBounds *bounds, guint64 backslashes)
{
  guint64 escaped = bounds->escaping ? 1 : 0;

  bounds->escaping = FALSE;
  for (backslashes &= ~escaped; backslashes != 0; backslashes &= ~escaped)
    {
      guint64 first = backslashes & -backslashes;

      backslashes ^= first;
      escaped |= first << 1;
      bounds->escaping = first << 1 == 0;
    }

  return escaped;
}

/* A byte is in a text if an odd number of quotes come up to it. */
static inline guint64
find_texts (PlaitJsonBounds *bounds, const Marks *marks)
{
  guint64 inside = marks->quotes & ~find_escaped (bounds, marks->backslashes);

#pragma GCC unroll 6
  for (guint shift = 1; shift < BLOCK_BYTES; shift *= 2)
    inside ^= inside << shift;
  if (bounds->in_text)
    inside = ~inside;

  bounds->in_text = inside >> (BLOCK_BYTES - 1) != 0;
  return inside;
}

/* Returns FALSE where there is no point in looking further. */
static inline gboolean
search_block (PlaitJsonBounds *bounds, const char *text, char separator)
{
  const char *block = text + bounds->searched;
  Marks marks = mark_block (block, separator);
  guint64 outside = ~find_texts (bounds, &marks);
  guint64 separators = marks.separators & outside;

  for (guint64 brackets = marks.brackets & outside; brackets != 0; brackets &= brackets - 1)
    {
      guint place = (guint) __builtin_ctzll (brackets);
      gboolean opens = block[place] == '{' || block[place] == '[';

      /* A top-level array is not part of its records' depth. */
      if (G_UNLIKELY (bounds->depth == (opens ? PLAIT_MAX_DEPTH + 1 : 0)))
        {
          bounds->boundary = bounds->searched + place + 1;
          bounds->closed = !opens;
          return FALSE;
        }

      bounds->depth = opens ? bounds->depth + 1 : bounds->depth - 1;
      bounds->boundary = bounds->depth == 0 ? bounds->searched + place + 1 : bounds->boundary;
      separators &= G_MAXUINT64 << place;
    }

  if (bounds->depth == 0 && separators != 0)
    bounds->boundary = bounds->searched + BLOCK_BYTES - 1 - (guint) __builtin_clzll (separators);
  bounds->searched += BLOCK_BYTES;
  return TRUE;
}

void
plait_json_bounds_find (PlaitJsonBounds *bounds, PlaitSpan text, char separator)
{
  PlaitJsonBounds moving = *bounds;

  /* The last block is part padding, so what it says of depth and quotes is not kept. */
  do
    *bounds = moving;
  while (search_block (&moving, text.data, separator) && moving.searched <= text.len);

  bounds->boundary = moving.boundary;
  bounds->closed = moving.closed;
}
