/* Checks and compacts an object or array, 64 bytes at a time.
 *
 * Every token but the first follows exactly one other, so the grammar holds if the brackets match
 * and each kind of token is followed by what may follow it. Only brackets, escapes, characters past
 * ASCII and scalars that are not plain digits are looked at one by one. */
#include "engine/record/avx2/avx2.h"

#define BLOCK 64

typedef struct
{
  __m256i halves[2];
} Block;

/* Where a block has each kind of token. */
typedef struct
{
  guint64 live; /* The bytes that belong to the value. No other mask need stop at its end. */
  guint64 texts;
  guint64 quotes;
  guint64 openers;
  guint64 closers;
  guint64 commas;
  guint64 colons;
  guint64 spaces;
  guint64 scalars; /* Whatever else stands outside texts. */
  guint64 scalar_starts;
  guint64 in_object; /* Directly, and not in an array inside it. */
} Tokens;

typedef enum
{
  AFTER_BRACE,
  AFTER_SQUARE_BRACKET,
  BEFORE_NAME,
  AFTER_NAME,
  BEFORE_VALUE,
  AFTER_VALUE,
  N_GAPS,
} Gap;

/* What one block hands on to the next. */
typedef struct
{
  const char *end;
  const char *checked_utf8; /* Up to here. */
  guint64 faults;           /* In the present block. */
  guint64 stack;            /* A 1, and then for each open bracket whether it is a brace. */
  guint64 is_in_text;

  /* Each of these is 1 if the next block starts so. */
  guint64 is_escaped;
  guint64 is_in_name;
  guint64 is_in_scalar;
  guint64 is_in_digits;
  guint64 is_after_leading_zero;
  guint64 is_in_gap[N_GAPS];
} Scanner;

#define EMPTY_STACK 1

PLAIT_AVX2 static inline guint64
mask_halves (__m256i low, __m256i high)
{
  return plait_avx2_mask (low) | plait_avx2_mask (high) << PLAIT_AVX2_WIDTH;
}

PLAIT_AVX2 static inline guint64
find (Block block, char c)
{
  return mask_halves (plait_avx2_equal (block.halves[0], c), plait_avx2_equal (block.halves[1], c));
}

/* Bytes past ASCII count as negative. */
PLAIT_AVX2 static inline guint64
find_below (Block block, char c)
{
  return mask_halves (_mm256_cmpgt_epi8 (_mm256_set1_epi8 (c), block.halves[0]),
                      _mm256_cmpgt_epi8 (_mm256_set1_epi8 (c), block.halves[1]));
}

/* The bytes just after @marks. */
static inline guint64
shift (guint64 marks, guint64 *carry)
{
  guint64 shifted = marks << 1 | *carry;

  *carry = marks >> (BLOCK - 1);
  return shifted;
}

/* For each of @starts, the first byte from there on that is not in @runs. Adding finds it, as the
 * carry ripples through the run. */
static inline guint64
pass_over (guint64 starts, guint64 runs, guint64 *carry)
{
  guint64 sum;

  *carry = __builtin_add_overflow (starts | *carry, runs, &sum);
  return sum & ~runs;
}

/* The start of the token that comes after each of @marks. */
static inline guint64
follow (Scanner *scanner, const Tokens *tokens, Gap gap, guint64 marks)
{
  guint64 next = pass_over (marks << 1, tokens->spaces, &scanner->is_in_gap[gap]);

  scanner->is_in_gap[gap] |= marks >> (BLOCK - 1);
  return next;
}

static gboolean
is_escape (const char *at)
{
  if (at[1] == 'u')
    return g_ascii_isxdigit (at[2]) && g_ascii_isxdigit (at[3]) && g_ascii_isxdigit (at[4]) &&
           g_ascii_isxdigit (at[5]);
  return at[1] != '\0' && strchr ("\"\\/bfnrt", at[1]) != NULL;
}

static inline guint64
find_escaped (Scanner *scanner, const char *at, guint64 backslashes)
{
  guint64 escaped = scanner->is_escaped;

  scanner->is_escaped = 0;
  while ((backslashes &= ~escaped) != 0)
    {
      guint64 first = backslashes & -backslashes;

      scanner->faults |= is_escape (at + __builtin_ctzll (first)) ? 0 : first;
      scanner->is_escaped = first >> (BLOCK - 1);
      escaped |= first << 1;
      backslashes ^= first;
    }

  return escaped;
}

