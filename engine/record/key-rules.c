#include "engine/record/key-rules.h"

#define UNICODE_RULES (PLAIT_KEY_UNICODE | PLAIT_KEY_IGNORE_ACCENTS | PLAIT_KEY_IGNORE_CASE)

#define N_RECENT 509
#define RECENT_BYTES 21

/* A short run of text, and what some rules made of it. */
typedef struct
{
  PlaitKeyRules rules;
  guint8 run_len;
  guint8 folded_len;
  char run[RECENT_BYTES];
  char folded[RECENT_BYTES];
} Folding;

static gboolean
is_space_at (const char *at, const char *end)
{
  gunichar c = (guchar) *at < 0x80 ? (gunichar) *at : g_utf8_get_char_validated (at, end - at);

  /* GLib leaves out the vertical tab and the next-line control, which Unicode counts. */
  return g_unichar_isspace (c) || c == '\v' || c == 0x85;
}

PlaitSpan
plait_text_trim (PlaitSpan text)
{
  if (text.len == 0)
    return text;

  const char *start = text.data;
  const char *end = plait_span_end (text);

  while (start < end && is_space_at (start, end))
    start = g_utf8_next_char (start);
  for (const char *last;
       (last = g_utf8_find_prev_char (start, end)) != NULL && is_space_at (last, end);)
    end = last;
  return plait_span_between (start, end);
}

static gboolean
is_zero_width (gunichar c)
{
  gboolean is_variation_selector = c >= 0xFE00 && c <= 0xFE0F;

  return g_unichar_type (c) == G_UNICODE_FORMAT || is_variation_selector;
}

/* Only the blocks of diacritics: in many scripts the other combining marks are vowels. So is the
 * Greek iota subscript, which case folding turns into a letter. */
static gboolean
is_accent (gunichar c)
{
  return (c >= 0x0300 && c <= 0x036F && c != 0x0345) || (c >= 0x1AB0 && c <= 0x1AFF) ||
         (c >= 0x1DC0 && c <= 0x1DFF) || (c >= 0xFE20 && c <= 0xFE2F);
}

/* Unicode does not take these apart, but people see a letter with an accent. */
static gunichar
without_stroke (gunichar c)
{
  static const char stroked[] = "ØøŁłĐđĦħŦŧ";
  static const char plain[] = "OoLlDdHhTt";
  const char *found = c >= 0x80 ? g_utf8_strchr (stroked, -1, c) : NULL;

  return found != NULL ? (gunichar) plain[g_utf8_pointer_to_offset (stroked, found)] : c;
}

static char *
strip_characters (PlaitKeyRules rules, const char *text)
{
  GString *kept = g_string_new (NULL);

  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar c = g_utf8_get_char (text);

      if ((rules & PLAIT_KEY_UNICODE) && is_zero_width (c))
        continue;
      if (!(rules & PLAIT_KEY_IGNORE_ACCENTS))
        g_string_append_unichar (kept, c);
      else if (!is_accent (c))
        g_string_append_unichar (kept, without_stroke (c));
    }

  return g_string_free (kept, FALSE);
}

/* Cherokee alone folds to its capitals, and GLib 2.74 swaps its two cases instead. */
static char *
fold_case (const char *text)
{
  char *folded = g_utf8_casefold (text, -1);

  for (char *at = folded; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      /* Both cases take three bytes. */
      if (g_unichar_get_script (c) == G_UNICODE_SCRIPT_CHEROKEE)
        g_unichar_to_utf8 (g_unichar_toupper (c), at);
    }

  return folded;
}

/* Takes over @text, and returns what replaces it. */
static char *
replace (char *text, char *replacement)
{
  g_free (text);
  return replacement;
}

