#include "engine/record/key-rules.h"

#include <gio/gio.h>

#include "engine/record/key-rules-private.h"
#include "engine/record/number.h"

#define UNICODE_RULES (PLAIT_KEY_UNICODE | PLAIT_KEY_IGNORE_ACCENTS | PLAIT_KEY_IGNORE_CASE)

#define DOTLESS_I 0x131
#define DOT_ABOVE 0x307

/* GLib normalises in quadratic time, so a run is cut at the first letter past LONG_RUN_BYTES, and
 * in any case at MAX_RUN_BYTES. */
#define LONG_RUN_BYTES 128
#define MAX_RUN_BYTES 1024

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
  /* GLib leaves out the vertical tab and the next-line control, which Unicode counts. */
  if ((guchar) *at < 0x80)
    return g_ascii_isspace (*at) || *at == '\v';

  gunichar c = g_utf8_get_char_validated (at, end - at);

  return g_unichar_isspace (c) || c == 0x85;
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

/* Turkish pairs I with ı and İ with i, and other languages I with i, so all four are one here.
 * Cherokee alone folds to its capitals, and GLib 2.74 swaps its two cases instead. */
static char *
fold_case (const char *text)
{
  g_autofree char *usual = g_utf8_casefold (text, -1);
  GString *folded = g_string_new (NULL);

  for (const char *at = usual; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (c == DOT_ABOVE && folded->len > 0 && folded->str[folded->len - 1] == 'i')
        continue;
      if (c == DOTLESS_I)
        c = 'i';
      else if (g_unichar_get_script (c) == G_UNICODE_SCRIPT_CHEROKEE)
        c = g_unichar_toupper (c);
      g_string_append_unichar (folded, c);
    }

  return g_string_free (folded, FALSE);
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

/* Whether it combines with nothing before it. Korean vowels and finals are letters that do. */
static gboolean
starts_afresh (gunichar c)
{
  gunichar first;

  g_unichar_fully_decompose (c, TRUE, &first, 1);
  return g_unichar_isalpha (first) && (first < 0x1160 || first > 0x11FF);
}

/* Nothing combines with what stands before an ASCII character, so text can be folded in runs that
 * each start at one. A NUL, at which GLib's functions would stop, is a run by itself. */
static const char *
find_run_end (const char *start, const char *end)
{
  const char *at = g_utf8_next_char (start);

  while (at < end && (guchar) *at >= 0x80 && *start != '\0' && at - start < MAX_RUN_BYTES &&
         (at - start < LONG_RUN_BYTES || !starts_afresh (g_utf8_get_char (at))))
    at = g_utf8_next_char (at);
  return at;
}

static PlaitSpan
fold_unicode (PlaitKeyRules rules, PlaitSpan text, GString *scratch)
{
  g_autofree char *copy = text.data == scratch->str ? g_memdup2 (text.data, text.len) : NULL;
  const char *at = copy != NULL ? copy : text.data;
  const char *end = at + text.len;
  GCancellable *cancellable = text.len > MAX_RUN_BYTES ? g_cancellable_get_current () : NULL;

  g_string_truncate (scratch, 0);
  while (at < end && (cancellable == NULL || !g_cancellable_is_cancelled (cancellable)))
    {
      const char *start = at;

      at = find_run_end (start, end);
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

static gboolean
has_digit (PlaitSpan text)
{
  for (const char *at = text.data; at < plait_span_end (text); at = g_utf8_next_char (at))
    if (g_unichar_isalnum (g_utf8_get_char (at)) && !g_unichar_isalpha (g_utf8_get_char (at)))
      return TRUE;
  return FALSE;
}

static gboolean
is_signed_or_fractional (PlaitSpan text)
{
  PlaitNumber number;

  return plait_number_parse (text, &number) &&
         (memchr (text.data, '-', text.len) != NULL || number.fraction.len > 0);
}

/* A number or a date needs its punctuation even if it has full-width digits or an invisible space.
 * Returns such a @text in ASCII, held in @scratch, and any other as it is. */
static PlaitSpan
unmask (PlaitKeyRules rules, PlaitSpan text, GString *scratch)
{
  g_autoptr (GString) own = g_string_new (NULL);
  PlaitSpan plain =
      plait_text_trim (fold_unicode (PLAIT_KEY_UNICODE | PLAIT_KEY_IGNORE_ACCENTS, text, own));

  if (!is_signed_or_fractional (plain))
    plain = (rules & PLAIT_KEY_DATES) ? plait_key_spell_date (plain, own) : PLAIT_ABSENT;
  if (plait_span_is_absent (plain))
    return text;

  plait_append (g_string_truncate (scratch, 0), plain);
  return plait_span_of_string (scratch);
}

static PlaitSpan
respell (PlaitKeyRules rules, PlaitSpan text, GString *scratch)
{
  PlaitSpan date = (rules & PLAIT_KEY_DATES) ? plait_key_spell_date (text, scratch) : PLAIT_ABSENT;

  if (!plait_span_is_absent (date))
    return date;
  if (!(rules & PLAIT_KEY_IGNORE_PUNCTUATION))
    return text;

  if (!is_ascii (text) && has_digit (text))
    text = unmask (rules, text, scratch);
  return plait_key_strip_punctuation (text, scratch);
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
  if (rules & (PLAIT_KEY_DATES | PLAIT_KEY_IGNORE_PUNCTUATION))
    text = respell (rules, text, scratch);
  if (rules & PLAIT_KEY_IGNORE_LEADING_ZEROS)
    text = drop_leading_zeros (text);
  return text;
}