/* Finds what is in an object, and where the value ends. */
static inline void
match_brackets (Scanner *scanner, Tokens *tokens, const char *at)
{
  guint64 brackets = (tokens->openers | tokens->closers) & tokens->live;
  guint64 stack = scanner->stack;

  tokens->in_object = -(stack & 1);
  for (; brackets != 0; brackets &= brackets - 1)
    {
      guint64 bracket = brackets & -brackets;
      guint64 is_brace = at[__builtin_ctzll (bracket)] > ']';
      guint64 was_in_object = stack & 1;
      gboolean opens = (tokens->openers & bracket) != 0;
      guint64 is_fault = opens ? stack >> (BLOCK - 1) : was_in_object ^ is_brace;

      stack = opens ? stack << 1 | is_brace : stack >> 1;
      scanner->faults |= -is_fault & bracket;
      tokens->in_object ^= -(was_in_object ^ (stack & 1)) & -bracket;
      if (stack == EMPTY_STACK)
        {
          tokens->live = bracket | (bracket - 1);
          break;
        }
    }

  scanner->stack = stack;
}

PLAIT_AVX2 static inline Tokens
find_tokens (Scanner *scanner, const char *at, Block block)
{
  Block curled = { { plait_avx2_curl (block.halves[0]), plait_avx2_curl (block.halves[1]) } };
  gssize left = scanner->end - at;
  Tokens tokens = { .live = left < BLOCK ? ~(G_MAXUINT64 << left) : G_MAXUINT64 };

  tokens.quotes = find (block, '"') & ~find_escaped (scanner, at, find (block, '\\'));
  tokens.texts = plait_avx2_find_texts (tokens.quotes, &scanner->is_in_text);
  tokens.openers = find (curled, '{') & ~tokens.texts;
  tokens.closers = find (curled, '}') & ~tokens.texts;
  tokens.commas = find (block, ',') & ~tokens.texts;
  tokens.colons = find (block, ':') & ~tokens.texts;
  tokens.spaces = find_below (block, ' ' + 1) & ~tokens.texts;
  tokens.scalars = ~(tokens.texts | tokens.quotes | tokens.openers | tokens.closers |
                     tokens.commas | tokens.colons | tokens.spaces);
  tokens.scalar_starts = tokens.scalars & ~shift (tokens.scalars, &scanner->is_in_scalar);
  match_brackets (scanner, &tokens, at);
  return tokens;
}

static inline void
check_grammar (Scanner *scanner, const Tokens *tokens)
{
  guint64 text_starts = tokens->quotes & tokens->texts;
  guint64 value_starts = text_starts | tokens->openers | tokens->scalar_starts;
  guint64 in_object = tokens->in_object;

  guint64 first_names = follow (scanner, tokens, AFTER_BRACE, tokens->openers & in_object);
  guint64 later_names = follow (scanner, tokens, BEFORE_NAME, tokens->commas & in_object);
  guint64 name_ends = pass_over ((first_names | later_names) & text_starts, tokens->texts,
                                 &scanner->is_in_name);
  guint64 after_names = follow (scanner, tokens, AFTER_NAME, name_ends);

  guint64 first_values = follow (scanner, tokens, AFTER_SQUARE_BRACKET,
                                 tokens->openers & ~in_object);
  guint64 later_values = follow (scanner, tokens, BEFORE_VALUE,
                                 tokens->colons | (tokens->commas & ~in_object));
  guint64 text_ends = tokens->quotes & ~tokens->texts & ~name_ends;
  guint64 after_values = follow (scanner, tokens, AFTER_VALUE,
                                 text_ends | tokens->scalars | tokens->closers);
  guint64 scalar_rests = tokens->scalars & ~tokens->scalar_starts;

  scanner->faults |= first_names & ~(text_starts | tokens->closers);
  scanner->faults |= later_names & ~text_starts;
  scanner->faults |= after_names & ~tokens->colons;
  scanner->faults |= first_values & ~(value_starts | tokens->closers);
  scanner->faults |= later_values & ~value_starts;
  scanner->faults |= after_values & ~(tokens->commas | tokens->closers | scalar_rests);
}

/* These return the place after what they pass, or NULL if it is not there. */

static inline const char *
pass_digits (const char *at, const char *end)
{
  const char *start = at;

  while (at < end && *at >= '0' && *at <= '9')
    at++;
  return at > start ? at : NULL;
}

static inline const char *
pass_fraction_and_exponent (const char *at, const char *end)
{
  if (*at == '.')
    at = pass_digits (at + 1, end);
  if (at != NULL && (*at == 'e' || *at == 'E'))
    at = pass_digits (at + 1 + (at[1] == '+' || at[1] == '-'), end);
  return at;
}