static void
append_folded (GString *out, PlaitKeyRules rules, PlaitSpan piece)
{
  gboolean decomposes = (rules & (PLAIT_KEY_UNICODE | PLAIT_KEY_IGNORE_ACCENTS)) != 0;
  GNormalizeMode apart = (rules & PLAIT_KEY_UNICODE) ? G_NORMALIZE_NFKD : G_NORMALIZE_NFD;
  g_autofree char *text = plait_span_dup (piece);

  if (decomposes)
    text = replace (text, g_utf8_normalize (text, -1, apart));
  if (rules & PLAIT_KEY_IGNORE_CASE)
    text = replace (text, fold_case (text));
  if (decomposes)
    {
      text = replace (text, strip_characters (rules, text));
      text = replace (text, g_utf8_normalize (text, -1, G_NORMALIZE_NFC));
    }

  g_string_append (out, text);
}

/* GLib takes long over each call, and keys have few different runs of letters beyond ASCII. */
static void
append_folded_or_recalled (GString *out, PlaitKeyRules rules, PlaitSpan run)
{
  static _Thread_local Folding recent[N_RECENT];
  gsize start = out->len;
  guint hash = rules;

  for (gsize i = 0; i < MIN (run.len, RECENT_BYTES); i++)
    hash = hash * 31 + (guchar) run.data[i];

  Folding *known = &recent[hash % N_RECENT];

  if (known->rules == rules && plait_span_equal (run, (PlaitSpan){ known->run, known->run_len }))
    {
      plait_append (out, (PlaitSpan){ known->folded, known->folded_len });
      return;
    }

  append_folded (out, rules, run);
  if (MAX (run.len, out->len - start) > RECENT_BYTES)
    return;

  *known = (Folding){ .rules = rules, .run_len = run.len, .folded_len = out->len - start };
  memcpy (known->run, run.data, known->run_len);
  memcpy (known->folded, out->str + start, known->folded_len);
}

/* Nothing combines with what stands before an ASCII character, so text can be folded in runs that
 * each start at one. A NUL, at which GLib's functions would stop, is a run by itself. */
static PlaitSpan
fold_unicode (PlaitKeyRules rules, PlaitSpan text, GString *scratch)
{
  g_autofree char *copy = text.data == scratch->str ? g_memdup2 (text.data, text.len) : NULL;
  const char *at = copy != NULL ? copy : text.data;
  const char *end = at + text.len;

  g_string_truncate (scratch, 0);
  while (at < end)
    {
      const char *start = at++;

      while (at < end && (guchar) *at >= 0x80 && *start != '\0')
        at++;

      if (at - start > 1)
        append_folded_or_recalled (scratch, rules & UNICODE_RULES, plait_span_between (start, at));
      else if (rules & PLAIT_KEY_IGNORE_CASE)
        g_string_append_c (scratch, g_ascii_tolower (*start));
      else
        g_string_append_c (scratch, *start);
    }

  return plait_span_of_string (scratch);
}

static PlaitSpan
fold_ascii (PlaitSpan text, GString *scratch)
{
  if (text.data != scratch->str)
    g_string_set_size (scratch, text.len);
  for (gsize i = 0; i < text.len; i++)
    scratch->str[i] = g_ascii_tolower (text.data[i]);
  return (PlaitSpan){ scratch->str, text.len };
}

static gboolean
is_ascii (PlaitSpan text)
{
  for (gsize i = 0; i < text.len; i++)
    if ((guchar) text.data[i] >= 0x80)
      return FALSE;
  return TRUE;
}

static PlaitSpan
drop_leading_zeros (PlaitSpan text)
{
  for (gsize i = 0; i < text.len; i++)
    if (!g_ascii_isdigit (text.data[i]))
      return text;

  while (text.len > 1 && text.data[0] == '0')
    text = (PlaitSpan){ text.data + 1, text.len - 1 };
  return text;
}

PlaitSpan
plait_key_rules_apply (PlaitKeyRules rules, PlaitSpan text, GString *scratch)
{
  if ((rules & UNICODE_RULES) && !is_ascii (text))
    text = fold_unicode (rules, text, scratch);
  else if (rules & PLAIT_KEY_IGNORE_CASE)
    text = fold_ascii (text, scratch);

  if (rules & PLAIT_KEY_TRIM)
    text = plait_text_trim (text);
  if (rules & PLAIT_KEY_IGNORE_LEADING_ZEROS)
    text = drop_leading_zeros (text);
  return text;
}
