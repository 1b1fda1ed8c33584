#include "engine/record/spellings.h"

#include "engine/record/json.h"
#include "engine/record/names.h"

struct _PlaitSpellings
{
  PlaitNames *names;
  PlaitNames *folded;
  GArray *counts; /* How many of @names each of @folded stands for. */
  GString *scratch;
};

static gunichar
fold_letter (const char *letter)
{
  if ((guchar) *letter < 0x80)
    return (gunichar) g_ascii_tolower (*letter);
  return g_unichar_tolower (g_unichar_toupper (g_utf8_get_char (letter)));
}

gboolean
plait_equal_but_for_case (PlaitSpan a, PlaitSpan b)
{
  const char *in_a = a.data;
  const char *in_b = b.data;

  while (in_a < plait_span_end (a) && in_b < plait_span_end (b))
    {
      if (fold_letter (in_a) != fold_letter (in_b))
        return FALSE;
      in_a = g_utf8_next_char (in_a);
      in_b = g_utf8_next_char (in_b);
    }

  return in_a == plait_span_end (a) && in_b == plait_span_end (b);
}

PlaitSpan
plait_fold_name (PlaitSpan name, GString *scratch)
{
  g_string_truncate (scratch, 0);
  for (const char *at = name.data; at < plait_span_end (name); at = g_utf8_next_char (at))
    if ((guchar) *at < 0x80)
      g_string_append_c (scratch, g_ascii_tolower (*at));
    else
      g_string_append_unichar (scratch, fold_letter (at));
  return plait_span_of_string (scratch);
}

PlaitSpellings *
plait_spellings_new (void)
{
  PlaitSpellings *spellings = g_new (PlaitSpellings, 1);

  *spellings = (PlaitSpellings){ plait_names_new (), plait_names_new (),
                                 g_array_new (FALSE, TRUE, sizeof (guint)), g_string_new (NULL) };
  return spellings;
}

void
plait_spellings_free (PlaitSpellings *spellings)
{
  plait_names_free (spellings->names);
  plait_names_free (spellings->folded);
  g_array_unref (spellings->counts);
  g_string_free (spellings->scratch, TRUE);
  g_free (spellings);
}

void
plait_spellings_add (PlaitSpellings *spellings, PlaitSpan name)
{
  guint n_before = plait_names_get_count (spellings->names);

  if (plait_names_add (spellings->names, name) < n_before)
    return;

  guint number = plait_names_add (spellings->folded, plait_fold_name (name, spellings->scratch));

  g_array_set_size (spellings->counts, plait_names_get_count (spellings->folded));
  g_array_index (spellings->counts, guint, number)++;
}

void
plait_spellings_add_members (PlaitSpellings *spellings, PlaitSpan object)
{
  g_autoptr (GString) name = g_string_new (NULL);
  PlaitJsonIter iter = plait_json_iter (object);

  while (iter.has_names && plait_json_iter_next (&iter))
    plait_spellings_add (spellings, plait_json_text (iter.name, name));
}

gboolean
plait_spellings_has_other (PlaitSpellings *spellings, PlaitSpan name)
{
  guint number = plait_names_find (spellings->folded, plait_fold_name (name, spellings->scratch));
  guint n_own = plait_names_find (spellings->names, name) != PLAIT_NO_NAME;

  return number != PLAIT_NO_NAME && g_array_index (spellings->counts, guint, number) > n_own;
}

gboolean
plait_spellings_differ (const PlaitSpellings *spellings)
{
  return plait_names_get_count (spellings->names) > plait_names_get_count (spellings->folded);
}