static const char *
pass_word_or_negative (const char *at, const char *end)
{
  if (memcmp (at, "null", 4) == 0 || memcmp (at, "true", 4) == 0)
    return at + 4;
  if (memcmp (at, "false", 5) == 0)
    return at + 5;
  if (*at != '-')
    return NULL;

  at = at[1] == '0' ? at + 2 : pass_digits (at + 1, end);
  return at != NULL ? pass_fraction_and_exponent (at, end) : NULL;
}

PLAIT_AVX2 static inline void
check_scalars (Scanner *scanner, const Tokens *tokens, const char *at, Block block)
{
  guint64 digits = find_below (block, '9' + 1) & ~find_below (block, '0');
  guint64 leading_zeros = find (block, '0') & tokens->scalar_starts;
  guint64 rests = pass_over (tokens->scalar_starts, digits, &scanner->is_in_digits);

  scanner->faults |= shift (leading_zeros, &scanner->is_after_leading_zero) & digits;
  for (rests &= tokens->scalars & tokens->live; rests != 0; rests &= rests - 1)
    {
      guint64 first = rests & -rests;
      const char *rest = at + __builtin_ctzll (first);
      const char *after = (tokens->scalar_starts & first) != 0
                              ? pass_word_or_negative (rest, scanner->end)
                              : pass_fraction_and_exponent (rest, scanner->end);

      if (after == NULL || (*after != ',' && *after != '}' && *after != ']' && *after > ' '))
        scanner->faults |= first;
    }
}

PLAIT_AVX2 static void
check_unusual_bytes (Scanner *scanner, const Tokens *tokens, const char *at, guint64 unusual)
{
  Block block = { { plait_avx2_load (at), plait_avx2_load (at + PLAIT_AVX2_WIDTH) } };
  guint64 wide = find_below (block, 0) & tokens->texts & unusual;
  guint64 breaks = find (block, '\n') | find (block, '\r') | find (block, '\t');

  scanner->faults |= unusual & ~wide & ~(breaks & ~tokens->texts);
  for (wide &= ~(wide << 1); wide != 0; wide &= wide - 1)
    {
      const char *start = at + __builtin_ctzll (wide);
      const char *stop = start;

      if (start < scanner->checked_utf8)
        continue;

      while (stop < scanner->end && (guchar) *stop >= 0x80)
        stop++;
      scanner->checked_utf8 = stop;
      if (!g_utf8_validate_len (start, (gsize) (stop - start), NULL))
        scanner->faults |= wide & -wide;
    }
}

/* Each run is copied as a whole block, and the next is written over its surplus. */
PLAIT_AVX2 static inline void
copy_runs (GString *out, const char *at, guint64 kept)
{
  gsize length = out->len;

  if (G_UNLIKELY (length + BLOCK + BLOCK >= out->allocated_len))
    g_string_set_size (out, length + BLOCK + BLOCK);

  for (; kept != 0; kept &= kept + (kept & -kept))
    {
      int start = __builtin_ctzll (kept);

      memcpy (out->str + length, at + start, BLOCK);
      length += _tzcnt_u64 (~(kept >> start));
    }

  out->len = length;
  out->str[length] = '\0';
}

const char *
plait_avx2_scan (PlaitSpan text, GString *out)
{
  Scanner scanner = { .end = plait_span_end (text),
                      .checked_utf8 = text.data,
                      .stack = EMPTY_STACK };
  gsize old_length = out->len;

  if (text.len == 0 || (text.data[0] != '{' && text.data[0] != '['))
    return NULL;

  for (const char *at = text.data; at < scanner.end; at += BLOCK)
    {
      Block block = { { plait_avx2_load (at), plait_avx2_load (at + PLAIT_AVX2_WIDTH) } };
      Tokens tokens = find_tokens (&scanner, at, block);
      guint64 unusual = find_below (block, ' ') & tokens.live;

      check_grammar (&scanner, &tokens);
      check_scalars (&scanner, &tokens, at, block);
      if (unusual != 0)
        check_unusual_bytes (&scanner, &tokens, at, unusual);
      if ((scanner.faults & tokens.live) != 0)
        break;

      copy_runs (out, at, tokens.live & ~tokens.spaces);
      if (scanner.stack == EMPTY_STACK)
        return at + BLOCK - __builtin_clzll (tokens.live);
    }

  g_string_truncate (out, old_length);
  return NULL;
}
