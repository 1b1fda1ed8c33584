/* The key rule "ignore_punctuation". */
#include "engine/record/key-rules-private.h"
#include "engine/record/key-rules.h"
#include "engine/record/number.h"

/* A combining mark that case folding turns into a letter. */
#define IOTA_SUBSCRIPT 0x345

/* A character that GLib does not know may be a letter. A sign such as № counts for the letters that
 * the rule "unicode" would make of it. */
static gboolean
counts (gunichar c)
{
  GUnicodeType type = g_unichar_type (c);
  gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];

  if (g_unichar_isalnum (c) || c == IOTA_SUBSCRIPT || type == G_UNICODE_UNASSIGNED ||
      type == G_UNICODE_PRIVATE_USE)
    return TRUE;

  for (gsize i = g_unichar_fully_decompose (c, TRUE, parts, G_N_ELEMENTS (parts)); i > 0; i--)
    if (g_unichar_isalnum (parts[i - 1]))
      return TRUE;
  return FALSE;
}

/* These two write from @out on, which may be at or before the start of @text. They return the end.
 */

static char *
copy_letters_and_digits (char *out, PlaitSpan text)
{
  gboolean is_after_kept = FALSE;

  for (const char *at = text.data; at < plait_span_end (text);)
    {
      if ((guchar) *at < 0x80)
        {
          is_after_kept = g_ascii_isalnum (*at);
          if (is_after_kept)
            *out++ = *at;
          at++;
          continue;
        }

      gunichar c = g_utf8_get_char (at);
      gsize length = (gsize) (g_utf8_next_char (at) - at);

      /* An invisible character does not part a mark from its letter. */
      if (g_unichar_type (c) != G_UNICODE_FORMAT)
        {
          is_after_kept = counts (c) || (is_after_kept && g_unichar_ismark (c));
          if (is_after_kept)
            out = (char *) memmove (out, at, length) + length;
        }
      at += length;
    }

  return out;
}

static char *
copy_number (char *out, PlaitSpan text)
{
  for (gsize i = 0; i < text.len; i++)
    {
      gboolean is_before_digit = i + 1 < text.len && g_ascii_isdigit (text.data[i + 1]);

      if (text.data[i] != '+' && (text.data[i] != '.' || is_before_digit))
        *out++ = text.data[i];
    }

  return out;
}

PlaitSpan
plait_key_strip_punctuation (PlaitSpan text, GString *scratch)
{
  PlaitNumber number;

  /* If @text is a part of it, it is long enough, and so stays where it is. */
  text = plait_text_trim (text);
  if (scratch->len < text.len)
    g_string_set_size (scratch, text.len);

  const char *end = plait_number_parse (text, &number)
                        ? copy_number (scratch->str, text)
                        : copy_letters_and_digits (scratch->str, text);

  return plait_span_between (scratch->str, end);
}
