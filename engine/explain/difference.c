#include "engine/explain/difference.h"

#include <glib/gi18n.h>

#include "engine/record/json.h"

/* What lies between the common ends of two keys is marked whole if it is longer than this. */
#define MAX_ALIGNED 64

/* A longer run of letters, all marked or all not, is cut down to its ends. */
#define MAX_RUN 40
#define KEPT_AT_ENDS 16

typedef struct
{
  gunichar c;
  gboolean differs;
} Letter;

static void
append_letters (GArray *letters, PlaitSpan text)
{
  for (const char *at = text.data; at < plait_span_end (text); at = g_utf8_next_char (at))
    {
      Letter letter = { g_utf8_get_char (at), FALSE };

      g_array_append_val (letters, letter);
    }
}

static GArray *
read_letters (const char *key, gboolean as_json)
{
  GArray *letters = g_array_new (FALSE, FALSE, sizeof (Letter));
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

/* Marks the letters of @own that are not in a longest subsequence that it shares with @other. */
static void
align (Letter *own, guint n_own, const Letter *other, guint n_other)
{
  guint8 shared[MAX_ALIGNED + 1][MAX_ALIGNED + 1] = { 0 };

  for (guint i = 0; i < n_own; i++)
    own[i].differs = TRUE;
  if (MAX (n_own, n_other) > MAX_ALIGNED)
    return;

  for (guint i = n_own; i-- > 0;)
    for (guint j = n_other; j-- > 0;)
      shared[i][j] = own[i].c == other[j].c ? shared[i + 1][j + 1] + 1
                                            : MAX (shared[i + 1][j], shared[i][j + 1]);

  /* A tie goes by the letters, so that both keys come to the same alignment. */
  for (guint i = 0, j = 0; i < n_own && j < n_other;)
    if (own[i].c == other[j].c)
      {
        own[i++].differs = FALSE;
        j++;
      }
    else if (shared[i + 1][j] + (own[i].c < other[j].c) > shared[i][j + 1])
      i++;
    else
      j++;
}

/* Returns whether the two differ at all. */
static gboolean
mark_letters (GArray *letters, const GArray *others)
{
  Letter *own = (Letter *) (gpointer) letters->data;
  const Letter *other = (const Letter *) (gpointer) others->data;
  guint n_own = letters->len;
  guint n_other = others->len;

  for (; n_own > 0 && n_other > 0 && own[n_own - 1].c == other[n_other - 1].c; n_other--)
    n_own--;
  for (; n_own > 0 && n_other > 0 && own->c == other->c; own++, other++, n_other--)
    n_own--;

  align (own, n_own, other, n_other);
  return n_own + n_other > 0;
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
is_invisible (Letter letter)
{
  gboolean is_variation_selector = letter.c >= 0xFE00 && letter.c <= 0xFE0F;

  return !g_unichar_isgraph (letter.c) || g_unichar_isspace (letter.c) || is_variation_selector ||
         (letter.differs && g_unichar_ismark (letter.c));
}

/* A single space between words is plain to see. */
static gboolean
is_odd_space (const GArray *letters, guint place)
{
  const Letter *letter = &g_array_index (letters, Letter, place);

  return letter->differs || place == 0 || place + 1 == letters->len || letter[-1].c == ' ' ||
         letter[1].c == ' ';
}

static void
append_visible (GString *out, const GArray *letters, guint place)
{
  Letter letter = g_array_index (letters, Letter, place);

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
show_run (const GArray *letters, guint start, guint end)
{
  GString *text = g_string_new (NULL);

  for (guint place = start; place < end; place++)
    {
      if (end - start > MAX_RUN && place == start + KEPT_AT_ENDS)
        {
          g_string_append (text, "…");
          place = end - KEPT_AT_ENDS;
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
  if (other != NULL && !mark_letters (letters, others) && !as_json)
    return compare_keys (key, other, TRUE);
  return g_steal_pointer (&letters);
}

char *
plait_key_mark (const char *key, const char *other, const PlaitKeyMarks *marks)
{
  g_autoptr (GArray) letters = compare_keys (key, other, FALSE);
  GString *text = g_string_new (NULL);

  for (guint start = 0, end = 1; start < letters->len; end++)
    {
      gboolean differs = g_array_index (letters, Letter, start).differs;

      if (end < letters->len && g_array_index (letters, Letter, end).differs == differs)
        continue;

      g_autofree char *run = show_run (letters, start, end);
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

  return show_run (letters, 0, letters->len);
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
      g_autoptr (GArray) letters = g_array_new (FALSE, FALSE, sizeof (Letter));
      gboolean is_text = plait_json_kind (parts.value) == PLAIT_KIND_TEXT;

      append_letters (letters, plait_json_text (parts.value, scratch));

      g_autofree char *shown = show_run (letters, 0, letters->len);

      g_string_append (text, n_parts > 0 ? ", " : "");
      g_string_append_printf (text, is_text ? _ ("“%s”") : "%s", shown);
    }

  if (n_parts > 1)
    g_string_append_c (g_string_prepend_c (text, '('), ')');
  return g_string_free (text, FALSE);
}
