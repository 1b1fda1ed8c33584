#include "engine/explain/difference.h"

#include <glib/gi18n.h>

#include "engine/explain/alignment.h"
#include "engine/record/json.h"

/* A longer run of letters, all marked or all not, is cut down to its ends. */
#define MAX_RUN 40
#define MAX_RUN_OF_WORDS 120

static void
append_letters (GArray *letters, PlaitSpan text)
{
  for (const char *at = text.data; at < plait_span_end (text); at = g_utf8_next_char (at))
    {
      PlaitLetter letter = { .c = g_utf8_get_char (at) };

      g_array_append_val (letters, letter);
    }
}

static GArray *
read_letters (const char *key, gboolean as_json)
{
  GArray *letters = g_array_new (FALSE, FALSE, sizeof (PlaitLetter));
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitJsonIter parts = plait_json_iter (plait_span_of_text (key));

  for (guint i = 0; plait_json_iter_next (&parts); i++)
    {
      if (i > 0)
        append_letters (letters, PLAIT_SPAN (" · "));
      append_letters (letters, as_json ? parts.value : plait_json_text (parts.value, scratch));
    }

  return letters;
}

static const char *
name_invisible (gunichar c)
{
  static const struct
  {
    gunichar c;
    const char *name;
  } names[] = {
    { '\t', "TAB" },    { '\n', "LF" },     { '\r', "CR" },    { 0xA0, "NBSP" },  { 0xAD, "SHY" },
    { 0x200B, "ZWSP" }, { 0x200C, "ZWNJ" }, { 0x200D, "ZWJ" }, { 0xFEFF, "BOM" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (names[i].c == c)
      return names[i].name;
  return NULL;
}

static gboolean
is_invisible (PlaitLetter letter)
{
  gboolean is_variation_selector = letter.c >= 0xFE00 && letter.c <= 0xFE0F;

  return !g_unichar_isgraph (letter.c) || g_unichar_isspace (letter.c) || is_variation_selector ||
         (letter.differs && g_unichar_ismark (letter.c));
}

/* A single space between words is plain to see. */
static gboolean
is_odd_space (const GArray *letters, guint place)
{
  const PlaitLetter *letter = &g_array_index (letters, PlaitLetter, place);

  return (letter->differs && !letter->joins_words) || place == 0 || place + 1 == letters->len ||
         letter[-1].c == ' ' || letter[1].c == ' ';
}

static void
append_visible (GString *out, const GArray *letters, guint place)
{
  PlaitLetter letter = g_array_index (letters, PlaitLetter, place);

  if (letter.c == ' ')
    g_string_append (out, is_odd_space (letters, place) ? "␣" : " ");
  else if (name_invisible (letter.c) != NULL)
    g_string_append_printf (out, "⟨%s⟩", name_invisible (letter.c));
  else if (is_invisible (letter))
    g_string_append_printf (out, "⟨U+%04X⟩", letter.c);
  else
    g_string_append_unichar (out, letter.c);
}

static char *
show_run (const GArray *letters, guint start, guint end, guint max_run)
{
  guint kept_at_ends = max_run * 2 / 5;
  GString *text = g_string_new (NULL);

  for (guint place = start; place < end; place++)
    {
      if (end - start > max_run && place == start + kept_at_ends)
        {
          g_string_append (text, "…");
          place = end - kept_at_ends;
        }
      append_visible (text, letters, place);
    }

  return g_string_free (text, FALSE);
}

static GArray *
compare_keys (const char *key, const char *other, gboolean as_json)
{
  g_autoptr (GArray) letters = read_letters (key, as_json);
  g_autoptr (GArray) others = other != NULL ? read_letters (other, as_json) : NULL;

  /* The number 7 and the text "7" differ only as JSON. */
  if (other != NULL && !plait_letters_align (letters, others) && !as_json)
    return compare_keys (key, other, TRUE);
  return g_steal_pointer (&letters);
}

char *
plait_key_mark (const char *key, const char *other, const PlaitKeyMarks *marks)
{
  g_autoptr (GArray) letters = compare_keys (key, other, FALSE);
  guint max_run = plait_letters_have_space (letters) ? MAX_RUN_OF_WORDS : MAX_RUN;
  GString *text = g_string_new (NULL);

  for (guint start = 0, end = 1; start < letters->len; end++)
    {
      gboolean differs = g_array_index (letters, PlaitLetter, start).differs;

      if (end < letters->len && g_array_index (letters, PlaitLetter, end).differs == differs)
        continue;

      g_autofree char *run = show_run (letters, start, end, max_run);
      g_autofree char *escaped = marks->is_markup ? g_markup_escape_text (run, -1) : NULL;

      g_string_append (text, differs ? marks->open : "");
      g_string_append (text, marks->is_markup ? escaped : run);
      g_string_append (text, differs ? marks->close : "");
      start = end;
    }

  return g_string_free (text, FALSE);
}

char *
plait_key_show (const char *key)
{
  g_autoptr (GArray) letters = read_letters (key, FALSE);

  return show_run (letters, 0, letters->len, MAX_RUN);
}

char *
plait_key_quote (const char *key)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitJsonIter parts = plait_json_iter (plait_span_of_text (key));
  GString *text = g_string_new (NULL);
  guint n_parts = 0;

  for (; plait_json_iter_next (&parts); n_parts++)
    {
      g_autoptr (GArray) letters = g_array_new (FALSE, FALSE, sizeof (PlaitLetter));
      gboolean is_text = plait_json_kind (parts.value) == PLAIT_KIND_TEXT;

      append_letters (letters, plait_json_text (parts.value, scratch));

      g_autofree char *shown = show_run (letters, 0, letters->len, MAX_RUN);

      g_string_append (text, n_parts > 0 ? ", " : "");
      g_string_append_printf (text, is_text ? _ ("“%s”") : "%s", shown);
    }

  if (n_parts > 1)
    g_string_append_c (g_string_prepend_c (text, '('), ')');
  return g_string_free (text, FALSE);
}
